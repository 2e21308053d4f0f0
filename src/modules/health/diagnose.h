/* These functions say what the ranks' health cost the run, and show it. */
#pragma once

#include "modules/health/ranks.h"
#include "profile/figures.h"
#include "report/diagnosis.h"
#include "report/listing.h"

/* A lesser loss than this is the noise of any host. */
#define LEAST_NS_OF_LOSS 5e7

static inline double stint_real_figure(const struct rank_health *rank, enum health_figure figure)
{
    return (double)stint_figure_of(rank, figure);
}

/* These return the most by which the run could get shorter if no thread waited for a processor, or
 * if files took no time. */
double stint_starved_ns(const struct health *health);
double stint_files_ns(const struct health *health);

/* Returns how many other listed ranks may run on one of a rank's processors. */
uint32_t stint_ranks_sharing(const struct health *health, const struct rank_health *rank);
/* Writes " Most of it is in step 5.", or nothing if no few steps hold most of the figure. */
void stint_put_worst_steps(FILE *out, const struct health *health, enum health_figure which);

void stint_find_starvation(struct diagnosis *diagnosis, const struct health *health);
void stint_diagnose_health(struct diagnosis *diagnosis);

extern const struct listing stint_health_listings[];

static inline bool stint_is_same_host(const struct rank_health *a, const struct rank_health *b)
{
    return strcmp(a->text[HEALTH_HOST], b->text[HEALTH_HOST]) == 0;
}

/* Returns a finding about a rank. */
static inline struct finding stint_finding_on(const struct rank_health *rank,
                                              enum finding_kind kind, double ns)
{
    return (struct finding){kind, ns, .host = rank->text[HEALTH_HOST], .rank = (uint32_t)rank->rank,
                            .has_rank = true};
}

/* Writes "rank 3 (node07)", or "the host node07" for a program that ran alone. */
void stint_put_subject(FILE *out, const struct health *health, const struct rank_health *rank);
