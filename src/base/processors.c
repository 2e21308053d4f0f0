/* Writes and reads lists of processors. */
#include "base/processors.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

uint32_t stint_processors_list(const struct processors *set, char *list, size_t size)
{
    size_t used = 0;
    *list = '\0';
    for (size_t first = 0; first < MAX_PROCESSORS; first++) {
        size_t end = first;
        while (CPU_ISSET_S(end, sizeof set->bits, set->bits))
            end++;
        if (end == first)
            continue;
        const size_t length =
            (size_t)snprintf(list + used, size - used, end - first > 1 ? "%s%zu-%zu" : "%s%zu",
                             used ? "," : "", first, end - 1);
        if (length >= size - used) {
            list[used] = '\0';
            break;
        }
        used += length;
        first = end;
    }
    return (uint32_t)CPU_COUNT_S(sizeof set->bits, set->bits);
}

struct range {
    unsigned long first, last;
};

static bool take_range(const char **list, struct range *range)
{
    char *end = NULL;
    if (**list < '0' || **list > '9')
        return false;
    range->first = range->last = strtoul(*list, &end, 10);
    if (*end == '-')
        range->last = strtoul(end + 1, &end, 10);
    *list = end + (*end == ',');
    return range->first <= range->last && range->last < MAX_PROCESSORS;
}

void stint_processors_add(struct processors *set, const char *list)
{
    for (struct range range; take_range(&list, &range);)
        for (size_t i = range.first; i <= range.last; i++)
            CPU_SET_S(i, sizeof set->bits, set->bits);
}

uint32_t stint_processors_in_both(const char *first, const char *second)
{
    struct range a;
    struct range b;
    uint32_t count = 0;
    bool has_more = take_range(&first, &a) && take_range(&second, &b);
    while (has_more) {
        const unsigned long from = a.first > b.first ? a.first : b.first;
        const unsigned long to = a.last < b.last ? a.last : b.last;
        count += from <= to ? (uint32_t)(to - from + 1) : 0;
        has_more = a.last < b.last ? take_range(&first, &a) : take_range(&second, &b);
    }
    return count;
}
