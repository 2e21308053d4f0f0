/* Judges one interval: how long this rank waited in it, and what it is to blame for.
 *
 * Each rank first writes a digest of its interval. The ranks combine their digests, and each then
 * sets its own interval against the result. */
#pragma once

#include "modules/waiting/log.h"
#include "profile/figures.h"

static inline double stint_ratio(double part, double whole)
{
    return whole > 0 ? part / whole : 0;
}

/* A spread sums up one number over some ranks. Ties go to the lowest rank. */
struct spread {
    double least, most, sum;
    int ranks, rank_of_most;
};

void stint_spread_add(struct spread *ours, const struct spread *theirs);

struct account_spread {
    uint64_t identity; /* Its lowest bit is set for an account of MPI's. */
    struct spread ns;
};

struct digest {
    double chance; /* With this chance all ranks have kept the interval. */
    struct spread work, closing, other_mpi;
    /* A rank that waits within its own component holds up other components as if it worked. These
     * two count such waiting as work. */
    struct spread held, free_mpi;
    size_t count;
    struct account_spread accounts[]; /* These are sorted by identity. */
};

enum { MOST_IN_DIGEST = 512 };

static inline size_t stint_digest_bytes(size_t room)
{
    return sizeof(struct digest) + room * sizeof(struct account_spread);
}

struct judgement;

/* The interval is null if the rank has not kept it. A digest with more accounts than its room
 * keeps the longest. The scratch must have room for MOST_ACCOUNTS. */
void stint_digest_make(struct digest *digest, size_t room, const struct interval *interval,
                       const struct judgement *judgement, struct account_spread *scratch);
void stint_digest_combine(struct digest *ours, const struct digest *theirs, size_t room,
                          struct account_spread *scratch);

/* An estimate is a sum over the kept intervals, each divided by its chance. */
struct estimate {
    double ns, variance;
};

struct account_figures {
    double closing_ns;      /* This part of the waiting was in the calls that ended intervals. */
    double closing_time_ns; /* Those calls took so long. */
    struct estimate wait, blame;
};

/* A judgement sums up this rank's part in the intervals of one series. */
struct judgement {
    const struct account_figures *known; /* This is what smaller groups have found. */
    unsigned series;
    int rank, ranks;
    bool is_synchronising;
    double length_ns;
    /* These are the same on all ranks: the waiting of them all, and how much of it is explained. */
    double seen_ns, explained_ns;
    double late_ns; /* The explained waiting during which this rank was nearly the slowest. */
    /* In a loose series a delay may be felt some intervals later. These hold how long the rank
     * has still reason to wait, by its total work and by its work path by path. */
    double owed_in_all, owed_by_path;
    struct account_figures accounts[MOST_ACCOUNTS];
};

void stint_judge(struct judgement *judgement, struct interval *own, const struct digest *all);
