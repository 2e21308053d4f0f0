#include "session/life.h"

#include <errno.h>

#include "base/float_state.h"
#include "base/messages.h"
#include "base/mistakes.h"
#include "base/remarks.h"
#include "core/implicit_root.h"
#include "core/names.h"
#include "core/run.h"
#include "core/threads.h"
#include "modules/events/events.h"
#include "modules/functions/functions.h"
#include "modules/gpu/gpu.h"
#include "modules/rescue/rescue.h"
#include "modules/steps/timeline.h"
#include "profile/append.h"
#include "session/capture.h"
#include "session/ending.h"
#include "session/facts.h"
#include "session/implicit.h"
#include "session/launch.h"

static bool has_wrappers;
static void (*tell_wrappers)(void);      /* Null unless the wrappers watch. */
static const struct name *implicit_root; /* Null unless the library holds the run's root. */
static bool is_watched;
static bool is_provisional;
static struct process_report kept; /* Without threads until a run has been kept. */
static int printed_id = -1;

void stint_life_load(void)
{
    static bool is_loaded;
    if (is_loaded)
        return;
    is_loaded = true;
    stint_ending_prepare();
    if (stint_launch_read() || stint_is_on_in_environment("GPTL_GPU") ||
        stint_is_on_in_environment("GPTL_NVTX_CAPTURE"))
        stint_start_implicitly();
}

/* Here, since a static link takes this file in whenever it takes anything. The priority puts them
 * before and after the program's own. */
__attribute__((constructor(101))) static void on_load(void)
{
    stint_life_load();
}

__attribute__((destructor(101))) static void on_unload(void)
{
    stint_ending_begin();
}

bool stint_life_is_initialised(void)
{
    return stint_is_running() && !LOAD(is_provisional);
}

static void open_implicit_root(void)
{
    struct thread *self = stint_thread_catch_up();
    if (self && implicit_root)
        stint_implicit_root_open(self, implicit_root);
}

static int begin_run(bool provisionally)
{
    ISOLATE_FLOATS;
    struct plan plan = {.options = stint_options_resolve(), .continues_watch = is_watched};
    if (!stint_is_child())
        stint_variables_check();
    const bool was_running = stint_is_running();
    if (!was_running) {
        stint_rescue_plan();
        stint_gpu_begin(&plan, has_wrappers);
        stint_events_plan(&plan);
        stint_timeline_plan(&plan);
    }
    if (stint_run_begin(&plan) != 0) {
        if (!was_running)
            stint_gpu_end();
        return -1;
    }
    STORE(is_provisional, provisionally);
    if (implicit_root)
        stint_self->has_cut_functions = false; /* They go on under it, once it is open. */
    stint_timeline_begin();
    stint_rescue_begin(is_watched, has_wrappers);
    open_implicit_root();
    return 0;
}

/* The final report has the settings of the program's last run, if it had one. */
static void keep_run(void)
{
    ISOLATE_FLOATS;
    struct process_report run;
    stint_gpu_flush(true);
    if (stint_capture_unnamed(&run) != 0)
        return;
    if (!kept.snapshot.threads) {
        kept = run;
        return;
    }
    if (!stint_snapshot_continue(&kept.snapshot, &run.snapshot))
        stint_output_error("the final report will lack some figures: out of memory");
    stint_snapshot_free(&run.snapshot);
    kept.errors += run.errors;
    kept.has_hooks = run.has_hooks;
    kept.name_bytes = run.name_bytes;
    kept.has_wrappers = run.has_wrappers;
    kept.virtual_mib = run.virtual_mib;
    kept.resident_mib = run.resident_mib;
    if (!is_provisional) {
        kept.options = run.options;
        kept.clock = run.clock;
        kept.overhead = run.overhead;
    }
}

static int end_run(void)
{
    if (stint_is_running())
        stint_rescue_pause();
    if (is_watched && stint_is_running())
        keep_run();
    stint_gpu_end();
    if (stint_run_end() != 0)
        return -1;
    stint_rescue_keep(&kept.snapshot);
    stint_forget_errors();
    return 0;
}

int stint_life_initialise(void)
{
    if (stint_is_running() && LOAD(is_provisional))
        end_run();
    if (begin_run(false) != 0)
        return -1;
    if (tell_wrappers)
        tell_wrappers();
    return 0;
}

int stint_life_finalise(void)
{
    if (end_run() != 0)
        return -1;
    stint_set_disabled(false);
    stint_options_restore_defaults();
    stint_events_forget();
    if (is_watched) {
        begin_run(true);
    } else {
        stint_rescue_end();
        stint_facts_forget();
        stint_remarks_forget();
        stint_mistakes_forget();
    }
    return 0;
}

void stint_life_announce_wrappers(void)
{
    has_wrappers = true;
    stint_gpu_add_wrappers();
}

bool stint_life_has_wrappers(void)
{
    return has_wrappers;
}

void stint_life_ensure_run(void)
{
    if (!stint_is_running())
        begin_run(true);
}

void stint_life_watch(void)
{
    stint_life_ensure_run();
    is_watched = stint_is_running();
    if (is_watched)
        stint_rescue_begin(true, has_wrappers);
}

bool stint_life_is_watched(void)
{
    return is_watched;
}

void stint_life_watch_job(void (*on_initialise)(void))
{
    tell_wrappers = on_initialise;
    stint_life_watch();
    /* Under a timed main, or what stands for it, there is a root already. */
    const struct function_hooks *hooks = ACQUIRE(stint_function_hooks);
    if (is_watched && !implicit_root && !(hooks && hooks->is_under_timed_main())) {
        implicit_root = stint_name_make("", "MPI_Init_thru_Finalize", NAME_IMPLICIT_ROOT);
        open_implicit_root();
    }
}

bool stint_life_is_in_job(void)
{
    return tell_wrappers != NULL;
}

void stint_life_stand_in_for_main(void)
{
    if (is_watched && !implicit_root && stint_self->number == 0) {
        implicit_root = stint_name_make("", program_invocation_short_name, NAME_IMPLICIT_ROOT);
        open_implicit_root();
    }
}

int stint_life_end_watch(struct process_report *report)
{
    ISOLATE_FLOATS;
    stint_rescue_pause();
    struct thread *self = stint_thread_catch_up();
    if (self)
        stint_implicit_root_close(self);
    stint_timeline_end();
    keep_run();
    stint_snapshot_conclude(&kept.snapshot);
    implicit_root = NULL;
    tell_wrappers = NULL;
    is_watched = false;
    *report = kept;
    kept = (struct process_report){0};
    return report->snapshot.threads ? stint_name_report(report) : -1;
}

int stint_life_capture_so_far(struct process_report *report)
{
    ISOLATE_FLOATS;
    if (stint_capture_figures(report) != 0)
        return -1;
    report->errors += kept.errors;
    struct snapshot whole = {0};
    const bool ok = stint_snapshot_append(&whole, &kept.snapshot) &&
                    stint_snapshot_continue(&whole, &report->snapshot);
    stint_snapshot_free(&report->snapshot);
    report->snapshot = whole;
    if (ok)
        return stint_name_report(report);
    stint_snapshot_free(&report->snapshot);
    return stint_output_error("cannot make a snapshot: out of memory");
}

void stint_life_note_printed(int id)
{
    STORE(printed_id, id);
}

bool stint_life_was_printed(int id)
{
    return LOAD(printed_id) == id;
}
