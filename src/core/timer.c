/* Takes the starts and stops that need more than a known path: it checks their arguments, and
 * passes them to the meters or to the general code. */
#include "core/timer.h"

#include "base/float_state.h"
#include "base/locks.h"
#include "base/messages.h"
#include "core/lookup.h"
#include "core/meters.h"
#include "core/names.h"
#include "core/nesting.h"
#include "core/tree.h"
#include "format/header.h"

static size_t length_of(const char *name, size_t width)
{
    return width == TERMINATED || !name ? stint_name_length(name)
                                        : stint_padded_length(name, stint_usable_width(width));
}

/* Checks what every call needs. Returns the caller's record, or null after an error. */
static struct thread *prepare(const char *action, const char *name, size_t length, struct key *key)
{
    if (!stint_name_check(action, name, length, key))
        return NULL;
    struct thread *self = stint_current_thread();
    if (!self)
        stint_error("cannot %s \"%.*s\": %s", action, KEY_TEXT(key),
                    stint_is_running() ? "out of memory" : "the library is not initialised");
    return self;
}

static int check_handle(const char *action, const struct key *key, int handle)
{
    const struct name *name = stint_name_by_id(handle);
    if (!name)
        return stint_error("cannot %s \"%.*s\": %d is not a handle that the library gave out",
                           action, KEY_TEXT(key), handle);
    if (name->length != key->length || !stint_same_bytes(name->text, key->text, key->length))
        return stint_error("cannot %s \"%.*s\": handle %d belongs to \"%s\"", action, KEY_TEXT(key),
                           handle, name->text);
    return 0;
}

static int fill_handle(const struct key *key, int *handle)
{
    const struct name *name = stint_at(stint_name_intern(key));
    if (!name)
        return -1;
    /* Threads may share the variable; they all store the same value. */
    PUBLISH(*handle, (int)name->id);
    return 0;
}

NOINLINE int stint_start_in_general(const char *name, size_t width, int *handle)
{
    struct key key;
    struct thread *self = prepare("start", name, length_of(name, width), &key);
    if (!self)
        return -1;
    if (handle) {
        const int given = ACQUIRE(*handle);
        if ((given ? check_handle("start", &key, given) : fill_handle(&key, handle)) != 0)
            return -1;
    }
    if (self->measures.observe)
        self->measures.observe(self, true, &key);
    const struct node *parent = self->top;
    const int result = stint_nest_start(self, &key);
    if (self->top->parent == parent && stint_is_time_to_learn(self->top))
        stint_learn_literal(name, width, FOR_START, self->top);
    return result;
}

NOINLINE int stint_stop_in_general(const char *name, size_t width, const int *handle,
                                   struct instant *now)
{
    struct key key;
    struct thread *self = prepare("stop", name, length_of(name, width), &key);
    if (!self)
        return -1;
    *now = stint_stop_time(self);
    if (handle && check_handle("stop", &key, ACQUIRE(*handle)) != 0)
        return -1;
    if (self->measures.observe)
        self->measures.observe(self, false, &key);
    return stint_nest_stop(self, &key, now);
}

int stint_start_slowly(const char *name, size_t width, int *handle)
{
    struct thread *self = stint_self;
    if (stint_is_open_with_meters(self, LOAD(stint_epoch.word)) && name) {
        void *guess = *self->guess;
        if (!stint_doubt(guess) && !stint_is_owed_a_stop(self, guess) &&
            stint_has_handle(guess, handle) && stint_names(guess, FOR_START, name, width))
            return stint_meters_start(self, guess);
    }
    return stint_start_in_general(name, width, handle);
}

int stint_stop_slowly(const char *name, size_t width, const int *handle)
{
    struct thread *self = stint_self;
    if (stint_is_open_with_meters(self, LOAD(stint_epoch.word)) && name &&
        !self->top->slow_reasons && stint_has_handle(self->top, handle) &&
        stint_names(self->top, FOR_STOP, name, width))
        return stint_meters_stop(self, self->top);
    struct instant now;
    return stint_stop_in_general(name, width, handle, &now);
}

static NOINLINE int begin_scope_in_general(const char *name, size_t length)
{
    struct key key;
    struct thread *self = prepare("start", name, name ? strnlen(name, length) : 0, &key);
    const struct name *known = self ? stint_at(stint_name_intern(&key)) : NULL;
    if (!known)
        return 0;
    if (self->measures.observe)
        self->measures.observe(self, true, &key);
    /* Even a refused start is on the side stack, so the scope's end will pair with it. */
    stint_nest_start(self, &key);
    return (int)known->id;
}

static ALWAYS_INLINE bool is_guess_of(const struct thread *self, const char *name, size_t length)
{
    const void *guess = *self->guess;
    const struct node *node = guess;
    return LIKELY(!stint_doubt(guess) && !stint_is_owed_a_stop(self, node) &&
                  node->length == length && stint_same_bytes(node->text, name, length));
}

static NOINLINE int begin_scope_slowly(const char *name, size_t length)
{
    struct thread *self = stint_self;
    const uint64_t epoch = LOAD(stint_epoch.word);
    if (name && stint_is_open_with_meters(self, epoch) && is_guess_of(self, name, length)) {
        stint_meters_start(self, (void *)*self->guess);
        return (int)self->top->region->name_id;
    }
    struct node *node =
        name && stint_is_open(self, epoch) ? stint_child_by_hash(self, name, length) : NULL;
    if (!node)
        return begin_scope_in_general(name, length);
    stint_learn(self->guess, node);
    if (stint_is_time_to_learn(node))
        stint_learn_literal(name, TERMINATED, FOR_START, node);
    stint_enter(self, node);
    return (int)node->region->name_id;
}

int stint_scope_begin_by_contents(const char *name, size_t length)
{
    if (length == TERMINATED)
        length = stint_name_length(name);
    struct thread *self = stint_self;
    if (UNLIKELY(!stint_is_open(self, LOAD(stint_epoch.word)) || !name ||
                 !is_guess_of(self, name, length)))
        return begin_scope_slowly(name, length);
    struct node *node = (void *)*self->guess;
    if (stint_is_time_to_learn(node))
        return begin_scope_slowly(name, length);
    stint_enter(self, node);
    return (int)node->region->name_id;
}

/* A reset, or the end of the run, may have closed the scope. That is no mistake of the
 * program's. */
void stint_scope_end_slowly(int scope)
{
    struct thread *self = stint_self;
    if (stint_is_open_with_meters(self, LOAD(stint_epoch.word)) &&
        stint_is_top_scope(self, scope)) {
        stint_meters_stop(self, self->top);
        return;
    }
    const struct name *name = stint_name_by_id(scope);
    self = name ? stint_current_thread() : NULL;
    if (!self)
        return;
    const struct instant now = stint_stop_time(self);
    const struct key key = stint_key_of(name);
    if (self->measures.observe)
        self->measures.observe(self, false, &key);
    stint_nest_stop_if_on(self, name, &now);
}

int stint_add_calls(const char *name, double seconds, int count)
{
    ISOLATE_FLOATS;
    const double longest_seconds = 9e9; /* 63 bits of nanoseconds hold this much. */
    if (stint_is_disabled())
        return 0;
    struct key key;
    struct thread *self = prepare("add a call of", name, stint_name_length(name), &key);
    if (!self)
        return -1;
    if (!stint_option(OPTION_WALL))
        return stint_error("cannot add a call of \"%s\": wall time is turned off", name);
    if (!(seconds >= 0 && seconds <= longest_seconds))
        return stint_error("cannot add a call of \"%s\": %g is not a time from 0 to %g seconds",
                           name, seconds, longest_seconds);
    return stint_add_finished_calls(self, &key, (uint64_t)(seconds * 1e9 + 0.5),
                                    count < 0 ? 0 : (uint32_t)count);
}

int stint_make_handle(const char *name, int *handle)
{
    if (stint_is_disabled())
        return 0;
    struct key key;
    if (!stint_name_check("make a handle for", name, stint_name_length(name), &key))
        return -1;
    stint_lock(LOCK_RUN);
    const bool has_arena = stint_header_create();
    stint_unlock(LOCK_RUN);
    if (!has_arena)
        return stint_error("cannot make a handle for \"%s\": out of memory", name);
    return fill_handle(&key, handle);
}

bool stint_is_timing_disabled(void)
{
    return stint_is_disabled();
}
