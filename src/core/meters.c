/* Reads a thread's meters, and adds what they counted to its nodes. */
#include "core/meters.h"

#include <errno.h>

#include "base/messages.h"
#include "core/counter.h"
#include "core/interval.h"
#include "core/tree.h"

static ALWAYS_INLINE void read_meters(struct thread *self)
{
    const int saved_errno = errno;
    struct readings *latest = &self->tree.latest_readings;
    uint64_t values[MAX_METERS];
    stint_raise_guard();
    if (UNLIKELY(!self->meter_state) && self->number >= 0)
        self->meter_state = self->measures.meters->attach(self->run);
    const uint64_t valid =
        self->meter_state ? self->measures.meters->read(self->meter_state, values) : 0;
    for (uint64_t left = valid; left; left &= left - 1)
        STORE(latest->values[__builtin_ctzll(left)], values[__builtin_ctzll(left)]);
    STORE(latest->valid, valid);
    stint_lower_guard();
    errno = saved_errno;
}

void stint_meters_read(struct thread *self)
{
    read_meters(self);
}

void stint_meters_release(struct thread *self, bool is_exiting)
{
    const int saved_errno = errno;
    if (self->meter_state)
        self->measures.meters->detach(self->meter_state, is_exiting);
    self->meter_state = NULL;
    errno = saved_errno;
}

static struct metered *metered_of(const struct node *node)
{
    const struct extras *extras = stint_at(node->extras);
    return extras ? stint_at(extras->metered) : NULL;
}

static size_t size_for(const struct thread *self)
{
    return sizeof(struct metered) + self->measures.meter_count * sizeof(struct meter_sums);
}

static COLD struct metered *create(struct thread *self, struct node *node)
{
    struct extras *extras = stint_tree_extras(self, node);
    stint_raise_guard();
    const stint_ref ref = extras ? stint_pool_take(&self->tree.pool, size_for(self)) : 0;
    stint_lower_guard();
    struct metered *metered = stint_at(ref);
    if (!metered) {
        stint_limit_error(LIMIT_MEMORY, "the counts of \"%s\" are lost: out of memory", node->text);
        return NULL;
    }
    /* Any earlier interval went uncounted. */
    metered->missed = node->total > extras->ticks_beside_parent ? UINT64_MAX : 0;
    PUBLISH(extras->metered, ref);
    return metered;
}

static void note_missed(struct metered *metered, const struct readings *latest)
{
    STORE(metered->missed, metered->missed | ~latest->valid);
}

static ALWAYS_INLINE void start_from(const struct thread *self, struct metered *metered,
                                     const struct readings *readings)
{
    note_missed(metered, readings);
    for (uint32_t i = 0; i < self->measures.meter_count; i++)
        STORE(metered->of[i].at_start, readings->values[i]);
}

static ALWAYS_INLINE void open_node(struct thread *self, struct node *node)
{
    struct metered *metered = metered_of(node);
    if (UNLIKELY(!metered))
        metered = create(self, node);
    if (!metered)
        return;
    read_meters(self);
    start_from(self, metered, &self->tree.latest_readings);
}

void stint_meters_backdate(const struct thread *self, const struct node *node,
                           const struct readings *readings)
{
    if (metered_of(node))
        start_from(self, metered_of(node), readings);
}

void stint_meters_open(struct thread *self, struct node *node)
{
    open_node(self, node);
}

void stint_meters_detach(const struct thread *self, const struct node *node)
{
    const struct readings *latest = &self->tree.latest_readings;
    struct metered *metered = metered_of(node);
    if (!metered)
        return;
    note_missed(metered, latest);
    for (uint32_t i = 0; i < self->measures.meter_count; i++)
        STORE(metered->of[i].at_detach, latest->values[i]);
}

void stint_meters_close(const struct thread *self, const struct node *node, bool is_detached,
                        bool ends_now)
{
    const struct readings *latest = &self->tree.latest_readings;
    struct metered *metered = metered_of(node);
    if (!metered)
        return;
    if (ends_now)
        note_missed(metered, latest);
    for (uint32_t i = 0; i < self->measures.meter_count; i++) {
        struct meter_sums *sums = &metered->of[i];
        const uint64_t end = ends_now ? latest->values[i] : sums->at_detach;
        STORE(sums->total, sums->total + (end - sums->at_start));
        if (UNLIKELY(is_detached))
            STORE(sums->beside_parent, sums->beside_parent + (end - sums->at_detach));
    }
}

int stint_meters_start(struct thread *self, struct node *node)
{
    if (!self->measures.meters) {
        stint_push(self, node);
        stint_open_at(node, stint_ordered_counter());
        return 0;
    }
    stint_raise_guard();
    stint_push(self, node);
    open_node(self, node);
    stint_open_at(node, stint_counter());
    stint_lower_guard();
    return 0;
}

int stint_meters_stop(struct thread *self, struct node *node)
{
    if (!self->measures.meters)
        return stint_close_at(self, node, stint_ordered_counter());
    const uint64_t now = stint_counter();
    stint_raise_guard();
    read_meters(self);
    const uint64_t state = stint_begin_change(node);
    stint_meters_close(self, node, false, true);
    stint_record_ticks(node, now - node->started);
    stint_end_change(node, state, 1, PHASE_CLOSED);
    stint_pop(self, node);
    if (UNLIKELY(self->spans))
        stint_spans_add_call(self->spans, node, now);
    stint_lower_guard();
    return 0;
}

void stint_meters_zero(const struct thread *self, const struct node *node)
{
    struct metered *metered = metered_of(node);
    if (metered)
        stint_zero_words(metered, size_for(self));
}
