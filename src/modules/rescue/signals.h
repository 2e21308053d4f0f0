/* The library's signal handlers, and the means by which they are kept out of the program's
 * sight. */
#pragma once

#include <signal.h>
#include <stdbool.h>
#include <stddef.h>

/* Puts the library's handlers in front of the program's, or removes them. A repeated call finds
 * handlers that were set through libc directly. An ignored signal stays ignored. The caller of this
 * and of the next function holds LOCK_RESCUE. */
void stint_wrap_fatal_signals(bool wraps);
/* Makes a signal call `action`, and then the program's handler if there is one. */
void stint_signal_borrow(int number, void (*action)(void));

/* Returns the fatal signal whose handler has called exit, or 0. If another thread is about to die
 * of a signal, this waits for it. */
int stint_signal_behind_exit(void);

/* dispositions.c wraps signals' actions, while the program goes on seeing and setting its own. Its
 * functions are safe in a signal handler. */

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

/* Calls the program's handler, if it has one. */
void stint_pass_signal_on(const struct delivery *delivery);

/* This is sigaction, as the program is to see it. */
int stint_programs_sigaction(int number, const struct sigaction *action, struct sigaction *old);

static inline bool stint_has_handler(const struct sigaction *action)
{
    return action->sa_handler != SIG_DFL && action->sa_handler != SIG_IGN;
}

/* Gives the calling thread a spare stack, unless it has a signal stack, so that a handler can run
 * when the thread's own stack has overflowed. The stack is freed when the thread exits. */
void stint_signal_stack_attach(void);

/* The library stands in for libc's functions that set and query signals' actions (stand_ins.c). The
 * next two functions go past the stand-ins, to the real action. */

int stint_real_sigaction(int number, const struct sigaction *action, struct sigaction *old);

static inline struct sigaction stint_real_action(int number)
{
    struct sigaction action = {0};
    stint_real_sigaction(number, NULL, &action);
    return action;
}
