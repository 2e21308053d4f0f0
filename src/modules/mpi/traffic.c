/* Gives the sites of MPI calls their records, and takes those back for reuse when a tree is
 * freed. */
#include "modules/mpi/traffic.h"

#include <string.h>

#include "base/locks.h"
#include "base/messages.h"
#include "core/tree.h"
#include "modules/mpi/site_search.h"
#include "session/module.h"

/* A record takes whole cache lines, so that threads share none. */
enum { RECORD_BYTES = (sizeof(struct traffic) + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE };

static struct pool traffic_pool;
static stint_ref first_free;
static uint32_t sites_with_callers;

static stint_ref *newest_of(struct thread *self)
{
    return &stint_thread_sites(&self->tree)->newest;
}

static void zero(struct traffic *traffic)
{
    STORE(traffic->resets, traffic->resets + 1);
    STORE(traffic->site.calls, 0);
    STORE(traffic->site.ticks, 0);
    stint_zero_words(traffic->by_owner, sizeof traffic->by_owner);
    stint_zero_words(traffic->by_others, sizeof traffic->by_others);
    stint_zero_words(traffic->device_bytes, sizeof traffic->device_bytes);
}

stint_ref stint_traffic_take(size_t bytes)
{
    return stint_pool_take(&traffic_pool, bytes);
}

bool stint_has_room_for_site(void)
{
    return LOAD(sites_with_callers) < MAX_SITES;
}

static void begin_site(struct site *site, struct node *node, const stint_ref callers[MAX_CALLERS])
{
    STORE(site->node, node);
    site->request_count = 0;
    memset(site->envelopes, 0, sizeof site->envelopes);
    memcpy(site->callers, callers, sizeof site->callers);
    site->key = 0;
    for (size_t i = 0; i < MAX_CALLERS && callers[i]; i++) {
        const struct name *name = stint_at(callers[i]);
        site->key = stint_mix(site->key, stint_hash(name->text, name->length));
    }
    __atomic_fetch_add(&sites_with_callers, callers[0] != 0, __ATOMIC_RELAXED);
}

struct traffic *stint_traffic_create(struct thread *self, struct node *node,
                                     const stint_ref callers[MAX_CALLERS])
{
    struct extras *extras = stint_tree_extras(self, node);
    if (!extras)
        return NULL;
    stint_lock(LOCK_TRAFFIC);
    const stint_ref ref = first_free ? first_free : stint_pool_take(&traffic_pool, RECORD_BYTES);
    struct traffic *traffic = stint_at(ref);
    if (traffic)
        first_free = traffic->next;
    stint_unlock(LOCK_TRAFFIC);
    if (!traffic) {
        stint_limit_error(LIMIT_MEMORY, "the calls of \"%s\" are lost: out of memory", node->text);
        return NULL;
    }
    zero(traffic);
    begin_site(&traffic->site, node, callers);
    traffic->site.successors[0] = traffic->site.successors[1] = traffic;
    traffic->site.ref = ref;
    traffic->site.next_of_path = extras->records[SLOT_OF_mpi];
    traffic->next = *newest_of(self);
    *newest_of(self) = ref;
    PUBLISH(extras->records[SLOT_OF_mpi], ref);
    return traffic;
}

/* A tree's records go to the free list, since a pending request may still point to one. */
static void free_tree(struct thread *self)
{
    stint_lock(LOCK_TRAFFIC);
    while (*newest_of(self)) {
        const stint_ref ref = *newest_of(self);
        struct traffic *traffic = stint_at(ref);
        *newest_of(self) = traffic->next;
        STORE(traffic->generation, traffic->generation + 1);
        STORE(traffic->site.node, NULL);
        __atomic_fetch_sub(&sites_with_callers, traffic->site.callers[0] != 0, __ATOMIC_RELAXED);
        traffic->next = first_free;
        first_free = ref;
    }
    stint_unlock(LOCK_TRAFFIC);
    stint_word_table_release(&stint_thread_sites(&self->tree)->routes);
}

static void reset_node(struct thread *self, struct node *node)
{
    (void)self;
    for (struct traffic *traffic = stint_node_record(node, SLOT_OF_mpi); traffic;
         traffic = stint_at(traffic->site.next_of_path))
        zero(traffic);
}

static void plan_run(struct plan *plan)
{
    (void)plan;
    stint_sites_plan();
}

/* A static program links MPI only if it uses it, so a job adds a part of its own (job.c). */
const struct module stint_mpi_module = {.core = {.free_tree = free_tree, .reset_node = reset_node},
                                        .plan = plan_run};
