/* Gives MPI call paths their traffic records, and takes those back for reuse when a tree is
 * freed. */
#include "modules/mpi/traffic.h"

#include "base/locks.h"
#include "base/messages.h"
#include "core/tree.h"
#include "session/module.h"

/* A record takes whole cache lines, so that threads share none. */
enum { RECORD_BYTES = (sizeof(struct traffic) + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE };

static struct pool traffic_pool;
static stint_ref first_free;

/* A tree's slot holds the head of the list of its records. */
static stint_ref *newest_of(struct thread *self)
{
    return stint_tree_slot(&self->tree, SLOT_OF_mpi);
}

static void zero(struct traffic *traffic)
{
    STORE(traffic->resets, traffic->resets + 1);
    stint_zero_words(traffic->by_owner, sizeof traffic->by_owner);
    stint_zero_words(traffic->by_others, sizeof traffic->by_others);
    stint_zero_words(traffic->device_bytes, sizeof traffic->device_bytes);
}

struct traffic *stint_traffic_create(struct thread *self, struct node *node)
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
        stint_limit_error(LIMIT_MEMORY, "the bytes of \"%s\" are lost: out of memory", node->text);
        return NULL;
    }
    zero(traffic);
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
        traffic->next = first_free;
        first_free = ref;
    }
    stint_unlock(LOCK_TRAFFIC);
}

static void reset_node(struct thread *self, struct node *node)
{
    (void)self;
    struct traffic *traffic = stint_node_record(node, SLOT_OF_mpi);
    if (traffic)
        zero(traffic);
}

/* A static program links MPI only if it uses it, so a job adds a part of its own (job.c). */
const struct module stint_mpi_module = {.core = {.free_tree = free_tree, .reset_node = reset_node}};
