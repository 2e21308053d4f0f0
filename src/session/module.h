/* A module's part in a run. Each module defines `stint_NAME_module`, which the session (life.h) and
 * the core call in the order of modules/list.h. Every event is cold. */
#pragma once

#include "base/world.h"
#include "core/run.h"
#include "session/facts.h"

/* A module leaves null what it need not hear. Unless it says so, no event comes under a lock. */
struct module {
    struct listener core;

    /* This is asked at load time. It tells whether the environment wants a run that the program has
     * not asked for. */
    bool (*wants_implicit_start)(void);
    /* No run is on. The module starts its back end, and adds to the plan or takes from it. */
    void (*plan)(struct plan *plan);
    /* The run has begun. This comes again if a watch begins within it. */
    void (*begin)(void);
    /* The program's GPTLinitialize is about to return. */
    void (*initialised)(void);
    /* The MPI wrappers have been loaded, perhaps after the run began. */
    void (*add_wrappers)(void);
    /* This tells whether the calling thread is within a region that spans the whole program
     * already. */
    bool (*has_root)(void);
    /* A model step has ended on the calling thread, which holds LOCK_STEPS. */
    void (*end_step)(struct thread *self, uint64_t number, uint64_t ticks);

    /* These four are for a job whose ranks will merge their profiles. The first comes at the end of
     * MPI_Init. The second comes after the wait in MPI_Finalize if that is timed, or else before.
     */
    void (*begin_job)(int rank, int size);
    void (*end_job)(bool was_timed);
    /* This comes on every rank, so the module may communicate. The rank's last snapshot may be
     * empty. */
    void (*confer)(const struct channel *channel, struct snapshot *snapshot);
    /* The rank's profile has been made of that snapshot, and is about to be merged. */
    void (*finish_profile)(struct profile *profile);

    /* The trees are about to be read. The last flush of a run gives up on unfinished work. */
    void (*flush)(bool is_last);
    /* It adds to the notes on the run, under LOCK_FACTS, and returns false if `visit` does. */
    bool (*visit_notes)(note_visitor *visit, void *context);

    /* The run or the watch is about to end, so nothing may read it in the background. */
    void (*pause)(void);
    /* The watch is over, and its report is about to be taken. */
    void (*end_watch)(void);
    /* It undoes `plan`: the run is about to end, or could not begin. */
    void (*stop)(void);
    /* A run has ended. The snapshot has all the runs that the watch has kept, if one is on. */
    void (*keep)(const struct snapshot *earlier_runs);
    /* The program's GPTLfinalize has ended its run. */
    void (*finalised)(void);

    /* The process is ending. If any module has saved the run already, nothing more is done. */
    bool (*has_saved_run)(void);
    /* The last reports are written, and the module may write its own files. */
    void (*write_at_exit)(void);
    /* This comes last. Unless it is safe, the exiting thread may hold a lock of the library. */
    void (*exit_process)(bool is_safe, bool was_in_job);
    void (*die_by_sanitizer)(void);
    /* The arena is about to be dumped. This may come in a signal handler, with its ucontext_t. */
    void (*before_dump)(const void *context);

    /* These come before and after the program's dlclose. */
    void (*before_unload)(void);
    void (*after_unload)(void);

    /* These are as in struct upcalls. */
    void (*on_fork)(enum fork_stage stage);
    void *(*map_chunk)(uint32_t index);
};

/* The list ends with null. */
extern HIDDEN const struct module *stint_modules[MAX_LISTENERS + 1];
/* The session's own listener hears of each event before the modules do. */
extern HIDDEN const struct listener stint_session_listener;

#define TELL_MODULES(event, ...) TELL_EACH(stint_modules, event, (__VA_ARGS__))

/* Adds, once, a second part of a module: one that a static program links only if it uses it. */
void stint_module_join(const struct module *part);
