/* Fills rings from timers of the threads' CPU time, where perf_event_open is forbidden. Such a
 * timer never fires in a thread that is blocked. Its handler only copies; it unwinds nothing. */
#include <errno.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/processes.h"
#include "base/system.h"
#include "modules/hotspots/ring.h"
#include "modules/rescue/signals.h"
#include "settings/options.h"

#ifndef sigev_notify_thread_id
#define sigev_notify_thread_id _sigev_un._tid
#endif

static int signal_number;
static uintptr_t first_ring, ring_bytes;

/* A host's ThreadSanitizer would see memcpy, and not the ordering that makes it safe. */
static void put(const struct ring *ring, uint64_t position, const void *from, size_t bytes)
{
    for (size_t done = 0; done < bytes; done++) {
        size_t one = 1;
        // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): a sample's head has no padding.
        *stint_ring_at(ring, position + done, &one) = ((const char *)from)[done];
    }
}

/* Returns how many bytes the stack had. */
static uint64_t put_stack(const struct ring *ring, uint64_t position, uintptr_t from, size_t bytes)
{
    size_t done = 0;
    for (size_t part = 0, got = 0; done < bytes && got == part; done += got) {
        part = bytes - done;
        char *to = stint_ring_at(ring, position + done, &part);
        got = stint_read_memory(from + done, to, part);
    }
    return done;
}

/* The signal waits until the kernel returns, and x86-64 then has the return address in cx too. */
static bool is_leaving_kernel(const struct registers *registers)
{
#if defined(__x86_64__)
    enum { CX = 2 };
    return registers->of[CX] == registers->of[PROGRAM_COUNTER];
#else
    (void)registers;
    return false;
#endif
}

static void take_sample(const struct ring *ring, const void *context, int overruns)
{
    const uint64_t position = LOAD(*stint_ring_head(ring));
    const size_t bytes = stint_ring_sample_bytes(ring);
    struct sample_head head = {
        .header = {PERF_RECORD_SAMPLE, PERF_RECORD_MISC_USER, (uint16_t)bytes},
        .ns = ring->period_ns * (1 + (uint64_t)overruns),
        .has_registers = 1,
        .registers = stint_registers_of(context),
        .copy_bytes = stint_ring_copy_bytes(ring->bytes)};
    head.code = head.registers.of[PROGRAM_COUNTER];
    if (is_leaving_kernel(&head.registers))
        head.header.misc = PERF_RECORD_MISC_KERNEL;
    put(ring, position, &head, sizeof head);
    const uint64_t filled =
        put_stack(ring, position + sizeof head, head.registers.of[STACK_POINTER], head.copy_bytes);
    put(ring, position + bytes - sizeof filled, &filled, sizeof filled);
    PUBLISH(ring->control->data_head, position + bytes);
}

static void respond(const struct delivery *delivery)
{
    const siginfo_t *info = delivery->is_installed ? delivery->info : NULL;
    const struct ring *ring = info && info->si_code == SI_TIMER ? info->si_value.sival_ptr : NULL;
    if (!ring || (uintptr_t)ring - first_ring >= ring_bytes)
        stint_pass_signal_on(delivery);
    else if (delivery->context && ACQUIRE(ring->control) && !stint_ring_is_full(ring))
        take_sample(ring, delivery->context, info->si_overrun);
}

/* Both signals are ignored by default, so one that comes after the handler has gone does no harm.
 */
void stint_timers_prepare(const void *rings, size_t bytes)
{
    if (signal_number)
        return;
    first_ring = (uintptr_t)rings;
    ring_bytes = bytes;
    signal_number = stint_setting("GPTL_SNAPSHOT_SIGNAL") == SIGURG ? SIGWINCH : SIGURG;
    stint_wrap_signal(signal_number, WRAP_EVERYTHING, respond);
}

int stint_timed_ring_open(struct ring *ring, pid_t thread, size_t bytes, uint64_t period_ns)
{
    const struct timespec period = {0, (long)period_ns};
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID,
                             .sigev_signo = signal_number,
                             .sigev_value.sival_ptr = ring};
    event.sigev_notify_thread_id = thread;
    if (!ring->control) {
        ring->bytes = bytes;
        ring->period_ns = period_ns;
        ring->is_timed = true;
        PUBLISH(ring->control,
                (struct perf_event_mmap_page *)stint_pages_map((size_t)getpagesize() + bytes));
    }
    if (!ring->control)
        return ENOMEM;
    /* Older C libraries keep these calls in librt, and allocate in them. */
    if (syscall(SYS_timer_create, stint_thread_clock(thread), &event, &ring->timer) != 0)
        return errno;
    ring->has_timer = true;
    syscall(SYS_timer_settime, ring->timer, 0, &(struct itimerspec){period, period}, NULL);
    return 0;
}

void stint_ring_stop_timer(struct ring *ring)
{
    if (ring->has_timer)
        syscall(SYS_timer_delete, ring->timer);
    ring->has_timer = false;
}
