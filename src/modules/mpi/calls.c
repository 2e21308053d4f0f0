/* The hot path of the MPI wrappers. */
#include "core/meters.h"
#include "core/names.h"
#include "core/nesting.h"
#include "core/timer.h"
#include "core/tree.h"
#include "modules/mpi/traffic.h"

static struct key key_of(const struct call_site *site)
{
    return stint_key(site->text, strlen(site->text));
}

static bool introduce(struct call_site *site, const struct key *key)
{
    struct name *name = stint_at(stint_name_intern(key));
    if (name) {
        STORE(name->kind, (uint8_t)stint_kind_from_word("mpi"));
        STORE(site->name_id, name->id);
    }
    return name != NULL;
}

static NOINLINE struct node *enter_slowly(struct call_site *site)
{
    struct thread *self = stint_timing_thread();
    const struct key key = key_of(site);
    if (!self || self->top->depth >= self->measures.depth_limit ||
        (!LOAD(site->name_id) && !introduce(site, &key)))
        return NULL;
    if (stint_nest_start(self, &key) != 0) {
        stint_nest_stop(self, &key, &(struct instant){0, 0, 0});
        return NULL;
    }
    if (self->top->region->name_id == LOAD(site->name_id))
        return self->top;
    /* The program has a region of this very name on, so the call is recursive. */
    return stint_tree_region(self, stint_name_find(&key))->current;
}

static NOINLINE struct node *enter_after_miss(struct thread *self, struct call_site *site)
{
    const struct key key = key_of(site);
    struct node *node = stint_tree_child(self, &key);
    if (!node || node->region->name_id != LOAD(site->name_id) || stint_is_owed_a_stop(self, node))
        return enter_slowly(site);
    stint_learn(self->guess, node);
    stint_enter(self, node);
    return node;
}

struct node *stint_call_enter(struct call_site *site)
{
    struct thread *self = stint_self;
    if (UNLIKELY(!stint_is_open(self, LOAD(stint_epoch.word))))
        return enter_slowly(site);
    void *guess = *self->guess;
    struct node *node = guess;
    if (UNLIKELY(stint_doubt(guess) || node->region->name_id != LOAD(site->name_id) ||
                 stint_is_owed_a_stop(self, node)))
        return enter_after_miss(self, site);
    stint_enter(self, node);
    return node;
}

struct node *stint_call_enter_nested(struct call_site *site)
{
    const struct thread *self = stint_current_thread();
    return self && self->top != &self->root ? stint_call_enter(site) : NULL;
}

static struct traffic *traffic_of(struct thread *self, struct node *node)
{
    struct traffic *traffic = stint_node_record(node, SLOT_OF_mpi);
    return traffic ? traffic : stint_traffic_create(self, node);
}

/* Ends a call with all checks, since another thread may have disabled timing, reset it or ended the
 * run meanwhile. */
static NOINLINE struct traffic *leave_slowly(const struct call_site *site, bool wants_traffic)
{
    struct thread *self = stint_current_thread();
    if (!self)
        return NULL;
    const struct instant now = stint_stop_time(self);
    const struct key key = key_of(site);
    const struct region *region = stint_tree_region(self, stint_name_find(&key));
    if (!region || stint_phase(region->current->state) == PHASE_CLOSED)
        return NULL;
    stint_nest_stop(self, &key, &now);
    return wants_traffic ? traffic_of(self, region->current) : NULL;
}

struct traffic *stint_call_leave(const struct call_site *site, struct node *node,
                                 bool wants_traffic)
{
    struct thread *self = stint_self;
    if (UNLIKELY(!stint_is_open(self, LOAD(stint_epoch.word)) || self->top != node ||
                 node->slow_reasons))
        return leave_slowly(site, wants_traffic);
    /* The record is fetched first, so that these loads run while the processor waits for the
     * counter. */
    struct traffic *traffic = wants_traffic ? stint_node_record(node, SLOT_OF_mpi) : NULL;
    stint_close_at(self, node, stint_counter());
    return LIKELY(traffic || !wants_traffic) ? traffic : stint_traffic_create(self, node);
}
