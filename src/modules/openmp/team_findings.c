/* The findings thread_imbalance and serial. */
#include <stdlib.h>

#include "base/text.h"
#include "modules/openmp/spreads.h"
#include "modules/openmp/sums.h"
#include "profile/notes.h"
#include "report/diagnosis.h"
#include "report/findings.h"
#include "report/units.h"

/* With less of the run in parallel regions, OpenMP is some library's and not the user's concern. */
#define LEAST_PARALLEL_SHARE 0.01

enum { BRIEF_WAIT_NS = 20000 };

/* Anything less is not even listed among the minor findings. */
static bool is_worth_a_line(const struct diagnosis *diagnosis, double ns)
{
    return 5 * ns >= LEAST_SHARE_OF_CAUSE * diagnosis->run_ns && 5 * ns >= LEAST_NS_OF_CAUSE;
}

static void put_parallel_region(FILE *out, const struct spread *site)
{
    stint_put_function_name(out, site->function);
    if (*site->source) {
        fputs(" (", out);
        stint_put_cut_text(out, stint_base_name(site->source), NAME_COLUMNS_IN_FINDINGS);
        fputc(')', out);
    }
}

/* The same thread may be slowest all along, or a different one in each call, or they take turns
 * between the barriers within one call. */
static void put_manner_of_waiting(FILE *out, const struct spread *site)
{
    const uint64_t *figure = site->figures;
    const struct extent extent = stint_extent_of(site);
    const double wait_ns = (double)figure[SITE_WAIT];
    const double waits = ((double)figure[SITE_CALLS] + (double)figure[SITE_BARRIERS]) *
                         (double)figure[SITE_THREADS] / (double)figure[SITE_CALLS];
    if (2 * (double)(extent.most - extent.mean) * site->threads >= wait_ns)
        fprintf(out,
                " There thread %u works for %s, against a mean of %s. Share the work more evenly, "
                "as with schedule(dynamic)",
                extent.slowest, stint_duration((double)extent.most).text,
                stint_duration((double)extent.mean).text);
    else if (wait_ns < BRIEF_WAIT_NS * waits)
        fprintf(out,
                " There they meet %s times, and wait %s each time. Give them more work between "
                "barriers, or leave some out with nowait",
                stint_number((double)figure[SITE_CALLS] + (double)figure[SITE_BARRIERS]).text,
                stint_duration(wait_ns / waits).text);
    else
        fprintf(out,
                " There all work about as long in sum, but the slowest changes from %s. Try "
                "schedule(dynamic)",
                2 * (double)figure[SITE_IMBALANCE] >= wait_ns ? "call to call"
                                                              : "one barrier to the next");
    fputs("; --view threads has more.", out);
}

static void find_imbalance(struct diagnosis *diagnosis)
{
    const struct profile *profile = diagnosis->profile;
    const struct spreads *table =
        stint_section_data(profile->sections, &stint_openmp_sections[THREAD_TABLE]);
    const struct spread *worst = NULL;
    for (uint32_t i = 0; table && i < table->count; i++) {
        const struct spread *site = &table->all[i];
        if (stint_is_parallel_region(site) &&
            site->figures[SITE_LOST] > (worst ? worst->figures[SITE_LOST] : 0))
            worst = site;
    }
    if (!worst || !is_worth_a_line(diagnosis, (double)table->lost_ns))
        return;
    const bool has_ranks = profile->total[TOTAL_RANKS] > 1;
    FILE *out = stint_finding_begin(
        diagnosis, (struct finding){FINDING_THREAD_IMBALANCE, (double)table->lost_ns, worst->name,
                                    worst->function, .rank = table->rank, .has_rank = true});
    fputs("Threads wait for one another at OpenMP's barriers, which costs ", out);
    stint_put_cost(out, diagnosis, (double)table->lost_ns);
    if (has_ranks) {
        fputs(" on ", out);
        stint_put_rank(out, table->rank, stint_notes_host(profile, table->rank));
    }
    if (worst->figures[SITE_LOST] < table->lost_ns / 10 * 9)
        fprintf(out, ". The largest part, %s, is in the parallel region in ",
                stint_duration((double)worst->figures[SITE_LOST]).text);
    else
        fputs(", in the parallel region in ", out);
    put_parallel_region(out, worst);
    fputc('.', out);
    put_manner_of_waiting(out, worst);
}

/* Returns the region with the most serial time outside its children, or null. */
static const struct row *most_serial_region(struct diagnosis *diagnosis, double *most_ns)
{
    const struct profile *profile = diagnosis->profile;
    double *own_ns = calloc(profile->regions.count + 1, sizeof *own_ns);
    diagnosis->lacks_memory |= !own_ns;
    for (uint32_t i = 0; own_ns && i < profile->paths.count; i++) {
        const struct row *path = &profile->paths.rows[i];
        const struct team_sums *sums = stint_team_sums(path->sections);
        const double ns = sums ? (double)sums->ns[PATH_SERIAL] : 0;
        own_ns[path->region] += ns;
        if (path->parent != NO_PARENT)
            own_ns[profile->paths.rows[path->parent].region] -= ns;
    }
    const struct row *region = NULL;
    for (uint32_t i = 0; own_ns && i < profile->regions.count; i++) {
        if (own_ns[i] > *most_ns) {
            *most_ns = own_ns[i];
            region = &profile->regions.rows[i];
        }
    }
    free(own_ns);
    return region;
}

static void find_serial_time(struct diagnosis *diagnosis, const struct team_sums *sums)
{
    const struct profile *profile = diagnosis->profile;
    const uint64_t ranks = profile->total[TOTAL_RANKS];
    const double serial_ns = (double)sums->ns[PATH_SERIAL];
    const double parallel_ns = (double)sums->ns[PATH_PARALLEL];
    const double saving_ns = (double)sums->most_serial.value;
    /* Without the wrappers, the time that a rank waits in MPI would pass for serial work. */
    if (sums->widest_team < 2 || !is_worth_a_line(diagnosis, saving_ns) ||
        (ranks > 1 && profile->total[TOTAL_RANKS_WITH_WRAPPERS] < ranks) ||
        (parallel_ns < LEAST_PARALLEL_SHARE * (serial_ns + parallel_ns) &&
         !stint_notes_get(profile, NOTE_RUN, "OMP_NUM_THREADS")))
        return;
    double most_ns = 0;
    const struct row *region = most_serial_region(diagnosis, &most_ns);
    if (!region)
        return;
    const uint32_t rank = sums->most_serial.rank;
    FILE *out =
        stint_finding_begin(diagnosis, (struct finding){FINDING_SERIAL, saving_ns,
                                                        stint_profile_text(profile, region->name),
                                                        .rank = rank, .has_rank = true});
    fprintf(out, "One thread works alone outside OpenMP's parallel regions for %.0f%% of the %s.",
            100 * serial_ns / (serial_ns + parallel_ns), ranks > 1 ? "time outside MPI" : "time");
    fprintf(out, " Sharing that among %u threads would save up to ", sums->widest_team);
    stint_put_cost(out, diagnosis, saving_ns);
    if (ranks > 1) {
        fputs(" on ", out);
        stint_put_rank(out, rank, stint_notes_host(profile, rank));
    }
    fputc('.', out);
    if (region->kind != NAME_IMPLICIT_ROOT && profile->regions.count > 1) {
        fprintf(out, " Of the serial time, %.0f%% is in ", 100 * most_ns / serial_ns);
        stint_put_region_name(out, profile, region);
        fputs(" itself.", out);
    }
    fputs(" Put that code in a parallel region, or run more ranks of fewer threads.", out);
}

void stint_diagnose_teams(struct diagnosis *diagnosis)
{
    const struct team_sums *sums = stint_team_sums(diagnosis->profile->sections);
    if (!sums)
        return;
    find_imbalance(diagnosis);
    find_serial_time(diagnosis, sums);
}

static double fork_ns(const struct spread *site)
{
    const uint64_t *figure = site->figures;
    const uint64_t ns = stint_elapsed(figure[SITE_USEFUL] + figure[SITE_WAIT], figure[SITE_TOTAL]);
    return figure[SITE_THREADS]
               ? (double)ns * (double)figure[SITE_CALLS] / (double)figure[SITE_THREADS]
               : 0;
}

/* No kind of finding fits this, but a run that spends its time so must not just be called healthy.
 */
void stint_put_fork_cost(const struct block_context *context)
{
    const struct spreads *table =
        stint_section_data(context->profile->sections, &stint_openmp_sections[THREAD_TABLE]);
    const struct spread *worst = NULL;
    double ns = 0;
    double calls = 0;
    for (uint32_t i = 0; table && i < table->count; i++) {
        const struct spread *site = &table->all[i];
        ns += fork_ns(site);
        calls += (double)site->figures[SITE_CALLS];
        worst = fork_ns(site) > (worst ? fork_ns(worst) : 0) ? site : worst;
    }
    const double run_ns = worst ? stint_run_ns(context->profile) : 0;
    if (!worst || ns < LEAST_SHARE_OF_CAUSE * run_ns || ns < LEAST_NS_OF_CAUSE)
        return;
    fprintf(context->out, "%sForking and joining OpenMP's teams takes %s: %s times %s, most in ",
            context->prefix, stint_duration(ns).text, stint_number(calls).text,
            stint_duration(ns / calls).text);
    put_parallel_region(context->out, worst);
    fputs(".\n", context->out);
}
