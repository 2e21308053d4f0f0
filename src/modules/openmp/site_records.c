/* Makes and finds the records of the paths that fork teams, and of their parallel regions. */
#include "modules/openmp/site_records.h"

#include <errno.h>

#include "core/anchors.h"
#include "core/names.h"
#include "core/tree.h"
#include "symbols/address.h"

enum { MOST_MEMBERS_LISTED = 4096 };

/* A function hook in a signal handler may take from the same pool. */
static stint_ref take(struct thread *self, size_t bytes)
{
    const int saved_errno = errno;
    stint_raise_guard();
    const stint_ref ref = stint_pool_take(&self->tree.pool, bytes);
    stint_lower_guard();
    errno = saved_errno;
    return ref;
}

static struct team_path *known_path(const struct thread *self, const struct node *node)
{
    return node == &self->root ? stint_at(stint_own_teams(self)->shared.top_level)
                               : stint_node_record(node, SLOT_OF_openmp);
}

static void set_path(struct thread *self, struct node *node, stint_ref ref)
{
    struct extras *extras = node == &self->root ? NULL : stint_tree_extras(self, node);
    if (extras)
        PUBLISH(extras->records[SLOT_OF_openmp], ref);
    else if (node == &self->root)
        PUBLISH(stint_own_teams(self)->shared.top_level, ref);
}

struct team_path *stint_team_path(struct thread *self, struct node *node)
{
    if (UNLIKELY(!known_path(self, node)))
        set_path(self, node, take(self, sizeof(struct team_path)));
    return known_path(self, node);
}

static stint_ref ref_of(const struct name *name)
{
    return name ? stint_name_ref(name->id) : 0;
}

static stint_ref name_code(uintptr_t code)
{
    struct address address;
    stint_address_of_code(code, &address);
    return ref_of(stint_address_name(&address));
}

static COLD stint_ref add_site(struct thread *self, struct fork_point point, uint64_t key)
{
    struct team_path *path = stint_team_path(self, self->top);
    uint64_t *entry = path ? stint_word_at(&stint_own_teams(self)->sites, key) : NULL;
    const stint_ref ref = entry ? take(self, sizeof(struct team_site)) : 0;
    struct team_site *site = stint_at(ref);
    if (!site)
        return 0;
    if (!path->anchor)
        PUBLISH(path->anchor, ref_of(stint_anchor_name(self->top)));
    *site = (struct team_site){
        .older_site = path->newest_site,
        .body = point.body ? name_code((uintptr_t)point.body) : 0,
        .caller = point.return_address ? name_code((uintptr_t)point.return_address - 1) : 0,
        .path = path,
        .anchor = stint_at(path->anchor)};
    PUBLISH(path->newest_site, ref);
    STORE(stint_own_teams(self)->shared.has_sites, true);
    *entry = ref;
    return ref;
}

stint_ref stint_team_site(struct thread *self, struct fork_point point)
{
    const void *code = point.body ? point.body : point.return_address;
    const uint64_t key = stint_mix((uintptr_t)code, self->top->number) | 1;
    stint_ref ref = (stint_ref)stint_word_get(&stint_own_teams(self)->sites, key);
    if (UNLIKELY(!ref)) {
        const int saved_errno = errno;
        stint_raise_guard();
        ref = add_site(self, point, key);
        stint_lower_guard();
        errno = saved_errno;
    }
    return ref;
}

uint64_t *stint_site_members(struct thread *self, struct team_site *site, uint32_t count)
{
    if (LIKELY(count <= site->member_count))
        return stint_at(site->members);
    const stint_ref ref = count <= MOST_MEMBERS_LISTED ? take(self, count * sizeof(uint64_t)) : 0;
    if (!ref)
        return NULL;
    if (site->members)
        memcpy(stint_at(ref), stint_at(site->members), site->member_count * sizeof(uint64_t));
    /* A reader takes the count first, so it never pairs that with a shorter array. */
    PUBLISH(site->members, ref);
    PUBLISH(site->member_count, count);
    return stint_at(ref);
}

void stint_mark_as_inside(struct thread *self, const struct node *path, uint32_t nodes_before)
{
    for (uint32_t i = nodes_before; i < self->tree.node_count; i++) {
        struct node *node = stint_table_get(stint_own_arena(), &self->tree.nodes, i);
        struct team_path *child = node->parent == path ? stint_team_path(self, node) : NULL;
        if (child)
            STORE(child->is_inside, true);
    }
}

void stint_team_sites_reset(struct thread *self, struct node *node)
{
    struct team_path *path = known_path(self, node);
    if (!path)
        return;
    stint_zero_words(path->figures, sizeof path->figures);
    for (struct team_site *site = stint_at(path->newest_site); site;
         site = stint_at(site->older_site)) {
        stint_zero_words(site->figures, sizeof site->figures);
        stint_zero_words(stint_at(site->members), site->member_count * sizeof(uint64_t));
    }
}

void stint_team_sites_release(struct thread *thread)
{
    stint_word_table_release(&stint_own_teams(thread)->sites);
}

void stint_team_sites_move_up(struct thread *self, struct node *node)
{
    const stint_ref ref = stint_own_teams(self)->shared.top_level;
    if (!ref)
        return;
    set_path(self, &self->root, 0);
    set_path(self, node, ref);
}
