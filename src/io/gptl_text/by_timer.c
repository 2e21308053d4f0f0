/* This file writes the parts of a process's report that regroup its rows by timer and by parent. */
#include <inttypes.h>
#include <stdlib.h>

#include "io/gptl_text/columns.h"

/* An entry is one thread's region. It is chained to the same region on later threads. */
struct entry {
    const struct snapshot_region *region;
    const struct entry *next;
    uint32_t thread;
    bool has_earlier;
};

/* Returns the entries in order of thread, then of first start, or null when memory has run out. */
static struct entry *chain_regions(const struct snapshot *snapshot, size_t *count)
{
    uint32_t highest_id = 0;
    *count = 0;
    for (uint32_t t = 0; t < snapshot->thread_count; t++) {
        const struct thread_snapshot *thread = &snapshot->threads[t];
        *count += thread->region_count;
        for (uint32_t i = 0; i < thread->region_count; i++)
            highest_id = (uint32_t)stint_max(highest_id, thread->regions[i].name->id);
    }
    struct entry *entries = calloc(*count + 1, sizeof *entries);
    struct entry **latest = calloc(highest_id + 1, sizeof(struct entry *));
    struct entry *entry = entries;
    for (uint32_t t = 0; entries && latest && t < snapshot->thread_count; t++) {
        for (uint32_t i = 0; i < snapshot->threads[t].region_count; i++, entry++) {
            const struct snapshot_region *region = &snapshot->threads[t].regions[i];
            struct entry **earlier = &latest[region->name->id];
            *entry = (struct entry){region, NULL, t, *earlier != NULL};
            if (*earlier)
                (*earlier)->next = entry;
            *earlier = entry;
        }
    }
    if (!latest) {
        free(entries);
        return NULL;
    }
    free(latest);
    return entries;
}

static bool put_group(FILE *out, const struct process_report *report,
                      const struct row_layout *layout, const struct entry *entry, size_t width)
{
    const char *name = entry->region->name->text;
    const struct kind *kind = stint_kind_of(entry->region);
    struct thread_figures sum = NO_FIGURES;
    struct thread_amounts *amounts = NULL;
    bool ok = true;
    for (; entry; entry = entry->next) {
        fprintf(out, "%03u ", entry->thread);
        stint_put_quoted_name(out, 0, name, width, layout->has_quotes);
        layout->put_figures(out, report, kind, &entry->region->figures, entry->region->amounts);
        stint_figures_add(&sum, &entry->region->figures);
        ok &= stint_amounts_add(&amounts, entry->region->amounts);
    }
    fputs("SUM ", out);
    stint_put_quoted_name(out, 0, name, width, layout->has_quotes);
    layout->put_figures(out, report, kind, &sum, amounts);
    fputc('\n', out);
    free(amounts);
    return ok;
}

static void put_overheads(FILE *out, const struct process_report *report)
{
    double sum = 0;
    for (uint32_t t = 0; t < report->snapshot.thread_count; t++) {
        const double seconds =
            stint_overhead_seconds(report, stint_thread_calls(&report->snapshot.threads[t], false));
        fprintf(out, "OVERHEAD.%03u (wallclock seconds) = %9.3g\n", t, seconds);
        sum += seconds;
    }
    fprintf(out, "OVERHEAD.SUM (wallclock seconds) = %9.3g\n", sum);
}

bool stint_put_by_timer(FILE *out, const struct process_report *report,
                        const struct row_layout *layout)
{
    size_t count = 0;
    struct entry *entries = chain_regions(&report->snapshot, &count);
    if (!entries)
        return false;
    size_t width = 0;
    for (size_t i = 0; i < count; i++)
        if (entries[i].next && !entries[i].has_earlier)
            stint_widen_column(&width, 0, entries[i].region->name->text);

    fprintf(out, "\nSame stats sorted by timer for threaded regions%s:\nThd ", layout->title_note);
    width += layout->has_quotes ? 2 : 0;
    stint_put_blanks(out, width);
    layout->put_headings(out, report);
    bool ok = true;
    for (size_t i = 0; i < count; i++)
        if (entries[i].next && !entries[i].has_earlier)
            ok &= put_group(out, report, layout, &entries[i], width);
    if (stint_shows_overhead(report))
        put_overheads(out, report);
    free(entries);
    return ok;
}

static void put_counted_name(FILE *out, uint64_t count, size_t indent, const char *name)
{
    fprintf(out, "%8" PRIu64 " ", count);
    stint_put_name(out, indent, name, 0);
    fputc('\n', out);
}

void stint_put_parents(FILE *out, const struct process_report *report, uint32_t number,
                       const struct outline *outline)
{
    const struct thread_snapshot *thread = &report->snapshot.threads[number];
    bool has_heading = false;
    for (uint32_t region = 0; region < thread->region_count; region++) {
        if (!stint_has_several_callers(outline, region))
            continue;
        if (!has_heading) {
            fprintf(out, "\nMultiple parent info for thread %u:\n", number);
            if (report->options.value[OPTION_PRINT_PREAMBLE])
                fputs("Each group lists the parents of one region, with the starts made in each.\n"
                      "Count next to child is their sum; the child comes last, indented.\n\n",
                      out);
        }
        has_heading = true;
        uint64_t starts = 0;
        for (uint32_t i = outline->first_caller[region]; i < outline->first_caller[region + 1];
             i++) {
            const struct caller *caller = &outline->callers[i];
            put_counted_name(out, caller->starts, 0,
                             caller->region == NO_PARENT
                                 ? "GPTL_ROOT"
                                 : thread->regions[caller->region].name->text);
            starts += caller->starts;
        }
        put_counted_name(out, starts, 2, thread->regions[region].name->text);
        fputc('\n', out);
    }
}
