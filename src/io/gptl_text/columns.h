/* GPTL's report of one process and that of the climate models share these parts. */
#pragma once

#include "io/gptl_text/table.h"

/* An outline is one thread's tree as the lines of a report: in which order, how deep, and under
 * which parent. */

/* A caller is a region in which another was started, with the number of those starts. */
struct caller {
    uint32_t region; /* NO_PARENT for the top level. */
    uint64_t starts;
};

struct outline_line {
    const struct thread_figures *figures;
    const struct thread_amounts *amounts;
    uint32_t region;
    uint32_t depth; /* The top level is 0. */
};

struct outline {
    struct outline_line *lines; /* Children follow their parent, in order of first start. */
    uint32_t line_count;
    /* Region r's callers, in order of discovery, run from first_caller[r] to first_caller[r + 1].
     */
    struct caller *callers;
    uint32_t *first_caller;
};

/* Returns an outline for each thread, or null when memory has run out. An outline has a line per
 * path under the two full trees, and otherwise a line per region. */
struct outline *stint_outlines_build(const struct snapshot *snapshot, enum print_method method);
void stint_outlines_free(struct outline *outlines, const struct snapshot *snapshot);

/* Indenting without limit would make a file grow with the square of the depth. */
static inline size_t stint_indent_of(const struct outline_line *line)
{
    enum { DEEPEST_INDENT = 127 };
    return 2 * stint_min(line->depth, DEEPEST_INDENT);
}

static inline bool stint_has_several_callers(const struct outline *outline, uint32_t region)
{
    return outline->first_caller[region + 1] - outline->first_caller[region] > 1;
}

/* These two finish a line whose name column has been written. */
void stint_put_headings(FILE *out, const struct process_report *report);
void stint_put_figures(FILE *out, const struct process_report *report, const struct kind *kind,
                       const struct thread_figures *figures, const struct thread_amounts *amounts);

/* Writes the cells of the metrics: first those that GPTL has, then the self counts. With no
 * figures, this writes the headings. */
void stint_put_metric_columns(FILE *out, const struct process_report *report,
                              const struct thread_figures *figures,
                              const struct thread_amounts *amounts);

/* Returns the region that counts as 100%, or null if there is no percent column. */
const struct snapshot_region *stint_percent_base(const struct process_report *report);

bool stint_shows_overhead(const struct process_report *report);
/* Returns the estimated cost of timing so many calls. */
double stint_overhead_seconds(const struct process_report *report, uint64_t calls);

/* These write the two lines that end a thread's table. */
void stint_put_overhead_sum(FILE *out, const struct process_report *report, uint32_t thread);
void stint_put_total_calls(FILE *out, const struct thread_snapshot *thread);

/* Counts a thread's calls on the CPU. An estimate of overhead leaves out the functions, whose cost
 * has been taken out of the times. */
static inline uint64_t stint_thread_calls(const struct thread_snapshot *thread, bool with_functions)
{
    uint64_t calls = 0;
    for (uint32_t i = 0; i < thread->region_count; i++) {
        const struct kind *kind = stint_kind_of(&thread->regions[i]);
        if (kind->has_wall_time && (with_functions || !kind->is_function))
            calls += thread->regions[i].figures.count[COUNT_CALLS];
    }
    return calls;
}

/* This says how GPTL's report, or the climate models', lays out its rows. */
struct row_layout {
    const char *title_note;
    bool has_quotes;
    void (*put_headings)(FILE *out, const struct process_report *report);
    void (*put_figures)(FILE *out, const struct process_report *report, const struct kind *kind,
                        const struct thread_figures *figures, const struct thread_amounts *amounts);
};

/* Writes the table that sets the threads of each region side by side. Returns false when memory has
 * run out. */
bool stint_put_by_timer(FILE *out, const struct process_report *report,
                        const struct row_layout *layout);

/* Lists the parents of the regions that have several. */
void stint_put_parents(FILE *out, const struct process_report *report, uint32_t number,
                       const struct outline *outline);
