/* The parts of the report of one process that GPTL's layout and the climate models' share. */
#ifndef STINT_IO_GPTL_TEXT_COLUMNS_H
#define STINT_IO_GPTL_TEXT_COLUMNS_H

#include "io/gptl_text/table.h"

/* An outline is one thread's tree as the lines of a report: in which order, how deep, and under
 * which parent. */

/* A region that another was started in, and how often. */
struct caller {
    uint32_t region; /* NO_PARENT for the top level. */
    uint64_t starts;
};

struct outline_line {
    const struct thread_figures *figures;
    const struct thread_amounts *amounts;
    uint32_t region;
    uint32_t depth; /* From 0. */
};

struct outline {
    struct outline_line *lines; /* Children follow their parent, in order of first start. */
    uint32_t line_count;
    /* Region r's callers, in order of discovery, run from first_caller[r] to first_caller[r + 1].
     */
    struct caller *callers;
    uint32_t *first_caller;
};

/* One for each thread, with a line per path under METHOD_FULL_TREE, else per region. Null when
 * memory has run out. */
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

/* Each finishes a line that has reached the end of its name column. */
void stint_put_headings(FILE *out, const struct process_report *report);
void stint_put_figures(FILE *out, const struct process_report *report, const struct kind *kind,
                       const struct thread_figures *figures, const struct thread_amounts *amounts);

/* Puts the metrics' cells: first GPTL's, then the self counts. With no figures, this puts the
 * headings. */
void stint_put_metric_columns(FILE *out, const struct process_report *report,
                              const struct thread_figures *figures,
                              const struct thread_amounts *amounts);

/* What the percent column is a percentage of, or null if there is no such column. */
const struct snapshot_region *stint_percent_base(const struct process_report *report);

bool stint_shows_overhead(const struct process_report *report);
/* The estimated cost of timing so many calls. */
double stint_overhead_seconds(const struct process_report *report, uint64_t calls);

/* The two lines that end a thread's table, with any others between them. */
void stint_put_overhead_sum(FILE *out, const struct process_report *report, uint32_t thread);
void stint_put_total_calls(FILE *out, const struct thread_snapshot *thread);

/* Calls on the host. Those of functions cost nothing that is still in the times. */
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

/* How a dialect lays out the rows. */
struct row_layout {
    const char *title_note;
    bool has_quotes;
    void (*put_headings)(FILE *out, const struct process_report *report);
    void (*put_figures)(FILE *out, const struct process_report *report, const struct kind *kind,
                        const struct thread_figures *figures, const struct thread_amounts *amounts);
};

/* Sets the threads side by side. */
bool stint_put_by_timer(FILE *out, const struct process_report *report,
                        const struct row_layout *layout);

/* Lists the parents of the regions that have several. */
void stint_put_parents(FILE *out, const struct process_report *report, uint32_t number,
                       const struct outline *outline);

#endif
