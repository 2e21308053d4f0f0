/* One thread's tree as the lines of a report: in which order, how deep, under which parent. */
#ifndef STINT_IO_GPTL_TEXT_OUTLINE_H
#define STINT_IO_GPTL_TEXT_OUTLINE_H

#include "profile/snapshot.h"
#include "settings/options.h"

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

#endif
