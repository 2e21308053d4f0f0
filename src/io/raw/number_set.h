/* Sets of ranks or threads as text: "rank 3", "ranks 0-2,5". */
#ifndef STINT_IO_RAW_NUMBER_SET_H
#define STINT_IO_RAW_NUMBER_SET_H

#include <stddef.h>
#include <stdint.h>

/* A zeroed one is empty. */
struct number_set {
    struct number_range {
        uint32_t first, last;
    } * ranges;
    size_t count;
};

/* In any order. */
void number_set_add(struct number_set *set, uint32_t first, uint32_t last);
/* Sorts and joins the ranges. Returns how many numbers they hold. */
uint64_t number_set_settle(struct number_set *set);
/* From malloc. It empties the set. */
char *number_set_text(struct number_set *set, const char *noun);

#endif
