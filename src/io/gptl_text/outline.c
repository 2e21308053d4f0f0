/* This file lays out one thread's tree as the lines of a report. */
#include <stdlib.h>

#include "io/gptl_text/columns.h"

#define NONE UINT32_MAX

/* A link places one item, which is a path or a region, in the tree that is to be printed. */
struct link {
    uint32_t parent, first_child, next_sibling;
    uint32_t new_parent; /* It is kept apart while the old links are being walked. */
    bool is_reached;
};

static uint64_t starts_of(const struct kind *kind, const struct thread_figures *figures)
{
    const uint64_t *count = figures->count;
    return count[COUNT_CALLS] - count[COUNT_RECURSIVE_CALLS] +
           (kind->is_function ? 0 : count[COUNT_OPEN]);
}

/* Lists the callers of each region. The scratch arrays have an entry per path, and one more. */
static void list_callers(const struct thread_snapshot *thread, struct outline *outline,
                         uint32_t *next_path, uint32_t *latest_entry)
{
    /* Each region's paths are chained first, with the heads kept in first_caller for now. */
    for (uint32_t region = 0; region < thread->region_count; region++)
        outline->first_caller[region] = NONE;
    for (uint32_t i = thread->path_count; i-- > 0;) {
        next_path[i] = outline->first_caller[thread->paths[i].region];
        outline->first_caller[thread->paths[i].region] = i;
    }

    uint32_t count = 0;
    for (uint32_t region = 0; region < thread->region_count; region++) {
        uint32_t i = outline->first_caller[region];
        outline->first_caller[region] = count;
        for (; i != NONE; i = next_path[i]) {
            const uint32_t parent = thread->paths[i].parent;
            const uint32_t caller = parent == NO_PARENT ? NO_PARENT : thread->paths[parent].region;
            uint32_t *entry = &latest_entry[caller + 1]; /* It holds 1 + a position in callers. */
            if (*entry <= outline->first_caller[region]) {
                outline->callers[count++].region = caller;
                *entry = count;
            }
            outline->callers[*entry - 1].starts +=
                starts_of(stint_kind_of(&thread->regions[region]), &thread->paths[i].figures);
        }
    }
    outline->first_caller[thread->region_count] = count;
}

static uint32_t chosen_caller(const struct outline *outline, uint32_t region,
                              enum print_method method)
{
    const struct caller *chosen = &outline->callers[outline->first_caller[region]];
    const struct caller *end = &outline->callers[outline->first_caller[region + 1]];
    for (const struct caller *caller = chosen; caller < end; caller++)
        if (method == METHOD_LAST_PARENT ||
            (method == METHOD_MOST_FREQUENT && caller->starts > chosen->starts))
            chosen = caller;
    return chosen->region;
}

/* Returns the first top-level item. */
static uint32_t link_children(struct link *links, uint32_t count)
{
    uint32_t first_root = NONE;
    for (uint32_t i = 0; i < count; i++)
        links[i].first_child = NONE;
    for (uint32_t i = count; i-- > 0;) {
        const uint32_t parent = links[i].parent;
        uint32_t *first = parent == NO_PARENT ? &first_root : &links[parent].first_child;
        links[i].next_sibling = *first;
        *first = i;
    }
    return first_root;
}

/* Returns the item after `at` in printing order, or NONE at the end of what lies under `limit`. It
 * does not recurse, because a tree may be deeper than the stack. */
static uint32_t advance(const struct link *links, uint32_t at, uint32_t limit, bool descend,
                        uint32_t *depth)
{
    if (descend && links[at].first_child != NONE) {
        ++*depth;
        return links[at].first_child;
    }
    for (; at != limit; at = links[at].parent, --*depth)
        if (links[at].next_sibling != NONE)
            return links[at].next_sibling;
    return NONE;
}

static void reach(struct link *links, uint32_t top)
{
    uint32_t depth = 0;
    for (uint32_t at = top; at != NONE;) {
        const bool is_new = !links[at].is_reached;
        links[at].is_reached = true;
        at = advance(links, at, top, is_new, &depth);
    }
}

/* Regions that have each been the other's parent may choose each other. The earliest region that
 * the top level does not reach goes under its first parent instead, which is older and so reached.
 */
static void break_cycles(const struct outline *outline, struct link *links, uint32_t count)
{
    link_children(links, count);
    for (uint32_t i = 0; i < count; i++)
        if (links[i].parent == NO_PARENT)
            reach(links, i);
    for (uint32_t i = 0; i < count; i++) {
        if (!links[i].is_reached) {
            reach(links, i);
            links[i].new_parent = chosen_caller(outline, i, METHOD_FIRST_PARENT);
        }
    }
    for (uint32_t i = 0; i < count; i++)
        links[i].parent = links[i].new_parent;
}

static void list_lines(const struct thread_snapshot *thread, enum print_method method,
                       struct outline *outline, struct link *links)
{
    const bool by_path = method == METHOD_FULL_TREE || method == METHOD_FULL_TREE_TOTALS;
    const uint32_t count = by_path ? thread->path_count : thread->region_count;
    for (uint32_t i = 0; i < count; i++)
        links[i].parent = links[i].new_parent =
            by_path ? thread->paths[i].parent : chosen_caller(outline, i, method);
    if (!by_path)
        break_cycles(outline, links, count);

    uint32_t depth = 0;
    for (uint32_t at = link_children(links, count); at != NONE;
         at = advance(links, at, NO_PARENT, true, &depth)) {
        const uint32_t number = by_path ? thread->paths[at].region : at;
        const struct snapshot_region *region = &thread->regions[number];
        outline->lines[outline->line_count++] =
            method == METHOD_FULL_TREE
                ? (struct outline_line){&thread->paths[at].figures, thread->paths[at].amounts,
                                        number, depth}
                : (struct outline_line){&region->figures, region->amounts, number, depth};
    }
}

static bool build(const struct thread_snapshot *thread, enum print_method method,
                  struct outline *outline)
{
    const size_t size = (size_t)thread->path_count + 1;
    *outline = (struct outline){.lines = calloc(size, sizeof *outline->lines),
                                .callers = calloc(size, sizeof *outline->callers),
                                .first_caller = calloc(size, sizeof *outline->first_caller)};
    uint32_t *scratch = calloc(2 * size, sizeof *scratch);
    struct link *links = calloc(size, sizeof *links);
    const bool has_memory =
        outline->lines && outline->callers && outline->first_caller && scratch && links;
    if (has_memory) {
        list_callers(thread, outline, scratch, scratch + size);
        list_lines(thread, method, outline, links);
    }
    free(scratch);
    free(links);
    return has_memory;
}

struct outline *stint_outlines_build(const struct snapshot *snapshot, enum print_method method)
{
    struct outline *outlines = calloc(snapshot->thread_count, sizeof *outlines);
    for (uint32_t t = 0; outlines && t < snapshot->thread_count; t++) {
        if (!build(&snapshot->threads[t], method, &outlines[t])) {
            stint_outlines_free(outlines, snapshot);
            return NULL;
        }
    }
    return outlines;
}

void stint_outlines_free(struct outline *outlines, const struct snapshot *snapshot)
{
    for (uint32_t t = 0; outlines && t < snapshot->thread_count; t++) {
        free(outlines[t].lines);
        free(outlines[t].callers);
        free(outlines[t].first_caller);
    }
    free(outlines);
}
