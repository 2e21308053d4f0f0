/* Appends finished calls to a thread's buffer of spans. */
#include "core/spans.h"

static NOINLINE bool is_kept_in_reserve(struct span_buffer *buffer, uint32_t count,
                                        struct call_span span)
{
    const struct call_span *last = &buffer->spans[buffer->capacity - 1];
    if (count < buffer->capacity + SPAN_RESERVE && buffer->uses_reserve &&
        LOAD(buffer->settled) < buffer->capacity && span.name != SPAN_IS_MARK &&
        span.began <= last->began)
        return true;
    STORE(buffer->dropped, LOAD(buffer->dropped) + 1);
    return false;
}

static ALWAYS_INLINE void add(struct span_buffer *buffer, struct call_span span)
{
    const uint32_t count = LOAD(buffer->count);
    if (UNLIKELY(count >= buffer->capacity) && !is_kept_in_reserve(buffer, count, span))
        return;
    buffer->spans[count] = span;
    PUBLISH(buffer->count, count + 1);
}

void stint_spans_add(struct span_buffer *buffer, struct call_span span)
{
    add(buffer, span);
}

static ALWAYS_INLINE struct call_span
span_of(const struct span_buffer *buffer, const struct node *node, uint64_t began, uint64_t ended)
{
    const uint64_t earliest = LOAD(buffer->earliest);
    began = began > earliest ? began : earliest;
    return (struct call_span){began, ended > began ? ended : began,
                              node->region->name_id & MAX_NAMES, 0, 0};
}

void stint_spans_add_call(struct span_buffer *buffer, const struct node *node, uint64_t ended)
{
    add(buffer, span_of(buffer, node, LOAD(node->started), ended));
}

int stint_spans_add_closed(const struct thread *self, const struct node *node)
{
    add(self->spans,
        span_of(self->spans, node, node->started, node->started + node->region->latest));
    return 0;
}

void stint_spans_add_beside(struct span_buffer *buffer, const struct node *node, uint64_t began,
                            uint64_t ended)
{
    struct call_span span = span_of(buffer, node, began, ended);
    span.is_beside = 1;
    add(buffer, span);
}
