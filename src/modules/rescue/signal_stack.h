/* A spare stack for each thread, on which a handler can run when the thread's own has overflowed.
 */
#ifndef STINT_MODULES_RESCUE_SIGNAL_STACK_H
#define STINT_MODULES_RESCUE_SIGNAL_STACK_H

#include <signal.h>

/* For the calling thread, unless it has one. It is freed when the thread exits. */
void stint_signal_stack_attach(void);

/* This is sigaltstack, as the program is to see it: the spare stack counts as none. */
int stint_programs_sigaltstack(const stack_t *stack, stack_t *old);

#endif
