/* This file keeps sets of ranks or threads as ranges, and writes them as text. */
#include "io/raw/read.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/failure.h"

enum { RANGES_SHOWN = 24 };

void number_set_add(struct number_set *set, uint32_t first, uint32_t last)
{
    set->ranges = grow(set->ranges, set->count, sizeof *set->ranges);
    set->ranges[set->count++] = (struct number_range){first, last};
}

static int by_first(const void *a, const void *b)
{
    const struct number_range *one = a;
    const struct number_range *other = b;
    return stint_order_of(one->first, other->first);
}

uint64_t number_set_settle(struct number_set *set)
{
    size_t kept = 0;
    uint64_t members = 0;
    if (set->count)
        qsort(set->ranges, set->count, sizeof *set->ranges, by_first);
    for (size_t i = 0; i < set->count; i++) {
        const struct number_range range = set->ranges[i];
        if (kept == 0 || range.first > set->ranges[kept - 1].last + UINT64_C(1))
            set->ranges[kept++] = range;
        else if (range.last > set->ranges[kept - 1].last)
            set->ranges[kept - 1].last = range.last;
    }
    set->count = kept;
    for (size_t i = 0; i < set->count; i++)
        members += set->ranges[i].last - set->ranges[i].first + UINT64_C(1);
    return members;
}

char *number_set_text(struct number_set *set, const char *noun)
{
    char list[RANGES_SHOWN * sizeof "4294967295-4294967295," + sizeof "... (4294967296 in all)"] =
        "";
    char *end = list;
    const uint64_t members = number_set_settle(set);
    for (size_t i = 0; i < set->count && i < RANGES_SHOWN; i++) {
        end += sprintf(end, i ? ",%u" : "%u", set->ranges[i].first);
        if (set->ranges[i].last > set->ranges[i].first)
            end += sprintf(end, "-%u", set->ranges[i].last);
    }
    if (set->count > RANGES_SHOWN)
        sprintf(end, "... (%" PRIu64 " in all)", members);
    free(set->ranges);
    *set = (struct number_set){NULL, 0};
    return text_of("%s%s %s", noun, members == 1 ? "" : "s", list);
}
