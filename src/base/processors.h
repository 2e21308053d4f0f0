/* Sets of processors, and the lists by which Linux shows them, such as "0-3,8". */
#pragma once

#include <sched.h>
#include <stddef.h>
#include <stdint.h>

enum { MAX_PROCESSORS = 8192 };

struct processors {
    cpu_set_t bits[MAX_PROCESSORS / CPU_SETSIZE];
};

/* Writes a set's list, without the ranges that do not fit. Returns the size of the whole set. */
uint32_t stint_processors_list(const struct processors *set, char *list, size_t size);
/* Adds those of a list to a set. A list ends at the first character that cannot belong to it. */
void stint_processors_add(struct processors *set, const char *list);
/* Returns how many processors are in both of two ascending lists. */
uint32_t stint_processors_in_both(const char *first, const char *second);
