/* Records calls that are reported only when they are over, and so are never on the stack. */
#include "base/messages.h"
#include "core/interval.h"
#include "core/names.h"
#include "core/nesting.h"
#include "core/tree.h"
#include "format/header.h"

static struct node *node_for_added_call(struct thread *self, const struct key *key)
{
    struct node *node = stint_tree_child(self, key);
    if (node)
        return node;
    const struct region *region = stint_tree_region(self, stint_name_find(key));
    const bool is_too_deep = self->top->depth >= self->measures.depth_limit;
    if (region && (is_too_deep || stint_phase(region->current->state) == PHASE_OPEN))
        return region->current;
    if (!is_too_deep)
        return stint_tree_add_child(self, key);
    stint_error("cannot add a call of the new region \"%.*s\": it lies below the depth limit of %u",
                KEY_TEXT(key), self->measures.depth_limit);
    return NULL;
}

int stint_add_finished_calls(struct thread *self, const struct key *key, uint64_t ns,
                             uint32_t calls)
{
    struct node *node = node_for_added_call(self, key);
    struct extras *extras = node ? stint_tree_extras(self, node) : NULL;
    if (!extras)
        return -1;
    stint_wake(self, node);
    const uint64_t latest = node->region->latest;
    const uint64_t latest_ns = latest & LATEST_IS_NS
                                   ? latest & ~LATEST_IS_NS
                                   : stint_ticks_to_ns(latest, LOAD(stint_header()->tick_scale));
    const uint64_t each = calls ? ns / calls : latest_ns + ns;
    const uint64_t state = stint_begin_change(node);
    if (extras->given_ns.count == 0 || (calls && each < extras->given_ns.shortest))
        STORE(extras->given_ns.shortest, each);
    if (each > extras->given_ns.longest)
        STORE(extras->given_ns.longest, each);
    stint_add_to(&extras->given_ns.count, 1);
    stint_add_to(&extras->given_ns.total, ns);
    STORE(node->region->latest, LATEST_IS_NS | each);
    stint_end_change(node, state, calls, stint_phase(state));
    return 0;
}

void stint_add_span(struct thread *self, const struct key *key, uint64_t began, uint64_t ended)
{
    stint_raise_guard();
    struct node *const top = self->top;
    while (self->top != &self->root && self->top->started > began)
        self->top = self->top->parent;
    struct node *node =
        self->top->depth < self->measures.depth_limit ? node_for_added_call(self, key) : NULL;
    self->top = top;
    stint_lower_guard();
    struct extras *extras = node ? stint_tree_extras(self, node) : NULL;
    if (!extras)
        return;
    stint_wake(self, node);
    if (self->spans)
        stint_spans_add_beside(self->spans, node, began, ended);
    const uint64_t ticks = stint_elapsed(began, ended);
    const uint64_t state = stint_begin_change(node);
    stint_record_ticks(node, ticks);
    stint_add_to(&extras->ticks_beside_parent, ticks);
    stint_end_change(node, state, 1, stint_phase(state));
}
