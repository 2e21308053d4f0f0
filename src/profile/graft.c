/* This file copies the threads of a snapshot without their anchors. */
#include "profile/graft.h"

#include <stdlib.h>

#include "base/word_table.h"

/* Teams nest far less deeply than this. A damaged file may have anchors that form a circle. */
enum { MOST_NESTED_ANCHORS = 64 };

struct graft {
    const struct snapshot *whole;
    /* By an anchor's id: 1 + the thread that has its path, shifted over the path's number. */
    struct word_table marks;
    size_t all_paths;
    const struct name **chain; /* The names along one anchor's path, from the inside out. */
};

/* This says what has become of a path of the thread that is being copied. */
struct copied {
    uint32_t children_under;
    uint32_t borrowed; /* The row that stands for its anchor's path, or NO_PARENT. */
};

static const struct name *name_of(const struct thread_snapshot *thread, uint32_t path)
{
    return thread->regions[thread->paths[path].region].name;
}

static bool is_anchor(const struct name *name)
{
    return LOAD(name->kind) == NAME_ANCHOR;
}

static bool has_anchors(const struct thread_snapshot *thread)
{
    for (uint32_t i = 0; i < thread->region_count; i++)
        if (is_anchor(thread->regions[i].name))
            return true;
    return false;
}

static bool find_marks(struct graft *graft)
{
    for (uint32_t t = 0; t < graft->whole->thread_count; t++) {
        const struct thread_snapshot *thread = &graft->whole->threads[t];
        graft->all_paths += thread->path_count;
        for (uint32_t i = 0; i < thread->path_count; i++) {
            if (thread->paths[i].parent == NO_PARENT || !is_anchor(name_of(thread, i)))
                continue;
            uint64_t *mark = stint_word_at(&graft->marks, name_of(thread, i)->id);
            if (!mark)
                return false;
            *mark = (uint64_t)(t + 1) << 32 | thread->paths[i].parent;
        }
    }
    graft->chain = calloc(graft->all_paths + 1, sizeof(const struct name *));
    return graft->chain != NULL;
}

/* Fills the chain, and returns its length. That is 0 if no path is marked for the anchor. */
static size_t find_chain(const struct graft *graft, const struct name *anchor)
{
    size_t length = 0;
    for (int level = 0; anchor && level < MOST_NESTED_ANCHORS; level++) {
        const uint64_t mark = stint_word_get(&graft->marks, anchor->id);
        anchor = NULL;
        if (!mark)
            break;
        const struct thread_snapshot *thread = &graft->whole->threads[(mark >> 32) - 1];
        for (uint32_t path = (uint32_t)mark; path != NO_PARENT && length < graft->all_paths;
             path = thread->paths[path].parent) {
            if (is_anchor(name_of(thread, path)))
                anchor = name_of(thread, path);
            else
                graft->chain[length++] = name_of(thread, path);
        }
    }
    return length;
}

/* Returns a bound on the rows that a thread's copy needs. */
static size_t rows_needed(const struct graft *graft, const struct thread_snapshot *thread)
{
    size_t rows = stint_max(thread->path_count, thread->region_count);
    for (uint32_t i = 0; i < thread->path_count; i++)
        if (thread->paths[i].parent == NO_PARENT && is_anchor(name_of(thread, i)))
            rows += find_chain(graft, name_of(thread, i));
    return rows;
}

/* The anchor's sections go to the path that it stands for, and the inclusive ones to its callers
 * and their regions too. */
static bool hand_over(struct thread_snapshot *copy, uint32_t borrowed,
                      const struct section_list *sections)
{
    bool ok = true;
    for (const struct section_list *own = sections; own; own = own->next) {
        for (uint32_t path = borrowed; path != NO_PARENT; path = copy->paths[path].parent) {
            struct snapshot_path *row = &copy->paths[path];
            ok &= stint_section_add(&row->sections, own->section, own->data);
            if (!own->section->is_inclusive)
                break;
            ok &= stint_section_add(&copy->regions[row->region].sections, own->section, own->data);
        }
    }
    return ok;
}

static uint32_t borrow_path(const struct graft *graft, struct builder *into,
                            const struct name *anchor)
{
    uint32_t path = NO_PARENT;
    for (size_t i = graft->chain ? find_chain(graft, anchor) : 0; i-- > 0;)
        path = stint_builder_path(into, path, stint_builder_region(into, graft->chain[i]));
    return path;
}

/* Returns the borrowed row of that region, or NO_PARENT. The thread that lent it counts a second
 * start of the region as recursion, so it makes no new path here either. */
static uint32_t find_borrowed(const struct thread_snapshot *copy, uint32_t path, uint32_t region)
{
    while (path != NO_PARENT && copy->paths[path].region != region)
        path = copy->paths[path].parent;
    return path;
}

static bool copy_paths(const struct graft *graft, struct builder *into,
                       const struct thread_snapshot *thread, struct copied *all)
{
    bool ok = true;
    for (uint32_t i = 0; i < thread->path_count; i++) {
        const struct snapshot_path *path = &thread->paths[i];
        const struct name *name = name_of(thread, i);
        all[i] =
            path->parent == NO_PARENT ? (struct copied){NO_PARENT, NO_PARENT} : all[path->parent];
        if (is_anchor(name)) {
            if (path->parent == NO_PARENT)
                all[i].children_under = all[i].borrowed = borrow_path(graft, into, name);
            ok &= hand_over(into->thread, all[i].children_under, path->sections);
            continue;
        }
        const uint32_t region = stint_builder_region(into, name);
        uint32_t row = find_borrowed(into->thread, all[i].borrowed, region);
        if (row == NO_PARENT)
            row = all[i].children_under = stint_builder_path(into, all[i].children_under, region);
        ok &= stint_path_add(&into->thread->paths[row], path);
    }
    return ok;
}

static bool copy_thread(const struct graft *graft, const struct thread_snapshot *thread,
                        struct thread_snapshot *copy)
{
    copy->paths = NULL;
    copy->regions = NULL;
    copy->path_count = copy->region_count = 0;
    struct builder builder;
    struct copied *all = calloc(thread->path_count + 1, sizeof *all);
    bool ok = stint_builder_open(&builder, copy, rows_needed(graft, thread)) && all;
    for (uint32_t i = 0; ok && i < thread->region_count; i++) {
        const struct snapshot_region *region = &thread->regions[i];
        if (!is_anchor(region->name))
            ok = stint_region_add(&copy->regions[stint_builder_region(&builder, region->name)],
                                  region);
    }
    ok = ok && copy_paths(graft, &builder, thread, all);
    stint_builder_close(&builder);
    free(all);
    return ok;
}

static bool copy_threads(struct graft *graft, bool joins_trees, struct snapshot *shown)
{
    const struct snapshot *whole = graft->whole;
    *shown = *whole;
    shown->threads = calloc(whole->thread_count + 1, sizeof *shown->threads);
    bool ok = shown->threads != NULL;
    for (uint32_t t = 0; shown->threads && t < whole->thread_count; t++) {
        shown->threads[t] = whole->threads[t];
        if (ok && has_anchors(&whole->threads[t]))
            ok = (!joins_trees || graft->chain || find_marks(graft)) &&
                 copy_thread(graft, &whole->threads[t], &shown->threads[t]);
    }
    stint_word_table_release(&graft->marks);
    free(graft->chain);
    return ok;
}

bool stint_snapshot_graft(const struct snapshot *whole, struct snapshot *shown)
{
    return copy_threads(&(struct graft){.whole = whole}, true, shown);
}

bool stint_snapshot_by_thread(const struct snapshot *whole, struct snapshot *shown)
{
    return copy_threads(&(struct graft){.whole = whole}, false, shown);
}

void stint_snapshot_release_shown(const struct snapshot *whole, struct snapshot *shown)
{
    for (uint32_t t = 0; shown->threads && t < whole->thread_count; t++)
        if (shown->threads[t].paths != whole->threads[t].paths)
            stint_thread_snapshot_free(&shown->threads[t]);
    free(shown->threads);
}
