/* The hot path comes here when it cannot finish a call itself. */
#include "core/timer.h"

#include "base/float_state.h"
#include "base/locks.h"
#include "base/messages.h"
#include "core/meters.h"
#include "core/names.h"
#include "core/nesting.h"
#include "core/tree.h"
#include "format/header.h"

static size_t length_of(const char *name, size_t width)
{
    return width == TERMINATED || !name ? stint_name_length(name)
                                        : stint_padded_length(name, width);
}

static ALWAYS_INLINE bool start_known_path(const char *text, size_t length, const int *handle)
{
    const struct key key = stint_key(text, length);
    struct thread *self = stint_self;
    struct node *node = stint_tree_child(self, &key);
    if (UNLIKELY(!node || stint_is_owed_a_stop(self, node) || !stint_has_handle(node, handle)))
        return false;
    stint_learn(self->guess, node);
    stint_enter(self, node);
    return true;
}

int stint_start_after_miss(const char *name, int *handle)
{
    if (LIKELY(start_known_path(name, strlen(name), handle)))
        return 0;
    return stint_start_slowly(name, TERMINATED, handle);
}

int stint_start_padded_after_miss(const char *name, size_t width, int *handle)
{
    if (LIKELY(start_known_path(name, stint_padded_length(name, width), handle)))
        return 0;
    return stint_start_slowly(name, width, handle);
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

static NOINLINE int start_in_general(const char *name, size_t width, int *handle)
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
    return stint_nest_start(self, &key);
}

static NOINLINE int stop_in_general(const char *name, size_t width, const int *handle)
{
    struct key key;
    struct thread *self = prepare("stop", name, length_of(name, width), &key);
    if (!self)
        return -1;
    const struct instant now = stint_stop_time(self);
    if (handle && check_handle("stop", &key, ACQUIRE(*handle)) != 0)
        return -1;
    if (self->measures.observe)
        self->measures.observe(self, false, &key);
    return stint_nest_stop(self, &key, &now);
}

int stint_start_slowly(const char *name, size_t width, int *handle)
{
    struct thread *self = stint_self;
    if (stint_is_open_with_meters(self, LOAD(stint_epoch.word)) && name) {
        void *guess = *self->guess;
        if (stint_is_right_guess(self, guess, name, width, handle))
            return stint_meters_start(self, guess);
    }
    return start_in_general(name, width, handle);
}

int stint_stop_slowly(const char *name, size_t width, const int *handle)
{
    struct thread *self = stint_self;
    if (stint_is_open_with_meters(self, LOAD(stint_epoch.word)) && name &&
        !self->top->slow_reasons && stint_is_named(self->top, name, width, handle))
        return stint_meters_stop(self, self->top);
    return stop_in_general(name, width, handle);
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

int stint_scope_begin_slowly(const char *name, size_t length)
{
    struct thread *self = stint_self;
    const uint64_t epoch = LOAD(stint_epoch.word);
    if (name && stint_is_open_with_meters(self, epoch) &&
        stint_is_guess_of(self, *self->guess, name, length))
        stint_meters_start(self, (void *)*self->guess);
    else if (!name || !stint_is_open(self, epoch) || !start_known_path(name, length, NULL))
        return begin_scope_in_general(name, length);
    return (int)self->top->region->name_id;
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

static ALWAYS_INLINE bool has_joined_name(const struct node *node, const char *prefix,
                                          size_t length, const char *name, size_t width)
{
    return LIKELY(node->length > length && !node->ends_in_blank &&
                  stint_same_bytes(node->text, prefix, length) &&
                  stint_field_holds(name, width, node->text + length, node->length - length));
}

bool stint_try_start_joined(const char *prefix, size_t length, const char *name, size_t width)
{
    const uint64_t epoch = LOAD(stint_epoch.word);
    struct thread *self = stint_self;
    if (UNLIKELY(!stint_is_open(self, epoch)))
        return epoch & EPOCH_DISABLED;
    void *guess = *self->guess;
    if (UNLIKELY(stint_doubt(guess) || stint_is_owed_a_stop(self, guess) ||
                 !has_joined_name(guess, prefix, length, name, width)))
        return false;
    stint_enter(self, guess);
    return true;
}

bool stint_try_stop_joined(const char *prefix, size_t length, const char *name, size_t width)
{
    const uint64_t epoch = LOAD(stint_epoch.word);
    struct thread *self = stint_self;
    if (UNLIKELY(!stint_is_open(self, epoch)))
        return epoch & EPOCH_DISABLED;
    const uint64_t now = stint_counter();
    struct node *top = self->top;
    if (UNLIKELY(top->slow_reasons || !has_joined_name(top, prefix, length, name, width)))
        return false;
    stint_close_at(self, top, now);
    return true;
}

bool stint_is_timing_disabled(void)
{
    return stint_is_disabled();
}
