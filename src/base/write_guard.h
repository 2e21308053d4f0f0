/* A closed pipe or a file size limit must fail the library's write, not end the program. Safe in a
 * signal handler. */
#ifndef STINT_BASE_WRITE_GUARD_H
#define STINT_BASE_WRITE_GUARD_H

#include <signal.h>

struct write_guard {
    sigset_t old_mask, pending_before;
};

void stint_write_guard_raise(struct write_guard *write_guard);
void stint_write_guard_lower(const struct write_guard *write_guard);

#endif
