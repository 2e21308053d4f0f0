/* Replacements for the functions of libc that the library must hear of, or get out of the way of.
 * They are weak, so that a static libc's definitions win. */
#include <dlfcn.h>
#include <errno.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "session/background.h"
#include "session/module.h"

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

/* A library that is loaded later may reuse the addresses, and nothing else would tell of that. */
WEAK int dlclose(void *handle)
{
    int (*real)(void *) = NULL;
    TELL_EACH(stint_modules, before_unload, ());
    *(void **)&real = dlsym(RTLD_NEXT, "dlclose");
    const int result = real ? real(handle) : 0;
    TELL_EACH(stint_modules, after_unload, ());
    return result;
}

/* Some namespaces can be entered only by a process that has one thread. */
static int call_as_one_thread(long call, int first, int second)
{
    int result = (int)syscall(call, first, second);
    int error = errno;
    if (result != 0 && (error == EINVAL || error == EUSERS) && stint_background_pause_all()) {
        result = (int)syscall(call, first, second);
        error = errno;
        stint_background_resume_all();
    }
    errno = error;
    return result;
}

WEAK int unshare(int flags)
{
    return call_as_one_thread(SYS_unshare, flags, 0);
}

WEAK int setns(int file, int kind)
{
    return call_as_one_thread(SYS_setns, file, kind);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
