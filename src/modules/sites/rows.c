/* Gathers the sites of all paths, and joins those that differ only within a layer or above the
 * caller. */
#include "modules/sites/rows.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "modules/sites/layers.h"

/* The position past the last path stands for the top level, where a team may be forked too. */
static const struct site_list *sites_of(const struct profile *profile, uint32_t index)
{
    static const struct site_list none;
    const struct site_list *list = stint_section_data(
        index < profile->paths.count ? profile->paths.rows[index].sections : profile->sections,
        SITES_SECTION);
    return list ? list : &none;
}

static struct site_row row_of(const struct profile *profile, const struct layers *layers,
                              uint32_t index, const struct listed_site *site)
{
    const struct row *path = index < profile->paths.count ? &profile->paths.rows[index] : NULL;
    struct site_row row = {
        path ? index : NO_PARENT, NULL, site->call, {"", "", ""}, "", site->figures};
    size_t depth = 0;
    if (!*site->call && path) {
        row.path = path->parent;
        row.own_path = path;
        row.call = stint_path_name(profile, path);
        depth = stint_layer_depth(layers, row.call, site);
    }
    if (site->frame_count)
        row.caller = site->frames[depth];
    if (depth)
        row.via = site->frames[depth - 1].function;
    return row;
}

static int by_place(const void *a, const void *b)
{
    const struct site_row *first = a;
    const struct site_row *second = b;
    int order = stint_order_of(first->path, second->path);
    order = order ? order : strcmp(first->call, second->call);
    order = order ? order : stint_order_of_frames(&first->caller, &second->caller);
    return order ? order : strcmp(first->via, second->via);
}

static int by_cost(const void *a, const void *b)
{
    const struct site_figures *one = &((const struct site_row *)a)->figures;
    const struct site_figures *other = &((const struct site_row *)b)->figures;
    const double first = (double)one->total_ns / stint_team_size(one);
    const double second = (double)other->total_ns / stint_team_size(other);
    if (first == second)
        return by_place(a, b);
    return first < second ? 1 : -1;
}

static void join_and_sort(struct site_rows *rows)
{
    struct site_row *all = rows->all;
    size_t kept = 0;
    qsort(all, rows->count, sizeof *all, by_place);
    for (size_t i = 0; i < rows->count; i++) {
        if (kept && by_place(&all[kept - 1], &all[i]) == 0)
            stint_site_figures_add(&all[kept - 1].figures, &all[i].figures);
        else
            all[kept++] = all[i];
    }
    rows->count = kept;
    qsort(all, kept, sizeof *all, by_cost);
}

bool stint_site_rows(const struct profile *profile, struct site_rows *rows)
{
    struct layers layers = {{NULL, 0, 0}};
    size_t count = sites_of(profile, profile->paths.count)->count;
    bool ok = true;
    for (uint32_t i = 0; i < profile->paths.count; i++) {
        const struct row *path = &profile->paths.rows[i];
        const struct site_list *list = sites_of(profile, i);
        count += list->count;
        for (size_t k = 0; ok && k < list->count; k++)
            ok = *list->all[k].call ||
                 stint_layers_learn(&layers, stint_path_name(profile, path), &list->all[k]);
    }
    *rows = (struct site_rows){ok ? calloc(count + 1, sizeof *rows->all) : NULL, 0};
    for (uint32_t i = 0; rows->all && i <= profile->paths.count; i++) {
        const struct site_list *list = sites_of(profile, i);
        for (size_t k = 0; k < list->count; k++)
            rows->all[rows->count++] = row_of(profile, &layers, i, &list->all[k]);
    }
    stint_layers_free(&layers);
    if (rows->all)
        join_and_sort(rows);
    return rows->all != NULL;
}

bool stint_knows_waiting(const struct profile *profile, const struct site_row *row)
{
    return !row->own_path || profile->total[TOTAL_RANKS_WITH_WAITING];
}

double stint_mean_message_bytes(const struct site_figures *figures)
{
    const double messages = (double)figures->messages[SENT] + (double)figures->messages[RECEIVED];
    return messages > 0 ? (double)(figures->bytes[SENT] + figures->bytes[RECEIVED]) / messages : -1;
}

const char *stint_brief_place(const struct site_frame *frame)
{
    return *frame->source ? stint_base_name(frame->source) : frame->address;
}
