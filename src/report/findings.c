#include "report/findings.h"

#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "io/gptl_text/table.h"
#include "modules/functions/function_notes.h"
#include "modules/steps/series.h"
#include "modules/steps/step_findings.h"
#include "profile/imbalance.h"
#include "profile/notes.h"
#include "profile/shares.h"
#include "profile/short_names.h"
#include "profile/tallies.h"
#include "report/units.h"
#include "report/warnings.h"

enum {
    LISTED = 3,

    PAIR_NS = 25,
    BRIEF_CALL_NS = 10 * PAIR_NS,
    MANY_CALLS = 1000
};

struct context {
    FILE *out;
    const struct profile *profile;
    const char *prefix;
    double whole_ns;
};

typedef double score(const struct context *context, const struct row *region);

/* Fills in the regions with the highest scores above 0, and returns how many. */
static size_t best(const struct context *context, score *score_of, const struct row **rows,
                   size_t most)
{
    const struct rows *regions = &context->profile->regions;
    size_t count = 0;
    for (const struct row *row = regions->rows; row < regions->rows + regions->count; row++) {
        const double value = score_of(context, row);
        if (!(value > 0) || (count == most && value <= score_of(context, rows[most - 1])))
            continue;
        size_t at = count < most ? count++ : most - 1;
        for (; at > 0 && score_of(context, rows[at - 1]) < value; at--)
            rows[at] = rows[at - 1];
        rows[at] = row;
    }
    return count;
}

static void put_name(const struct context *context, const char *before, const struct row *region)
{
    fputs(before, context->out);
    stint_put_cut_text(context->out, stint_profile_text(context->profile, region->name),
                       NAME_COLUMNS_IN_FINDINGS);
}

static double self_time(const struct context *context, const struct row *region)
{
    (void)context;
    return stint_part_over_ranks(&region->stats, TIME_SELF);
}

static void put_self_times(const struct context *context)
{
    const struct row *rows[LISTED];
    const size_t count = best(context, self_time, rows, LISTED);
    const uint64_t ranks = context->profile->total[TOTAL_RANKS];
    if (count == 0)
        return;
    fprintf(context->out, "%sMost %stime: ", context->prefix,
            stint_has_shape(context->profile, "summary") ? "" : "self ");
    for (size_t i = 0; i < count; i++) {
        const double ns = self_time(context, rows[i]);
        put_name(context, i ? ", " : "", rows[i]);
        fprintf(context->out, " %s", stint_duration(stint_per_rank(&rows[i]->stats, ns)).text);
        if (rows[i]->stats.ranks < ranks)
            fprintf(context->out, " on %" PRIu64 " of %" PRIu64 " ranks", rows[i]->stats.ranks,
                    ranks);
        fprintf(context->out, " (%.0f%%)", 100 * ns / context->whole_ns);
    }
    fputs(".\n", context->out);
}

static void put_imbalance(const struct context *context)
{
    struct imbalance found;
    if (!stint_find_imbalance(context->profile, &found) || !found.row)
        return;
    const struct stats *stats = &found.row->stats;
    const uint64_t ranks = context->profile->total[TOTAL_RANKS];
    const char *host = stint_notes_host(context->profile, found.busiest.rank);
    fputs(context->prefix, context->out);
    put_name(context, "Costliest imbalance: ", found.region);
    fprintf(context->out, " takes %s on rank %u", stint_duration((double)found.busiest.value).text,
            found.busiest.rank);
    if (host && *host) {
        fputs(" (", context->out);
        stint_put_text(context->out, host);
        fputc(')', context->out);
    }
    fprintf(context->out, ", %s above the mean of ", stint_duration(found.excess_ns).text);
    if (found.is_among_all)
        fputs("all ranks", context->out);
    else
        fprintf(context->out, "the %" PRIu64 " ranks that enter it", stats->ranks);
    fputs(stats->ns[TIME_IN_MPI] ? ", outside MPI." : ".", context->out);
    if (found.is_among_all && stats->ranks < ranks)
        fprintf(context->out,
                " It runs on %" PRIu64 " of %" PRIu64
                " ranks; the mean includes what the others do instead.",
                stats->ranks, ranks);
    fputc('\n', context->out);
}

static double mpi_time(const struct context *context, const struct row *region)
{
    (void)context;
    return stint_kind(region->kind)->is_mpi ? (double)region->stats.rank_sum_ns : 0;
}

static void put_mpi_share(const struct context *context)
{
    const struct rows *regions = &context->profile->regions;
    const struct row *longest = NULL;
    if (best(context, mpi_time, &longest, 1) == 0)
        return;
    double ns = 0;
    for (const struct row *row = regions->rows; row < regions->rows + regions->count; row++)
        ns += mpi_time(context, row);
    fprintf(context->out, "%sMPI takes %.1f%% of the time", context->prefix,
            100 * ns / context->whole_ns);
    put_name(context, ", most in ", longest);
    const bool is_the_end =
        strcmp(stint_profile_text(context->profile, longest->name), "MPI_Finalize") == 0;
    fprintf(context->out, " (%.1f%%)%s.\n", 100 * mpi_time(context, longest) / context->whole_ns,
            is_the_end && longest->stats.ranks > 1 ? ", waiting for the last rank" : "");
}

static double gpu_time(const struct context *context, const struct row *region)
{
    const struct profile *profile = context->profile;
    const struct tally *tally =
        !stint_kind(region->kind)->has_wall_time
            ? stint_row_tally(profile, region, stint_profile_column(profile, "gpu_time"))
            : NULL;
    return tally ? (double)tally->total : 0;
}

static void put_gpu_time(const struct context *context)
{
    const struct row *rows[LISTED];
    const size_t count = best(context, gpu_time, rows, LISTED);
    for (size_t i = 0; i < count; i++) {
        fprintf(context->out, "%s%s", i ? "" : context->prefix, i ? ", " : "Most GPU time: ");
        put_name(context, "", rows[i]);
        fprintf(context->out, " %s",
                stint_duration(stint_per_rank(&rows[i]->stats, gpu_time(context, rows[i]))).text);
    }
    fputs(count ? ".\n" : "", context->out);
}

static double brief_calls(const struct context *context, const struct row *region)
{
    (void)context;
    const uint64_t *count = region->stats.count;
    const uint64_t calls =
        stint_elapsed(count[COUNT_RECURSIVE_CALLS] + count[COUNT_FOLDED_CALLS], count[COUNT_CALLS]);
    const bool is_marked = stint_kind(region->kind)->is_users_code;
    return is_marked && calls >= MANY_CALLS * region->stats.threads && region->stats.ns[TIME_RAW] &&
                   region->stats.ns[TIME_TOTAL] < (stint_wide)calls * BRIEF_CALL_NS
               ? (double)calls
               : 0;
}

static void put_brief_regions(const struct context *context)
{
    const struct row *rows[LISTED];
    const size_t count = best(context, brief_calls, rows, LISTED);
    for (size_t i = 0; i < count; i++) {
        const double calls = brief_calls(context, rows[i]);
        fprintf(context->out, "%s%s", i ? "" : context->prefix,
                i ? ", " : "So short that the timer distorts them: ");
        put_name(context, "", rows[i]);
        fprintf(context->out, " (%s calls of %s)", stint_number(calls).text,
                stint_duration((double)rows[i]->stats.ns[TIME_TOTAL] / calls).text);
    }
    fputs(count ? ".\n" : "", context->out);
}

static void warn_of(const struct context *context, uint64_t count, const char *what)
{
    if (count)
        fprintf(context->out, "%sWarning: %" PRIu64 " %s.\n", context->prefix, count, what);
}

static void put_warnings(const struct context *context)
{
    const struct profile *profile = context->profile;
    uint64_t irregular = 0;
    uint64_t folded = 0;
    uint64_t gpu_faults = 0;
    for (const struct row *row = profile->regions.rows;
         row < profile->regions.rows + profile->regions.count; row++) {
        irregular += row->kind != NAME_IMPLICIT_ROOT &&
                     stint_is_irregular(stint_kind(row->kind), row->stats.count);
        folded += row->stats.count[COUNT_FOLDED_CALLS];
    }
    for (int i = 0; i < GPU_FAULT_KINDS; i++)
        gpu_faults += profile->total[TOTAL_GPU_FAULTS + i];
    warn_of(context, profile->total[TOTAL_MISSING_RANKS], "rank(s) could not contribute");
    warn_of(context, profile->total[TOTAL_ERRORS], "call(s) to the library failed");
    for (uint32_t i = 0; i < stint_notes_of(profile).count; i++) {
        if (stint_notes_of(profile).all[i].kind == NOTE_MISTAKE) {
            fputs(context->prefix, context->out);
            stint_put_mistake(context->out, "Warning: ", stint_notes_of(profile).all[i].key,
                              stint_notes_of(profile).all[i].count);
        }
    }
    warn_of(context, irregular, "region(s), marked '!', were still on or not stopped in order");
    warn_of(context, folded, "function call(s) were folded; their time stays with their callers");
    warn_of(context, gpu_faults, "GPU record(s) or buffer(s) were lost, late or held back");
    for (uint32_t i = 0; i < stint_notes_of(profile).count; i++) {
        if (stint_notes_of(profile).all[i].kind == NOTE_REMARK) {
            fprintf(context->out, "%sWarning: ", context->prefix);
            stint_put_text(context->out, stint_notes_of(profile).all[i].key);
            fputs(".\n", context->out);
        }
    }
}

/* Older profiles do not say, but their busiest row shows the least that it can be. */
static uint64_t threads_that_ran(const struct profile *profile)
{
    uint64_t threads = profile->total[TOTAL_THREADS_THAT_RAN];
    for (uint32_t i = 0; i < profile->regions.count; i++)
        threads = stint_max(threads, profile->regions.rows[i].stats.threads);
    return threads;
}

/* A mean over the ranks, or 0. */
static double steps_ns(const struct profile *profile)
{
    const struct series *steps = stint_steps_of(profile);
    return steps && steps->first.samples ? (double)(steps->first.ns + stint_later_steps(steps).ns) /
                                               (double)steps->first.samples
                                         : 0;
}

void stint_put_headline(FILE *out, const struct profile *profile)
{
    const uint64_t ranks = profile->total[TOTAL_RANKS];
    const uint64_t threads = threads_that_ran(profile);
    const double timed_ns = ranks ? stint_whole_ns(profile) / (double)ranks : 0;
    /* Steps go on between a program's regions too. */
    const double run_ns = steps_ns(profile) > timed_ns ? steps_ns(profile) : timed_ns;
    fprintf(out, "%s on %" PRIu64 " rank%s", stint_duration(run_ns).text, ranks,
            ranks == 1 ? "" : "s");
    if (threads > ranks)
        fprintf(out, ", %" PRIu64 " threads in all", threads);
    if (timed_ns < 0.95 * run_ns)
        fprintf(out, ", %s of it in regions", stint_duration(timed_ns).text);
    fputs(profile->total[TOTAL_RANKS_CUT_SHORT] ? ", cut short\n" : "\n", out);
}

void stint_put_findings(FILE *out, const struct profile *profile, const char *prefix)
{
    struct profile shown;
    stint_put_findings_as_named(out, stint_short_names_make(profile, &shown) ? &shown : profile,
                                prefix);
    stint_short_names_release(&shown);
}

void stint_put_findings_as_named(FILE *out, const struct profile *profile, const char *prefix)
{
    const struct context context = {out, profile, prefix, stint_whole_ns(profile)};
    stint_put_hook_warning(out, profile, prefix);
    if (context.whole_ns > 0) {
        put_self_times(&context);
        put_imbalance(&context);
        put_mpi_share(&context);
    }
    put_gpu_time(&context);
    stint_put_step_findings(out, profile, prefix);
    put_brief_regions(&context);
    put_warnings(&context);
}
