/* Replacements for libc's functions that set signals' actions, so that a program finds the actions
 * that it would find without the library. */
#include "modules/rescue/signals.h"

#include <dlfcn.h>
#include <errno.h>
#include <spawn.h>
#include <stdint.h>

#include "base/compiler.h"
#include "base/loader.h"

typedef int action_setter(int number, const struct sigaction *action, struct sigaction *old);

// NOLINTBEGIN(bugprone-reserved-identifier): these are glibc's names.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

/* This name reaches glibc's own function where no loader can find it, as in a static program. */
extern EXPORT action_setter __sigaction;
#if defined(PIC) || !defined(__GLIBC__)
#pragma weak __sigaction
#endif
#ifndef __GLIBC__
/* Only musl's static library has that name, and a weak reference would not bring it in. */
__attribute__((used)) static __typeof__(posix_spawn) *const brings_in_sigaction = posix_spawn;
#endif

/* The stand-ins are weak, so that a program's or a sanitizer's own definitions win. */
#define STAND_IN_AS(function) WEAK __attribute__((alias(#function)))

static int own_sigaction(int number, const struct sigaction *action, struct sigaction *old)
{
    return stint_programs_sigaction(number, action, old);
}
STAND_IN_AS(own_sigaction)
int sigaction(int number, const struct sigaction *action, struct sigaction *old);

static action_setter *next_sigaction;

/* This runs at loading, since dlsym is not safe in a handler. A sanitizer may call sigaction even
 * sooner. */
__attribute__((constructor(101))) static void find_next_sigaction(void)
{
    action_setter *volatile const linked = sigaction;
    action_setter *next = NULL;
    if (linked != own_sigaction && stint_is_in_program())
        next = linked;
    else if (!stint_is_static_program())
        *(void **)&next = dlsym(RTLD_NEXT, "sigaction");
    STORE(next_sigaction, next ? next : __sigaction);
}

int stint_real_sigaction(int number, const struct sigaction *action, struct sigaction *old)
{
    if (!LOAD(next_sigaction))
        find_next_sigaction();
    return LOAD(next_sigaction)(number, action, old);
}

/* The rest of libc's functions call its sigaction directly, so each needs a stand-in too. */

static uint64_t interrupting; /* A bit for each signal that siginterrupt has marked. */

static uint64_t bit_of(int number)
{
    return UINT64_C(1) << (unsigned)number % 64;
}

static sighandler_t set_handler(int number, sighandler_t handler, unsigned flags, bool masks_itself)
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = (int)flags};
    struct sigaction old = {0};
    if (handler == SIG_ERR || (masks_itself && sigaddset(&action.sa_mask, number) != 0)) {
        errno = EINVAL;
        return SIG_ERR;
    }
    return stint_programs_sigaction(number, &action, &old) == 0 ? old.sa_handler : SIG_ERR;
}

static sighandler_t own_signal(int number, sighandler_t handler)
{
    return set_handler(number, handler, LOAD(interrupting) & bit_of(number) ? 0 : SA_RESTART, true);
}
STAND_IN_AS(own_signal) sighandler_t signal(int number, sighandler_t handler);
STAND_IN_AS(own_signal) sighandler_t bsd_signal(int number, sighandler_t handler);
STAND_IN_AS(own_signal) sighandler_t ssignal(int number, sighandler_t handler);

/* A program that is compiled as strict ISO C gets this one for `signal`. */
static sighandler_t own_sysv_signal(int number, sighandler_t handler)
{
    return set_handler(number, handler, SA_RESETHAND | SA_NODEFER, false);
}
STAND_IN_AS(own_sysv_signal) sighandler_t __sysv_signal(int number, sighandler_t handler);
STAND_IN_AS(own_sysv_signal) sighandler_t sysv_signal(int number, sighandler_t handler);

WEAK sighandler_t sigset(int number, sighandler_t handler)
{
    const bool holds = handler == SIG_HOLD;
    struct sigaction old = {0};
    sigset_t only;
    sigset_t blocked;
    sigemptyset(&only);
    if (sigaddset(&only, number) != 0 ||
        stint_programs_sigaction(number, holds ? NULL : &(struct sigaction){.sa_handler = handler},
                                 &old) != 0)
        return SIG_ERR;
    pthread_sigmask(holds ? SIG_BLOCK : SIG_UNBLOCK, &only, &blocked);
    return sigismember(&blocked, number) ? SIG_HOLD : old.sa_handler;
}

WEAK int siginterrupt(int number, int interrupts)
{
    struct sigaction action = {0};
    if (stint_programs_sigaction(number, NULL, &action) != 0)
        return -1;
    if (interrupts) {
        __atomic_fetch_or(&interrupting, bit_of(number), __ATOMIC_RELAXED);
        action.sa_flags &= ~SA_RESTART;
    } else {
        __atomic_fetch_and(&interrupting, ~bit_of(number), __ATOMIC_RELAXED);
        action.sa_flags |= SA_RESTART;
    }
    return stint_programs_sigaction(number, &action, NULL);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
// NOLINTEND(bugprone-reserved-identifier)
