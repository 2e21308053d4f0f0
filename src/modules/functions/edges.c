/* Decides which node a function's call opens, and remembers each decision in a hash table. */
#include "modules/functions/hooks.h"

#include <string.h>

#include "core/names.h"
#include "core/run.h"
#include "core/tree.h"
#include "modules/functions/filter.h"

enum { FIRST_BITS = 9, EDGES_PER_PATH = 2, BRIEF_NS = 2000 };

#define IS_EXCLUDED UINT64_MAX

static size_t size_of(const struct function_index *index)
{
    return index->edge_bytes / sizeof *index->edges;
}

struct edge *stint_edge_place(const struct thread *self, const struct node *parent, uint64_t key)
{
    const uint64_t hash = (key ^ (uintptr_t)parent << 9) * UINT64_C(0x9e3779b97f4a7c15);
    const struct function_index *index = stint_functions(self);
    for (size_t at = hash >> index->shift;; at++) {
        struct edge *edge = &index->edges[at & (size_of(index) - 1)];
        if (!edge->parent || (edge->key == key && edge->parent == parent))
            return edge;
    }
}

static bool grow(struct thread *self)
{
    struct function_index *index = stint_functions(self);
    const struct function_index old = *index;
    const size_t bytes = old.edges ? 2 * old.edge_bytes : sizeof(struct edge) << FIRST_BITS;
    struct edge *edges = stint_pages_map(bytes);
    if (!edges)
        return false;
    index->edges = edges;
    index->edge_bytes = bytes;
    index->shift = old.edges ? old.shift - 1 : 64 - FIRST_BITS;
    for (size_t i = 0; old.edges && i < size_of(&old); i++)
        if (old.edges[i].parent)
            *stint_edge_place(self, old.edges[i].parent, old.edges[i].key) = old.edges[i];
    stint_pages_unmap(old.edges, old.edge_bytes);
    return true;
}

static void apply_settings(struct thread *self)
{
    struct function_index *index = stint_functions(self);
    const uint64_t scale = stint_clock_scale();
    const bool samples = stint_setting("GPTL_SAMPLE") && stint_measures_time_alone(&self->measures);
    index->brief_ticks = samples && scale ? ((uint64_t)BRIEF_NS << TICK_SCALE_BITS) / scale : 0;
    index->random = (uint64_t)self->number;
    index->most_paths = (uint32_t)stint_setting("GPTL_FUNCTION_PATHS");
    index->depth_limit = stint_filter_depth();
}

bool stint_edges_prepare(struct thread *self, uint64_t unloads)
{
    struct function_index *index = stint_functions(self);
    if (!index->edges) {
        apply_settings(self);
        index->unloads = unloads;
        index->recent_bytes = RECENT_EDGES * sizeof *index->recent;
        index->recent = index->recent ? index->recent : stint_pages_map(index->recent_bytes);
        return index->recent && grow(self);
    }
    if (index->unloads != unloads) {
        memset(index->recent, 0, index->recent_bytes);
        memset(index->edges, 0, index->edge_bytes);
        index->edge_count = 0;
        index->unloads = unloads;
        stint_word_table_release(&index->names);
        stint_word_table_release(&index->own_hooks);
    }
    return true;
}

void stint_edges_release(struct thread *thread)
{
    struct function_index *index = stint_functions(thread);
    if (index->scratch)
        stint_tree_destroy(index->scratch);
    stint_pages_unmap(index->recent, index->recent_bytes);
    stint_pages_unmap(index->edges, index->edge_bytes);
    stint_word_table_release(&index->names);
    stint_word_table_release(&index->own_hooks);
    stint_word_table_release(&index->children);
}

void stint_edge_keep(struct thread *self, const struct edge *edge)
{
    struct function_index *index = stint_functions(self);
    const bool is_new = !stint_edge_place(self, edge->parent, edge->key)->parent;
    if (is_new && (index->edge_count >= EDGES_PER_PATH * index->most_paths + (1U << FIRST_BITS) ||
                   (index->edge_count >= size_of(index) / 2 && !grow(self))))
        return;
    index->edge_count += is_new;
    *stint_edge_place(self, edge->parent, edge->key) = *edge;
}

/* Returns the function's name in the tree, or null if the function is not to be measured. */
static const struct name *name_of(struct thread *self, uintptr_t function)
{
    uint64_t *id = function ? stint_word_at(&stint_functions(self)->names, function) : NULL;
    if (id && !*id) {
        struct address address;
        stint_address_find(function, &address);
        const struct name *name =
            stint_filter_admits(&address) ? stint_address_name(&address) : NULL;
        *id = name ? name->id : IS_EXCLUDED;
    }
    return id && *id != IS_EXCLUDED ? stint_name_by_id((int)*id) : NULL;
}

static uint64_t child_key(const struct node *parent, const struct name *name)
{
    return (uint64_t)name->id << 32 | parent->number;
}

static struct node *known_child(const struct thread *self, const struct node *parent,
                                const struct name *name)
{
    const uint64_t number =
        stint_word_get(&stint_functions(self)->children, child_key(parent, name));
    return number ? stint_table_get(stint_own_arena(), &self->tree.nodes, (uint32_t)number - 1)
                  : NULL;
}

static struct node *child(struct thread *self, struct node *parent, const struct name *name)
{
    struct node *node = known_child(self, parent, name);
    uint64_t *number =
        node ? NULL : stint_word_at(&stint_functions(self)->children, child_key(parent, name));
    if (!number)
        return node;
    struct node *const top = self->top;
    const struct key key = stint_key_of(name);
    self->top = parent;
    node = stint_tree_add_child(self, &key);
    self->top = top;
    *number = node ? node->number : 0;
    stint_functions(self)->path_count += node != NULL;
    return node;
}

static struct node *folded_node(struct thread *self, const struct name *name)
{
    static const struct name *heading;
    if (!ACQUIRE(heading))
        PUBLISH(heading,
                stint_name_of_function(FOLDED_HEADING, "", stint_kind_from_word("address")));
    struct node *parent = ACQUIRE(heading) ? child(self, &self->root, ACQUIRE(heading)) : NULL;
    return parent ? child(self, parent, name) : NULL;
}

struct edge stint_edge_decide(struct thread *self, uintptr_t function)
{
    struct node *const top = self->top;
    const struct function_index *index = stint_functions(self);
    const bool is_too_deep =
        top->depth >= self->measures.depth_limit || top->depth >= index->depth_limit;
    const struct name *name = is_too_deep ? NULL : name_of(self, function);
    if (!name)
        return (struct edge){.parent = top, .action = ACTION_IGNORE};
    for (struct node *open = top; open->parent; open = open->parent)
        if (open->region->name_id == name->id)
            return (struct edge){.parent = top, .node = open, .action = ACTION_RECUR};
    const bool has_room =
        index->path_count < index->most_paths && self->tree.node_count < MAX_PATHS;
    struct node *node = has_room ? child(self, top, name) : known_child(self, top, name);
    if (node)
        return (struct edge){.parent = top, .node = node, .action = ACTION_OPEN};
    return (struct edge){.parent = top, .node = folded_node(self, name), .action = ACTION_FOLD};
}

struct edge stint_edge_for_calibration(struct thread *scratch, uintptr_t function)
{
    const struct name *name =
        stint_name_of_function("calibration", "", stint_kind_from_word("address"));
    uint64_t *id = name ? stint_word_at(&stint_functions(scratch)->names, function) : NULL;
    if (!id)
        return (struct edge){.action = ACTION_IGNORE};
    *id = name->id;
    stint_functions(scratch)->depth_limit = scratch->measures.depth_limit = 1;
    return stint_edge_decide(scratch, function);
}
