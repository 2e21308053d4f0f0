/* Guessing the next start. Programs repeat themselves, so each node remembers what came after it.
 *
 * A wrong guess costs a comparison, a mispredicted branch and perhaps cache misses on top of the
 * lookup. So a guess that fails falls into doubt, and is not tried until it would have been right a
 * few times in a row. The doubt is added to the node's address, whose low bits are free. */
#ifndef STINT_CORE_GUESS_H
#define STINT_CORE_GUESS_H

#include "format/layout.h"

enum { FULL_DOUBT = 3 };

static ALWAYS_INLINE uintptr_t stint_doubt(const char *guess)
{
    return (uintptr_t)guess & FULL_DOUBT;
}

/* The guess of a node that has had no successor yet: anything that is not a child. */
static inline char *stint_no_guess(struct node *root)
{
    return (char *)root + FULL_DOUBT;
}

/* After a start that the guess did not serve. Free of branches, which would be unpredictable. */
static ALWAYS_INLINE void stint_learn(char **guess, struct node *started)
{
    const uintptr_t doubt = stint_doubt(*guess);
    const bool was_right = *guess - doubt == (char *)started;
    /* One failure, such as the end of a loop, keeps the guess: one success then restores it. */
    char *const if_wrong = doubt == 0 ? *guess + 1 : (char *)started + FULL_DOUBT;
    char *const if_right = *guess - (doubt != 0);
    *guess = was_right ? if_right : if_wrong;
}

#endif
