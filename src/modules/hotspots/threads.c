/* Keeps the list of sampled threads, gives them rings and bells, and skims their samples. */
#include "modules/hotspots/threads.h"

#include <errno.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "core/run.h"
#include "core/threads.h"
#include "format/header.h"
#include "modules/hotspots/recent.h"
#include "symbols/places.h"

struct recent_samples {
    size_t count;
    /* The last entry stands for so many samples so far, and a full one for 2^thinnings. */
    uint64_t in_last;
    unsigned thinnings;
    struct recent_sample all[MAX_RECENT];
};

struct sampling_state stint_sampling;
static THREAD_LOCAL bool has_left;

struct sampled_thread *stint_sampled_thread(pid_t id)
{
    struct sampling_state *state = &stint_sampling;
    struct sampled_thread *unused = NULL;
    for (struct sampled_thread *each = state->all; each < state->all + state->count; each++) {
        if (each->id == id)
            return each;
        unused = unused || each->id ? unused : each;
    }
    if (!unused && state->count < MAX_SAMPLED_THREADS)
        unused = &state->all[state->count++];
    if (unused)
        unused->id = id;
    return unused;
}

/* Rings are locked in memory, so those of many threads get smaller. */
static size_t next_ring_bytes(void)
{
    enum { USUAL_BYTES = 256 * 1024, FEW = 8, MANY = 32, SHORT_PERIOD_NS = 2500000 };
    const size_t count = stint_sampling.ring_count;
    const size_t bytes = stint_sampling.period_ns < SHORT_PERIOD_NS ? 2 * USUAL_BYTES : USUAL_BYTES;
    return bytes >> ((count >= FEW) + (count >= MANY));
}

/* The other errors concern one thread, or pass. */
static bool is_forbidden(int error)
{
    return error != ESRCH && error != ENOMEM && error != EMFILE && error != ENFILE;
}

void stint_open_ring_of(struct sampled_thread *thread)
{
    struct sampling_state *state = &stint_sampling;
    const bool was_open = thread->ring.control != NULL;
    const bool needs_timer = was_open ? thread->ring.is_timed : state->uses_timer;
    int error = 0;
    if (!was_open && !needs_timer)
        error = stint_ring_open(&thread->ring, thread->id, next_ring_bytes(), state->period_ns);
    if (needs_timer ||
        (error && (is_forbidden(error) || state->ring_count == 0) && error != ESRCH)) {
        state->uses_timer = true;
        STORE(stint_sample_log(stint_header())->uses_timer, 1);
        stint_timers_prepare(state->all, MAX_SAMPLED_THREADS * sizeof *state->all);
        error = thread->ring.has_timer ? 0
                                       : stint_timed_ring_open(&thread->ring, thread->id,
                                                               next_ring_bytes(), state->period_ns);
    }
    thread->cpu_ns = stint_clock_ns(stint_thread_clock(thread->id));
    thread->unexplained_ns = 0;
    thread->was_refused = error != 0;
    state->ring_count += !was_open && thread->ring.control;
}

void stint_forget_sampled_thread(struct sampled_thread *thread)
{
    stint_sampling.ring_count -= thread->ring.control != NULL;
    stint_ring_close(&thread->ring);
    stint_pages_unmap(thread->recent, sizeof *thread->recent);
    memset(thread, 0, sizeof *thread);
}

/* The function hooks hear no bell, so a sample belongs to the innermost path that they did not
 * open. The owner may be changing the node's other flags meanwhile. */
static __attribute__((noinline, no_sanitize("thread"))) const struct node *
innermost_region(const struct thread *tree)
{
    const struct node *node = LOAD(tree->top);
    while (node->slow_reasons & SLOW_FUNCTION)
        node = node->parent;
    return node;
}

/* The count of nodes is published once a node is complete, and before it becomes the top. */
static const struct node *node_on(const struct thread *tree)
{
    const struct node *node = innermost_region(tree);
    (void)ACQUIRE(tree->tree.node_count);
    return node;
}

struct sample_home stint_home_of(const struct sampled_thread *thread)
{
    const struct thread *tree = thread ? thread->tree : NULL;
    struct sample_home home = {LOAD(stint_run.serial), stint_reset_serial(), NULL, NO_TREE, 0};
    if (!tree || tree->run != home.run)
        return home;
    const struct node *node = node_on(tree);
    home.thread = (uint32_t)tree->number;
    home.path = (uint32_t)node->number;
    /* A sample from before a reset is skimmed before its thread applies the reset. */
    if (node->region) {
        home.name = stint_at(node->region->name);
        home.resets = ACQUIRE(tree->tree.resets_applied);
    }
    return home;
}

static void add_recent(struct recent_samples *recent, struct recent_sample sample)
{
    if (recent->count > 0 && recent->in_last < UINT64_C(1) << recent->thinnings) {
        recent->all[recent->count - 1].ns += sample.ns;
        recent->in_last++;
        return;
    }
    if (recent->count == MAX_RECENT) {
        for (size_t i = 0; i < MAX_RECENT / 2; i++) {
            const uint64_t ns = recent->all[2 * i].ns + recent->all[2 * i + 1].ns;
            recent->all[i] = recent->all[2 * i];
            recent->all[i].ns = ns;
        }
        recent->count = MAX_RECENT / 2;
        recent->thinnings++;
    }
    recent->all[recent->count++] = sample;
    recent->in_last = 1;
}

static bool begin_skimming(struct sampled_thread *thread)
{
    return ACQUIRE(thread->ring.control) &&
           !__atomic_exchange_n(&thread->is_being_skimmed, true, __ATOMIC_ACQUIRE);
}

void stint_skim(struct sampled_thread *thread)
{
    if (!begin_skimming(thread))
        return;
    const uint64_t end = ACQUIRE(*stint_ring_head(&thread->ring));
    const struct sample_home home = stint_home_of(thread);
    uint64_t position = thread->skimmed_up_to;
    while (position < end && thread->added - ACQUIRE(thread->taken) < MAX_SKIMMED) {
        struct sample_head head;
        stint_ring_read(&thread->ring, position, &head,
                        offsetof(struct sample_head, has_registers));
        if (head.header.type == PERF_RECORD_SAMPLE) {
            const bool is_in_kernel =
                (head.header.misc & PERF_RECORD_MISC_CPUMODE_MASK) == PERF_RECORD_MISC_KERNEL;
            thread->skimmed[thread->added % MAX_SKIMMED] =
                (struct skimmed_sample){position, head.ns, is_in_kernel, home};
            PUBLISH(thread->added, thread->added + 1);
            if (thread->recent && home.thread == 0)
                add_recent(thread->recent,
                           (struct recent_sample){head.code, head.ns, node_on(thread->tree)});
        }
        position = head.header.size ? position + head.header.size : end;
    }
    PUBLISH(thread->skimmed_up_to, position);
    PUBLISH(thread->is_being_skimmed, false);
}

size_t stint_recent_samples(uint64_t *cursor, struct recent_sample *samples, size_t most)
{
    const struct thread *self = stint_self;
    const uint64_t head = LOAD(*self->bell);
    if (LIKELY(head == *cursor) || self->bell == &stint_silent_bell)
        return 0;
    struct sampled_thread *thread = *stint_sampled_owner(self);
    stint_skim(thread);
    if (!thread->recent || !begin_skimming(thread))
        return 0;
    struct recent_samples *recent = thread->recent;
    const size_t count = most < recent->count ? most : recent->count;
    recent->count -= count;
    memcpy(samples, recent->all + recent->count, count * sizeof *samples);
    if (recent->count == 0) {
        recent->thinnings = 0;
        *cursor = thread->skimmed_up_to;
    }
    PUBLISH(thread->is_being_skimmed, false);
    return count;
}

const char *stint_sampled_function_name(uintptr_t code)
{
    struct address address;
    stint_address_of_code(code, &address);
    const struct code_place *place = stint_place_of(&address);
    return place ? stint_innermost_frame(place)->function : NULL;
}

/* Opening a ring takes some 100 microseconds. If threads come in crowds, the next round gives rings
 * to those that have stayed. */
static struct sampled_thread *enrol(struct thread *self)
{
    struct sampled_thread *thread = stint_sampled_thread((pid_t)syscall(SYS_gettid));
    if (!thread)
        return NULL;
    stint_skim(thread);
    thread->tree = self;
    thread->has_left = false;
    if (self->number == 0)
        thread->recent = stint_pages_map(sizeof *thread->recent);
    if (!thread->ring.control && stint_sampling.hasty_rings > 0) {
        stint_sampling.hasty_rings--;
        stint_open_ring_of(thread);
    }
    return thread;
}

void stint_sampling_attach(struct thread *self)
{
    struct sampled_thread **owner = stint_sampled_owner(self);
    if (!*owner && !has_left && ACQUIRE(stint_sampling.is_on)) {
        const int saved_errno = errno;
        stint_lock(LOCK_SAMPLES);
        *owner = stint_sampling.is_on ? enrol(self) : NULL;
        stint_unlock(LOCK_SAMPLES);
        errno = saved_errno;
    }
    if (*owner && self->bell == &stint_silent_bell && ACQUIRE((*owner)->ring.control))
        stint_set_bell(self, stint_ring_head(&(*owner)->ring));
}

void stint_sampling_detach(struct thread *self, bool is_exiting)
{
    struct sampled_thread *thread = *stint_sampled_owner(self);
    has_left |= is_exiting;
    if (!thread)
        return;
    stint_lock(LOCK_SAMPLES);
    stint_skim(thread);
    stint_set_bell(self, NULL);
    stint_pages_unmap(thread->recent, sizeof *thread->recent);
    thread->recent = NULL;
    thread->tree = NULL;
    thread->has_left = is_exiting;
    *stint_sampled_owner(self) = NULL;
    if (!stint_sampling.is_on && !thread->ring.is_timed)
        stint_forget_sampled_thread(thread);
    stint_unlock(LOCK_SAMPLES);
}
