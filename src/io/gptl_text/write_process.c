/* This file writes timing.NNNNNN in GPTL's layout. Scripts depend on the headings, so only the
 * explanations may change. */
#include <inttypes.h>

#include "io/gptl_text/columns.h"
#include "profile/graft.h"

static void put_warnings(FILE *out, const struct process_report *report)
{
    size_t marked = 0;
    stint_put_error_warning(out, (uint64_t)report->errors);
    for (size_t i = 0; i < report->mistakes.count; i++)
        stint_put_mistake(out, "WARNING: ", report->mistakes.all[i].text,
                          report->mistakes.all[i].count);
    for (size_t i = 0; i < report->remarks.count; i++)
        stint_put_remark(out, report->remarks.all[i].text);
    stint_put_blocks(BEFORE_TEXT_MARKS, out, "WARNING: ", NULL, report);
    for (uint32_t t = 0; t < report->snapshot.thread_count; t++) {
        const struct thread_snapshot *thread = &report->snapshot.threads[t];
        char where[32];
        snprintf(where, sizeof where, "thread %u: ", t);
        for (uint32_t i = 0; i < thread->region_count; i++)
            stint_put_mark_warning(out, where, thread->regions[i].name->text,
                                   stint_kind_of(&thread->regions[i]),
                                   thread->regions[i].figures.count, &marked);
    }
    stint_put_unlisted_marks(out, marked);
    stint_put_blocks(AFTER_TEXT_MARKS, out, "WARNING: ", NULL, report);
}

static void put_method(FILE *out, enum print_method method)
{
    fprintf(out, "\nPrint method was %s.\n", stint_print_method_name(method));
    fputs(method == METHOD_FULL_TREE
              ? "Each row is one call path, with the figures of that path alone. GPTL gives each "
                "the region's\ntotals: set GPTL_PRINT_METHOD=full_tree_totals for that.\n"
              : "Each row is one region, with the figures of all its calls, from any parent.\n",
          out);
}

static void put_preamble(FILE *out, const struct process_report *report)
{
    fputs("Times are in seconds and include the children's; max and min are of finished calls.\n"
          "A region that is started while it is on counts as a recursive call, and is timed once.\n"
          "The mark '*' means that the region has several parents.\n"
          "The mark '!' means that it is still on, or was when its parent stopped: see the top.\n"
          "selfOH estimates the timer's cost within the row's time, parentOH within its parent's.\n"
          "A percent column is relative to the first region of thread 0.\n",
          out);
    stint_put_blocks(AFTER_PROCESS_LEGEND, out, "WARNING: ", NULL, report);
}

static void put_top(FILE *out, const struct process_report *report)
{
    stint_put_version_and_stamp(out, report->stamp);
    stint_put_blocks(AT_TOP, out, "WARNING: ", NULL, report);
    put_warnings(out, report);
    fprintf(out, "HAVE_LIBMPI was %s\n", report->has_mpi ? "true" : "false");
    fprintf(out, "  ENABLE_PMPI was %s\n", report->has_wrappers ? "true" : "false");
    fprintf(out, "HAVE_PAPI was %s\n", STINT_HAS_PAPI ? "true" : "false");
    fprintf(out, "Underlying timing routine was %s.\n", report->clock);
    fprintf(out, "Total overhead of 1 GPTL start or GPTLstop call=%.2g seconds\n",
            stint_overhead_seconds(report, 1) / 2);
    /* A reader that did not know of repeated totals would add them up. */
    const enum print_method method = (enum print_method)report->options.value[OPTION_PRINT_METHOD];
    if (report->options.value[OPTION_PRINT_PREAMBLE] || method == METHOD_FULL_TREE_TOTALS)
        put_method(out, method);
    if (report->options.value[OPTION_PRINT_PREAMBLE])
        put_preamble(out, report);
    fprintf(out, "\nProcess size=%f MB rss=%f MB\n", report->virtual_mib, report->resident_mib);
}

static void put_thread(FILE *out, const struct process_report *report, uint32_t number,
                       const struct outline *outline)
{
    const struct thread_snapshot *thread = &report->snapshot.threads[number];
    const struct outline_line *end = outline->lines + outline->line_count;
    size_t width = 0;
    for (const struct outline_line *line = outline->lines; line < end; line++)
        stint_widen_column(&width, stint_indent_of(line), thread->regions[line->region].name->text);

    fprintf(out, "\nStats for thread %u:\n", number);
    stint_put_blanks(out, 2 + width);
    stint_put_headings(out, report);
    for (const struct outline_line *line = outline->lines; line < end; line++) {
        const struct snapshot_region *region = &thread->regions[line->region];
        if (stint_is_irregular(stint_kind_of(region), line->figures->count))
            fputs("! ", out);
        else if (line->figures->count[COUNT_UNTIMED_CALLS])
            fputs("~ ", out);
        else
            fputs(stint_has_several_callers(outline, line->region) ? "* " : "  ", out);
        stint_put_name(out, stint_indent_of(line), region->name->text, width);
        stint_put_figures(out, report, stint_kind_of(region), line->figures, line->amounts);
    }

    stint_put_overhead_sum(out, report, number);
    stint_put_total_calls(out, thread);
    if (thread->hook_costs.timed)
        fprintf(
            out,
            "Function hooks cost %.1f ns a call, or %.1f ns if it was timed. That is taken out.\n",
            (double)thread->hook_costs.untimed / 1000, (double)thread->hook_costs.timed / 1000);
}

static void put_lookup_statistics(FILE *out, const struct snapshot *snapshot)
{
    for (uint32_t t = 0; t < snapshot->thread_count; t++)
        fprintf(out, "Total collisions thread %u = %" PRIu64 "\nSize of hash table was %u\n", t,
                snapshot->threads[t].lookup_collisions, snapshot->threads[t].lookup_slots);
}

static void put_bottom(FILE *out, const struct process_report *report)
{
    double hash_kb = 0;
    double tree_kb = 0;
    const double name_kb = (double)report->name_bytes / 1000;
    for (uint32_t t = 0; t < report->snapshot.thread_count; t++) {
        hash_kb += (double)(report->snapshot.threads[t].lookup_slots * sizeof(void *)) / 1000;
        tree_kb += (double)report->snapshot.threads[t].tree_bytes / 1000;
    }
    fprintf(out,
            "\nTotal GPTL memory usage = %g KB\nComponents:\n"
            "Hashmem                 = %g KB\n"
            "Regionmem               = %g KB\n"
            "Names                   = %g KB\n"
            "\nThread mapping:\n",
            hash_kb + tree_kb + name_kb, hash_kb, tree_kb, name_kb);
    for (uint32_t t = 0; t < report->snapshot.thread_count; t++)
        fprintf(out, "GPTLthreadid[%u] = %u\n", t, t);
}

static bool put_sections(FILE *out, const struct process_report *report,
                         const struct outline *outlines)
{
    const int *option = report->options.value;
    const uint32_t threads = report->snapshot.thread_count;
    static const struct row_layout layout = {"", false, stint_put_headings, stint_put_figures};
    put_top(out, report);
    for (uint32_t t = 0; t < threads; t++)
        put_thread(out, report, t, &outlines[t]);
    if (option[OPTION_PRINT_BY_TIMER] && threads > 1 && !stint_put_by_timer(out, report, &layout))
        return false;
    for (uint32_t t = 0; t < threads; t++)
        fprintf(out, "thread %u long name translations (none: names are never shortened):\n", t);
    for (uint32_t t = 0; option[OPTION_PRINT_PARENTS] && t < threads; t++)
        stint_put_parents(out, report, t, &outlines[t]);
    if (option[OPTION_PRINT_LOOKUP])
        put_lookup_statistics(out, &report->snapshot);
    put_bottom(out, report);
    return stint_put_blocks(AFTER_PROCESS_TABLES, out, "WARNING: ", NULL, report);
}

static bool put_report(FILE *out, const struct process_report *report)
{
    const enum print_method method = (enum print_method)report->options.value[OPTION_PRINT_METHOD];
    struct outline *outlines = stint_outlines_build(&report->snapshot, method);
    const bool ok = outlines && put_sections(out, report, outlines);
    stint_outlines_free(outlines, &report->snapshot);
    return ok;
}

bool stint_write_process_text(FILE *out, const struct process_report *report)
{
    struct process_report shown = *report;
    const bool ok =
        stint_snapshot_by_thread(&report->snapshot, &shown.snapshot) && put_report(out, &shown);
    stint_snapshot_release_shown(&report->snapshot, &shown.snapshot);
    return ok;
}
