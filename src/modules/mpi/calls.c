/* Starts and ends MPI calls, above all those that the hot path (calls.h) cannot. */
#include "modules/mpi/calls.h"

#include "core/lookup.h"
#include "core/meters.h"
#include "core/names.h"
#include "core/nesting.h"

static struct key key_of(const struct mpi_function *function)
{
    return stint_key(function->text, strlen(function->text));
}

static bool introduce(struct mpi_function *function, const struct key *key)
{
    struct name *name = stint_at(stint_name_intern(key));
    if (name) {
        STORE(name->kind, (uint8_t)stint_kind_from_word("mpi"));
        STORE(function->name_id, name->id);
    }
    return name != NULL;
}

static NOINLINE struct node *enter_slowly(struct mpi_function *function)
{
    struct thread *self = stint_timing_thread();
    const struct key key = key_of(function);
    if (!self || self->top->depth >= self->measures.depth_limit ||
        (!LOAD(function->name_id) && !introduce(function, &key)))
        return NULL;
    if (stint_nest_start(self, &key) != 0) {
        stint_nest_stop(self, &key, &(struct instant){0, 0, 0});
        return NULL;
    }
    if (self->top->region->name_id == LOAD(function->name_id))
        return self->top;
    /* The program has a region of this very name on, so the call is recursive. */
    return stint_tree_region(self, stint_name_find(&key))->current;
}

static ALWAYS_INLINE bool can_enter(const struct thread *self, const struct node *node,
                                    const struct mpi_function *function)
{
    return stint_is_node_of(node, function) && !stint_is_owed_a_stop(self, node);
}

static struct node *enter_node(struct mpi_function *function)
{
    struct thread *self = stint_self;
    if (UNLIKELY(!stint_is_open(self, LOAD(stint_epoch.word))))
        return enter_slowly(function);
    struct hint *hint = stint_hint_for(self, function->text);
    struct node *node = hint->node;
    if (UNLIKELY(hint->name != function->text || node->parent != self->top)) {
        node = stint_child_by_hash(self, function->text, strlen(function->text));
        if (node)
            *hint = (struct hint){function->text, node};
    }
    if (UNLIKELY(!node || !can_enter(self, node, function)))
        return enter_slowly(function);
    stint_enter(self, node);
    return node;
}

/* Ends a call with all checks, since another thread may have disabled timing, reset it or ended the
 * run meanwhile. */
static NOINLINE struct traffic *leave_slowly(const struct mpi_function *function)
{
    struct thread *self = stint_current_thread();
    if (!self)
        return NULL;
    const struct instant now = stint_stop_time(self);
    const struct key key = key_of(function);
    const struct region *region = stint_tree_region(self, stint_name_find(&key));
    if (!region || stint_phase(region->current->state) == PHASE_CLOSED)
        return NULL;
    const struct node *node = region->current;
    const uint64_t ticks_before = node->total;
    stint_nest_stop(self, &key, &now);
    struct traffic *traffic = stint_thread_sites(&self->tree)->latest;
    if (!traffic || traffic->site.node != node)
        return NULL;
    stint_site_add_call(&traffic->site, node->total - ticks_before);
    return traffic;
}

static NOINLINE struct traffic *enter_unguessed(struct mpi_function *function,
                                                struct call_origin origin)
{
    struct node *node = enter_node(function);
    if (UNLIKELY(!node))
        return NULL;
    struct traffic *traffic = stint_site_after_miss(stint_self, node, origin);
    if (UNLIKELY(!traffic))
        leave_slowly(function);
    return traffic;
}

/* The end of a loop of calls, and its next beginning, are each the second guess. */
static NOINLINE struct traffic *enter_second_guess(struct mpi_function *function,
                                                   struct call_origin origin)
{
    struct thread *self = stint_self;
    struct traffic *latest = stint_thread_sites(&self->tree)->latest;
    if (!latest || !stint_is_open(self, LOAD(stint_epoch.word)) ||
        !stint_call_is_at(self, latest->site.successors[1], function, origin))
        return enter_unguessed(function, origin);
    struct traffic *traffic = latest->site.successors[1];
    stint_site_learn(&latest->site, traffic);
    stint_call_open(self, traffic);
    return traffic;
}

struct traffic *stint_call_enter(struct mpi_function *function, struct call_origin origin)
{
    struct thread *self = stint_self;
    struct traffic *traffic = stint_call_guess(self, LOAD(stint_epoch.word), function, origin);
    if (UNLIKELY(!traffic))
        return enter_second_guess(function, origin);
    stint_call_open(self, traffic);
    return traffic;
}

struct traffic *stint_call_enter_nested(struct mpi_function *function)
{
    const struct thread *self = stint_current_thread();
    return self && self->top != &self->root ? stint_call_enter(function, NO_ORIGIN) : NULL;
}

static NOINLINE struct traffic *add_span(const struct thread *self, struct traffic *entered)
{
    stint_spans_add_closed(self, entered->site.node);
    return entered;
}

struct traffic *stint_call_leave(const struct mpi_function *function, struct traffic *entered)
{
    struct thread *self = stint_self;
    if (UNLIKELY(!entered) || !stint_call_is_top(self, LOAD(stint_epoch.word), entered))
        return leave_slowly(function);
    stint_call_close(self, entered);
    return UNLIKELY(self->spans) ? add_span(self, entered) : entered;
}
