/* The hot path of the MPI wrappers. */
#include "core/meters.h"
#include "core/names.h"
#include "core/nesting.h"
#include "core/timer.h"
#include "core/tree.h"
#include "modules/mpi/site_search.h"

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

static NOINLINE struct node *enter_after_miss(struct thread *self, struct mpi_function *function)
{
    const struct key key = key_of(function);
    struct node *node = stint_tree_child(self, &key);
    if (!node || node->region->name_id != LOAD(function->name_id) ||
        stint_is_owed_a_stop(self, node))
        return enter_slowly(function);
    stint_learn(self->guess, node);
    stint_enter(self, node);
    return node;
}

static ALWAYS_INLINE struct node *enter_node(struct mpi_function *function)
{
    struct thread *self = stint_self;
    if (UNLIKELY(!stint_is_open(self, LOAD(stint_epoch.word))))
        return enter_slowly(function);
    void *guess = *self->guess;
    struct node *node = guess;
    if (UNLIKELY(stint_doubt(guess) || node->region->name_id != LOAD(function->name_id) ||
                 stint_is_owed_a_stop(self, node)))
        return enter_after_miss(self, function);
    stint_enter(self, node);
    return node;
}

static ALWAYS_INLINE void add_call(struct site *site, uint64_t ticks)
{
    STORE(site->calls, site->calls + 1);
    STORE(site->ticks, site->ticks + ticks);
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
    add_call(&traffic->site, node->total - ticks_before);
    return traffic;
}

struct traffic *stint_call_enter(struct mpi_function *function, struct call_origin origin)
{
    struct node *node = enter_node(function);
    if (UNLIKELY(!node))
        return NULL;
    /* The site is sought second, so that its loads run while the processor waits for the
     * counter. */
    struct traffic *traffic = stint_site_find(stint_self, node, origin);
    if (UNLIKELY(!traffic))
        leave_slowly(function);
    return traffic;
}

struct traffic *stint_call_enter_nested(struct mpi_function *function)
{
    const struct thread *self = stint_current_thread();
    return self && self->top != &self->root ? stint_call_enter(function, NO_ORIGIN) : NULL;
}

struct traffic *stint_call_leave(const struct mpi_function *function, struct traffic *entered)
{
    struct thread *self = stint_self;
    struct node *node = LIKELY(entered) ? LOAD(entered->site.node) : NULL;
    if (UNLIKELY(!stint_is_open(self, LOAD(stint_epoch.word)) || self->top != node ||
                 node->slow_reasons))
        return leave_slowly(function);
    const uint64_t ticks_before = node->total;
    stint_close_at(self, node, stint_counter());
    add_call(&entered->site, node->total - ticks_before);
    return entered;
}
