/* This file formats the names, cells and warnings of the text reports. */
#include "io/gptl_text/table.h"

#include <inttypes.h>

enum {
    LONGEST_ALIGNED_NAME = 64,
    CALLS_SHOWN_IN_FULL = 1000000,
    NARROWEST_METRIC = 9,
    WARNINGS_LISTED = 20
};

void stint_put_version_and_stamp(FILE *out, const char *stamp)
{
    fputs("GPTL version info: " STINT_INTERFACE_VERSION " (Stint " PACKAGE_VERSION ")\n", out);
    if (stamp)
        fprintf(out, "%s\n", stamp);
}

void stint_widen_column(size_t *width, size_t indent, const char *name)
{
    const size_t columns = stint_text_columns(name);
    if (columns <= LONGEST_ALIGNED_NAME && indent + columns > *width)
        *width = indent + columns;
}

void stint_put_quoted_name(FILE *out, size_t indent, const char *name, size_t width,
                           bool has_quotes)
{
    stint_put_blanks(out, indent);
    fputs(has_quotes ? "\"" : "", out);
    const size_t used = indent + stint_put_text(out, name) + (has_quotes ? 2 : 0);
    fputs(has_quotes ? "\"" : "", out);
    stint_put_blanks(out, used < width ? width - used : 0);
}

void stint_put_name(FILE *out, size_t indent, const char *name, size_t width)
{
    stint_put_quoted_name(out, indent, name, width, false);
}

void stint_finish_row(FILE *out, const struct profile *profile, const struct row *region)
{
    stint_put_name(out, 2, stint_profile_text(profile, region->name), 0);
    fputc('\n', out);
}

void stint_put_calls(FILE *out, uint64_t calls)
{
    if (calls < CALLS_SHOWN_IN_FULL)
        fprintf(out, " %8" PRIu64, calls);
    else
        fprintf(out, " %8.1e", (double)calls);
}

void stint_put_location(FILE *out, uint32_t rank, uint32_t thread, bool with_thread)
{
    fprintf(out, " (%6u", rank);
    if (with_thread)
        fprintf(out, " %5u", thread);
    fputc(')', out);
}

struct metric stint_metric_headed(const struct metric *metric, const char *before,
                                  const char *after)
{
    struct metric headed = *metric;
    headed.heading[0] = '\0';
    snprintf(headed.name, sizeof headed.name, "%.8s%.110s%.8s", before,
             stint_metric_heading(metric), after);
    return headed;
}

static int width_of(const struct metric *metric)
{
    return (int)stint_max(stint_text_columns(stint_metric_heading(metric)) + metric->is_estimate,
                          NARROWEST_METRIC);
}

void stint_put_metric_heading(FILE *out, const struct metric *metric)
{
    stint_put_blanks(out, 1 + (size_t)width_of(metric) -
                              stint_text_columns(stint_metric_heading(metric)) -
                              metric->is_estimate);
    fputs(metric->is_estimate ? "~" : "", out);
    stint_put_text(out, stint_metric_heading(metric));
}

void stint_put_metric(FILE *out, const struct metric *metric, double value)
{
    if (metric->form == METRIC_COUNT && value < 1e9)
        fprintf(out, " %*.0f", width_of(metric), value);
    else if (value == 0 || (value >= 0.01 && value < 1e5))
        fprintf(out, " %*.3f", width_of(metric), value);
    else
        fprintf(out, " %*.3e", width_of(metric), value);
}

void stint_put_missing_metric(FILE *out, const struct metric *metric)
{
    fprintf(out, " %*s", width_of(metric), "-");
}

void stint_put_error_warning(FILE *out, uint64_t errors)
{
    if (errors)
        fprintf(out,
                "WARNING: %" PRIu64 " call(s) to the library failed. "
                "Look for \"GPTL error\" on standard error.\n",
                errors);
}

void stint_put_remark(FILE *out, const char *text)
{
    fputs("WARNING: ", out);
    stint_put_text(out, text);
    fputs(".\n", out);
}

void stint_put_mark_warning(FILE *out, const char *where, const char *name, const struct kind *kind,
                            const uint64_t count[COUNT_KINDS], size_t *marked)
{
    static const struct {
        enum count count;
        const char *text, *unit;
    } reasons[] = {
        {COUNT_OPEN, "is still on, and its time so far is included", "threads"},
        {COUNT_OVERLAPS, "was stopped after its parent, and is timed in full", "times"},
        {COUNT_MISSED_STOPS, "missed its stop, and ended with its parent", "times"},
        {COUNT_UNSETTLED, "kept changing, and may be off by its latest call", "threads"},
    };
    /* A report made before MPI_Finalize finds the implicit root open, through no fault of the
     * program. */
    if (!stint_is_irregular(kind, count) || kind->is_implicit_root || ++*marked > WARNINGS_LISTED)
        return;
    for (size_t i = 0; i < COUNT_OF(reasons); i++) {
        if (!count[reasons[i].count])
            continue;
        fprintf(out, "WARNING: %s\"", where);
        stint_put_text(out, name);
        fprintf(out, "\" %s", reasons[i].text);
        if (count[reasons[i].count] > 1)
            fprintf(out, " (%" PRIu64 " %s)", count[reasons[i].count], reasons[i].unit);
        fputs(".\n", out);
    }
}

void stint_put_unlisted_marks(FILE *out, size_t marked)
{
    if (marked > WARNINGS_LISTED)
        fprintf(out, "WARNING: %zu more rows are marked '!' for such reasons.\n",
                marked - WARNINGS_LISTED);
}
