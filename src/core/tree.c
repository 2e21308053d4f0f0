/* Creates a thread's tree, adds nodes to it, and keeps its hash table of paths. */
#include "core/tree.h"

#include "base/messages.h"
#include "core/interval.h"
#include "core/literals.h"
#include "core/names.h"
#include "core/nesting.h"

enum { FIRST_SLOT_COUNT = 512, NODE_NUMBER_MASK = (1 << 22) - 1, DEPTH_MASK = (1 << 20) - 1 };

struct thread *stint_tree_create(const struct measures *measures)
{
    struct pool pool = {0};
    const stint_ref ref = stint_pool_take(&pool, sizeof(struct thread));
    struct thread *self = stint_at(ref);
    if (!self)
        return NULL;
    self->tree.pool = pool;
    self->tree_ref = ref + (stint_ref)(offsetof(struct thread, tree) / REF_UNIT);
    self->slots = stint_pages_map(FIRST_SLOT_COUNT * sizeof *self->slots);
    if (!self->slots) {
        stint_pool_release(pool);
        return NULL;
    }
    self->slot_mask = FIRST_SLOT_COUNT - 1;
    self->tree.lookup_slots = FIRST_SLOT_COUNT;
    self->number = -1;
    self->bell = &stint_silent_bell;
    self->measures = *measures;
    self->root = (struct node){
        .text = "", .first_guess = stint_no_guess(&self->root), .slow_reasons = SLOW_ROOT};
    self->top = &self->root;
    self->guess = &self->root.first_guess;
    return self;
}

void stint_tree_destroy(struct thread *self)
{
    TELL_LISTENERS(free_tree, self);
    stint_frames_release(self);
    stint_pages_unmap(self->slots, self->tree.lookup_slots * sizeof *self->slots);
    stint_pool_release(self->tree.pool);
}

struct region *stint_tree_region(const struct thread *self, const struct name *name)
{
    return name ? stint_table_get(stint_own_arena(), &self->tree.regions_by_name, name->id) : NULL;
}

static void index_node(struct thread *self, struct node *node)
{
    const uint32_t hash = stint_path_hash(node->parent, stint_hash(node->text, node->length));
    uint32_t at = hash;
    while (self->slots[at & self->slot_mask])
        at++;
    self->slots[at & self->slot_mask] = (char *)node + stint_slot_tag(hash);
    STORE(self->tree.lookup_collisions, self->tree.lookup_collisions + (at - hash));
}

static bool make_room_in_index(struct thread *self)
{
    const uint32_t size = self->tree.lookup_slots;
    if (self->slots_used < size / 2)
        return true;
    char **grown = stint_pages_map(2 * sizeof *grown * size);
    if (!grown)
        return false;
    stint_pages_unmap(self->slots, size * sizeof *grown);
    self->slots = grown;
    self->slot_mask = 2 * size - 1;
    STORE(self->tree.lookup_slots, 2 * size);
    STORE(self->tree.lookup_collisions, 0);
    for (uint32_t i = 0; i < self->tree.node_count; i++) {
        struct node *node = stint_table_get(stint_own_arena(), &self->tree.nodes, i);
        if (!stint_is_function(node) && !stint_is_base(node))
            index_node(self, node);
    }
    return true;
}

static struct region *add_region(struct tree *tree, stint_ref name_ref)
{
    const struct name *name = stint_at(name_ref);
    const stint_ref ref = stint_pool_take(&tree->pool, sizeof(struct region));
    struct region *region = stint_at(ref);
    if (!region)
        return NULL;
    region->name = name_ref;
    region->name_id = name->id;
    region->literals[FOR_START] = region->literals[FOR_STOP] = NO_LITERAL;
    region->index = tree->region_count;
    if (!stint_table_set(&tree->regions, &tree->pool, region->index, ref) ||
        !stint_table_set(&tree->regions_by_name, &tree->pool, name->id, ref))
        return NULL;
    PUBLISH(tree->region_count, region->index + 1);
    return region;
}

static struct node *add_node(struct thread *self, stint_ref name_ref)
{
    struct tree *tree = &self->tree;
    const struct name *name = stint_at(name_ref);
    /* Hooks leave the index alone: one may have interrupted a search of it. */
    const bool is_function = stint_kind(LOAD(name->kind))->is_address;
    if (!is_function && !make_room_in_index(self))
        return NULL;
    /* The region comes last of all that can fail, so that no region is left without a node. */
    const stint_ref ref = stint_pool_take(&tree->pool, sizeof(struct node));
    if (!ref || !stint_table_set(&tree->nodes, &tree->pool, tree->node_count, ref))
        return NULL;
    struct region *region = stint_tree_region(self, name);
    if (!region)
        region = add_region(tree, name_ref);
    if (!region)
        return NULL;

    struct node *node = stint_at(ref);
    *node = (struct node){
        .text = name->text,
        .region = region,
        .parent = self->top,
        .first_guess = stint_no_guess(&self->root),
        .next_guess = stint_no_guess(&self->root),
        .length = name->length,
        .ends_in_blank = name->text[name->length - 1] == ' ',
        .region_index = region->index,
        .older_node = region->newest_node,
        .number = (tree->node_count + 1) & NODE_NUMBER_MASK,
        .parent_number = self->top->number,
        .depth = (self->top->depth + 1U) & DEPTH_MASK,
        .shortest = NEVER_TIMED,
    };
    if (is_function) {
        node->slow_reasons = SLOW_FUNCTION;
        node->started = UNTIMED;
    } else if (LOAD(name->kind) == NAME_ANCHOR) {
        node->slow_reasons = SLOW_ROOT;
        node->depth = 0;
    } else {
        if (name->length < sizeof node->short_text)
            node->text = memcpy(node->short_text, name->text, name->length);
        index_node(self, node);
        self->slots_used++;
        node->slow_reasons = name->id == self->measures.watched_name_id ? SLOW_WATCHED : 0;
    }
    if (!region->current)
        region->current = node;
    PUBLISH(region->newest_node, ref);
    PUBLISH(tree->node_count, tree->node_count + 1);
    return node;
}

struct node *stint_tree_add_child(struct thread *self, const struct key *key)
{
    if (self->top->depth == MAX_DEPTH) {
        stint_limit_error(LIMIT_DEPTH, "\"%.*s\" is not timed: regions may nest %d deep at most",
                          KEY_TEXT(key), MAX_DEPTH);
        return NULL;
    }
    if (self->tree.node_count == MAX_PATHS) {
        stint_limit_error(LIMIT_PATHS,
                          "\"%.*s\" is not timed here: thread %d has reached the limit of %d call "
                          "paths, and goes on timing those",
                          KEY_TEXT(key), self->number, MAX_PATHS);
        return NULL;
    }
    const stint_ref name = stint_name_intern(key);
    if (!name)
        return NULL;
    stint_raise_guard();
    struct node *node = add_node(self, name);
    if (node && self->number >= 0 && __builtin_popcount(self->tree.node_count) == 1)
        TELL_LISTENERS(grow_tree, self);
    stint_lower_guard();
    if (!node)
        stint_limit_error(LIMIT_MEMORY, "\"%.*s\" is not timed: out of memory", KEY_TEXT(key));
    return node;
}

struct extras *stint_tree_extras(struct thread *self, struct node *node)
{
    if (!node->extras) {
        stint_raise_guard();
        PUBLISH(node->extras, stint_pool_take(&self->tree.pool, sizeof(struct extras)));
        stint_lower_guard();
    }
    if (!node->extras)
        stint_limit_error(LIMIT_MEMORY, "some figures of \"%s\" are lost: out of memory",
                          node->text);
    return stint_at(node->extras);
}
