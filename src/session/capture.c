/* Takes a snapshot of the running trees, and makes a report or a profile of it. */
#include "session/capture.h"

#include "base/float_state.h"
#include "base/locks.h"
#include "base/messages.h"
#include "base/world.h"
#include "core/meters.h"
#include "core/names.h"
#include "core/run.h"
#include "core/threads.h"
#include "format/header.h"
#include "profile/merge.h"
#include "profile/snapshot.h"
#include "session/facts.h"
#include "session/life.h"
#include "session/module.h"
#include "symbols/places.h"

struct source stint_live_source(void)
{
    return (struct source){
        .arena = stint_own_arena(), .header = stint_header(), .tick_scale = stint_clock_scale()};
}

static struct instant now(const struct source *source)
{
    (void)source;
    return stint_now(&stint_run.measures);
}

enum extent { WITH_OPEN_INTERVALS, FINISHED_CALLS };

/* Captures all that a profile needs, and copies the run's state. */
static int capture_figures(struct process_report *report, enum extent extent, struct run *run)
{
    ISOLATE_FLOATS;
    const char *obstacle = "the library is not initialised";
    *report = (struct process_report){0};
    TELL_MODULES(flush, false);
    if (stint_self->meter_state)
        stint_meters_read(stint_self);

    stint_lock(LOCK_RUN);
    if (stint_is_running()) {
        struct source source = stint_live_source();
        source.now = extent == WITH_OPEN_INTERVALS ? now : NULL;
        obstacle = stint_snapshot_take(&source, &report->snapshot) ? NULL : "out of memory";
    }
    *run = stint_run;
    stint_unlock(LOCK_RUN);
    if (obstacle) {
        stint_output_error("cannot make a report: %s", obstacle);
        return -1;
    }
    report->options = run->options;
    report->clock = stint_clock_name(run->measures.clock);
    report->has_wrappers = stint_session.has_wrappers;
    report->has_hooks = ACQUIRE(stint_session.has_hooks);
    report->began = run->began;
    report->errors = stint_error_count();
    return 0;
}

int stint_name_report(struct process_report *report)
{
    /* The program's malloc may have hooks, but this work is not the program's. */
    stint_raise_guard();
    const bool ok = stint_snapshot_rename(&report->snapshot, stint_name_addresses);
    stint_lower_guard();
    report->remarks = stint_diagnostics(SEVERITY_WARNING);
    report->mistakes = stint_diagnostics(SEVERITY_ERROR);
    if (ok)
        return 0;
    stint_snapshot_free(&report->snapshot);
    return stint_output_error("cannot name the functions for a report: out of memory");
}

static int capture_all(struct process_report *report, enum extent extent)
{
    ISOLATE_FLOATS;
    struct run run;
    if (capture_figures(report, extent, &run) != 0)
        return -1;
    report->overhead = stint_measure_overhead(&run.measures);
    report->has_mpi = stint_built_with_mpi();
    report->name_bytes = stint_names_bytes_used();
    stint_current_size_mib(&report->virtual_mib, &report->resident_mib);
    return 0;
}

int stint_capture_unnamed(struct process_report *report)
{
    return capture_all(report, WITH_OPEN_INTERVALS);
}

int stint_capture_report(struct process_report *report)
{
    return capture_all(report, WITH_OPEN_INTERVALS) == 0 ? stint_name_report(report) : -1;
}

int stint_capture_finished(struct process_report *report)
{
    return capture_all(report, FINISHED_CALLS) == 0 ? stint_name_report(report) : -1;
}

int stint_profile_of_report(const struct process_report *report, uint32_t rank,
                            struct profile *profile)
{
    ISOLATE_FLOATS;
    const bool has_rows = stint_profile_of_rank(&report->snapshot, rank, profile);
    stint_places_close_files();
    if (!has_rows || !stint_facts_attach(profile, report)) {
        stint_profile_free(profile);
        return stint_output_error("cannot make a report: out of memory");
    }
    profile->total[TOTAL_ERRORS] = (uint64_t)report->errors;
    profile->total[TOTAL_WARNINGS] = (uint64_t)stint_warning_count();
    profile->total[TOTAL_RANKS_WITH_CPU_TIME] = report->options.value[OPTION_CPU] != 0;
    profile->total[TOTAL_RANKS_WITH_HOOKS] = report->has_hooks;
    profile->total[TOTAL_RANKS_WITH_WRAPPERS] = report->has_wrappers;
    return 0;
}

int stint_capture_figures(struct process_report *report)
{
    struct run run;
    return capture_figures(report, WITH_OPEN_INTERVALS, &run);
}

static int capture_profile(uint32_t rank, enum extent extent, struct profile *profile)
{
    struct run run;
    struct process_report report;
    *profile = (struct profile){0};
    STORE(stint_session.has_own_report, true);
    if (capture_figures(&report, extent, &run) != 0 || stint_name_report(&report) != 0)
        return -1;
    const int result = stint_profile_of_report(&report, rank, profile);
    stint_snapshot_free(&report.snapshot);
    return result;
}

int stint_capture_profile(uint32_t rank, struct profile *profile)
{
    return capture_profile(rank, WITH_OPEN_INTERVALS, profile);
}

int stint_capture_finished_profile(uint32_t rank, struct profile *profile)
{
    return capture_profile(rank, FINISHED_CALLS, profile);
}
