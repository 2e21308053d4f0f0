/* A closed pipe or a file size limit must fail the library's write, not end the program. Safe in a
 * signal handler. */
#ifndef STINT_BASE_WRITE_GUARD_H
#define STINT_BASE_WRITE_GUARD_H

#include <signal.h>

struct shield {
    sigset_t old_mask, pending_before;
};

void stint_shield_raise(struct shield *shield);
void stint_shield_lower(const struct shield *shield);

#endif
