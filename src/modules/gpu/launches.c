/* Times the calls that launch work, and reads from a thread's tree where it spent the pause before
 * a launch. A tree shows only the latest call of each region, so the time of earlier calls within
 * one pause goes to the region around them. */
#include "base/locks.h"
#include "core/threads.h"
#include "format/header.h"
#include "modules/gpu/idle_time.h"

/* A pause is read only if it is long beside the cost of looking at every region. */
enum { PAUSE_NS_PER_REGION = 200, MOST_CALLS = 12 };

/* This holds the longest calls of a pause, cut to its limits. Times are in ticks. */
struct pause {
    uint64_t from, until;
    struct node *around; /* The innermost path that was open all the while. */
    size_t count;
    struct call {
        uint64_t from, until;
        struct node *node;
    } calls[MOST_CALLS];
};

static struct gpu_path *path_of(const struct node *node)
{
    return stint_node_record(node, SLOT_OF_gpu);
}

static void offer(struct pause *pause, struct node *node, uint64_t from, uint64_t until)
{
    const struct call call = {stint_max(from, pause->from), until, node};
    if (call.from >= until || until > pause->until)
        return;
    struct call *shortest = pause->calls;
    for (size_t i = 1; i < pause->count; i++)
        if (pause->calls[i].until - pause->calls[i].from < shortest->until - shortest->from)
            shortest = &pause->calls[i];
    if (pause->count < MOST_CALLS)
        pause->calls[pause->count++] = call;
    else if (call.until - call.from > shortest->until - shortest->from)
        *shortest = call;
}

static void find_calls(struct thread *self, struct pause *pause)
{
    struct node *node = self->top;
    for (; !stint_is_base(node) && node->started > pause->from; node = node->parent)
        offer(pause, node, node->started, pause->until);
    pause->around = node;

    for (uint32_t i = 0; i < self->tree.region_count; i++) {
        const struct region *region = stint_table_get(stint_own_arena(), &self->tree.regions, i);
        node = region->current;
        if (node && stint_phase(node->state) == PHASE_CLOSED && !stint_is_function(node) &&
            !(region->latest & LATEST_IS_NS))
            offer(pause, node, node->started, node->started + region->latest);
    }

    /* A call that held the previous launch may have ended, and its path have been started again. */
    for (node = stint_gpu_thread(&self->tree)->launched_in;
         !stint_is_base(node) && node != pause->around; node = node->parent) {
        const struct gpu_path *path = path_of(node);
        if (node->state == path->at_launch.state + ONE_CALL)
            offer(pause, node, path->at_launch.started,
                  path->at_launch.started + (node->total - path->at_launch.total));
    }
}

/* Returns the innermost path at a moment, and sets *until to when that may next change. */
static struct node *path_at(const struct pause *pause, uint64_t moment, uint64_t *until)
{
    struct node *innermost = pause->around;
    *until = pause->until;
    for (const struct call *call = pause->calls; call < pause->calls + pause->count; call++) {
        if (call->until <= moment)
            continue;
        *until = stint_min(*until, call->from > moment ? call->from : call->until);
        if (call->from <= moment && call->node->depth > innermost->depth)
            innermost = call->node;
    }
    return innermost;
}

static NOINLINE void log_pause(struct thread *self, uint64_t from, uint64_t now, uint64_t now_ns)
{
    struct pause pause = {.from = from, .until = now};
    struct host_stay stays[2 * MOST_CALLS + 1];
    size_t count = 0;
    const uint64_t scale = stint_clock_scale();
    find_calls(self, &pause);
    for (uint64_t until = from; from < now; from = until) {
        const gpu_ticket ticket = stint_gpu_ticket(self, path_at(&pause, from, &until));
        stays[count++] = (struct host_stay){now_ns - stint_ticks_to_ns(now - from, scale),
                                            now_ns - stint_ticks_to_ns(now - until, scale), ticket};
    }
    stint_lock(LOCK_GPU);
    stint_pauses_add(stays, count, now_ns);
    stint_unlock(LOCK_GPU);
}

/* A call that has been noted has had its callers noted too. */
static void note_open_calls(const struct thread *self)
{
    for (const struct node *node = self->top; !stint_is_base(node); node = node->parent) {
        struct gpu_path *path = path_of(node);
        if (path->at_launch.state == node->state && path->at_launch.started == node->started)
            return;
        path->at_launch.state = node->state;
        path->at_launch.started = node->started;
        path->at_launch.total = node->total;
    }
}

static bool is_long(const struct thread *self, uint64_t ticks)
{
    return stint_ticks_to_ns(ticks, LOAD(stint_header()->tick_scale)) >=
           stint_max(SHORT_GAP_NS, (uint64_t)PAUSE_NS_PER_REGION * self->tree.region_count);
}

gpu_ticket stint_gpu_begin_launch(uint64_t (*device_now)(void))
{
    struct thread *self = stint_timing_thread();
    const gpu_ticket ticket = self ? stint_gpu_ticket(self, self->top) : NOT_MEASURED;
    if (ticket == NOT_MEASURED)
        return NOT_MEASURED;
    struct gpu_thread *own = stint_gpu_thread(&self->tree);
    const uint64_t now = stint_clock_read(self->measures.clock);
    const bool ends_pause = own->launched_in && is_long(self, stint_elapsed(own->launched_at, now));
    const uint64_t now_ns = ends_pause ? device_now() : 0;
    if (now_ns)
        log_pause(self, own->launched_at, now, now_ns);
    note_open_calls(self);
    own->launched_in = self->top;
    own->launched_at = now;
    return ticket;
}

void stint_gpu_end_launch(void)
{
    const struct thread *self = stint_timing_thread();
    const struct gpu_thread *own = self ? stint_gpu_thread(&self->tree) : NULL;
    if (!own || !own->launched_in)
        return;
    const uint64_t ticks = stint_elapsed(own->launched_at, stint_clock_read(self->measures.clock));
    struct gpu_path *path = path_of(own->launched_in);
    STORE(path->launches, path->launches + 1);
    STORE(path->launch_ticks, path->launch_ticks + ticks);
    stint_devices_count_launch(ticks);
}
