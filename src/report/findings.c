#include "report/findings.h"

#include <inttypes.h>

#include "core/text.h"
#include "profile/notes.h"
#include "profile/shares.h"
#include "profile/tallies.h"
#include "report/step_findings.h"
#include "report/table.h"
#include "report/units.h"
#include "report/warnings.h"

enum {
    LISTED = 3,

    PAIR_NS = 25,
    BRIEF_CALL_NS = 10 * PAIR_NS,
    MANY_CALLS = 1000
};
#define NOTABLE_SHARE 0.01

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
    if (count == 0)
        return;
    fprintf(context->out, "%sMost %stime: ", context->prefix,
            stint_has_shape(context->profile, "summary") ? "" : "self ");
    for (size_t i = 0; i < count; i++) {
        const double ns = self_time(context, rows[i]);
        put_name(context, i ? ", " : "", rows[i]);
        fprintf(context->out, " %s (%.0f%%)",
                stint_duration(stint_per_rank(&rows[i]->stats, ns)).text,
                100 * ns / context->whole_ns);
    }
    fputs(".\n", context->out);
}

/* The rank that holds up the rest, and by how much. Time in MPI is where the others wait, so it is
 * left out. A rank that never enters the region spends nothing in it. */
static struct place excess_of(const struct context *context, const struct row *region,
                              double *mean_ns)
{
    const struct stats *stats = &region->stats;
    const bool has_wrappers = context->profile->total[TOTAL_RANKS_WITH_WRAPPERS];
    struct place excess = stats->extreme[has_wrappers ? BUSIEST : SLOWEST];
    *mean_ns = (double)(has_wrappers ? stats->rank_busy_sum_ns : stats->rank_sum_ns) /
               (double)context->profile->total[TOTAL_RANKS];
    excess.value =
        stats->ranks && (double)excess.value > *mean_ns ? excess.value - (uint64_t)*mean_ns : 0;
    return excess;
}

/* Weighted by the share of self time, so that a parent does not take its child's blame. */
static double imbalance(const struct context *context, const struct row *region)
{
    double mean_ns = 0;
    const double excess = (double)excess_of(context, region, &mean_ns).value;
    const double per_rank_ns = context->whole_ns / (double)context->profile->total[TOTAL_RANKS];
    const stint_wide busy = region->stats.ns[TIME_TOTAL] - region->stats.ns[TIME_IN_MPI];
    if (excess < NOTABLE_SHARE * per_rank_ns || excess < 5 * NOTABLE_SHARE * mean_ns || !busy)
        return 0;
    return excess * (1 + (double)region->stats.ns[TIME_SELF] / (double)busy);
}

static void put_imbalance(const struct context *context)
{
    const struct row *row = NULL;
    if (context->profile->total[TOTAL_RANKS] < 2 || best(context, imbalance, &row, 1) == 0)
        return;
    double mean_ns = 0;
    const struct place excess = excess_of(context, row, &mean_ns);
    const char *host = stint_notes_host(context->profile, excess.rank);
    fputs(context->prefix, context->out);
    put_name(context, "Costliest imbalance: ", row);
    fprintf(context->out, " takes %s on rank %u",
            stint_duration(mean_ns + (double)excess.value).text, excess.rank);
    if (host && *host) {
        fputs(" (", context->out);
        stint_put_text(context->out, host);
        fputc(')', context->out);
    }
    fprintf(context->out, ", %s above the mean of all ranks%s.\n",
            stint_duration((double)excess.value).text,
            row->stats.ns[TIME_IN_MPI] ? ", outside MPI" : "");
}

static double mpi_time(const struct context *context, const struct row *region)
{
    (void)context;
    return region->kind == NAME_MPI_CALL ? (double)region->stats.rank_sum_ns : 0;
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
    fprintf(context->out, " (%.1f%%).\n", 100 * mpi_time(context, longest) / context->whole_ns);
}

static double gpu_time(const struct context *context, const struct row *region)
{
    const struct profile *profile = context->profile;
    const struct tally *tally =
        region->kind == NAME_GPU_WORK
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
    const bool is_marked = region->kind == NAME_REGION || region->kind == NAME_FUNCTION;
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
        irregular += row->kind != NAME_UMBRELLA &&
                     stint_is_irregular((enum name_kind)row->kind, row->stats.count);
        folded += row->stats.count[COUNT_FOLDED_CALLS];
    }
    for (int i = 0; i < GPU_FAULT_KINDS; i++)
        gpu_faults += profile->total[TOTAL_GPU_FAULTS + i];
    warn_of(context, profile->total[TOTAL_MISSING_RANKS], "rank(s) could not contribute");
    warn_of(context, profile->total[TOTAL_ERRORS], "call(s) to the library failed");
    for (uint32_t i = 0; i < profile->note_count; i++) {
        if (profile->notes[i].kind == NOTE_MISTAKE) {
            fputs(context->prefix, context->out);
            stint_put_mistake(context->out,
                              "Warning: ", stint_profile_text(profile, profile->notes[i].key),
                              profile->notes[i].count);
        }
    }
    warn_of(context, irregular, "region(s), marked '!', were still on or not stopped in order");
    warn_of(context, folded, "function call(s) were folded; their time stays with their callers");
    warn_of(context, gpu_faults, "GPU record(s) or buffer(s) were lost, late or held back");
    for (uint32_t i = 0; i < profile->note_count; i++) {
        if (profile->notes[i].kind == NOTE_REMARK) {
            fprintf(context->out, "%sWarning: ", context->prefix);
            stint_put_text(context->out, stint_profile_text(profile, profile->notes[i].key));
            fputs(".\n", context->out);
        }
    }
}

void stint_put_headline(FILE *out, const struct profile *profile)
{
    const uint64_t ranks = profile->total[TOTAL_RANKS];
    const uint64_t threads = profile->total[TOTAL_THREADS];
    fprintf(out, "%s on %" PRIu64 " rank%s",
            stint_duration(ranks ? stint_whole_ns(profile) / (double)ranks : 0).text, ranks,
            ranks == 1 ? "" : "s");
    if (threads > ranks)
        fprintf(out, ", %" PRIu64 " threads in all", threads);
    fputs(profile->total[TOTAL_RANKS_CUT_SHORT] ? ", cut short\n" : "\n", out);
}

void stint_put_findings(FILE *out, const struct profile *profile, const char *prefix)
{
    const struct context context = {out, profile, prefix, stint_whole_ns(profile)};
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
