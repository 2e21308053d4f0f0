/* The rescue module's part in a run: it decides when signal handlers, the live file and snapshots
 * begin and end. */
#include "modules/rescue/rescue.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/environment.h"
#include "base/float_state.h"
#include "base/key.h"
#include "base/system.h"
#include "base/world.h"
#include "core/run.h"
#include "core/threads.h"
#include "format/file_names.h"
#include "format/header.h"
#include "modules/rescue/saving.h"
#include "modules/rescue/signals.h"
#include "profile/notes.h"
#include "profile/pack.h"
#include "session/capture.h"
#include "session/facts.h"
#include "session/launch.h"
#include "session/life.h"
#include "session/module.h"
#include "session/output_folder.h"
#include "session/print.h"

/* LOCK_RESCUE guards all of these. */
static pid_t owner; /* The process to rescue, or 0. It is not inherited by a fork. */
static bool wants_signals, wants_snapshot_thread, has_paths, is_paused;
static char folder[2 * PATH_MAX];
static struct blob notes, earlier;

static struct process *own_record(void)
{
    struct process *process = &stint_header()->process;
    const struct stamp stamp = stint_own_stamp();
    if (!process->id) {
        process->began_ns = stamp.began_ns;
        process->id = stint_mix(stamp.writer.token + (uint64_t)getpid(), stint_calendar_ns()) | 1;
    }
    STORE(process->job, stamp.run);
    STORE(process->rank, stamp.rank);
    STORE(process->ranks, stamp.ranks);
    STORE(process->is_child, stamp.is_child);
    return process;
}

/* No two processes, runs or copies of the library share a name. */
static struct file_name own_name(enum file_kind kind)
{
    const struct process *process = own_record();
    return stint_scratch_file_name(kind, process->rank, (uint32_t)(process->id >> 32));
}

static void open_live_file(const char *wanted)
{
    static char live_folder[2 * PATH_MAX];
    stint_folder_fix(wanted, live_folder, sizeof live_folder);
    stint_make_folders(live_folder);
    stint_lock(LOCK_RUN);
    int error = stint_header_create() ? 0 : ENOMEM;
    if (!error)
        error = stint_live_file_open(live_folder, own_name(FILE_LIVE).text);
    stint_unlock(LOCK_RUN);
    if (error)
        stint_remark("GPTL_LIVE=\"%s\" is ignored, and timing goes on: %s", wanted,
                     strerror(error));
}

static void plan_run(struct plan *plan)
{
    (void)plan;
    static bool is_decided;
    const int saved_errno = errno;
    const char *live = stint_getenv("GPTL_LIVE");
    if (!is_decided && live && *live)
        open_live_file(live);
    is_decided = true;
    if (stint_setting("GPTL_SNAPSHOT_SIGNAL"))
        stint_signal_borrow(stint_setting("GPTL_SNAPSHOT_SIGNAL"), stint_ask_for_snapshot);
    errno = saved_errno;
}

static void write_snapshot(void)
{
    const uint32_t rank = LOAD(stint_header()->process.rank);
    /* A report that the program makes while this is being written must count as the later. */
    const uint64_t taken_ns = stint_own_stamp().written_ns;
    struct process_report report;
    struct profile profile;
    if (LOAD(stint_header()->process.is_unmarked) || stint_life_capture_so_far(&report) != 0)
        return;
    if (stint_profile_of_report(&report, rank, &profile) == 0) {
        stint_notes_set(&profile, NOTE_REMARK, rank,
                        "this is a snapshot of a run that had not ended", "");
        stint_print_snapshot(folder, &profile, taken_ns);
    }
    stint_profile_free(&profile);
    stint_snapshot_free(&report.snapshot);
}

static void engage(void)
{
    if (owner != getpid() || !has_paths || is_paused)
        return;
    stint_note_sign_of_life();
    if (wants_signals)
        stint_wrap_fatal_signals(true);
    int error = stint_live_file_reveal();
    if (!error && wants_snapshot_thread)
        error =
            stint_snapshot_thread_start(write_snapshot, stint_setting("GPTL_SNAPSHOT_INTERVAL"));
    if (error)
        stint_remark("live files and snapshots may be missing or out of date: %s", strerror(error));
}

/* This installs the handlers again whenever a tree grows, since programs and compilers' run-time
 * libraries install their own later. */
static void on_growth(struct thread *self)
{
    (void)self;
    if (!ACQUIRE(owner))
        return;
    const int saved_errno = errno;
    stint_lock(LOCK_RESCUE);
    has_paths = true;
    STORE(stint_header()->process.is_unmarked, false);
    if (wants_signals)
        stint_signal_stack_attach();
    engage();
    stint_unlock(LOCK_RESCUE);
    errno = saved_errno;
}

void stint_rescue_unmarked(void)
{
    stint_lock(LOCK_RESCUE);
    if (owner && !has_paths) {
        STORE(stint_header()->process.is_unmarked, true);
        has_paths = true;
        engage();
    }
    stint_unlock(LOCK_RESCUE);
}

static void on_join(struct thread *self)
{
    (void)self;
    if (ACQUIRE(owner) && LOAD(wants_signals))
        stint_signal_stack_attach();
}

static bool add_note(void *blob, enum note_kind kind, const char *key, const char *value)
{
    stint_blob_add(blob, &(uint8_t){(uint8_t)kind}, 1);
    stint_blob_add(blob, key, strlen(key) + 1);
    stint_blob_add(blob, value, strlen(value) + 1);
    return true;
}

static void store_notes(void)
{
    ISOLATE_FLOATS;
    struct blob blob = {0};
    const struct diagnostics remarks = stint_diagnostics(SEVERITY_WARNING);
    stint_facts_visit(stint_clock_name(stint_run.measures.clock), &remarks, add_note, &blob);
    stint_blob_publish(&stint_header()->process.notes, &notes, blob);
}

void stint_rescue_update_notes(void)
{
    stint_lock(LOCK_RESCUE);
    if (owner && owner == getpid())
        store_notes();
    stint_unlock(LOCK_RESCUE);
}

static void describe_process(void)
{
    stint_identity_ask_world();
    struct process *process = own_record();
    STORE(process->has_cpu_time, stint_option(OPTION_CPU) != 0);
    STORE(process->has_wrappers, stint_session.has_wrappers);
    STORE(process->fate, FATE_RUNNING);
    if (!owner) {
        stint_output_folder(folder, sizeof folder);
        stint_dump_prepare(folder, own_name(FILE_RAW).text);
    }
    store_notes();
}

/* A forked child that has begun a watch of its own is rescued as a process of its own. */
static void forget_parent(void)
{
    STORE(owner, 0);
    has_paths = false;
    stint_header()->process.id = 0;
    stint_blob_publish(&stint_header()->process.earlier_runs, &earlier, (struct blob){0});
}

/* Handlers and the snapshot thread wait for the first call path, so a script or an interpreter that
 * measures nothing is left as it is. */
static void begin(void)
{
    const bool is_implicit = stint_session.watch != NO_WATCH;
    const int saved_errno = errno;
    const int signals = stint_setting("GPTL_SIGNALS");
    stint_lock(LOCK_RESCUE);
    STORE(wants_signals, signals < 0 ? is_implicit && !stint_world_is_simulated() : signals != 0);
    wants_snapshot_thread = stint_is_live() || stint_setting("GPTL_SNAPSHOT_SIGNAL") ||
                            stint_setting("GPTL_SNAPSHOT_INTERVAL");
    is_paused = false;
    if (owner && owner != getpid() && stint_session.implicit_starter == getpid())
        forget_parent();
    if ((wants_signals || wants_snapshot_thread) && (!owner || owner == getpid())) {
        describe_process();
        PUBLISH(owner, getpid());
        has_paths |= stint_self->tree.node_count > 0;
        if (wants_signals && (has_paths || stint_is_first_process()))
            stint_signal_stack_attach();
        engage();
    }
    stint_unlock(LOCK_RESCUE);
    errno = saved_errno;
}

void stint_rescue_as_child(void)
{
    stint_lock(LOCK_RESCUE);
    stint_identity_note_child();
    own_record();
    stint_unlock(LOCK_RESCUE);
}

static void pause_snapshots(void)
{
    stint_lock(LOCK_RESCUE);
    is_paused = true;
    stint_unlock(LOCK_RESCUE);
    stint_snapshot_thread_stop();
}

static void keep(const struct snapshot *earlier_runs)
{
    if (LOAD(owner) != getpid() || !stint_snapshot_has_rows(earlier_runs))
        return;
    const struct packet packet = stint_snapshot_pack(earlier_runs);
    struct blob blob = {.has_failed = !packet.bytes};
    stint_lock(LOCK_RESCUE);
    stint_blob_add(&blob, packet.bytes, packet.size);
    stint_blob_publish(&stint_header()->process.earlier_runs, &earlier, blob);
    stint_unlock(LOCK_RESCUE);
    free(packet.bytes);
}

void stint_rescue_end(void)
{
    pause_snapshots();
    stint_lock(LOCK_RESCUE);
    if (owner && owner == getpid()) {
        struct process *process = &stint_header()->process;
        STORE(process->fate, FATE_REPORTED);
        stint_wrap_fatal_signals(false);
        stint_dump_remove();
        stint_blob_publish(&process->notes, &notes, (struct blob){0});
        stint_blob_publish(&process->earlier_runs, &earlier, (struct blob){0});
        STORE(owner, 0);
        has_paths = false;
    }
    stint_unlock(LOCK_RESCUE);
}

bool stint_rescue_cut_short(enum fate fate, int code)
{
    if (LOAD(owner) != getpid() || !LOAD(wants_signals))
        return false;
    stint_dump(fate, code, NULL);
    stint_linger();
    return true;
}

/* A signal or MPI may have led to the exit, and then the profile is on disk already. */
static bool has_saved_run(void)
{
    if (LOAD(owner) != getpid())
        return false;
    const int number = stint_signal_behind_exit();
    if (number)
        stint_dump(FATE_SIGNAL, number, NULL); /* The program's handler may have timed more. */
    return number || stint_is_ended_by_mpi(LOAD(stint_header()->process.fate));
}

static void on_finalised(void)
{
    if (stint_session.watch == NO_WATCH)
        stint_rescue_end();
}

static void on_exit_of_process(bool is_safe, bool was_in_job)
{
    if (was_in_job && stint_rescue_cut_short(FATE_EXIT, 0))
        return;
    if (is_safe)
        stint_rescue_end();
    stint_live_file_remove();
}

static void on_death_by_sanitizer(void)
{
    stint_rescue_cut_short(FATE_SANITIZER, 0);
}

const struct module stint_rescue_module = {
    .core = {.join_thread = on_join, .grow_tree = on_growth},
    .plan = plan_run,
    .begin = begin,
    .pause = pause_snapshots,
    .keep = keep,
    .finalised = on_finalised,
    .has_saved_run = has_saved_run,
    .exit_process = on_exit_of_process,
    .die_by_sanitizer = on_death_by_sanitizer,
    .on_fork = stint_live_file_on_fork,
    .map_chunk = stint_live_file_map,
};
