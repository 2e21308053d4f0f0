/* Gives each thread a spare signal stack, and hides that from the program. */
#include "modules/rescue/signals.h"

#include <errno.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include "base/system.h"

enum {
    GUARD_BYTES = 64 << 10,
    LEAST_BYTES = 256 << 10,
    USUAL_BYTES = 8 << 20,
    MOST_BYTES = 64 << 20
};

static pthread_key_t exit_hook;
static bool has_exit_hook;
static THREAD_LOCAL stack_t spare;

static void detach(void *pages)
{
    const size_t bytes = GUARD_BYTES + spare.ss_size;
    if (stint_signal_stack().ss_sp != spare.ss_sp ||
        stint_real_sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL) == 0) {
        spare = (stack_t){0};
        stint_pages_unmap(pages, bytes);
    }
}

static void create_exit_hook(void)
{
    has_exit_hook = pthread_key_create(&exit_hook, detach) == 0;
}

/* In a thread without a signal stack, a handler with SA_ONSTACK would have run on the thread's own
 * stack, and now gets the spare one. So that is as large, unless address space is limited. Unused
 * pages cost nothing. */
static size_t spare_bytes(void)
{
    struct rlimit space = {0};
    struct rlimit stack = {0};
    getrlimit(RLIMIT_AS, &space);
    getrlimit(RLIMIT_STACK, &stack);
    if (space.rlim_cur != RLIM_INFINITY || stack.rlim_cur < LEAST_BYTES)
        return LEAST_BYTES;
    if (stack.rlim_cur == RLIM_INFINITY)
        return USUAL_BYTES;
    return stack.rlim_cur < MOST_BYTES ? stack.rlim_cur : MOST_BYTES;
}

void stint_signal_stack_attach(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    const int saved_errno = errno;
    pthread_once(&once, create_exit_hook);
    if (has_exit_hook && !spare.ss_sp && stint_signal_stack().ss_flags & SS_DISABLE) {
        const size_t bytes = spare_bytes();
        char *pages = mmap(NULL, GUARD_BYTES + bytes, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
        if (pages != MAP_FAILED) {
            mprotect(pages, GUARD_BYTES, PROT_NONE);
            madvise(pages + GUARD_BYTES, bytes, MADV_NOHUGEPAGE);
            spare = (stack_t){.ss_sp = pages + GUARD_BYTES, .ss_size = bytes};
            stint_real_sigaltstack(&spare, NULL);
            pthread_setspecific(exit_hook, pages);
        }
    }
    errno = saved_errno;
}

/* The program calls this in place of libc's, and so never sees the spare stack. */
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
WEAK int sigaltstack(const stack_t *stack, stack_t *old)
{
    const bool disables = stack && stack->ss_flags & SS_DISABLE;
    const int result = stint_real_sigaltstack(stack, old);
    if (result != 0 || !spare.ss_sp)
        return result;
    if (old && old->ss_sp == spare.ss_sp)
        *old = (stack_t){.ss_flags = SS_DISABLE};
    return disables ? stint_real_sigaltstack(&spare, NULL) : 0;
}
