#include "rescue/signal_stack.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <sys/mman.h>

#include "core/system.h"

/* The program's own crash handler runs here too, and may print a backtrace. */
enum { GUARD_BYTES = 64 * 1024, STACK_BYTES = 256 * 1024 };

static pthread_key_t exit_hook;
static bool has_exit_hook;

static void detach(void *pages)
{
    stack_t stack;
    sigaltstack(NULL, &stack);
    if (stack.ss_sp != (char *)pages + GUARD_BYTES ||
        sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL) == 0)
        stint_pages_unmap(pages, GUARD_BYTES + STACK_BYTES);
}

static void create_exit_hook(void)
{
    has_exit_hook = pthread_key_create(&exit_hook, detach) == 0;
}

void stint_signal_stack_attach(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    const int saved_errno = errno;
    stack_t stack;
    pthread_once(&once, create_exit_hook);
    char *pages = has_exit_hook && !pthread_getspecific(exit_hook) &&
                          sigaltstack(NULL, &stack) == 0 && stack.ss_flags & SS_DISABLE
                      ? stint_pages_map(GUARD_BYTES + STACK_BYTES)
                      : NULL;
    if (pages) {
        mprotect(pages, GUARD_BYTES, PROT_NONE);
        sigaltstack(&(stack_t){.ss_sp = pages + GUARD_BYTES, .ss_size = STACK_BYTES}, NULL);
        pthread_setspecific(exit_hook, pages);
    }
    errno = saved_errno;
}
