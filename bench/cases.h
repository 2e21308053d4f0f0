/* Running a list of cases, each in a run of its own. Only the interface of GPTL 8 is used, so the
 * benchmarks build against any implementation of it. */
#ifndef STINT_BENCH_CASES_H
#define STINT_BENCH_CASES_H

#include <gptl.h>
#include <stdlib.h>
#include <string.h>

#include "harness.h"

struct bench_case {
    const char *name;
    void (*run)(void);
    const char *counted; /* A region, and how often one round enters it. */
    int calls;
};

static inline int was_counted(const struct bench_case *c, int made)
{
    int counted = made;
#ifndef CANNOT_COUNT
    if (c->counted && GPTLget_count(c->counted, 0, &counted) != 0)
        counted = -1;
#endif
    if (counted != made)
        fprintf(stderr, "%s: counted %d calls, made %d\n", c->name, counted, made);
    return counted == made;
}

/* Arguments: [clock number, or 0 for the default [case]].
 * Returns 1 if the library's call counts differ from the calls made. */
static inline int run_cases(const struct bench_case *cases, size_t count, int argc, char **argv)
{
    const int clock = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 0;
    int status = 0;
    for (const struct bench_case *c = cases; c < cases + count; c++) {
        if (argc > 2 && strcmp(argv[2], c->name) != 0)
            continue;
        if ((clock && GPTLsetutr(clock) != 0) || GPTLinitialize() != 0)
            return 2;
        const int made = measure(c->name, c->run) * c->calls;
        status |= !was_counted(c, made);
        GPTLfinalize();
    }
    return status;
}

#endif
