/* Words the findings of the kind `imbalance`, from the blame. */
#include "modules/waiting/waiting.h"

#include <inttypes.h>

#include "base/text.h"
#include "profile/notes.h"
#include "profile/shares.h"
#include "report/diagnosis.h"
#include "report/findings.h"
#include "report/units.h"

/* A rank or a region that has this share of some blame is named alone for it. */
#define MOST (2.0 / 3)
/* A function is named if it has this share of its region's blame, and noise cannot explain it. */
#define LEAST_SHARE_OF_FUNCTION 0.2
#define LEAST_ERRORS_OF_FUNCTION 3
/* Waiting with no known cause is a finding from this share of the run on. */
#define LEAST_SHARE_UNATTRIBUTED 0.15

/* A charge is the blame that one finding tells of. */
struct charge {
    const struct run_waiting *run;
    const struct waiting *figures;
    const struct culprit *first;
    const struct row *const *regions;
    size_t region_count;
};

enum offender { ONE_RANK, SOME_RANKS, ONE_HOST, CHANGING_RANKS };

static double blame_of(const struct profile *profile, const struct row *region)
{
    (void)profile;
    return (double)stint_row_blame_ns(region);
}

static double per_rank(const struct profile *profile, double ns)
{
    return ns / (double)profile->total[TOTAL_RANKS];
}

static const char *host_of(const struct profile *profile, uint32_t rank)
{
    const struct run_waiting *run = stint_run_waiting(profile);
    for (size_t i = 0; i < CULPRITS_OF_RUN && run->culprits[i].ns; i++)
        if (run->culprits[i].rank == rank)
            return run->hosts[i];
    return stint_notes_host(profile, rank);
}

/* The late ranks are known for the whole run, so they speak only for most of its blame. */
static enum offender offender_of(const struct profile *profile, const struct charge *charge)
{
    const struct late_ranks *late = &charge->run->late;
    const double blame_ns = (double)charge->figures->blame_ns;
    const bool are_late = late->count && blame_ns >= MOST * (double)charge->run->figures.blame_ns;
    if (are_late && late->count > 1)
        return late->on_host == late->count && late->on_host >= MOST * late->all_on_host &&
                       late->all_on_host < profile->total[TOTAL_RANKS] &&
                       charge->regions[0]->stats.ranks > late->count
                   ? ONE_HOST
                   : SOME_RANKS;
    return are_late || (double)charge->first->ns >= MOST * blame_ns ? ONE_RANK : CHANGING_RANKS;
}

/* Fills in the sampled functions that clearly caused a region's blame, and returns how many. */
static size_t functions_of(const struct row *region,
                           const struct function_blame *functions[MOST_ROWS_IN_FINDING])
{
    const size_t count =
        stint_most_blamed_functions(stint_section_data(region->sections, BLAMED_FUNCTIONS_SECTION),
                                    functions, MOST_ROWS_IN_FINDING);
    size_t clear = 0;
    for (size_t i = 0; i < count; i++) {
        const double ns = (double)stint_function_blame_ns(functions[i]);
        const double error_ns = (double)stint_error_of_variance(functions[i]->variance_us2);
        if (ns >= LEAST_SHARE_OF_FUNCTION * (double)stint_row_blame_ns(region) &&
            ns >= LEAST_ERRORS_OF_FUNCTION * error_ns)
            functions[clear++] = functions[i];
    }
    return clear;
}

static const char *separator(size_t position, size_t count)
{
    if (position == 0)
        return "";
    return position + 1 < count ? ", " : " and ";
}

static void put_place(FILE *out, const struct profile *profile, const struct row *region)
{
    const struct function_blame *functions[MOST_ROWS_IN_FINDING];
    const size_t count = functions_of(region, functions);
    const bool is_root = stint_kind(region->kind)->is_implicit_root;
    for (size_t i = 0; i < count; i++) {
        fputs(separator(i, count), out);
        stint_put_function_name(out, functions[i]->name);
    }
    if (is_root) {
        fputs(count ? "" : "code that no region marks", out);
        return;
    }
    if (count == 1 && strcmp(functions[0]->name, stint_profile_text(profile, region->name)) == 0)
        return;
    fputs(count ? ", within " : "", out);
    stint_put_region_name(out, profile, region);
}

static void put_places(FILE *out, const struct profile *profile, const struct charge *charge)
{
    if (charge->region_count == 1) {
        put_place(out, profile, charge->regions[0]);
        return;
    }
    fputs("several regions: ", out);
    for (size_t i = 0; i < charge->region_count; i++) {
        fputs(separator(i, charge->region_count), out);
        stint_put_region_name(out, profile, charge->regions[i]);
        fprintf(out, " (%.0f%%)",
                100 * blame_of(profile, charge->regions[i]) / (double)charge->figures->blame_ns);
    }
}

static void put_late_ranks(FILE *out, const struct late_ranks *late)
{
    if (late->count == 2)
        fprintf(out, "ranks %u and %u", late->first, late->last);
    else if (late->last - late->first + 1 == late->count)
        fprintf(out, "ranks %u to %u", late->first, late->last);
    else
        fprintf(out, "%u ranks between %u and %u", late->count, late->first, late->last);
}

/* Goes on from "The ranks wait ... for ", up to the places. */
static void put_offender(FILE *out, const struct profile *profile, const struct charge *charge,
                         enum offender offender)
{
    const uint32_t rank = charge->first->rank;
    if (offender == CHANGING_RANKS) {
        fputs("whichever rank is slowest at the time, which spends that much longer than the mean "
              "in ",
              out);
    } else if (offender == ONE_RANK) {
        stint_put_rank(out, rank, host_of(profile, rank));
        fputs(", which spends that much longer than the mean in ", out);
    } else {
        put_late_ranks(out, &charge->run->late);
        if (offender == ONE_HOST) {
            fputs(" on ", out);
            stint_put_text(out, charge->run->hosts[0]);
        }
        fputs(", which spend that much longer than the mean in ", out);
    }
}

static void put_advice(FILE *out, const struct profile *profile, const struct charge *charge,
                       enum offender offender)
{
    const uint64_t ranks_in_region = charge->regions[0]->stats.ranks;
    if (offender == ONE_HOST) {
        fputs("No other host has such ranks. If they have no more work than the rest, the host is "
              "slow: check it, or run without it.",
              out);
    } else if (offender == CHANGING_RANKS) {
        fputs("The slow rank changes, so the totals look more even than the work is; ", out);
        stint_put_rank(out, charge->first->rank, host_of(profile, charge->first->rank));
        fprintf(out, " causes %.0f%%. Even out that work between one exchange and the next.",
                100 * (double)charge->first->ns / (double)charge->figures->blame_ns);
    } else if (charge->region_count > 1) {
        fputs("Spread the work more evenly over the ranks, or if it is even, check for a slow "
              "processor.",
              out);
    } else if (ranks_in_region == 1) {
        fputs("No other rank runs it: share that work out, or overlap it with theirs.", out);
    } else if (ranks_in_region < profile->total[TOTAL_RANKS]) {
        fprintf(out,
                "It runs on %" PRIu64 " of %" PRIu64
                " ranks: spread it more evenly over them, or give it more ranks.",
                ranks_in_region, profile->total[TOTAL_RANKS]);
    } else {
        fputs("Spread that work more evenly over the ranks.", out);
    }
}

/* If the blamed work were spread evenly, each rank would be spared the mean of the waiting. */
static void add_finding(struct diagnosis *diagnosis, const struct charge *charge)
{
    const struct profile *profile = diagnosis->profile;
    const struct function_blame *functions[MOST_ROWS_IN_FINDING];
    const enum offender offender = offender_of(profile, charge);
    const double ns = per_rank(profile, (double)charge->figures->blame_ns);
    const uint64_t error_ns = stint_error_of_variance(charge->figures->blame_variance_us2);
    FILE *out = stint_finding_begin(
        diagnosis, (struct finding){
                       FINDING_IMBALANCE, ns, stint_profile_text(profile, charge->regions[0]->name),
                       functions_of(charge->regions[0], functions) ? functions[0]->name : NULL,
                       offender == CHANGING_RANKS ? NULL : host_of(profile, charge->first->rank),
                       charge->first->rank, .has_rank = offender != CHANGING_RANKS});
    fputs("The ranks wait a mean of ", out);
    stint_put_cost(out, diagnosis, ns);
    if (error_ns)
        fprintf(out, ", give or take %s,",
                stint_duration(per_rank(profile, (double)error_ns)).text);
    fputs(" for ", out);
    put_offender(out, profile, charge, offender);
    put_places(out, profile, charge);
    fputs(". ", out);
    put_advice(out, profile, charge, offender);
}

static void find_blame(struct diagnosis *diagnosis, const struct run_waiting *run)
{
    const struct profile *profile = diagnosis->profile;
    const struct row *regions[MOST_ROWS_IN_FINDING];
    const size_t count = stint_best_rows(profile, blame_of, regions, MOST_ROWS_IN_FINDING);
    if (count == 0 || !run->figures.blame_ns)
        return;
    const double greatest_ns = blame_of(profile, regions[0]);
    const double least_ns = LEAST_SHARE_OF_CAUSE * diagnosis->run_ns;

    /* Blame that is spread over many regions is one cause if the same ranks have it all, or if no
     * region would count alone. */
    if (greatest_ns < MOST * (double)run->figures.blame_ns &&
        (run->late.count || per_rank(profile, greatest_ns) < least_ns)) {
        add_finding(diagnosis, &(struct charge){run, &run->figures, run->culprits, regions, count});
        return;
    }
    for (size_t i = 0; i < count; i++) {
        const struct row_waiting *row = stint_row_waiting(regions[i]);
        if (i == 0 || per_rank(profile, blame_of(profile, regions[i])) >= least_ns)
            add_finding(diagnosis,
                        &(struct charge){run, &row->figures, row->culprits, &regions[i], 1});
    }
}

static double wait_in_call(const struct profile *profile, const struct row *region)
{
    (void)profile;
    return stint_kind(region->kind)->is_mpi ? (double)stint_row_wait_ns(region) : 0;
}

static void find_unattributed(struct diagnosis *diagnosis, const struct run_waiting *run)
{
    const struct profile *profile = diagnosis->profile;
    const double ns = per_rank(profile, (double)stint_unattributed_ns(run));
    const struct row *call = NULL;
    if (ns < LEAST_SHARE_UNATTRIBUTED * diagnosis->run_ns ||
        stint_unattributed_ns(run) < run->figures.blame_ns ||
        stint_best_rows(profile, wait_in_call, &call, 1) == 0)
        return;
    FILE *out =
        stint_finding_begin(diagnosis, (struct finding){.kind = FINDING_IMBALANCE, .ns = ns});
    fputs("The ranks wait a mean of ", out);
    stint_put_cost(out, diagnosis, ns);
    fputs(" that no rank's computing explains. Most waiting is in ", out);
    stint_put_region_name(out, profile, call);
    fputs(". The late ranks were held up in earlier MPI calls: compare the ranks' times in those.",
          out);
}

void stint_find_waiting(struct diagnosis *diagnosis)
{
    const struct run_waiting *run = stint_run_waiting(diagnosis->profile);
    if (!(stint_whole_ns(diagnosis->profile) > 0))
        return;
    if (!run) {
        stint_find_uneven_totals(diagnosis);
        return;
    }
    find_blame(diagnosis, run);
    find_unattributed(diagnosis, run);
}
