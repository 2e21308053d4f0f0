/* This file writes the findings that need no module, and calls the modules' blocks for the rest. */
#include "report/findings.h"

#include <inttypes.h>

#include "base/description.h"
#include "base/text.h"
#include "profile/notes.h"
#include "profile/profile.h"
#include "profile/shares.h"
#include "report/units.h"

enum { PAIR_NS = 25, BRIEF_CALL_NS = 10 * PAIR_NS, MANY_CALLS = 1000 };

bool stint_put_blocks(enum block_place place, FILE *out, const char *prefix,
                      const struct profile *profile, const struct process_report *process)
{
    bool lacks_memory = false;
    const struct block_context context = {out, prefix, profile, process, &lacks_memory};
    for (unsigned order = 0; order <= LAST_BLOCK_ORDER; order++)
        for (const struct description *const *module = stint_descriptions; *module; module++)
            for (const struct block *block = (*module)->blocks; block && block->put; block++)
                if (block->place == place && block->order == order)
                    block->put(&context);
    return !lacks_memory;
}

size_t stint_best_rows(const struct profile *profile, row_score *score_of, const struct row **rows,
                       size_t most)
{
    const struct rows *regions = &profile->regions;
    size_t count = 0;
    for (const struct row *row = regions->rows; row < regions->rows + regions->count; row++) {
        const double value = score_of(profile, row);
        if (!(value > 0) || (count == most && value <= score_of(profile, rows[most - 1])))
            continue;
        size_t at = count < most ? count++ : most - 1;
        for (; at > 0 && score_of(profile, rows[at - 1]) < value; at--)
            rows[at] = rows[at - 1];
        rows[at] = row;
    }
    return count;
}

void stint_put_row_name(const struct block_context *context, const char *before,
                        const struct row *region)
{
    fputs(before, context->out);
    stint_put_cut_text(context->out, stint_profile_text(context->profile, region->name),
                       NAME_COLUMNS_IN_FINDINGS);
}

static double self_time(const struct profile *profile, const struct row *region)
{
    (void)profile;
    return stint_part_over_ranks(&region->stats, TIME_SELF);
}

static void put_self_times(const struct block_context *context)
{
    const struct row *rows[MOST_ROWS_IN_FINDING];
    const size_t count = stint_best_rows(context->profile, self_time, rows, MOST_ROWS_IN_FINDING);
    const uint64_t ranks = context->profile->total[TOTAL_RANKS];
    const double whole_ns = stint_whole_ns(context->profile);
    if (count == 0)
        return;
    fprintf(context->out, "%sMost %stime: ", context->prefix,
            stint_has_shape(context->profile, "summary") ? "" : "self ");
    for (size_t i = 0; i < count; i++) {
        const double ns = self_time(context->profile, rows[i]);
        stint_put_row_name(context, i ? ", " : "", rows[i]);
        fprintf(context->out, " %s", stint_duration(stint_per_rank(&rows[i]->stats, ns)).text);
        if (rows[i]->stats.ranks < ranks)
            fprintf(context->out, " on %" PRIu64 " of %" PRIu64 " ranks", rows[i]->stats.ranks,
                    ranks);
        fprintf(context->out, " (%.0f%%)", 100 * ns / whole_ns);
    }
    fputs(".\n", context->out);
}

static void put_imbalance(const struct block_context *context)
{
    struct imbalance found;
    if (!stint_find_imbalance(context->profile, &found) || !found.row)
        return;
    const struct merged_stats *stats = &found.row->stats;
    const uint64_t ranks = context->profile->total[TOTAL_RANKS];
    const char *host = stint_notes_host(context->profile, found.busiest.rank);
    fputs(context->prefix, context->out);
    stint_put_row_name(context, "Costliest imbalance: ", found.region);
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

static double brief_calls(const struct profile *profile, const struct row *region)
{
    (void)profile;
    const uint64_t *count = region->stats.count;
    const uint64_t calls =
        stint_elapsed(count[COUNT_RECURSIVE_CALLS] + count[COUNT_FOLDED_CALLS], count[COUNT_CALLS]);
    const bool is_marked = stint_kind(region->kind)->is_users_code;
    if (!is_marked || calls < MANY_CALLS * region->stats.threads || !region->stats.ns[TIME_RAW])
        return 0;
    return region->stats.ns[TIME_TOTAL] < (stint_wide)calls * BRIEF_CALL_NS ? (double)calls : 0;
}

static void put_brief_regions(const struct block_context *context)
{
    const struct row *rows[MOST_ROWS_IN_FINDING];
    const size_t count = stint_best_rows(context->profile, brief_calls, rows, MOST_ROWS_IN_FINDING);
    for (size_t i = 0; i < count; i++) {
        const double calls = brief_calls(context->profile, rows[i]);
        fputs(i ? "" : context->prefix, context->out);
        stint_put_row_name(context, i ? ", " : "So short that the timer distorts them: ", rows[i]);
        fprintf(context->out, " (%s calls of %s)", stint_number(calls).text,
                stint_duration((double)rows[i]->stats.ns[TIME_TOTAL] / calls).text);
    }
    fputs(count ? ".\n" : "", context->out);
}

void stint_warn_of(const struct block_context *context, uint64_t count, const char *what)
{
    if (count)
        fprintf(context->out, "%sWarning: %" PRIu64 " %s.\n", context->prefix, count, what);
}

void stint_put_mistake(FILE *out, const char *prefix, const char *text, uint64_t count)
{
    fprintf(out, "%s%" PRIu64 " time%s: ", prefix, count, count == 1 ? "" : "s");
    stint_put_text(out, text);
    fputs(".\n", out);
}

static void put_warnings(const struct block_context *context)
{
    const struct profile *profile = context->profile;
    const struct notes notes = stint_notes_of(profile);
    uint64_t irregular = 0;
    for (uint32_t i = 0; i < profile->regions.count; i++) {
        const struct row *row = &profile->regions.rows[i];
        irregular += row->kind != NAME_IMPLICIT_ROOT &&
                     stint_is_irregular(stint_kind(row->kind), row->stats.count);
    }
    stint_warn_of(context, profile->total[TOTAL_MISSING_RANKS], "rank(s) could not contribute");
    stint_warn_of(context, profile->total[TOTAL_ERRORS], "call(s) to the library failed");
    for (uint32_t i = 0; i < notes.count; i++) {
        if (notes.all[i].kind == NOTE_MISTAKE) {
            fputs(context->prefix, context->out);
            stint_put_mistake(context->out, "Warning: ", notes.all[i].key, notes.all[i].count);
        }
    }
    stint_warn_of(context, irregular,
                  "region(s), marked '!', were still on or not stopped in order");
    stint_put_blocks(AMONG_WARNINGS, context->out, context->prefix, profile, NULL);
    for (uint32_t i = 0; i < notes.count; i++) {
        if (notes.all[i].kind == NOTE_REMARK) {
            fprintf(context->out, "%sWarning: ", context->prefix);
            stint_put_text(context->out, notes.all[i].key);
            fputs(".\n", context->out);
        }
    }
}

/* Older profiles do not store this count, but it is at least that of the row with the most
 * threads. */
static uint64_t threads_that_ran(const struct profile *profile)
{
    uint64_t threads = profile->total[TOTAL_THREADS_THAT_RAN];
    for (uint32_t i = 0; i < profile->regions.count; i++)
        threads = stint_max(threads, profile->regions.rows[i].stats.threads);
    return threads;
}

void stint_put_headline(FILE *out, const struct profile *profile)
{
    const uint64_t ranks = profile->total[TOTAL_RANKS];
    const uint64_t threads = threads_that_ran(profile);
    const double timed_ns = ranks ? stint_whole_ns(profile) / (double)ranks : 0;
    double run_ns = timed_ns;
    for (const struct description *const *module = stint_descriptions; *module; module++)
        if ((*module)->run_ns && (*module)->run_ns(profile) > run_ns)
            run_ns = (*module)->run_ns(profile);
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
    const struct block_context context = {.out = out, .prefix = prefix, .profile = profile};
    stint_put_blocks(AT_TOP, out, prefix, profile, NULL);
    if (stint_whole_ns(profile) > 0) {
        put_self_times(&context);
        put_imbalance(&context);
    }
    stint_put_blocks(AMONG_FINDINGS, out, prefix, profile, NULL);
    put_brief_regions(&context);
    put_warnings(&context);
}
