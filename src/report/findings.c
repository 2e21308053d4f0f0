/* This file writes the opening of a report: the headline, the diagnosis, facts and warnings. */
#include "report/findings.h"

#include <inttypes.h>

#include "base/description.h"
#include "base/text.h"
#include "profile/shares.h"
#include "report/units.h"

enum { FIRST_FINDINGS = 3 };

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
    stint_put_region_name(context->out, context->profile, region);
}

static double self_time(const struct profile *profile, const struct row *region)
{
    (void)profile;
    return stint_part_over_ranks(&region->stats, TIME_SELF);
}

/* Where the time lies outside the program's own regions, a hot spot says more than this. */
static void put_self_times(const struct block_context *context, bool has_hot_spot)
{
    const struct row *rows[MOST_ROWS_IN_FINDING];
    const size_t count = stint_best_rows(context->profile, self_time, rows, MOST_ROWS_IN_FINDING);
    const uint64_t ranks = context->profile->total[TOTAL_RANKS];
    const double whole_ns = stint_whole_ns(context->profile);
    if (count == 0 || (has_hot_spot &&
                       (rows[0]->kind == NAME_IMPLICIT_ROOT || stint_kind(rows[0]->kind)->is_mpi)))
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
        if (notes.all[i].kind == NOTE_REMARK && !stint_is_about_the_end(profile, &notes.all[i])) {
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
    const double run_ns = stint_run_ns(profile);
    fprintf(out, "%s on %" PRIu64 " rank%s", stint_duration(run_ns).text, ranks,
            ranks == 1 ? "" : "s");
    if (threads > ranks)
        fprintf(out, ", %" PRIu64 " threads in all", threads);
    if (timed_ns < 0.95 * run_ns)
        fprintf(out, ", %s of it in regions", stint_duration(timed_ns).text);
    fputs(profile->total[TOTAL_RANKS_CUT_SHORT] ? ", cut short\n" : "\n", out);
}

/* Figures that lack ranks cannot clear a run. */
static bool looks_healthy(const struct diagnosis *diagnosis)
{
    return diagnosis->run_ns > 0 && !diagnosis->profile->total[TOTAL_MISSING_RANKS] &&
           !(diagnosis->count && stint_is_cause(diagnosis->findings));
}

/* Returns whether a finding says where the computing goes. */
static bool put_diagnosis(const struct block_context *context, size_t most)
{
    struct diagnosis diagnosis;
    bool has_hot_spot = false;
    if (!stint_diagnose(context->profile, &diagnosis))
        fprintf(context->out, "%sWarning: there was no memory for the findings.\n",
                context->prefix);
    else if (looks_healthy(&diagnosis))
        fprintf(context->out,
                "%sThe run looks healthy: no cause of lost time that was measured takes %.0f%% of "
                "it.\n",
                context->prefix, 100 * LEAST_SHARE_OF_CAUSE);
    for (size_t i = 0; i < diagnosis.count; i++) {
        const struct finding *finding = &diagnosis.findings[i];
        has_hot_spot |= finding->kind == FINDING_HOTSPOT;
        if (i < most && (!finding->is_minor || most == SIZE_MAX))
            fprintf(context->out, "%s%s%s\n", context->prefix, finding->is_minor ? "(Minor) " : "",
                    finding->text);
    }
    stint_diagnosis_free(&diagnosis);
    return has_hot_spot;
}

static void put_opening(FILE *out, const struct profile *profile, const char *prefix, size_t most)
{
    const struct block_context context = {.out = out, .prefix = prefix, .profile = profile};
    const bool has_hot_spot = put_diagnosis(&context, most);
    if (stint_whole_ns(profile) > 0)
        put_self_times(&context, has_hot_spot);
    stint_put_blocks(AMONG_FINDINGS, out, prefix, profile, NULL);
    put_warnings(&context);
}

void stint_put_findings(FILE *out, const struct profile *profile, const char *prefix)
{
    put_opening(out, profile, prefix, SIZE_MAX);
}

void stint_put_first_findings(FILE *out, const struct profile *profile, const char *prefix)
{
    struct profile shown;
    put_opening(out, stint_short_names_make(profile, &shown) ? &shown : profile, prefix,
                FIRST_FINDINGS);
    stint_short_names_release(&shown);
}

static bool list_findings(const struct profile *profile, struct listing_sink *sink)
{
    struct diagnosis diagnosis;
    const bool ok = stint_diagnose(profile, &diagnosis);
    for (size_t i = 0; i < diagnosis.count && !diagnosis.findings[i].is_minor; i++) {
        const struct finding *finding = &diagnosis.findings[i];
        const struct listing_cell cells[] = {stint_text_cell(stint_finding_word(finding->kind)),
                                             stint_text_cell(finding->region),
                                             stint_text_cell(finding->function),
                                             stint_exact_cell(finding->rank, finding->has_rank),
                                             stint_text_cell(finding->host),
                                             stint_real_cell(finding->ns, true),
                                             stint_text_cell(finding->text)};
        sink->add_row(sink, cells, 1);
    }
    stint_diagnosis_free(&diagnosis);
    return ok;
}

static void put_findings_alone(FILE *out, const struct profile *profile)
{
    put_diagnosis(&(struct block_context){.out = out, .prefix = "- ", .profile = profile},
                  SIZE_MAX);
}

static const struct listing_column finding_columns[] = {
    {"kind", .form = FORM_TEXT},     {"region", .form = FORM_TEXT},
    {"function", .form = FORM_TEXT}, {"rank", .unit = UNIT_RANK},
    {"host", .form = FORM_TEXT},     {"seconds", .unit = UNIT_TIME},
    {"text", .form = FORM_TEXT},     {0},
};

const struct listing stint_findings_listing = {"findings", finding_columns, list_findings,
                                               .put_text = put_findings_alone};
