#include "io/gptl_text/parents.h"

#include <inttypes.h>

#include "io/gptl_text/table.h"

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
