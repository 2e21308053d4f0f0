/* The log of where the launching threads spent their pauses. It is a ring in order of launch. */
#include "base/system.h"
#include "modules/gpu/idle_time.h"

/* The clocks may disagree a little, so that work seems to start before its launch. */
enum { LOGGED_STAYS = 1 << 17, MOST_SKEW_NS = 200000 };

static struct entry {
    struct host_stay stay;
    uint64_t launched_at;
} * ring;
static uint64_t entry_count;

static struct entry *entry_at(uint64_t number)
{
    return &ring[number % LOGGED_STAYS];
}

void stint_pauses_add(const struct host_stay *stays, size_t count, uint64_t launched_at)
{
    ring = ring ? ring : stint_pages_map(LOGGED_STAYS * sizeof *ring);
    if (!ring)
        return;
    if (entry_count)
        launched_at = stint_max(launched_at, entry_at(entry_count - 1)->launched_at);
    /* The gaps are counted well before the ring forgets their pauses. */
    if (entry_count > LOGGED_STAYS / 2)
        stint_busy_settle_until(entry_at(entry_count - LOGGED_STAYS / 2)->launched_at);
    for (size_t i = 0; i < count; i++)
        *entry_at(entry_count++) = (struct entry){stays[i], launched_at};
}

static uint64_t first_launched_after(uint64_t ns, uint64_t oldest)
{
    uint64_t low = oldest;
    for (uint64_t high = entry_count; low < high;) {
        const uint64_t middle = low + (high - low) / 2;
        if (entry_at(middle)->launched_at > ns)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

void stint_pauses_charge(uint64_t from, uint64_t until, struct gpu_node *launcher)
{
    const uint64_t oldest = stint_elapsed(LOGGED_STAYS, entry_count);
    if (oldest && until < entry_at(oldest)->launched_at)
        return; /* Nothing is known of the host so long ago. */
    uint64_t rest = until - from;
    for (uint64_t i = first_launched_after(from, oldest);
         i < entry_count && stint_elapsed(until, entry_at(i)->launched_at) <= MOST_SKEW_NS; i++) {
        const struct host_stay *stay = &entry_at(i)->stay;
        struct gpu_node *path = stint_gpu_node_of(stay->ticket);
        if (!path || path->thread != launcher->thread)
            continue;
        const uint64_t ns = stint_min(
            rest, stint_elapsed(stint_max(from, stay->from), stint_min(until, stay->until)));
        STORE(path->idle_ns, path->idle_ns + ns);
        rest -= ns;
    }
    STORE(launcher->idle_ns, launcher->idle_ns + rest);
}

void stint_pauses_release(void)
{
    stint_pages_unmap(ring, LOGGED_STAYS * sizeof *ring);
    ring = NULL;
    entry_count = 0;
}
