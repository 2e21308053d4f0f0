/* Makes lists of sites, in one order and of a bounded length. */
#include "modules/sites/list.h"

#include <stdlib.h>
#include <string.h>

void stint_site_figures_add(struct site_figures *sum, const struct site_figures *more)
{
    sum->calls += more->calls;
    sum->total_ns += more->total_ns;
    sum->wait_ns += more->wait_ns;
    sum->threads += more->threads;
    sum->useful_ns += more->useful_ns;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        sum->bytes[direction] += more->bytes[direction];
        sum->messages[direction] += more->messages[direction];
    }
}

int stint_order_of_frames(const struct site_frame *first, const struct site_frame *second)
{
    int order = strcmp(first->function, second->function);
    order = order ? order : strcmp(first->source, second->source);
    return order ? order : strcmp(first->address, second->address);
}

/* The sites without frames come first, so a full list keeps them. */
static int by_place(const void *a, const void *b)
{
    const struct listed_site *first = a;
    const struct listed_site *second = b;
    int order = stint_order_of(first->frame_count, second->frame_count);
    order = order ? order : strcmp(first->call, second->call);
    for (size_t i = 0; !order && i < first->frame_count; i++)
        order = stint_order_of_frames(&first->frames[i], &second->frames[i]);
    return order;
}

/* Returns how many sites are left. */
static size_t join_equals(struct listed_site *sites, size_t count)
{
    size_t kept = 0;
    qsort(sites, count, sizeof *sites, by_place);
    for (size_t i = 0; i < count; i++) {
        if (kept && by_place(&sites[kept - 1], &sites[i]) == 0)
            stint_site_figures_add(&sites[kept - 1].figures, &sites[i].figures);
        else
            sites[kept++] = sites[i];
    }
    return kept;
}

/* Which sites are kept follows from their names alone, so the order of merging does not matter. */
static size_t fold_excess(struct listed_site *sites, size_t count)
{
    size_t with_frames = 0;
    for (size_t i = 0; i < count; i++)
        if (sites[i].frame_count && ++with_frames > MAX_SITES)
            sites[i].frame_count = 0;
    return with_frames > MAX_SITES ? join_equals(sites, count) : count;
}

/* Moves a text to the room, unless that is null, and returns the bytes that it takes. */
static size_t move_text(const char **text, char *room, size_t at)
{
    const size_t bytes = strlen(*text) + 1;
    if (room)
        *text = memcpy(room + at, *text, bytes);
    return bytes;
}

static size_t move_texts(struct listed_site *sites, size_t count, char *room)
{
    size_t at = 0;
    for (struct listed_site *site = sites; site < sites + count; site++) {
        at += move_text(&site->call, room, at);
        for (size_t i = 0; i < site->frame_count; i++) {
            at += move_text(&site->frames[i].function, room, at);
            at += move_text(&site->frames[i].source, room, at);
            at += move_text(&site->frames[i].address, room, at);
        }
    }
    return at;
}

struct site_list *stint_site_list_of(struct listed_site *sites, size_t count)
{
    count = fold_excess(sites, join_equals(sites, count));
    struct site_list *list =
        malloc(sizeof *list + count * sizeof *sites + move_texts(sites, count, NULL));
    if (!list)
        return NULL;
    list->count = count;
    memcpy(list->all, sites, count * sizeof *sites);
    move_texts(list->all, count, (char *)(list->all + count));
    return list;
}
