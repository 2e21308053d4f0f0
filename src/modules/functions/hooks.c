/* The hooks that -finstrument-functions calls at each entry to and exit from a function. */
#include "modules/functions/hooks.h"

#include <errno.h>
#include <pthread.h>
#include <sys/auxv.h>

#include "base/environment.h"
#include "base/loader.h"
#include "core/run.h"
#include "core/threads.h"
#include "modules/functions/filter.h"
#include "session/launch.h"
#include "session/life.h"
#include "session/module.h"
#include "symbols/symbols.h"

static THREAD_LOCAL struct shadow own_shadow = EMPTY_SHADOW;
static pthread_key_t exit_hook;
static bool has_exit_hook;
static uint64_t unloads;

static void resume(struct thread *self)
{
    const int saved_errno = errno;
    if (own_shadow.last != own_shadow.first && stint_edges_prepare(self, ACQUIRE(unloads)))
        stint_shadow_resume(&own_shadow, self);
    errno = saved_errno;
}

static void leave_all(void)
{
    stint_raise_guard();
    stint_shadow_leave(&own_shadow, stint_self, own_shadow.first);
    stint_lower_guard();
}

/* Returns whether the thread's outermost function is timed, and was called by libc as `main` is. */
static bool is_under_timed_main(void)
{
    if (own_shadow.last == own_shadow.first || !own_shadow.first[1].node)
        return false;
    struct address caller;
    stint_address_find(own_shadow.first[1].site, &caller);
    const char *file = stint_base_name(caller.path);
    return stint_is_static_program() || strncmp(file, "libc.", 5) == 0 ||
           strncmp(file, "libc-", 5) == 0;
}

/* Returns whether a filter by name, file or library leaves `main` out. */
static bool is_main_filtered(void)
{
    if (stint_filter_depth() == 0 ||
        !(stint_getenv("GPTL_INCLUDE") || stint_getenv("GPTL_EXCLUDE") ||
          stint_getenv("GPTL_FILTER_FILE")))
        return false;
    struct address address;
    stint_address_find(getauxval(AT_ENTRY), &address);
    struct symbols symbols = stint_symbols_open(&address);
    bool is_found = false;
    for (size_t i = 0; i < symbols.count && !is_found; i++) {
        is_found = strcmp(symbols.all[i].name, "main") == 0;
        address.offset = symbols.all[i].offset;
    }
    stint_symbols_close(&symbols);
    return is_found && !stint_filter_admits(&address);
}

static void on_thread_exit(void *unused)
{
    (void)unused;
    stint_raise_guard();
    leave_all();
    stint_shadow_release(&own_shadow);
    stint_lower_guard();
}

static void leave_tree(struct thread *self)
{
    (void)self;
    leave_all();
}

static void note_unload(void)
{
    __atomic_fetch_add(&unloads, 1, __ATOMIC_RELEASE);
    stint_advance_epoch();
}

static const struct module hooks = {
    .core = {.free_tree = stint_edges_release,
             .exit_thread = leave_tree,
             .resume_functions = resume,
             .leave_functions = leave_all},
    .has_root = is_under_timed_main,
    .after_unload = note_unload,
};

static void start(void)
{
    has_exit_hook = pthread_key_create(&exit_hook, on_thread_exit) == 0;
    stint_life_load();
    stint_start_implicitly();
    stint_filter_read();
    if (stint_is_launched() && is_main_filtered())
        stint_life_stand_in_for_main();
    stint_module_join(&hooks);
    PUBLISH(stint_session.has_hooks, true);
}

static bool make_room(void)
{
    if (own_shadow.last != own_shadow.limit)
        return true;
    if (has_exit_hook)
        pthread_setspecific(exit_hook, &own_shadow);
    return stint_shadow_grow(&own_shadow);
}

static NOINLINE void enter_slowly(const struct entry *entry)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    const int saved_errno = errno;
    stint_raise_guard();
    pthread_once(&once, start);
    struct thread *self = stint_timing_thread();
    if (make_room()) {
        if (self && stint_edges_prepare(self, ACQUIRE(unloads))) {
            stint_functions(self)->open_epoch = self->seen_epoch;
            stint_enter_after_miss(&own_shadow, self, entry);
        } else {
            stint_shadow_push_passive(&own_shadow, entry);
        }
    }
    stint_lower_guard();
    errno = saved_errno;
}

/* The guard stays raised if a signal handler interrupts a hook and leaves by siglongjmp. This takes
 * the guard over in that case, and returns false if its holder may still be running. */
static COLD bool take_over_guard(uintptr_t stack_pointer)
{
    if (stint_guard >= GUARD_STEP || stack_pointer < stint_guard ||
        stint_is_on_other_stack(stint_guard))
        return false;
    stint_set_guard(stack_pointer);
    stint_shadow_repair(&own_shadow, stint_self);
    return true;
}

static NOINLINE void enter_otherwise(uintptr_t function, uintptr_t site, uintptr_t hook,
                                     uintptr_t stack_pointer)
{
    const struct entry entry = {function, site, hook, stack_pointer};
    struct thread *self = stint_self;
    if (stint_functions(self)->open_epoch == LOAD(stint_epoch.word) &&
        own_shadow.last != own_shadow.limit)
        stint_enter_after_miss(&own_shadow, self, &entry);
    else
        enter_slowly(&entry);
    stint_set_guard(0);
}

static NOINLINE void open_timed(struct thread *self, struct node *node)
{
    stint_open_timed(self, node);
    stint_set_guard(0);
}

static NOINLINE void exit_otherwise(uintptr_t function)
{
    stint_exit_after_miss(&own_shadow, stint_self, function);
    stint_set_guard(0);
}

static NOINLINE void close_timed(struct thread *self, struct node *node)
{
    stint_close_timed(self, node);
    PUBLISH(own_shadow.last, own_shadow.last - 1);
    stint_set_guard(0);
}

static COLD void enter_guarded(uintptr_t function, uintptr_t site, uintptr_t hook,
                               uintptr_t stack_pointer)
{
    if (take_over_guard(stack_pointer))
        enter_otherwise(function, site, hook, stack_pointer);
}

static COLD void exit_guarded(uintptr_t function, uintptr_t stack_pointer)
{
    if (take_over_guard(stack_pointer))
        exit_otherwise(function);
}

/* The resolver of an ifunc may call a hook while the loader is still relocating, when the library
 * can neither call libc nor use thread-local variables. */
static bool is_process_ready;

__attribute__((constructor(101))) static void note_process_ready(void)
{
    STORE(is_process_ready, true);
}

/* Other libraries' constructors may run before this one's, and are timed too. By then libc has set
 * the program's name, which can be read once this library has been relocated. */
static ALWAYS_INLINE bool may_use_library(void)
{
    static const volatile void *const volatile own_address = &own_address;
    return LIKELY(LOAD(is_process_ready)) ||
           (own_address == &own_address && program_invocation_name && *program_invocation_name);
}

static const struct slow_paths slow_paths = {enter_otherwise, open_timed, exit_otherwise,
                                             close_timed};

#define HOOK EXPORT __attribute__((no_instrument_function, aligned(CACHE_LINE)))
// NOLINTBEGIN(bugprone-reserved-identifier): the compiler's names.
HOOK void __cyg_profile_func_enter(void *function, void *site);
HOOK void __cyg_profile_func_exit(void *function, void *site);

void __cyg_profile_func_enter(void *function, void *site)
{
    if (UNLIKELY(!may_use_library()))
        return;
    const struct entry entry = {(uintptr_t)function, (uintptr_t)site,
                                (uintptr_t)__builtin_return_address(0),
                                (uintptr_t)__builtin_dwarf_cfa()};
    if (UNLIKELY(stint_guard)) {
        enter_guarded(entry.function, entry.site, entry.hook, entry.stack_pointer);
        return;
    }
    stint_set_guard(entry.stack_pointer);
    if (stint_hook_enter(&own_shadow, stint_self, LOAD(stint_epoch.word), &entry, slow_paths))
        stint_set_guard(0);
}

void __cyg_profile_func_exit(void *function, void *site)
{
    (void)site;
    if (UNLIKELY(!may_use_library()))
        return;
    const uintptr_t stack_pointer = (uintptr_t)__builtin_dwarf_cfa();
    if (UNLIKELY(stint_guard)) {
        exit_guarded((uintptr_t)function, stack_pointer);
        return;
    }
    stint_set_guard(stack_pointer);
    if (stint_hook_exit(&own_shadow, stint_self, (uintptr_t)function, slow_paths))
        stint_set_guard(0);
}
// NOLINTEND(bugprone-reserved-identifier)
