#include "report/warnings.h"

#include <inttypes.h>

#include "base/text.h"

enum { WARNINGS_LISTED = 20 };

void stint_put_error_warning(FILE *out, uint64_t errors)
{
    if (errors)
        fprintf(out,
                "WARNING: %" PRIu64 " call(s) to the library failed. "
                "Look for \"GPTL error\" on standard error.\n",
                errors);
}

void stint_put_mistake(FILE *out, const char *prefix, const char *text, uint64_t count)
{
    fprintf(out, "%s%" PRIu64 " time%s: ", prefix, count, count == 1 ? "" : "s");
    stint_put_text(out, text);
    fputs(".\n", out);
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
    /* A report made before MPI_Finalize finds the umbrella open, through no fault of the program.
     */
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
