/* The kokkos module's part in a run: it times what the tool hears of, and counts bytes. */
#include "modules/kokkos/kokkos.h"

#include <stdio.h>

#include "base/messages.h"
#include "core/nesting.h"
#include "core/timer.h"
#include "core/tree.h"
#include "format/header.h"
#include "modules/kokkos/labels.h"
#include "modules/kokkos/records.h"
#include "session/life.h"
#include "session/module.h"
#include "session/scopes.h"

void stint_kokkos_attach(void)
{
    if (!stint_is_running())
        stint_start_implicitly();
}

static NOINLINE uint64_t begin_after_miss(const char *label, bool is_kernel)
{
    const struct thread *self = stint_timing_thread();
    if (!self)
        return 0;
    const struct name *name =
        is_kernel ? stint_label_of_kernel(self, label) : stint_label_name(label, "kokkos");
    return name ? (uint64_t)stint_scope_begin(name->text, name->length) : 0;
}

/* Kokkos builds each label anew in a buffer, so only its contents tell. The second test is for a
 * kernel that has the name of the region around it. */
static ALWAYS_INLINE bool is_row_of(const struct thread *self, const struct node *child,
                                    const char *label)
{
    const struct node *top = self->top;
    return strcmp(label, child->text) == 0 ||
           (top->region && child->length == top->length + strlen(NAMESAKE_ENDING) &&
            strcmp(label, top->text) == 0 && stint_same_bytes(child->text, label, top->length) &&
            strcmp(child->text + top->length, NAMESAKE_ENDING) == 0);
}

static ALWAYS_INLINE uint64_t begin(const char *label, bool is_kernel)
{
    struct thread *self = stint_self;
    if (UNLIKELY(!stint_is_open(self, LOAD(stint_epoch.word)) || !label))
        return begin_after_miss(label, is_kernel);
    void *guess = *self->guess;
    struct node *node = guess;
    if (UNLIKELY(stint_doubt(guess) || !is_row_of(self, node, label) ||
                 stint_is_owed_a_stop(self, node)))
        return begin_after_miss(label, is_kernel);
    const uint32_t id = node->region->name_id;
    stint_enter(self, node);
    return id;
}

uint64_t stint_kokkos_begin_kernel(const char *label)
{
    return begin(label, true);
}

uint64_t stint_kokkos_begin_fence(const char *label)
{
    return begin(label, false);
}

void stint_kokkos_end(uint64_t token)
{
    stint_scope_end((int)token);
}

void stint_kokkos_push_region(const char *label)
{
    stint_scopes_push(stint_timing_thread() ? stint_label_name(label, "region") : NULL,
                      SCOPE_RANGE);
}

void stint_kokkos_pop_region(void)
{
    stint_scopes_pop(SCOPE_RANGE);
}

static void count_bytes(struct thread *self, uint64_t bytes)
{
    stint_raise_guard();
    struct extras *extras = stint_tree_extras(self, self->top);
    if (extras && !extras->records[SLOT_OF_kokkos])
        PUBLISH(extras->records[SLOT_OF_kokkos],
                stint_pool_take(&self->tree.pool, sizeof(struct copied)));
    struct copied *copied = stint_node_record(self->top, SLOT_OF_kokkos);
    if (copied)
        stint_add_to(&copied->bytes, bytes);
    stint_lower_guard();
}

void stint_kokkos_begin_copy(struct kokkos_view from, struct kokkos_view to, uint64_t bytes)
{
    char text[MAX_NAME_BYTES];
    snprintf(text, sizeof text, "Kokkos::deep_copy [%.1024s] %.64s to [%.1024s] %.64s", from.label,
             from.space, to.label, to.space);
    struct thread *self = stint_timing_thread();
    const struct name *name = self ? stint_label_name(text, "kokkos") : NULL;
    stint_scopes_push(name, SCOPE_INNER_RANGE);
    if (name && self->top->region && self->top->region->name_id == name->id)
        count_bytes(self, bytes);
}

void stint_kokkos_end_copy(void)
{
    stint_scopes_pop(SCOPE_INNER_RANGE);
}

/* A section's number is its place in this table. Place 0 stands for one that is not timed. */
enum { MAX_SECTIONS = 4096 };

static struct profile_section {
    uint32_t name_id; /* It is 0 while the place is free. */
    bool is_on;
    struct moment began;
} sections[MAX_SECTIONS + 1];

uint32_t stint_kokkos_create_section(const char *label)
{
    const struct name *name = stint_is_running() ? stint_label_name(label, "region") : NULL;
    if (!name)
        return 0;
    for (uint32_t number = 1; number <= MAX_SECTIONS; number++) {
        uint32_t none = 0;
        if (!LOAD(sections[number].name_id) &&
            __atomic_compare_exchange_n(&sections[number].name_id, &none, name->id, false,
                                        __ATOMIC_ACQUIRE, __ATOMIC_RELAXED))
            return number;
    }
    stint_remark("some of Kokkos's sections are not timed: %d may exist at a time", MAX_SECTIONS);
    return 0;
}

static bool is_section(uint32_t number)
{
    return number > 0 && number <= MAX_SECTIONS;
}

void stint_kokkos_start_section(uint32_t number)
{
    if (is_section(number) && !sections[number].is_on) {
        sections[number].began = stint_range_now();
        sections[number].is_on = true;
    }
}

void stint_kokkos_stop_section(uint32_t number)
{
    if (is_section(number) && sections[number].is_on) {
        sections[number].is_on = false;
        stint_range_add_span(LOAD(sections[number].name_id), sections[number].began);
    }
}

void stint_kokkos_destroy_section(uint32_t number)
{
    stint_kokkos_stop_section(number);
    if (is_section(number))
        PUBLISH(sections[number].name_id, 0);
}

static struct memory_spaces *known_spaces;

static struct memory_space *find_space(const char *name)
{
    struct memory_spaces *spaces = ACQUIRE(known_spaces);
    for (uint32_t i = 0; spaces && i < ACQUIRE(spaces->count); i++)
        if (strncmp(spaces->all[i].name, name, SPACE_NAME_BYTES - 1) == 0)
            return &spaces->all[i];
    return NULL;
}

/* The spaces outlast runs, as the memory in them does. */
static COLD struct memory_space *add_space(const char *name)
{
    static struct pool pool;
    stint_lock(LOCK_RUN);
    if (!known_spaces && stint_header_create()) {
        const stint_ref ref = stint_pool_take(&pool, sizeof *known_spaces);
        PUBLISH(*stint_memory_spaces(stint_header()), ref);
        PUBLISH(known_spaces, (struct memory_spaces *)stint_at(ref));
    }
    struct memory_space *space = find_space(name);
    if (!space && known_spaces && known_spaces->count < MAX_SPACES) {
        space = &known_spaces->all[known_spaces->count];
        memcpy(space->name, name, strnlen(name, SPACE_NAME_BYTES - 1));
        PUBLISH(known_spaces->count, known_spaces->count + 1);
    }
    stint_unlock(LOCK_RUN);
    if (!space)
        stint_remark("some of Kokkos's memory spaces have no peak: there is room for %d",
                     MAX_SPACES);
    return space;
}

void stint_kokkos_count_memory(const char *space_name, int64_t change)
{
    struct memory_space *space = find_space(space_name);
    space = space ? space : add_space(space_name);
    if (!space)
        return;
    const int64_t bytes = __atomic_add_fetch(&space->bytes, change, __ATOMIC_RELAXED);
    int64_t peak = LOAD(space->peak_bytes);
    while (bytes > peak && !__atomic_compare_exchange_n(&space->peak_bytes, &peak, bytes, true,
                                                        __ATOMIC_RELAXED, __ATOMIC_RELAXED))
        continue;
}

static void reset_node(struct thread *self, struct node *node)
{
    (void)self;
    struct copied *copied = stint_node_record(node, SLOT_OF_kokkos);
    if (copied)
        STORE(copied->bytes, 0);
}

const struct module stint_kokkos_module = {.core = {.reset_node = reset_node}};
