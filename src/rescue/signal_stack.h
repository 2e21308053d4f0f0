/* A spare stack for each thread, on which a handler can run when the thread's own has overflowed.
 */
#ifndef STINT_RESCUE_SIGNAL_STACK_H
#define STINT_RESCUE_SIGNAL_STACK_H

/* For the calling thread, unless it has one. It is freed when the thread exits. */
void stint_signal_stack_attach(void);

#endif
