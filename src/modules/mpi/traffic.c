#include "modules/mpi/traffic.h"

#include "base/locks.h"
#include "base/messages.h"
#include "core/tree.h"

/* Whole cache lines, so that threads share none. */
enum { RECORD_BYTES = (sizeof(struct traffic) + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE };

static struct pool traffic_pool;
static stint_ref first_free;

void stint_traffic_zero(struct traffic *traffic)
{
    if (!traffic)
        return;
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
    stint_traffic_zero(traffic);
    traffic->next = self->newest_traffic;
    self->newest_traffic = ref;
    PUBLISH(extras->traffic, ref);
    return traffic;
}

void stint_traffic_release(struct thread *self)
{
    stint_lock(LOCK_TRAFFIC);
    while (self->newest_traffic) {
        const stint_ref ref = self->newest_traffic;
        struct traffic *traffic = stint_at(ref);
        self->newest_traffic = traffic->next;
        STORE(traffic->generation, traffic->generation + 1);
        traffic->next = first_free;
        first_free = ref;
    }
    stint_unlock(LOCK_TRAFFIC);
}
