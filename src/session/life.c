/* Implements the transitions of the session's state, and tells the modules of each. */
#include "session/life.h"

#include <errno.h>

#include "base/float_state.h"
#include "base/messages.h"
#include "core/implicit_root.h"
#include "core/names.h"
#include "core/run.h"
#include "core/threads.h"
#include "profile/snapshot.h"
#include "session/capture.h"
#include "session/facts.h"
#include "session/launch.h"
#include "session/module.h"
#include "session/output_folder.h"
#include "session/scopes.h"

struct session stint_session = {.printed_id = -1};

/* These are here since a static link takes this file in whenever it takes anything. The priority
 * puts them before and after the program's own. */
__attribute__((constructor(101))) static void on_load(void)
{
    stint_life_load();
}

__attribute__((destructor(101))) static void on_unload(void)
{
    stint_life_unload();
}

void stint_module_join(const struct module *part)
{
    stint_lock(LOCK_RUN);
    size_t count = 0;
    while (stint_modules[count] && stint_modules[count] != part)
        count++;
    PUBLISH(stint_modules[count], part);
    /* The session's own listener has the first place. */
    PUBLISH(stint_listeners[count + 1], &part->core);
    stint_unlock(LOCK_RUN);
}

static void choose_folder(const struct plan *plan)
{
    stint_output_folder_choose(!plan->continues_watch);
}

static void claim_launch(struct thread *self)
{
    (void)self;
    stint_launch_claim();
}

const struct listener stint_session_listener = {.begin_run = choose_folder,
                                                .grow_tree = claim_launch};

static void on_fork(enum fork_stage stage)
{
    TELL_MODULES(on_fork, stage);
}

static void *map_chunk(uint32_t index)
{
    void *chunk = NULL;
    for (size_t i = 0; !chunk && ACQUIRE(stint_modules[i]); i++)
        if (stint_modules[i]->map_chunk)
            chunk = stint_modules[i]->map_chunk(index);
    return chunk;
}

static void connect_upcalls(void)
{
    static const struct upcalls upcalls = {on_fork, map_chunk};
    stint_lock(LOCK_CHUNKS);
    stint_upcalls = &upcalls;
    stint_unlock(LOCK_CHUNKS);
}

static void open_implicit_root(void)
{
    struct thread *self = stint_thread_catch_up();
    if (self && stint_session.implicit_root)
        stint_implicit_root_open(self, stint_session.implicit_root);
}

static int begin_run(enum run_kind kind)
{
    ISOLATE_FLOATS;
    struct plan plan = {.options = stint_options_resolve(),
                        .continues_watch = stint_session.watch != NO_WATCH};
    if (!stint_is_child())
        stint_variables_check();
    const bool was_running = stint_is_running();
    if (!was_running) {
        connect_upcalls();
        TELL_MODULES(plan, &plan);
    }
    if (stint_run_begin(&plan) != 0) {
        if (!was_running)
            TELL_MODULES(stop);
        return -1;
    }
    STORE(stint_session.run, kind);
    if (stint_session.implicit_root)
        /* Running functions resume only once the implicit root is open, so that they lie under
         * it. */
        stint_self->has_cut_functions = false;
    TELL_MODULES(begin);
    open_implicit_root();
    stint_scopes_resume(&stint_session.kept.snapshot);
    return 0;
}

/* The final report has the settings of the program's last run, if it had one. */
static void keep_run(void)
{
    ISOLATE_FLOATS;
    struct process_report *kept = &stint_session.kept;
    struct process_report run;
    TELL_MODULES(flush, true);
    if (stint_capture_unnamed(&run) != 0)
        return;
    if (!kept->snapshot.threads) {
        *kept = run;
        return;
    }
    if (!stint_snapshot_continue(&kept->snapshot, &run.snapshot))
        stint_output_error("the final report will lack some figures: out of memory");
    stint_snapshot_free(&run.snapshot);
    kept->errors += run.errors;
    kept->has_hooks = run.has_hooks;
    kept->name_bytes = run.name_bytes;
    kept->has_wrappers = run.has_wrappers;
    kept->virtual_mib = run.virtual_mib;
    kept->resident_mib = run.resident_mib;
    if (stint_session.run == PROGRAMS_RUN) {
        kept->options = run.options;
        kept->clock = run.clock;
        kept->overhead = run.overhead;
    }
}

static int end_run(void)
{
    if (stint_is_running())
        TELL_MODULES(pause);
    if (stint_session.watch != NO_WATCH && stint_is_running())
        keep_run();
    TELL_MODULES(stop);
    if (stint_run_end() != 0)
        return -1;
    STORE(stint_session.run, NO_RUN);
    TELL_MODULES(keep, &stint_session.kept.snapshot);
    stint_forget_errors();
    return 0;
}

int stint_life_initialise(void)
{
    if (LOAD(stint_session.run) == PROVISIONAL_RUN)
        end_run();
    if (begin_run(PROGRAMS_RUN) != 0)
        return -1;
    TELL_MODULES(initialised);
    return 0;
}

int stint_life_finalise(void)
{
    if (end_run() != 0)
        return -1;
    stint_set_disabled(false);
    stint_options_restore_defaults();
    TELL_MODULES(finalised);
    if (stint_session.watch != NO_WATCH) {
        begin_run(PROVISIONAL_RUN);
    } else {
        stint_facts_forget();
        stint_diagnostics_forget();
    }
    return 0;
}

void stint_life_leave_parent(void)
{
    const struct session parent = stint_session;
    stint_scopes_forget();
    stint_snapshot_free(&stint_session.kept.snapshot);
    stint_session = (struct session){.stage = parent.stage,
                                     .run = parent.run,
                                     .has_wrappers = parent.has_wrappers,
                                     .has_hooks = parent.has_hooks,
                                     .printed_id = -1};
    if (stint_is_running())
        end_run();
    stint_diagnostics_forget();
    if (parent.run == PROGRAMS_RUN)
        begin_run(PROGRAMS_RUN);
}

void stint_life_announce_wrappers(void)
{
    stint_session.has_wrappers = true;
    TELL_MODULES(add_wrappers);
}

void stint_life_ensure_run(void)
{
    if (!stint_is_running())
        begin_run(PROVISIONAL_RUN);
}

void stint_life_watch(void)
{
    stint_life_ensure_run();
    if (!stint_is_running())
        return;
    if (stint_session.watch == NO_WATCH)
        stint_session.watch = WATCH_OF_PROCESS;
    TELL_MODULES(begin);
}

static bool has_root(void)
{
    for (size_t i = 0; ACQUIRE(stint_modules[i]); i++)
        if (stint_modules[i]->has_root && stint_modules[i]->has_root())
            return true;
    return false;
}

void stint_life_watch_job(void)
{
    stint_life_watch();
    if (stint_session.watch == NO_WATCH)
        return;
    stint_session.watch = WATCH_OF_JOB;
    if (!stint_session.implicit_root && !has_root()) {
        stint_session.implicit_root =
            stint_name_make("", "MPI_Init_thru_Finalize", NAME_IMPLICIT_ROOT);
        open_implicit_root();
    }
}

void stint_life_stand_in_for_main(void)
{
    if (stint_session.watch != NO_WATCH && !stint_session.implicit_root &&
        stint_self->number == 0) {
        stint_session.implicit_root =
            stint_name_make("", program_invocation_short_name, NAME_IMPLICIT_ROOT);
        open_implicit_root();
    }
}

int stint_life_end_watch(struct process_report *report)
{
    ISOLATE_FLOATS;
    TELL_MODULES(pause);
    struct thread *self = stint_thread_catch_up();
    if (self)
        stint_implicit_root_close(self);
    TELL_MODULES(end_watch);
    keep_run();
    stint_snapshot_conclude(&stint_session.kept.snapshot);
    stint_session.implicit_root = NULL;
    stint_session.watch = NO_WATCH;
    *report = stint_session.kept;
    stint_session.kept = (struct process_report){0};
    return report->snapshot.threads ? stint_name_report(report) : -1;
}

int stint_life_capture_so_far(struct process_report *report)
{
    ISOLATE_FLOATS;
    if (stint_capture_figures(report) != 0)
        return -1;
    report->errors += stint_session.kept.errors;
    struct snapshot whole = {0};
    const bool ok = stint_snapshot_append(&whole, &stint_session.kept.snapshot) &&
                    stint_snapshot_continue(&whole, &report->snapshot);
    stint_snapshot_free(&report->snapshot);
    report->snapshot = whole;
    if (ok)
        return stint_name_report(report);
    stint_snapshot_free(&report->snapshot);
    return stint_output_error("cannot make a snapshot: out of memory");
}
