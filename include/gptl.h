/* Stint: a region timer with the interface of GPTL 8.
 *
 * Unless it says otherwise, a function returns 0, or -1 for an error. An error is counted, is
 * explained on standard error, leaves outputs untouched and loses nothing that was measured.
 * Any thread may call any function, except where thread 0 is named. Times are in seconds.
 *
 * A region's name is 1 to 4096 bytes, compared byte for byte and copied by the library.
 * `t` is a thread's number; a negative one means the calling thread.
 */
#ifndef GPTL_H
#define GPTL_H

#include <stddef.h>

/* For GPTLsetoption. A switch takes zero or non-zero. The environment variable GPTL_<OPTION>, such
 * as GPTL_PRINT_METHOD, overrides the program. */
typedef enum {
    GPTLsync_mpi = 0,         /* With the MPI wrappers, time waiting apart (off). */
    GPTLwall = 1,             /* Measure elapsed time (on). */
    GPTLcpu = 2,              /* Measure the process's user and system CPU time (off). */
    GPTLabort_on_error = 3,   /* End the process, with status 255, at any error (off). */
    GPTLoverhead = 4,         /* Print estimates of the timer's own cost (on). */
    GPTLdepthlimit = 5,       /* Ignore regions nested deeper than this (no limit). */
    GPTLverbose = 6,          /* Say on standard output what the library does (off). */
    GPTLnarrowprint = 7,      /* Cannot be set. */
    GPTLpercent = 9,          /* Print times as percentages of the first region too (off). */
    GPTLpersec = 10,          /* Print event rates. Needs PAPI. */
    GPTLmultiplex = 11,       /* Multiplex events. Needs PAPI. */
    GPTLdopr_preamble = 12,   /* Print the explanations (on). */
    GPTLdopr_threadsort = 13, /* Print the threads side by side (on). */
    GPTLdopr_multparent = 14, /* Print the parents of regions that have several (on). */
    GPTLdopr_collision = 15,  /* Print hash table statistics (off). */
    GPTLprint_method = 16,    /* A GPTLMethod (GPTLmost_frequent). */
    GPTLdopr_memusage = 27,   /* Log growth of resident memory at thread 0's calls (off). */
    GPTLtablesize = 50,       /* Accepted from 2 up; tables size themselves. */
    GPTLmaxthreads = 51,      /* Count at least this many threads, used or not. Never a limit. */
    GPTLonlyprint_rank0 = 52, /* Print messages on world rank 0 only (off). */
    GPTLmem_growth = 53,      /* The growth, in percent, that is worth logging (0). */

    /* Not in GPTL. They need the CUDA back end. */
    GPTLgpu = 60,          /* Show what GPUs do, under the regions that launch it (off). */
    GPTLnvtx_capture = 61, /* Time NVTX ranges as regions (with GPTLgpu, unless emitting). */
    GPTLnvtx_emit = 62,    /* Pass regions on as NVTX ranges (off). */

    /* Not in GPTL. With -finstrument-functions, time only some calls of brief functions (on). */
    GPTLsample = 63,

    /* Ratios of events. They need PAPI. Any other code of an event is an option too. */
    GPTL_IPC = 17,
    GPTL_LSTPI = 21,
    GPTL_DCMRT = 22,
    GPTL_LSTPDCM = 23,
    GPTL_L2MRT = 24,
    GPTL_LSTPL2M = 25,
    GPTL_L3MRT = 26
} GPTLoption;

/* For GPTLsetutr. */
typedef enum {
    GPTLgettimeofday = 1,
    GPTLnanotime = 2,       /* The default: the processor's counter, if it is steady, else 5. */
    GPTLread_real_time = 3, /* AIX only; choosing it is an error. */
    GPTLmpiwtime = 4,       /* In builds with MPI. */
    GPTLclockgettime = 5,   /* CLOCK_MONOTONIC. */
    GPTLplacebo = 7,        /* Always reads 0. */
    /* Not in GPTL. This is GPTLnanotime, but each read waits for the instructions before it. It
     * costs more, and is true for brief regions that wait for memory. */
    GPTLordered = 60
} GPTLFuncoption;

/* Under which parent the report shows a region that has several. */
typedef enum {
    GPTLfirst_parent = 1,
    GPTLlast_parent = 2,
    GPTLmost_frequent = 3,
    GPTLfull_tree = 4,       /* Under each, with that path's own figures. */
    GPTLfull_tree_totals = 5 /* Under each, with the region's totals, as GPTL's full tree has. */
} GPTLMethod;

/* GPTL_DIRECT_ spares the most frequent calls a detour through the PLT. */
#if defined(__x86_64__) && defined(__has_attribute)
#if __has_attribute(__noplt__)
#define GPTL_DIRECT_ __attribute__((__noplt__))
#endif
#endif
#ifndef GPTL_DIRECT_
#define GPTL_DIRECT_
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* --- The run ---------------------------------------------------------------------------------- */

/* Only before GPTLinitialize. */
int GPTLsetoption(const int option, const int val);
int GPTLsetutr(const int option);

/* Begins a run; the caller becomes thread 0. Needs no MPI. An error if a run is on. */
int GPTLinitialize(void);
/* Ends the run: prints nothing, discards all regions and facts, enables timing, zeroes the count of
 * errors, and restores the clock and most options. A new run may follow. */
int GPTLfinalize(void);
/* Returns 1 or 0. A provisional run, which the MPI wrappers begin, does not count. */
int GPTLis_initialized(void);

/* For all threads. While disabled, the functions under "Regions" and GPTLget_threadwork do nothing
 * and return 0; a region whose stop is ignored so stays on. */
int GPTLenable(void);
int GPTLdisable(void);

/* Ends a model step, for all threads: call it on one. Each region then has its time and calls per
 * step in the profile. It never communicates, and does nothing while GPTL_STEP_REGION is set or the
 * library is disabled. Not in GPTL. */
int GPTLstep(void);

/* On all threads, zeroes the figures and turns the regions off. Names stay known, and steps count
 * from 1 again. */
int GPTLreset(void);
/* The same for one name, which need not exist. Thread 0 only. */
int GPTLreset_timer(const char *name);

/* Attaches a fact to the profile, or replaces it. Key and value have up to 4096 bytes. Where ranks
 * differ, the lowest one's value stands. May precede GPTLinitialize. Not in GPTL. */
int GPTLset_fact(const char *key, const char *value);

/* Return the counts. */
int GPTLnum_errors(void);
int GPTLnum_warn(void);

/* --- Regions ---------------------------------------------------------------------------------- */

/* Starts a region on this thread. Starting one that is on is recursion: every call is counted, and
 * the outermost is timed. */
int GPTLstart(const char *name) GPTL_DIRECT_;
/* An error if the region is not on in this thread. Regions still open inside it leave the stack,
 * with a warning: they count in full if they are stopped later, and else end here. */
int GPTLstop(const char *name) GPTL_DIRECT_;

/* Does what GPTLstop(from) and then GPTLstart(to) do, at one reading of the clock, so that no time
 * falls between the two regions. If the stop is an error, `to` is started all the same. Not in
 * GPTL.
 */
int GPTLswitch(const char *from, const char *to) GPTL_DIRECT_;

/* A handle stands for a name on every thread and in every run. These calls mix freely with those by
 * name, and a handle that is not that name's is an error. GPTLstart_handle fills in a handle of 0.
 * GPTLinit_handle creates no region, and may precede GPTLinitialize. */
int GPTLinit_handle(const char *name, int *handle);
int GPTLstart_handle(const char *name, int *handle) GPTL_DIRECT_;
int GPTLstop_handle(const char *name, int *handle) GPTL_DIRECT_;

/* For a name in a field of `width` bytes, as Fortran has them: it ends at the first NUL or with the
 * field, and trailing blanks are no part of it. Not in GPTL. */
int GPTLstart_padded(const char *name, int width);
int GPTLstop_padded(const char *name, int width);
int GPTLstart_handle_padded(const char *name, int *handle, int width);
int GPTLstop_handle_padded(const char *name, int *handle, int width);
int GPTLswitch_padded(const char *from, const char *to, int from_width, int to_width);

/* What gptl_scope.h is made of. The name is a C string, or has `length` bytes, all readable; a NUL
 * among them ends it. The result is for GPTLscope_end, and is 0 if nothing was started. That stops
 * the region even while timing is disabled, and does nothing if a reset or GPTLfinalize has closed
 * it. Not in GPTL. */
int GPTLscope_begin(const char *name, size_t length) GPTL_DIRECT_;
int GPTLscope_begin_string(const char *name) GPTL_DIRECT_;
void GPTLscope_end(int scope) GPTL_DIRECT_;

/* Records one call that took `value` seconds, from 0 to 9e9, under the open region. */
int GPTLstartstop_val(const char *name, double value);

/* --- Queries ---------------------------------------------------------------------------------- */

/* These cover finished calls on one thread, from any parent. It is an error if the thread has no
 * such region. A count too large for an int reads INT_MAX. GPTLquery gives up to `maxcounters` of
 * the events, in order of request with each ratio's terms in its place; -1 is one that was not
 * measured. */
int GPTLquery(const char *name, int t, int *count, int *onflg, double *wallclock, double *usr,
              double *sys, long long *papicounters_out, const int maxcounters);
int GPTLget_wallclock(const char *name, int t, double *value);
int GPTLget_wallclock_latest(const char *name, int t, double *value);
int GPTLget_count(const char *name, int t, int *count);
/* Not in GPTL. */
int GPTLget_count64(const char *name, int t, long long *count);

/* The largest total of any thread, and its lead over the mean of all threads. Thread 0 only. */
int GPTLget_threadwork(const char *name, double *maxwork, double *imbal);

/* A thread's regions are numbered from 0 in order of first start. The name is cut to `nc` bytes,
 * and terminated only if there is room. */
int GPTLget_nregions(int t, int *nregions);
int GPTLget_regionname(int t, int region, char *name, int nc);

/* The clock, from an arbitrary origin, and the process's CPU times. */
int GPTLstamp(double *wall, double *usr, double *sys);

/* --- Reports ---------------------------------------------------------------------------------- */

/* Reports may be written at any time in a run, also while other threads go on; they reset nothing.
 * A file appears whole or not at all. If it cannot be written, that is an error, and the report
 * goes to standard error. So does one for the path "stderr". */

/* This process's call trees, in timing.NNNNNN; an id outside 0 to 999999 means standard error. */
int GPTLpr(const int id);
int GPTLpr_file(const char *path);
/* This process's profile, in the format of timing.json. Not in GPTL. */
int GPTLpr_profile(const char *path);

/* --- Memory, in MiB. These need no run. ------------------------------------------------------- */

/* The peak resident size. */
int GPTLget_memusage(float *rss);
/* The present virtual and resident sizes; -1 where the system does not tell. */
int GPTLget_procsiz(float *procsiz, float *rss);
/* One line on standard output. */
int GPTLprint_memusage(const char *tag);
int GPTLprint_rusage(const char *tag);

/* --- Events ----------------------------------------------------------------------------------- */

/* Initialises PAPI, for any number of threads; it may be repeated. Nothing else here needs it
 * first. */
int GPTL_PAPIlibraryinit(void);
/* For PAPI's events, and the library's own, such as "GPTL_IPC", "cache" and "thread_cpu_time". A
 * code is for GPTLsetoption, and holds in this process only. `name` must have room for 128 bytes.
 */
int GPTLevent_name_to_code(const char *name, int *code);
int GPTLevent_code_to_name(const int code, char *name);
/* An event or a ratio of the run, over finished calls. It is an error if it was not measured for
 * them all. */
int GPTLget_eventvalue(const char *name, const char *event, int t, double *value);

#ifdef __cplusplus
}
#endif

#endif
