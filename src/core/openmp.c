#include "core/openmp.h"

#include <stdbool.h>

#include "base/compiler.h"

/* Weak, so that one build serves programs with either runtime or none. */
WEAK int omp_get_max_threads(void);
WEAK int omp_get_level(void);
WEAK int omp_get_team_size(int level);
WEAK int omp_get_ancestor_thread_num(int level);

static bool can_ask(void)
{
    return STINT_USE_OPENMP && omp_get_level && omp_get_team_size && omp_get_ancestor_thread_num;
}

int stint_openmp_max_threads(void)
{
    return STINT_USE_OPENMP && omp_get_max_threads ? omp_get_max_threads() : 1;
}

/* The level of the outermost team that has several threads, or 0. */
static int outer_level(void)
{
    const int levels = can_ask() ? omp_get_level() : 0;
    for (int level = 1; level <= levels; level++)
        if (omp_get_team_size(level) > 1)
            return level;
    return 0;
}

int stint_openmp_outer_team_size(void)
{
    const int level = outer_level();
    return level ? omp_get_team_size(level) : 1;
}

int stint_openmp_outer_number(void)
{
    const int outer = outer_level();
    if (!outer)
        return -1;
    /* A member of the outer team leads each team that it opens. */
    for (int level = omp_get_level(); level > outer; level--)
        if (omp_get_ancestor_thread_num(level) != 0)
            return -1;
    return omp_get_ancestor_thread_num(outer);
}

bool stint_openmp_is_in_region(void)
{
    return omp_get_level && omp_get_level() > 0;
}
