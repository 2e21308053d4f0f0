/* Implements each thread's stack of scopes, and carries it from one run into the next. */
#include "session/scopes.h"

#include <stdlib.h>

#include "base/messages.h"
#include "core/nesting.h"
#include "core/timer.h"
#include "core/tree.h"
#include "profile/snapshot.h"
#include "session/module.h"

enum { FIRST_CAPACITY = 32 };

struct scope {
    const struct name *name;
    enum scope_sort sort;
    bool is_timed;
};

static THREAD_LOCAL struct stack {
    struct scope *scopes;
    uint32_t count, capacity;
    int last_thread; /* The thread had this number in the run that ended last. */
} stack;

void stint_scopes_forget(void)
{
    free(stack.scopes);
    stack = (struct stack){0};
}

/* A reset may have closed a scope, or code in another language may have stopped it by name. */
static void drop_closed(void)
{
    const struct thread *self = stint_current_thread();
    uint32_t kept = 0;
    for (uint32_t i = 0; i < stack.count; i++) {
        struct scope scope = stack.scopes[i];
        const struct region *region =
            self && scope.is_timed ? stint_tree_region(self, scope.name) : NULL;
        const bool has_closed = region && stint_phase(region->current->state) == PHASE_CLOSED;
        scope.is_timed &= !has_closed;
        if (!has_closed || scope.sort != SCOPE_NAMED)
            stack.scopes[kept++] = scope;
    }
    stack.count = kept;
    stack.last_thread = self ? self->number : 0;
}

static void before_run_ends(void)
{
    if (stack.count)
        drop_closed();
}

static void on_thread_exit(struct thread *self)
{
    (void)self;
    stint_scopes_forget();
}

static COLD bool make_room(void)
{
    static const struct module part = {.core = {.exit_thread = on_thread_exit},
                                       .pause = before_run_ends};
    stint_module_join(&part);
    drop_closed();
    if (stack.count < stack.capacity / 2)
        return true;
    const uint32_t capacity = stack.capacity ? 2 * stack.capacity : FIRST_CAPACITY;
    struct scope *grown = capacity ? realloc(stack.scopes, capacity * sizeof *grown) : NULL;
    if (!grown) {
        stint_limit_error(LIMIT_MEMORY, "cannot open a region: out of memory");
        return false;
    }
    stack.scopes = grown;
    stack.capacity = capacity;
    return true;
}

static ALWAYS_INLINE bool start(const struct name *name, enum scope_sort sort)
{
    if (sort == SCOPE_NAMED)
        return stint_scope_begin(name->text, name->length) != 0;
    return name && stint_range_enter(name->id);
}

static ALWAYS_INLINE void push(const struct name *name, enum scope_sort sort)
{
    if (UNLIKELY(stack.count == stack.capacity) && !make_room())
        return;
    const bool is_timed = start(name, sort);
    stack.scopes[stack.count++] = (struct scope){name, sort, is_timed};
}

void stint_scopes_enter(const struct name *name)
{
    if (LIKELY(name))
        push(name, SCOPE_NAMED);
}

void stint_scopes_push(const struct name *name, enum scope_sort sort)
{
    push(name, sort);
}

void stint_scopes_mark(void)
{
    stint_scopes_push(NULL, SCOPE_MARK);
}

static ALWAYS_INLINE void leave_at(uint32_t position)
{
    const struct scope scope = stack.scopes[position];
    stack.count--;
    for (uint32_t i = position; UNLIKELY(i < stack.count); i++)
        stack.scopes[i] = stack.scopes[i + 1];
    if (LIKELY(scope.is_timed && scope.sort == SCOPE_NAMED))
        stint_scope_end((int)scope.name->id);
    else if (scope.is_timed)
        stint_range_leave(scope.name->id);
}

bool stint_scopes_leave(const struct name *name)
{
    for (uint32_t i = stack.count; i-- > 0;) {
        if (LIKELY(stack.scopes[i].name == name && stack.scopes[i].sort == SCOPE_NAMED)) {
            leave_at(i);
            return true;
        }
    }
    return false;
}

/* Leaves the innermost scope that is of either sort, and returns its name. */
static const struct name *leave_either(enum scope_sort sort, enum scope_sort other)
{
    for (uint32_t i = stack.count; i-- > 0;) {
        const struct scope scope = stack.scopes[i];
        if (scope.sort == sort || scope.sort == other) {
            leave_at(i);
            return scope.name;
        }
    }
    return NULL;
}

void stint_scopes_pop(enum scope_sort sort)
{
    leave_either(sort, sort);
}

const char *stint_scopes_unwind(void)
{
    const struct name *name = leave_either(SCOPE_NAMED, SCOPE_MARK);
    return name ? name->text : NULL;
}

static void mark_as_continued(struct thread_snapshot *thread, const struct name *name)
{
    for (uint32_t i = 0; i < thread->path_count; i++) {
        struct snapshot_region *region = &thread->regions[thread->paths[i].region];
        if (region->name == name)
            thread->paths[i].figures.count[COUNT_OPEN] = region->figures.count[COUNT_OPEN] = 0;
    }
}

void stint_scopes_resume(struct snapshot *earlier_runs)
{
    for (uint32_t i = 0; i < stack.count; i++) {
        struct scope *scope = &stack.scopes[i];
        if (!scope->is_timed)
            continue;
        if ((uint32_t)stack.last_thread < earlier_runs->thread_count)
            mark_as_continued(&earlier_runs->threads[stack.last_thread], scope->name);
        scope->is_timed = start(scope->name, scope->sort);
    }
}
