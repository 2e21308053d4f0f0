/* timing.NNNNNN, in GPTL's layout. Scripts depend on the headings, so only the notes may change. */
#include <inttypes.h>
#include <stdlib.h>

#include "core/text.h"
#include "report/by_timer.h"
#include "report/columns.h"
#include "report/event_tables.h"
#include "report/function_notes.h"
#include "report/gpu_tables.h"
#include "report/outline.h"
#include "report/table.h"

/* Indenting without limit would make the file grow with the square of the depth. */
enum { DEEPEST_INDENT = 127 };

static void put_warnings(FILE *out, const struct process_report *report)
{
    size_t marked = 0;
    uint64_t folded = 0;
    stint_put_error_warning(out, (uint64_t)report->errors);
    for (size_t i = 0; i < report->mistakes.count; i++)
        stint_put_mistake(out, "WARNING: ", report->mistakes.all[i].text,
                          report->mistakes.all[i].count);
    for (size_t i = 0; i < report->remarks.count; i++)
        stint_put_remark(out, report->remarks.texts[i]);
    stint_put_gpu_warnings(out, report->snapshot.gpu_faults);
    for (uint32_t t = 0; t < report->snapshot.thread_count; t++) {
        const struct thread_snapshot *thread = &report->snapshot.threads[t];
        char where[32];
        snprintf(where, sizeof where, "thread %u: ", t);
        for (uint32_t i = 0; i < thread->region_count; i++) {
            folded += thread->regions[i].figures.count[COUNT_FOLDED_CALLS];
            stint_put_mark_warning(out, where, thread->regions[i].name->text,
                                   stint_kind_of(&thread->regions[i]),
                                   thread->regions[i].figures.count, &marked);
        }
    }
    stint_put_unlisted_marks(out, marked);
    stint_put_fold_warning(out, folded);
}

static void put_preamble(FILE *out, const struct process_report *report)
{
    const enum print_method method = (enum print_method)report->options.value[OPTION_PRINT_METHOD];
    fprintf(out, "\nPrint method was %s.\n", stint_print_method_name(method));
    fputs(method == METHOD_FULL_TREE
              ? "Each row is one call path, with the figures of that path alone.\n"
              : "Each row is one region, with the figures of all its calls, from any parent.\n",
          out);
    fputs("Times are in seconds and include the children's; max and min are of finished calls.\n"
          "A region that is started while it is on counts as a recursive call, and is timed once.\n"
          "The mark '*' means that the region has several parents.\n"
          "The mark '!' means that it is still on, or was when its parent stopped: see the top.\n"
          "selfOH estimates the timer's cost within the row's time, parentOH within its parent's.\n"
          "A percent column is relative to the first region of thread 0.\n",
          out);
    if (report->has_hooks)
        stint_put_function_legend(out);
    if (report->snapshot.metrics_in_use >> FIXED_METRICS)
        stint_put_event_legend(out);
    if (stint_uses_metric(&report->snapshot, METRIC_GPU_TIME))
        stint_put_gpu_legend(out);
}

static void put_top(FILE *out, const struct process_report *report)
{
    stint_put_version_line(out);
    put_warnings(out, report);
    fprintf(out, "HAVE_LIBMPI was %s\n", report->has_mpi ? "true" : "false");
    fprintf(out, "  ENABLE_PMPI was %s\n", report->has_wrappers ? "true" : "false");
    fprintf(out, "HAVE_PAPI was %s\n", STINT_HAS_PAPI ? "true" : "false");
    fprintf(out, "Underlying timing routine was %s.\n", report->clock);
    fprintf(out, "Total overhead of 1 GPTL start or GPTLstop call=%.2g seconds\n",
            stint_overhead_seconds(report, 1) / 2);
    if (report->options.value[OPTION_PRINT_PREAMBLE])
        put_preamble(out, report);
    fprintf(out, "\nProcess size=%f MB rss=%f MB\n", report->virtual_mib, report->resident_mib);
}

static size_t indent_of(const struct outline_line *line)
{
    return 2 * stint_min(line->depth, DEEPEST_INDENT);
}

static void put_thread(FILE *out, const struct process_report *report, uint32_t number,
                       const struct outline *outline)
{
    const struct thread_snapshot *thread = &report->snapshot.threads[number];
    const struct outline_line *end = outline->lines + outline->line_count;
    size_t width = 0;
    for (const struct outline_line *line = outline->lines; line < end; line++)
        stint_widen_column(&width, indent_of(line), thread->regions[line->region].name->text);

    fprintf(out, "\nStats for thread %u:\n", number);
    stint_put_blanks(out, 2 + width);
    stint_put_headings(out, report);
    for (const struct outline_line *line = outline->lines; line < end; line++) {
        if (stint_is_irregular(stint_kind_of(&thread->regions[line->region]), line->figures->count))
            fputs("! ", out);
        else if (line->figures->count[COUNT_UNTIMED_CALLS])
            fputs("~ ", out);
        else
            fputs(stint_has_several_callers(outline, line->region) ? "* " : "  ", out);
        stint_put_name(out, indent_of(line), thread->regions[line->region].name->text, width);
        stint_put_figures(out, report, stint_kind_of(&thread->regions[line->region]), line->figures,
                          line->amounts);
    }

    const uint64_t calls = stint_thread_calls(thread, true);
    fprintf(out, "\nOverhead sum = %9.3g wallclock seconds\n",
            stint_overhead_seconds(report, stint_thread_calls(thread, false)));
    if (calls < 1000000)
        fprintf(out, "Total calls  = %" PRIu64 "\n", calls);
    else
        fprintf(out, "Total calls  = %9.3e\n", (double)calls);
    if (thread->hook_costs.timed)
        fprintf(
            out,
            "Function hooks cost %.1f ns a call, or %.1f ns if it was timed. That is taken out.\n",
            (double)thread->hook_costs.untimed / 1000, (double)thread->hook_costs.timed / 1000);
}

static void put_counted_name(FILE *out, uint64_t count, size_t indent, const char *name)
{
    fprintf(out, "%8" PRIu64 " ", count);
    stint_put_name(out, indent, name, 0);
    fputc('\n', out);
}

static void put_parents(FILE *out, const struct process_report *report, uint32_t number,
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
    put_top(out, report);
    for (uint32_t t = 0; t < threads; t++)
        put_thread(out, report, t, &outlines[t]);
    if (option[OPTION_PRINT_BY_TIMER] && threads > 1 && !stint_put_by_timer(out, report))
        return false;
    for (uint32_t t = 0; t < threads; t++)
        fprintf(out, "thread %u long name translations (none: names are never shortened):\n", t);
    for (uint32_t t = 0; option[OPTION_PRINT_PARENTS] && t < threads; t++)
        put_parents(out, report, t, &outlines[t]);
    if (option[OPTION_PRINT_LOOKUP])
        put_lookup_statistics(out, &report->snapshot);
    put_bottom(out, report);
    return !report->has_hooks || stint_put_process_exclude_list(out, &report->snapshot);
}

bool stint_write_process_text(FILE *out, const struct process_report *report)
{
    const enum print_method method = (enum print_method)report->options.value[OPTION_PRINT_METHOD];
    const uint32_t threads = report->snapshot.thread_count;
    struct outline *outlines = calloc(threads, sizeof *outlines);
    if (!outlines)
        return false;
    bool ok = true;
    for (uint32_t t = 0; ok && t < threads; t++)
        ok = stint_outline_build(&report->snapshot.threads[t], method, &outlines[t]);
    ok = ok && put_sections(out, report, outlines);
    for (uint32_t t = 0; t < threads; t++)
        stint_outline_free(&outlines[t]);
    free(outlines);
    return ok;
}
