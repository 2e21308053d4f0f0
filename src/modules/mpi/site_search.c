/* Finds a site where the guess has failed.
 *
 * Each thread remembers the routes that it has unwound, in a table. A key is a hash of the path,
 * the origin and the return addresses read so far. Its value is the slot to read next, or the
 * site. */
#include "modules/mpi/site_search.h"

#include <errno.h>

#include "base/float_state.h"
#include "core/names.h"
#include "settings/options.h"
#include "symbols/address.h"

/* Arrays of ever new sizes on the stack make ever new routes, so a thread gives up after so many.
 * That bounds both the time spent unwinding and the table. */
enum { MAX_UNWINDINGS = 8192, IS_SITE = 1 };

static site_unwinder *unwind;
static bool wants_sites;

void stint_sites_use(site_unwinder *unwinder)
{
    STORE(unwind, unwinder);
}

void stint_sites_plan(void)
{
    STORE(wants_sites, stint_setting("GPTL_MPI_SITES") != 0);
}

static uint64_t extend_key(uint64_t key, const void *word)
{
    return stint_mix(key, (uintptr_t)word) | 1;
}

static uint64_t key_of_origin(const struct node *node, struct call_origin origin)
{
    return extend_key(extend_key((uintptr_t)node, origin.frame), origin.return_address);
}

// NOLINTBEGIN(performance-no-int-to-ptr): the table holds addresses as words.
static struct traffic *follow_route(const struct word_table *table, const struct node *node,
                                    struct stack_route *route)
{
    uint64_t key = key_of_origin(node, route->origin);
    uint64_t next = stint_word_get(table, key);
    for (; next && !(next & IS_SITE) && route->link_count < MAX_LINKS;
         next = stint_word_get(table, key)) {
        const void *const *slot = (const void *const *)next;
        const void *address = stint_stack_word(slot);
        route->links[route->link_count++] = (struct stack_link){slot, address};
        key = extend_key(key, address);
    }
    return next & IS_SITE ? (struct traffic *)(next - IS_SITE) : NULL;
}

static struct traffic *site_under(const struct word_table *table, uint64_t key)
{
    return (struct traffic *)stint_word_get(table, key);
}
// NOLINTEND(performance-no-int-to-ptr)

static void remember(struct word_table *table, uint64_t key, uint64_t value)
{
    uint64_t *place = stint_word_at(table, key);
    if (place)
        *place = value;
}

static void remember_route(struct word_table *table, const struct stack_route *route,
                           const struct traffic *found)
{
    uint64_t key = key_of_origin(found->site.node, route->origin);
    for (size_t i = 0; i < route->link_count; i++) {
        remember(table, key, (uintptr_t)route->links[i].slot);
        key = extend_key(key, route->links[i].address);
    }
    remember(table, key, (uintptr_t)found + IS_SITE);
}

/* A return address may lie past the end of its line or function, so the byte before it is named. */
static stint_ref name_of_call(const void *return_address)
{
    struct address address;
    stint_address_of_code((uintptr_t)return_address - 1, &address);
    const struct name *name = stint_address_name(&address);
    return name ? stint_name_ref(name->id) : 0;
}

static uint64_t key_of_site(const struct node *node, const void **callers, size_t count)
{
    uint64_t key = extend_key(0, node);
    for (size_t i = 0; i < count; i++)
        key = extend_key(key, callers[i]);
    return key;
}

/* Several routes may lead to one site, as in a recursion. */
static struct traffic *site_with(struct thread *self, struct node *node, const void **callers,
                                 size_t count)
{
    struct word_table *table = &stint_thread_sites(&self->tree)->routes;
    if (!stint_has_room_for_site() && !site_under(table, key_of_site(node, callers, count)))
        count = 0;
    const uint64_t key = key_of_site(node, callers, count);
    struct traffic *found = site_under(table, key);
    if (found)
        return found;
    stint_ref names[MAX_CALLERS] = {0};
    for (size_t i = 0; i < count; i++)
        names[i] = name_of_call(callers[i]);
    found = stint_traffic_create(self, node, names);
    if (found)
        remember(table, key, (uintptr_t)found);
    return found;
}

static COLD struct traffic *learn_route(struct thread *self, struct node *node,
                                        struct stack_route *route, site_unwinder *unwinder)
{
    ISOLATE_FLOATS;
    struct thread_sites *sites = stint_thread_sites(&self->tree);
    const int saved_errno = errno;
    const void *callers[MAX_CALLERS];
    stint_raise_guard();
    sites->unwindings++;
    const size_t count = unwinder(route, callers);
    struct traffic *found = site_with(self, node, callers, count);
    if (found)
        remember_route(&sites->routes, route, found);
    stint_lower_guard();
    errno = saved_errno;
    return found;
}

static NOINLINE struct traffic *search(struct thread *self, struct node *node,
                                       struct call_origin origin)
{
    const struct thread_sites *sites = stint_thread_sites(&self->tree);
    site_unwinder *unwinder = LOAD(wants_sites) && origin.frame ? LOAD(unwind) : NULL;
    struct stack_route route;
    route.origin = origin;
    route.link_count = 0;
    struct traffic *found = unwinder ? follow_route(&sites->routes, node, &route) : NULL;
    if (!found) {
        route.link_count = 0;
        found = unwinder && sites->unwindings < MAX_UNWINDINGS
                    ? learn_route(self, node, &route, unwinder)
                    : site_with(self, node, &origin.return_address, unwinder != NULL);
    }
    if (!found)
        return NULL;
    found->site.serves_all = !LOAD(wants_sites);
    struct stack_route *own = &found->site.route;
    own->origin = origin;
    own->link_count = route.link_count;
    for (size_t i = 0; i < route.link_count; i++)
        own->links[i] = route.links[i];
    return found;
}

static ALWAYS_INLINE bool is_site(const struct traffic *guess, const struct node *node,
                                  struct call_origin origin)
{
    return guess->site.node == node && stint_is_called_from(guess, origin);
}

struct traffic *stint_site_after_miss(struct thread *self, struct node *node,
                                      struct call_origin origin)
{
    struct thread_sites *sites = stint_thread_sites(&self->tree);
    struct traffic *const *guesses = sites->latest ? sites->latest->site.successors : NULL;
    struct traffic *found = NULL;
    /* A guess may be right, since a call leaves the hot path for other reasons too. */
    if (guesses && is_site(guesses[0], node, origin))
        found = guesses[0];
    else if (guesses && is_site(guesses[1], node, origin))
        found = guesses[1];
    else
        found = search(self, node, origin);
    if (!found)
        return NULL;
    if (sites->latest)
        stint_site_learn(&sites->latest->site, found);
    stint_set_latest_site(sites, found);
    return found;
}
