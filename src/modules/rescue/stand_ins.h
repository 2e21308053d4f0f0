/* The library stands in for libc's functions that set and query signals' actions and stacks, so
 * that a program finds what it would find alone. This is the way past them. */
#ifndef STINT_MODULES_RESCUE_STAND_INS_H
#define STINT_MODULES_RESCUE_STAND_INS_H

#include <signal.h>

int stint_real_sigaction(int number, const struct sigaction *action, struct sigaction *old);

static inline struct sigaction stint_real_action(int number)
{
    struct sigaction action = {0};
    stint_real_sigaction(number, NULL, &action);
    return action;
}

#endif
