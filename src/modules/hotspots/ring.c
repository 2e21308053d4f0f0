/* Opens the kernel's rings, and reads samples from rings of either kind. */
#include "modules/hotspots/ring.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

static size_t page_bytes(void)
{
    return (size_t)getpagesize();
}

/* A child of a bare clone or of _Fork runs no fork handler, and still reads its bell, but the
 * kernel gives it no ring. So a page that grows down, as a stack does, lies above each ring. The
 * child's first read makes it fill the hole with zeros, and until then no mmap takes the hole. It
 * can grow so near to the page below only because that is inaccessible. */
static void *map_between_guards(int file, size_t bytes)
{
    const size_t page = page_bytes();
    const int access = PROT_READ | PROT_WRITE;
    const int anonymous = MAP_PRIVATE | MAP_ANONYMOUS;
    char *below = mmap(NULL, bytes + 2 * page, PROT_NONE, anonymous, -1, 0);
    if (below == MAP_FAILED)
        return MAP_FAILED;
    /* A fixed mmap that fails leaves a hole, which another thread could take. So a first mapping
     * elsewhere meets the limit on locked memory, and the second shares its pages. */
    char *ring = below + page;
    void *first = mmap(NULL, bytes, access, MAP_SHARED, file, 0);
    const bool ok = first != MAP_FAILED &&
                    mmap(ring + bytes, page, access, anonymous | MAP_FIXED | MAP_GROWSDOWN, -1,
                         0) != MAP_FAILED &&
                    mmap(ring, bytes, access, MAP_SHARED | MAP_FIXED, file, 0) != MAP_FAILED;
    const int error = errno;
    if (first != MAP_FAILED)
        munmap(first, bytes);
    if (ok) /* Older kernels let a stack grow only near the stack pointer, but they allow this. */
        madvise(ring, bytes, MADV_DOFORK);
    else
        munmap(below, bytes + 2 * page);
    errno = error;
    return ok ? ring : MAP_FAILED;
}

/* An ordinary user may sample only outside the kernel. */
static int open_once(struct ring *ring, pid_t thread)
{
    struct perf_event_attr event = {
        .type = PERF_TYPE_SOFTWARE,
        .size = PERF_ATTR_SIZE_VER3,
        .config = PERF_COUNT_SW_TASK_CLOCK,
        .sample_period = ring->period_ns,
        .sample_type = PERF_SAMPLE_IP | PERF_SAMPLE_PERIOD |
                       (SAMPLED_REGISTERS ? PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER : 0),
        .exclude_kernel = 1,
        .exclude_hv = 1,
        .sample_regs_user = SAMPLED_REGISTERS,
        .sample_stack_user = (uint32_t)stint_ring_copy_bytes(ring->bytes)};
    const int file =
        (int)syscall(SYS_perf_event_open, &event, thread, -1, -1, PERF_FLAG_FD_CLOEXEC);
    if (file < 0)
        return errno;
    void *pages = map_between_guards(file, page_bytes() + ring->bytes);
    const int error = pages != MAP_FAILED ? 0 : errno == EPERM ? ENOMEM : errno;
    close(file);
    if (error)
        return error;
    PUBLISH(ring->control, (struct perf_event_mmap_page *)pages);
    return 0;
}

int stint_ring_open(struct ring *ring, pid_t thread, size_t bytes, uint64_t period_ns)
{
    int error = ENOMEM;
    for (; error == ENOMEM && bytes >= SMALLEST_RING; bytes /= 2) {
        ring->bytes = bytes > page_bytes() ? bytes : page_bytes();
        ring->period_ns = period_ns;
        error = open_once(ring, thread);
    }
    return error;
}

void stint_ring_close(struct ring *ring)
{
    stint_ring_stop_timer(ring);
    const size_t guard = ring->is_timed ? 0 : page_bytes();
    if (ring->control)
        munmap((char *)ring->control - guard, page_bytes() + ring->bytes + 2 * guard);
    *ring = (struct ring){0};
}

char *stint_ring_at(const struct ring *ring, uint64_t position, size_t *bytes)
{
    const size_t at = position & (ring->bytes - 1);
    *bytes = *bytes < ring->bytes - at ? *bytes : ring->bytes - at;
    return (char *)ring->control + page_bytes() + at;
}

void stint_ring_read(const struct ring *ring, uint64_t position, void *to, size_t bytes)
{
    for (size_t done = 0, part = 0; done < bytes; done += part) {
        part = bytes - done;
        const char *from = stint_ring_at(ring, position + done, &part);
        memcpy((char *)to + done, from, part);
    }
}

struct stopped_thread stint_ring_sample(const struct ring *ring, uint64_t position)
{
    static char joined[LARGEST_STACK_COPY];
    struct sample_head head;
    uint64_t filled = 0;
    stint_ring_read(ring, position, &head, sizeof head);
    struct stopped_thread thread = {.copy = joined};
    thread.registers.of[PROGRAM_COUNTER] = head.code;
    if (head.header.size != stint_ring_sample_bytes(ring) || !head.has_registers)
        return thread;
    stint_ring_read(ring, position + head.header.size - sizeof filled, &filled, sizeof filled);
    thread.registers = head.registers;
    thread.copy_bytes = filled < sizeof joined ? filled : sizeof joined;
    size_t unbroken = thread.copy_bytes;
    thread.copy = stint_ring_at(ring, position + sizeof head, &unbroken);
    if (unbroken < thread.copy_bytes) {
        stint_ring_read(ring, position + sizeof head, joined, thread.copy_bytes);
        thread.copy = joined;
    }
    return thread;
}
