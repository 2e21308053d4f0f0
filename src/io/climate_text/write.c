/* This file writes the two reports that E3SM and CESM expect: one rank's, and the global
 * statistics. */
#include <inttypes.h>
#include <string.h>

#include "io/gptl_text/columns.h"
#include "profile/graft.h"

#define CLIMATE_VERSION_LINE "$Id: GPTL's climate dialect (Stint " PACKAGE_VERSION ") $\n"

static void put_headings(FILE *out, const struct process_report *report)
{
    const struct snapshot_region *base = stint_percent_base(report);
    fputs(" On  Called Recurse", out);
    if (report->options.value[OPTION_CPU])
        fputs("Usr       sys       usr+sys   ", out);
    if (report->options.value[OPTION_WALL])
        fputs("   Wallclock          max          min", out);
    if (base) {
        fputs("%_of_ ", out);
        stint_put_name(out, 0, base->name->text, 5);
    }
    fputs(stint_shows_overhead(report) ? "     UTR Overhead " : "", out);
    stint_put_metric_columns(out, report, NULL, NULL);
    fputc('\n', out);
}

static void put_counts(FILE *out, const uint64_t *count)
{
    fputs(count[COUNT_OPEN] ? "  y" : "  -", out);
    if (count[COUNT_CALLS] < 1000000)
        fprintf(out, "%8" PRIu64, count[COUNT_CALLS]);
    else
        fprintf(out, "%8.1e", (double)count[COUNT_CALLS]);
    if (count[COUNT_RECURSIVE_CALLS])
        fprintf(out, " %6" PRIu64 " ", count[COUNT_RECURSIVE_CALLS]);
    else
        fputs("    -   ", out);
}

static void put_figures(FILE *out, const struct process_report *report, const struct kind *kind,
                        const struct thread_figures *figures, const struct thread_amounts *amounts)
{
    const struct snapshot_region *base = stint_percent_base(report);
    const double user = stint_seconds(figures->ns[TIME_CPU_USER]);
    const double system = stint_seconds(figures->ns[TIME_CPU_SYSTEM]);
    const double total = stint_seconds(figures->ns[TIME_TOTAL]);
    const bool has_overhead = !kind->is_function && kind->has_wall_time;
    put_counts(out, figures->count);
    if (report->options.value[OPTION_CPU])
        fprintf(out, "%9.3f %9.3f %9.3f ", user, system, user + system);
    if (report->options.value[OPTION_WALL])
        fprintf(out, "%12.6f %12.6f %12.6f ", total, stint_seconds(figures->longest_ns),
                stint_seconds(figures->shortest_ns == NEVER_TIMED ? 0 : figures->shortest_ns));
    if (base)
        fprintf(out, " %9.2f ",
                base->figures.ns[TIME_TOTAL]
                    ? 100 * total / stint_seconds(base->figures.ns[TIME_TOTAL])
                    : 0);
    if (stint_shows_overhead(report))
        fprintf(out, "%16.6f ",
                stint_overhead_seconds(report, has_overhead ? figures->count[COUNT_CALLS] : 0));
    stint_put_metric_columns(out, report, figures, amounts);
    fputc('\n', out);
}

static void put_top(FILE *out, const struct process_report *report)
{
    fputs(CLIMATE_VERSION_LINE, out);
    fprintf(out, "HAVE_MPI was %s\n  ENABLE_PMPI was %s\nHAVE_PAPI was %s\n",
            report->has_mpi ? "true" : "false", report->has_wrappers ? "true" : "false",
            STINT_HAS_PAPI ? "true" : "false");
    fprintf(out, "Underlying timing routine was %s.\n", report->clock);
    fprintf(out, "Per-call utr overhead est: %.2g sec.\n", stint_overhead_seconds(report, 1) / 2);
    fprintf(out, "Print method was %s.\n",
            stint_print_method_name((enum print_method)report->options.value[OPTION_PRINT_METHOD]));
    if (report->options.value[OPTION_PRINT_PREAMBLE])
        fputs("Times are in seconds, of finished calls, and include the children's.\n"
              "A region with 'y' under On has a call that has not finished.\n"
              "The mark '*' means that the region has several parents.\n",
              out);
}

static void put_thread(FILE *out, const struct process_report *report, uint32_t number,
                       const struct outline *outline, struct climate_style style)
{
    const struct thread_snapshot *thread = &report->snapshot.threads[number];
    const struct outline_line *end = outline->lines + outline->line_count;
    size_t indent = 0;
    size_t width = 0;
    for (const struct outline_line *line = outline->lines; line < end; line++) {
        indent = stint_max(indent, stint_indent_of(line));
        stint_widen_column(&width, 0, thread->regions[line->region].name->text);
    }
    width += indent + (style.has_quotes ? 4 : 2);
    fprintf(out, "\nStats for thread %u:\n", number);
    stint_put_blanks(out, 2 + width);
    put_headings(out, report);
    for (const struct outline_line *line = outline->lines; line < end; line++) {
        const struct snapshot_region *region = &thread->regions[line->region];
        fputs(stint_has_several_callers(outline, line->region) ? "* " : "  ", out);
        stint_put_quoted_name(out, stint_indent_of(line), region->name->text, width,
                              style.has_quotes);
        put_figures(out, report, stint_kind_of(region), line->figures, line->amounts);
    }
    stint_put_overhead_sum(out, report, number);
    for (int i = 0; i < 2 && style.shows_overhead && number == 0; i++)
        fprintf(out, "Overhead %s = %9.3g wallclock seconds\n", i ? "bound" : "estimate",
                stint_overhead_seconds(report, stint_thread_calls(thread, false)));
    stint_put_total_calls(out, thread);
}

static void put_bottom(FILE *out, const struct process_report *report)
{
    double all_kb = (double)report->name_bytes / 1000;
    for (uint32_t t = 0; t < report->snapshot.thread_count; t++) {
        const struct thread_snapshot *thread = &report->snapshot.threads[t];
        const double kb =
            (double)(thread->tree_bytes + thread->lookup_slots * sizeof(void *)) / 1000;
        fprintf(out, "\nThread %u total memory usage = %g KB\n", t, kb);
        all_kb += kb;
    }
    fprintf(out, "\nTotal memory usage all threads = %g KB\n\nThread mapping:\n", all_kb);
    for (uint32_t t = 0; t < report->snapshot.thread_count; t++)
        fprintf(out, "threadid_omp[%u] = %u\n", t, t);
}

static bool put_process(FILE *out, const struct process_report *report, struct climate_style style)
{
    const struct row_layout layout = {" (for timers active on thread 0)", style.has_quotes,
                                      put_headings, put_figures};
    const int *option = report->options.value;
    const uint32_t threads = report->snapshot.thread_count;
    struct outline *outlines =
        stint_outlines_build(&report->snapshot, (enum print_method)option[OPTION_PRINT_METHOD]);
    if (!outlines)
        return false;
    put_top(out, report);
    for (uint32_t t = 0; t < threads; t++)
        put_thread(out, report, t, &outlines[t], style);
    const bool ok =
        !option[OPTION_PRINT_BY_TIMER] || threads < 2 || stint_put_by_timer(out, report, &layout);
    for (uint32_t t = 0; option[OPTION_PRINT_PARENTS] && t < threads; t++)
        stint_put_parents(out, report, t, &outlines[t]);
    put_bottom(out, report);
    stint_outlines_free(outlines, &report->snapshot);
    return ok;
}

bool stint_write_climate_process(FILE *out, const struct process_report *report,
                                 struct climate_style style)
{
    struct process_report shown = *report;
    const bool ok = stint_snapshot_by_thread(&report->snapshot, &shown.snapshot) &&
                    put_process(out, &shown, style);
    stint_snapshot_release_shown(&report->snapshot, &shown.snapshot);
    return ok;
}

/* The events are written with exponents, because the models' tools would take a plain number before
 * a bracket for wallmin. With no row, this writes the headings. */
static void put_events(FILE *out, const struct profile *profile, const struct row *row)
{
    static const char *const parts[] = {"total", "max (proc   thrd  )", "min (proc   thrd  )"};
    for (int i = 0; i < (int)profile->metric_count; i++) {
        const struct metric *metric = &profile->metrics[i];
        const struct merged_tally *found = row ? stint_row_tally(profile, row, i) : NULL;
        const struct merged_tally tally = found ? *found : (struct merged_tally){.threads = 0};
        if (metric->role != ROLE_EVENT)
            continue;
        for (size_t part = 0; part < COUNT_OF(parts) && !row; part++) {
            fputc(' ', out);
            stint_put_text(out, stint_metric_heading(metric));
            fputs(parts[part], out);
        }
        if (row)
            fprintf(out, " %12.6e %9.3e (%6u %6u) %9.3e (%6u %6u)",
                    stint_metric_value(metric, tally.total, tally.denominator),
                    stint_extreme_value(metric, tally.highest), tally.highest.rank,
                    tally.highest.thread, stint_extreme_value(metric, tally.lowest),
                    tally.lowest.rank, tally.lowest.thread);
    }
    fputc('\n', out);
}

static void put_row(FILE *out, const struct merged_stats *stats, bool has_on_column)
{
    const struct place slowest = stats->extreme[SLOWEST];
    const struct place fastest = stats->extreme[FASTEST_THREAD];
    if (has_on_column)
        fputs(stats->count[COUNT_OPEN] ? "  y" : "  -", out);
    fprintf(out, "   %8" PRIu64 " %8" PRIu64 " %12.6e   %12.6e %9.3f (%6u %6u) %9.3f (%6u %6u)",
            stats->ranks, stats->threads, (double)stats->count[COUNT_CALLS],
            stint_seconds(stats->ns[TIME_TOTAL]), stint_seconds(slowest.value), slowest.rank,
            slowest.thread, stint_seconds(fastest.value), fastest.rank, fastest.thread);
}

bool stint_write_climate_statistics(FILE *out, const struct profile *profile,
                                    struct climate_style style)
{
    const struct rows *regions = &profile->regions;
    size_t width = strlen("name");
    for (uint32_t i = 0; i < regions->count; i++)
        if (stint_kind(regions->rows[i].kind)->has_wall_time)
            stint_widen_column(&width, style.has_quotes ? 2 : 0,
                               stint_profile_text(profile, regions->rows[i].name));
    fputs(CLIMATE_VERSION_LINE
          "'count' and 'walltotal' are sums over all threads; the extremes are one thread's.\n"
          "A call that has not finished is left out.",
          out);
    if (profile->total[TOTAL_MISSING_RANKS])
        fprintf(out, " WARNING: %" PRIu64 " rank(s) could not contribute.",
                profile->total[TOTAL_MISSING_RANKS]);
    fputs("\n\n", out);
    stint_put_name(out, 0, "name", width);
    fputs(style.has_on_column ? " on" : "", out);
    fputs("  processes  threads        count      walltotal   wallmax (proc   thrd  )   wallmin "
          "(proc   thrd  )",
          out);
    put_events(out, profile, NULL);
    for (const struct row *row = regions->rows; row < regions->rows + regions->count; row++) {
        if (!stint_kind(row->kind)->has_wall_time)
            continue;
        stint_put_quoted_name(out, 0, stint_profile_text(profile, row->name), width,
                              style.has_quotes);
        put_row(out, &row->stats, style.has_on_column);
        put_events(out, profile, row);
    }
    fputc('\n', out);
    return true;
}
