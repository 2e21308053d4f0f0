/* At the end of the job the ranks confer. They compare their intervals, series by series, and each
 * learns its own waiting and blame. The usual merge of profiles then adds those up. */
#pragma once

#include "base/world.h"
#include "modules/waiting/judge.h"
#include "modules/waiting/series.h"
#include "modules/waiting/waiting.h"
#include "profile/snapshot.h"

/* It is collective. A rank that has no recording passes null, and then no rank gets any figures.
 * Each message goes to a neighbour in a binomial tree, and no rank's memory depends on their
 * number. */
void stint_confer(const struct channel *channel, const struct recording *recording,
                  struct snapshot *snapshot);

/* A verdict is what a rank has learnt of itself. */
struct verdict {
    struct account_figures accounts[MOST_ACCOUNTS];
    double share_blamed[MOST_SERIES]; /* The part of a series' explanations that became blame. */
    double late_ns;
    struct late_ranks late;
    int rank, thread_number;
    char host[HOST_BYTES];
};

/* Adds the verdict to the rows of the rank's snapshot, whose functions must have their names.
 * Returns false when memory has run out. */
bool stint_verdict_apply(const struct verdict *verdict, struct snapshot *snapshot);
