/* Keeps a thread's shadow in step with its real stack, through inlining, longjmp and exceptions. */
#include "modules/functions/hooks.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

#include "core/meters.h"
#include "core/nesting.h"
#include "core/tree.h"

enum {
    FIRST_CAPACITY = 128,
    MOST_CAPACITY = 1 << 26,
    FRAME_SEARCH_BYTES = 64 * 1024,
    PROLOGUE_BYTES = 80 /* A function calls its entry hook within this many bytes. */
};

struct running_call stint_no_call = {.frame = UINTPTR_MAX};

static size_t capacity_of(const struct shadow *shadow)
{
    return shadow->first == &stint_no_call ? 0 : (size_t)(shadow->limit - shadow->first) + 1;
}

void stint_shadow_release(struct shadow *shadow)
{
    if (capacity_of(shadow))
        stint_pages_unmap(shadow->first, capacity_of(shadow) * sizeof *shadow->first);
    *shadow = (struct shadow)EMPTY_SHADOW;
}

bool stint_shadow_grow(struct shadow *shadow)
{
    const size_t used = (size_t)(shadow->last - shadow->first) + 1;
    const size_t capacity = capacity_of(shadow) ? 2 * used : FIRST_CAPACITY;
    struct running_call *grown =
        capacity <= MOST_CAPACITY ? stint_pages_map(capacity * sizeof *grown) : NULL;
    if (!grown)
        return false;
    memcpy(grown, shadow->first, used * sizeof *grown);
    stint_shadow_release(shadow);
    *shadow = (struct shadow){grown + used - 1, grown + capacity - 1, grown};
    return true;
}

bool stint_is_on_other_stack(uintptr_t address)
{
    const stack_t stack = stint_signal_stack();
    return stack.ss_flags & SS_ONSTACK && address - (uintptr_t)stack.ss_sp >= stack.ss_size;
}

/* This compares addresses only, since the node may have been freed. */
static bool is_on_stack(const struct thread *self, const struct node *node)
{
    for (const struct node *open = self->top; open; open = open->parent)
        if (open == node)
            return true;
    return false;
}

void stint_shadow_leave(struct shadow *shadow, struct thread *self, const struct running_call *kept)
{
    for (; shadow->last > kept; shadow->last--) {
        struct node *node = shadow->last->node;
        if (!node || !is_on_stack(self, node))
            continue;
        if (node->started == UNTIMED) {
            const struct instant now = stint_stop_time(self);
            stint_nest_close(self, node, &now);
        } else {
            stint_close_timed(self, node);
        }
    }
}

void stint_exit_after_miss(struct shadow *shadow, struct thread *self, uintptr_t function)
{
    const int saved_errno = errno;
    const struct running_call *call = shadow->last;
    while (call > shadow->first && call->function != function)
        call--;
    /* A call that is not in the shadow began before the hooks did, or was taken to have been left
     * by a jump. */
    if (call > shadow->first) {
        stint_raise_guard();
        stint_shadow_leave(shadow, self, call - 1);
        stint_lower_guard();
    }
    errno = saved_errno;
}

/* Finds the call's return address on the stack. A stale copy may come first, which errs on the side
 * of taking calls to be running. The top bits are ignored, since they may hold a pointer
 * signature. */
__attribute__((no_sanitize("address", "thread"))) static uintptr_t
find_frame(const struct entry *entry)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr): only ever compared, elsewhere.
    const volatile uintptr_t *word = (const uintptr_t *)entry->stack_pointer;
    while (entry->site && (*word ^ entry->site) << 16 &&
           (uintptr_t)word - entry->stack_pointer < FRAME_SEARCH_BYTES)
        word++;
    return (uintptr_t)word;
}

static bool is_in_prologue(const struct entry *entry)
{
    return entry->hook - entry->function < PROLOGUE_BYTES;
}

/* Returns whether the new call is inlined in the last. An equal site does not prove it, since
 * recursion and a second call from one place have that too. `own_hook` is where the function calls
 * its hook when it is not inlined, or 0 if that is not known. */
static bool is_inlined(const struct shadow *shadow, const struct entry *entry, uintptr_t own_hook)
{
    const struct running_call *host = shadow->last;
    if (host == shadow->first || host->site != entry->site)
        return false;
    if (own_hook)
        return entry->hook != own_hook;
    if (!is_in_prologue(entry))
        return true;
    while (host[-1].frame == host->frame)
        host--;
    return entry->function < host->function && host->function < entry->hook;
}

/* Ends the calls that a longjmp or an exception has skipped, and returns the new call's frame. */
static uintptr_t leave_skipped(struct shadow *shadow, struct thread *self,
                               const struct entry *entry)
{
    const uintptr_t frame = find_frame(entry);
    const struct running_call *kept = shadow->last;
    if (frame < kept->frame || stint_is_on_other_stack(kept->frame))
        return frame;
    while (kept->frame <= frame)
        kept--;
    /* The jump came to the function that called setjmp, which is never an inlined one. */
    while (kept > shadow->first && kept[-1].frame == kept->frame)
        kept--;
    stint_shadow_leave(shadow, self, kept);
    return frame;
}

/* Returns the new call's frame, and ends the calls that a jump has skipped. Unlike leave_skipped,
 * it allows for a call that is inlined in a function below the skipped ones. */
static uintptr_t settle_frame(struct shadow *shadow, struct thread *self, const struct entry *entry,
                              bool *has_own_frame)
{
    uint64_t *own_hook = stint_word_at(&stint_functions(self)->own_hooks, entry->function | 1);
    *has_own_frame = !is_inlined(shadow, entry, own_hook ? *own_hook : 0);
    if (*has_own_frame && own_hook && is_in_prologue(entry))
        *own_hook = entry->hook;
    if (!*has_own_frame)
        return shadow->last->frame;
    if (!is_in_prologue(entry) && entry->stack_pointer > shadow->last->frame) {
        const struct running_call *host = shadow->last;
        while (host->frame < entry->stack_pointer)
            host--;
        if (host > shadow->first && host->site == entry->site) {
            while (host[-1].frame == host->frame)
                host--;
            stint_shadow_leave(shadow, self, host);
            *has_own_frame = false;
            return host->frame;
        }
    }
    return leave_skipped(shadow, self, entry);
}

static void count_passive(struct thread *self, const struct edge *edge)
{
    struct extras *top = stint_tree_extras(self, self->top);
    struct extras *extras = edge->node ? stint_tree_extras(self, edge->node) : NULL;
    if (top)
        STORE(top->passive_hooks, top->passive_hooks + 1);
    stint_calibrate_if_due(self);
    if (!extras)
        return;
    uint64_t *count =
        edge->action == ACTION_RECUR ? &extras->recursive_calls : &extras->folded_calls;
    const uint64_t state = stint_begin_change(edge->node);
    STORE(*count, *count + 1);
    stint_end_change(edge->node, state, 1, stint_phase(state));
}

static void act(struct thread *self, const struct edge *edge)
{
    if (edge->action != ACTION_OPEN)
        count_passive(self, edge);
    else if (!stint_try_open_untimed(self, edge->node))
        stint_open_timed(self, edge->node);
}

static struct node *opened_by(const struct edge *edge)
{
    return edge->action == ACTION_OPEN ? edge->node : NULL;
}

static uint32_t offset_of(const struct entry *entry, uintptr_t frame)
{
    const uint64_t offset = stint_elapsed(entry->stack_pointer, frame);
    return offset < INT32_MAX ? (uint32_t)offset : 1U << 31;
}

void stint_shadow_push_passive(struct shadow *shadow, const struct entry *entry)
{
    stint_shadow_push(shadow, entry,
                      shadow->last->site == entry->site ? offset_of(entry, shadow->last->frame) : 0,
                      NULL);
}

static COLD struct edge make_edge(struct shadow *shadow, struct thread *self,
                                  const struct entry *entry)
{
    const int saved_errno = errno;
    stint_raise_guard();
    bool has_own_frame = false;
    const uintptr_t frame = settle_frame(shadow, self, entry, &has_own_frame);
    struct edge edge = stint_edge_decide(self, entry->function);
    edge.key = stint_edge_key(entry);
    edge.frame_offset = offset_of(entry, frame) + has_own_frame;
    stint_edge_keep(self, &edge);
    stint_lower_guard();
    errno = saved_errno;
    return edge;
}

/* The key is written last, so that no half-written edge is used if a signal handler jumps out of
 * this. */
static void replace_edge(struct edge *slot, struct edge edge)
{
    const uint64_t key = edge.key;
    edge.key = slot->key = 0;
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    *slot = edge;
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    slot->key = key;
}

void stint_enter_after_miss(struct shadow *shadow, struct thread *self, const struct entry *entry)
{
    struct edge *recent = stint_recent_edge(self, entry);
    if (!stint_edge_applies(recent, shadow, self, entry)) {
        const struct edge *known = stint_edge_place(self, self->top, stint_edge_key(entry));
        const struct edge edge = stint_edge_applies(known, shadow, self, entry)
                                     ? *known
                                     : make_edge(shadow, self, entry);
        replace_edge(recent, edge);
    }
    stint_shadow_push(shadow, entry, recent->frame_offset, opened_by(recent));
    act(self, recent);
}

static const struct node *innermost_function(const struct thread *self)
{
    const struct node *node = self->top;
    while (node && !stint_is_function(node))
        node = node->parent;
    return node;
}

void stint_shadow_resume(struct shadow *shadow, struct thread *self)
{
    const struct node *innermost = innermost_function(self);
    struct running_call *call = shadow->last;
    while (call > shadow->first && (!innermost || call->node != innermost))
        call--;
    while (++call <= shadow->last) {
        if (call->node) {
            const struct edge edge = stint_edge_decide(self, call->function);
            call->node = opened_by(&edge);
            act(self, &edge);
        }
    }
}

/* A call is in the shadow before its node opens and until after it closes. So only the last call
 * can be at odds with its node, and it is gone by now. */
void stint_shadow_repair(struct shadow *shadow, struct thread *self)
{
    struct node *node = shadow->last->node;
    if (node && node == self->top) {
        STORE(self->guess, &node->first_guess);
        stint_end_change(node, node->state, 0, PHASE_OPEN);
    } else if (self->top) {
        STORE(self->guess, &self->top->first_guess);
    }
}
