/* Wrapping signals' actions, while the program goes on seeing and setting its own. All of it is
 * safe in a signal handler. */
#ifndef STINT_MODULES_RESCUE_DISPOSITIONS_H
#define STINT_MODULES_RESCUE_DISPOSITIONS_H

#include <signal.h>
#include <stdbool.h>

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

#endif
