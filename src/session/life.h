/* These functions begin and end runs, which the library may do as well as the program.
 *
 * The MPI wrappers watch from MPI_Init to MPI_Finalize, and an implicit start until the process
 * ends. In a watch some run is always on: the program's, or else a provisional one, which gives way
 * to the program's GPTLinitialize. Each run that ends meanwhile is kept for the final report. */
#pragma once

#include <sys/types.h>

#include "io/writers.h"

enum process_stage { PROCESS_UNLOADED, PROCESS_LOADED, PROCESS_EXITING, PROCESS_FINISHED };
enum run_kind { NO_RUN, PROVISIONAL_RUN, PROGRAMS_RUN };
enum watch { NO_WATCH, WATCH_OF_PROCESS, WATCH_OF_JOB };

/* This is the session's whole state. Anyone may read it, and the functions below are its
 * transitions:
 *
 *   stage   UNLOADED -load-> LOADED -destructor-> EXITING -last exit handler-> FINISHED
 *   run     NO_RUN -ensure_run-> PROVISIONAL; either -initialise-> PROGRAMS;
 *           -finalise-> PROVISIONAL in a watch, and otherwise NO_RUN
 *   watch   NO_WATCH -watch-> OF_PROCESS; either -watch_job-> OF_JOB; -end_watch-> NO_WATCH */
struct session {
    enum process_stage stage;
    enum run_kind run;
    enum watch watch;
    const struct name *implicit_root; /* This is null unless the library holds the watch's root. */
    struct process_report kept;       /* It has no threads until the watch has kept a run. */
    pid_t implicit_starter;           /* A forked child must leave this process's files alone. */

    /* These only ever become true, so whoever learns of one sets it. */
    bool has_wrappers, has_hooks;
    bool has_own_report; /* The program has asked for a report, so it needs none at exit. */
    bool has_job_report; /* The MPI wrappers have written the job's report. */

    bool wants_last_report; /* The exit writes a report, even if the program has asked for one. */
    int printed_id;         /* The program last called GPTLpr with this id, or it is -1. */
};

extern HIDDEN struct session stint_session;

/* The library's constructor calls this. A hook in another library's constructor may need it
 * sooner. */
void stint_life_load(void);
/* The library's destructor calls this. */
void stint_life_unload(void);
/* Begins a watch whose reports are written when the process exits. */
void stint_start_implicitly(void);
/* Does now what the exit would do. */
void stint_life_finish(void);
/* Has a forked child drop its parent's watch and figures. A run of the program's begins anew. */
void stint_life_leave_parent(void);

/* These do the work of GPTLinitialize and GPTLfinalize. They return 0, or -1 after an error. */
int stint_life_initialise(void);
int stint_life_finalise(void);

/* The MPI wrappers call this when they are loaded. */
void stint_life_announce_wrappers(void);

/* Begins a provisional run, unless one is on. */
void stint_life_ensure_run(void);
/* Begins a watch, unless one is on. */
void stint_life_watch(void);
/* Begins the watch of an MPI job, under an implicit root (core/implicit_root.h). */
void stint_life_watch_job(void);
/* Gives the watch an implicit root with the program's name, for when a filter has left `main`
 * out. */
void stint_life_stand_in_for_main(void);
/* Ends the watch, with the report of all its runs; the present one goes on. Returns -1 after an
 * error. */
int stint_life_end_watch(struct process_report *report);

/* Captures what a profile needs of the watch's runs so far, or of the present run if no watch is
 * on. No run may end meanwhile. */
int stint_life_capture_so_far(struct process_report *report);
