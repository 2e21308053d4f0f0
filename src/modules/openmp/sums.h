/* These are OpenMP's figures of a row, or of the whole run, summed over threads and ranks. */
#pragma once

#include "modules/openmp/records.h"
#include "profile/profile.h"
#include "profile/snapshot.h"

struct team_sums {
    stint_wide ns[PATH_FIGURES];
    /* Only the whole run has the rest. */
    uint32_t widest_team;
    struct place most_serial; /* The most that one rank would save if it had no serial time. */
};

enum { TEAM_SUMS, SITE_SPREADS, THREAD_TABLE };
extern const struct section stint_openmp_sections[];

/* Returns null for a holder that lacks them. A profile has them if any rank's teams were timed. */
static inline const struct team_sums *stint_team_sums(const struct section_list *sections)
{
    return stint_section_data(sections, &stint_openmp_sections[TEAM_SUMS]);
}

/* Adds up one rank's top level. The snapshot must have one tree (profile/graft.h). */
struct team_sums stint_team_sums_of_rank(const struct snapshot *snapshot, uint32_t rank);

/* These are the terms of a row's efficiency, in nanoseconds summed over all threads. */
struct team_terms {
    double useful;
    double active;        /* The useful time, and that in MPI. */
    double outside_teams; /* This and the next two are idle time. */
    double imbalance;
    double scheduling; /* In each call of a parallel region, the least idle time of any member. */
};

/* Returns false if the row has nothing to do with a team of several threads. */
bool stint_team_terms(const struct profile *profile, const struct row *row,
                      struct team_terms *terms);

/* These make the section TEAM_SUMS. */
void *stint_team_sums_merge(const void *ours, const void *theirs);
void stint_team_sums_walk(struct cursor *cursor, void **data);
void stint_team_sums_write(struct json_object object, const void *data);
bool stint_team_sums_read(struct fields object, void **data);
bool stint_team_sums_from_snapshot(const struct section_holder *holder, const void *own,
                                   void **data);

/* Adds the findings thread_imbalance and serial (team_findings.c). */
struct diagnosis;
void stint_diagnose_teams(struct diagnosis *diagnosis);
/* Says what the forks cost, if that is much. */
struct block_context;
void stint_put_fork_cost(const struct block_context *context);
