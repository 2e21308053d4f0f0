/* This file writes the headings and the figures of the rows in a process's report. */
#include "io/gptl_text/columns.h"

#include <inttypes.h>

const struct snapshot_region *stint_percent_base(const struct process_report *report)
{
    const int *option = report->options.value;
    const struct thread_snapshot *first = &report->snapshot.threads[0];
    if (!option[OPTION_PERCENT] || !option[OPTION_WALL] || first->region_count == 0)
        return NULL;
    /* The program's own first region is preferred to one that the library opened. */
    for (uint32_t i = 0; i < first->region_count; i++)
        if (stint_kind_of(&first->regions[i])->is_users_code)
            return &first->regions[i];
    return first->regions;
}

static void put_cell(FILE *out, const struct metric *metric, bool is_heading, bool is_measured,
                     uint64_t total, uint64_t denominator)
{
    if (is_heading)
        stint_put_metric_heading(out, metric);
    else if (is_measured)
        stint_put_metric(out, metric, stint_metric_value(metric, total, denominator));
    else
        stint_put_missing_metric(out, metric);
}

static const struct metric *shown(const struct snapshot *snapshot, unsigned number)
{
    return stint_uses_metric(snapshot, number) && snapshot->metrics[number].role != ROLE_TERM
               ? &snapshot->metrics[number]
               : NULL;
}

void stint_put_metric_columns(FILE *out, const struct process_report *report,
                              const struct thread_figures *figures,
                              const struct thread_amounts *amounts)
{
    static const struct metric rate = {.heading = "e6_/_sec", .form = METRIC_RATIO, .scale = 1000};
    const bool has_rates =
        stint_setting_in(&report->options, "GPTL_PERSEC") && report->options.value[OPTION_WALL];
    const struct snapshot *snapshot = &report->snapshot;
    for (unsigned i = 0; snapshot->metrics && i < 2 * MAX_METRICS; i++) {
        const struct metric *metric = shown(snapshot, i % MAX_METRICS);
        const struct thread_amount *measured = stint_amount(amounts, i % MAX_METRICS);
        const struct thread_amount amount =
            measured ? *measured : (struct thread_amount){.total = 0};
        if (metric && i < MAX_METRICS) {
            put_cell(out, metric, !figures, measured, amount.total, amount.denominator);
            if (has_rates && metric->role == ROLE_EVENT && metric->form == METRIC_COUNT &&
                !metric->unit[0])
                put_cell(out, &rate, !figures, measured, amount.total,
                         figures ? figures->ns[TIME_TOTAL] : 0);
        } else if (metric && metric->has_self) {
            const struct metric self = stint_metric_headed(metric, "self:", "");
            put_cell(out, &self, !figures, measured, amount.self, 0);
        }
    }
}

static void put_percent_heading(FILE *out, const char *name)
{
    fputs(" %_of_", out);
    for (int shown = 0; shown < 4 && *name; shown++) {
        const struct glyph glyph = stint_next_glyph(&name);
        /* A blank becomes an underscore, because scripts count one field per heading. */
        fwrite(glyph.bytes[0] == ' ' ? "_" : glyph.bytes, 1, glyph.length, out);
    }
}

void stint_put_headings(FILE *out, const struct process_report *report)
{
    const int *option = report->options.value;
    const struct snapshot_region *base = stint_percent_base(report);
    fputs("   Called  Recurse", out);
    if (option[OPTION_CPU])
        fputs("     usr       sys  usr+sys", out);
    if (option[OPTION_WALL])
        fputs("     Wall      max      min", out);
    if (base)
        put_percent_heading(out, base->name->text);
    if (stint_shows_overhead(report))
        fputs("   selfOH parentOH", out);
    if (report->has_wrappers)
        fputs(" AVG_MPI_BYTES", out);
    if (report->has_hooks)
        fputs("    Timed    error", out);
    stint_put_metric_columns(out, report, NULL, NULL);
    fputc('\n', out);
}

static void put_recursion(FILE *out, uint64_t calls)
{
    if (calls == 0)
        fputs("     -   ", out);
    else if (calls < 1000000)
        fprintf(out, " %8" PRIu64, calls);
    else
        fprintf(out, " %8.0e", (double)calls);
}

static void put_time(FILE *out, uint64_t ns)
{
    const double seconds = stint_seconds(ns);
    if (seconds < 0.01)
        fprintf(out, " %8.2e", seconds);
    else
        fprintf(out, " %8.3f", seconds);
}

static void put_mean_bytes(FILE *out, const struct thread_figures *figures)
{
    const double bytes = (double)figures->bytes[SENT] + (double)figures->bytes[RECEIVED];
    if (bytes > 0 && figures->count[COUNT_CALLS] > 0)
        fprintf(out, "%13.3e", bytes / (double)figures->count[COUNT_CALLS]);
    else
        fputs("       -      ", out);
}

static void put_times(FILE *out, const struct process_report *report, const struct kind *kind,
                      const struct thread_figures *figures)
{
    const int *option = report->options.value;
    const struct snapshot_region *base = stint_percent_base(report);
    /* Functions show no overhead, since the cost of their hooks has been taken out already. */
    const uint64_t calls = kind->is_function ? 0 : figures->count[COUNT_CALLS];
    if (option[OPTION_CPU]) {
        const double user = stint_seconds(figures->ns[TIME_CPU_USER]);
        const double system = stint_seconds(figures->ns[TIME_CPU_SYSTEM]);
        fprintf(out, " %8.1e %8.1e %8.1e", user, system, user + system);
    }
    if (option[OPTION_WALL]) {
        put_time(out, figures->ns[TIME_TOTAL]);
        put_time(out, figures->longest_ns);
        put_time(out, figures->shortest_ns == NEVER_TIMED ? 0 : figures->shortest_ns);
    }
    if (base) {
        const double whole = (double)base->figures.ns[TIME_TOTAL];
        fprintf(out, " %8.2f", whole > 0 ? 100 * (double)figures->ns[TIME_TOTAL] / whole : 0);
    }
    if (stint_shows_overhead(report))
        fprintf(out, " %8.3f %8.3f", (double)calls * report->overhead.own_ns / 1e9,
                (double)calls * report->overhead.parent_ns / 1e9);
}

static void put_no_times(FILE *out, const struct process_report *report)
{
    const int *option = report->options.value;
    const int columns = (option[OPTION_CPU] ? 3 : 0) + (option[OPTION_WALL] ? 3 : 0) +
                        (stint_percent_base(report) ? 1 : 0) +
                        (stint_shows_overhead(report) ? 2 : 0);
    for (int i = 0; i < columns; i++)
        fputs("     -   ", out);
}

void stint_put_figures(FILE *out, const struct process_report *report, const struct kind *kind,
                       const struct thread_figures *figures, const struct thread_amounts *amounts)
{
    stint_put_calls(out, figures->count[COUNT_CALLS]);
    put_recursion(out, figures->count[COUNT_RECURSIVE_CALLS]);
    if (!kind->has_wall_time)
        put_no_times(out, report);
    else
        put_times(out, report, kind, figures);
    if (report->has_wrappers)
        put_mean_bytes(out, figures);
    if (report->has_hooks && figures->count[COUNT_UNTIMED_CALLS]) {
        stint_put_calls(out, stint_timed_calls(figures->count));
        put_time(out, stint_error_ns(figures->count));
    } else if (report->has_hooks) {
        fputs("     -        -   ", out);
    }
    stint_put_metric_columns(out, report, figures, amounts);
    fputc('\n', out);
}

double stint_overhead_seconds(const struct process_report *report, uint64_t calls)
{
    return (double)calls * (report->overhead.own_ns + report->overhead.parent_ns) / 1e9;
}

bool stint_shows_overhead(const struct process_report *report)
{
    return report->options.value[OPTION_WALL] && report->options.value[OPTION_OVERHEAD];
}

void stint_put_overhead_sum(FILE *out, const struct process_report *report, uint32_t thread)
{
    fprintf(out, "\nOverhead sum = %9.3g wallclock seconds\n",
            stint_overhead_seconds(report,
                                   stint_thread_calls(&report->snapshot.threads[thread], false)));
}

void stint_put_total_calls(FILE *out, const struct thread_snapshot *thread)
{
    const uint64_t calls = stint_thread_calls(thread, true);
    if (calls < 1000000)
        fprintf(out, "Total calls  = %" PRIu64 "\n", calls);
    else
        fprintf(out, "Total calls  = %9.3e\n", (double)calls);
}
