/* Handlers that dump the arena, and then do what would have happened without them. */
#ifndef STINT_MODULES_RESCUE_SIGNALS_H
#define STINT_MODULES_RESCUE_SIGNALS_H

#include <signal.h>
#include <stdbool.h>

/* Goes in front of the program's handlers, and may be repeated to find those that were set through
 * libc directly. A signal that is ignored stays so. Hold LOCK_RESCUE for these. */
void stint_wrap_fatal_signals(bool wraps);
/* Has a signal call `action`, and then the program's handler if there is one. */
void stint_signal_borrow(int number, void (*action)(void));

/* At exit: the fatal signal from whose handler that was called, or 0. If another thread is about to
 * die of one, this waits for it. */
int stint_signal_behind_exit(void);

/* Wrapping signals' actions, while the program goes on seeing and setting its own. All of it is
 * safe in a signal handler. */

/* `info` and `context` are only for passing on: a handler that calls a wrapper may give none. */
struct delivery {
    int number;
    siginfo_t *info;
    void *context;
    struct sigaction program; /* The handler and the flags that the wrapper stands for. */
    bool is_installed; /* False if a later handler of the program's has called the wrapper. */
    /* The program's handler must not be called: the signal comes again, on that handler's stack. */
    bool comes_again;
};

typedef void responder(const struct delivery *delivery);

enum wrapping { WRAP_NOTHING, WRAP_DEFAULT, WRAP_UNLESS_IGNORED, WRAP_EVERYTHING };

/* From now on, the signal goes to `respond` whenever the program's action is of that kind.
 * Repeating it catches the actions that have been set through libc directly. */
void stint_wrap_signal(int number, enum wrapping wrapping, responder *respond);

/* This is sigaction, as the program is to see it. */
int stint_programs_sigaction(int number, const struct sigaction *action, struct sigaction *old);

static inline bool stint_has_handler(const struct sigaction *action)
{
    return action->sa_handler != SIG_DFL && action->sa_handler != SIG_IGN;
}

/* A spare stack for each thread, on which a handler can run when the thread's own has overflowed.
 */

/* For the calling thread, unless it has one. It is freed when the thread exits. */
void stint_signal_stack_attach(void);

/* The library stands in for libc's functions that set and query signals' actions and stacks, so
 * that a program finds what it would find alone. This is the way past them. */

int stint_real_sigaction(int number, const struct sigaction *action, struct sigaction *old);

static inline struct sigaction stint_real_action(int number)
{
    struct sigaction action = {0};
    stint_real_sigaction(number, NULL, &action);
    return action;
}

#endif
