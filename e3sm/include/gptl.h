/* Stint, in the dialect of GPTL that E3SM and CESM carry. Link with -lgptl_e3sm -lgptl.
 *
 * Functions return 0, or -1 for an error, and behave as Stint's own gptl.h describes, except as
 * noted here. Those that differ from GPTL 8 have other linker names, so both dialects can be in one
 * program, and time into the same tree.
 *
 * E3SM has passed long long to GPTLget_memusage since 2026. For that, define GPTL_E3SM_LONG, and
 * link with -lgptl_e3sm_long in place of -lgptl_e3sm.
 */
#ifndef GPTL_E3SM_H
#define GPTL_E3SM_H

#if defined(HAVE_MPI) || defined(SPMD)
#include <mpi.h>
#endif

typedef enum {
    GPTLsync_mpi = 0,
    GPTLwall = 1,
    GPTLcpu = 2,
    GPTLabort_on_error = 3,
    GPTLoverhead = 4,
    GPTLdepthlimit = 5,
    GPTLverbose = 6,
    GPTLnarrowprint = 7, /* No effect. */
    GPTLpercent = 9,
    GPTLpersec = 10,
    GPTLmultiplex = 11,
    GPTLdopr_preamble = 12,
    GPTLdopr_threadsort = 13,
    GPTLdopr_multparent = 14,
    GPTLdopr_collision = 15,
    GPTLprint_method = 16,
    GPTLprofile_ovhd = 27, /* Two more lines on thread 0's overhead (off). */
    GPTLdopr_quotes = 28,  /* Names in double quotes (off). */
    GPTLprint_mode = 50,   /* A PRMode. */
    GPTLtablesize = 51,
    GPTLmaxthreads = 52,

    GPTL_IPC = 17,
    GPTL_CI = 18,
    GPTL_FPC = 19,
    GPTL_FPI = 20,
    GPTL_LSTPI = 21,
    GPTL_DCMRT = 22,
    GPTL_LSTPDCM = 23,
    GPTL_L2MRT = 24,
    GPTL_LSTPL2M = 25,
    GPTL_L3MRT = 26
} Option;

typedef enum {
    GPTLgettimeofday = 1,
    GPTLnanotime = 2,
    GPTLread_real_time = 3,
    GPTLmpiwtime =
        4, /* This and GPTLpapitime read the processor's counter, unless GPTL_UTR is set. */
    GPTLclockgettime = 5,
    GPTLpapitime = 6
} Funcoption;

typedef enum {
    GPTLfirst_parent = 1,
    GPTLlast_parent = 2,
    GPTLmost_frequent = 3,
    GPTLfull_tree = 4
} Method;

typedef enum { GPTLprint_write = 1, GPTLprint_append = 2 } PRMode;

#ifndef GPTL_E3SM_KEEPS_NAMES
#define GPTLsetoption GPTLe3sm_setoption
#define GPTLsetutr GPTLe3sm_setutr
#define GPTLfinalize GPTLe3sm_finalize
#define GPTLstart GPTLe3sm_start
#define GPTLstop GPTLe3sm_stop
#define GPTLstart_handle GPTLe3sm_start_handle
#define GPTLstop_handle GPTLe3sm_stop_handle
#define GPTLquery GPTLe3sm_query
#define GPTLget_wallclock GPTLe3sm_get_wallclock
#define GPTLget_eventvalue GPTLe3sm_get_eventvalue
#ifdef GPTL_E3SM_LONG
#define GPTLget_memusage GPTLe3sm_get_memusage_long
#else
#define GPTLget_memusage GPTLe3sm_get_memusage
#endif
#define GPTLprint_memusage GPTLe3sm_print_memusage
#define GPTLpr GPTLe3sm_pr
#define GPTLpr_file GPTLe3sm_pr_file
#if defined(HAVE_MPI) || defined(SPMD)
#define GPTLpr_summary GPTLe3sm_pr_summary
#define GPTLpr_summary_file GPTLe3sm_pr_summary_file
#define GPTLbarrier GPTLe3sm_barrier
#else
#define GPTLpr_summary GPTLe3sm_pr_summary_alone
#define GPTLpr_summary_file GPTLe3sm_pr_summary_file_alone
#define GPTLbarrier GPTLe3sm_barrier_alone
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

int GPTLe3sm_setoption(int option, int val);
int GPTLe3sm_setutr(int option);
int GPTLe3sm_finalize(void);

/* Text to go before each later name, in queries too. Outside a parallel region it is for all
 * threads; inside one, for this thread, after that. Setting replaces it, and unsetting clears it,
 * at that level. Both are ignored while the library is disabled or not initialised. */
int GPTLprefix_set(const char *prefix);
int GPTLprefix_setf(const char *prefix, int length);
int GPTLprefix_unset(void);

/* A name is cut at 127 bytes, prefix included. Those ending in `f` take a name that has a length
 * and need have no terminator. With no run on, all return 0 in silence. */
int GPTLe3sm_start(const char *name);
int GPTLe3sm_stop(const char *name);
int GPTLstartf(const char *name, int length);
int GPTLstopf(const char *name, int length);

/* The name is what counts. A handle is set by a start, or with a prefix nulled, and is never read.
 */
int GPTLe3sm_start_handle(const char *name, void **handle);
int GPTLe3sm_stop_handle(const char *name, void **handle);
int GPTLstartf_handle(const char *name, int length, void **handle);
int GPTLstopf_handle(const char *name, int length, void **handle);

/* Adds `count` calls that took `seconds` in all. With a count of 0 or less, extends the latest
 * call. */
int GPTLstartstop_vals(const char *name, double seconds, int count);
int GPTLstartstop_valsf(const char *name, int length, double seconds, int count);

int GPTLe3sm_query(const char *name, int t, int *count, int *onflg, double *wallclock, double *usr,
                   double *sys, long long *papicounters_out, int maxcounters);
/* Gives up to 9. */
int GPTLquerycounters(const char *name, int t, long long *papicounters_out);
int GPTLe3sm_get_wallclock(const char *name, int t, double *value);
int GPTLe3sm_get_eventvalue(const char *name, const char *event, int t, double *value);

/* The present sizes, in KiB; -1 where the system does not tell. */
#ifdef GPTL_E3SM_LONG
/* Here, and in what is printed, the size is the peak of resident memory. */
int GPTLe3sm_get_memusage_long(long long *size, long long *rss, long long *share, long long *text,
                               long long *datastack);
#else
int GPTLe3sm_get_memusage(int *size, int *rss, int *share, int *text, int *datastack);
#endif
int GPTLe3sm_print_memusage(const char *tag);

/* Whether reports replace a file or are added to it. The query returns the mode. */
int GPTLprint_mode_set(int mode);
int GPTLprint_mode_query(void);
/* CESM 2.1 does the same with these. A query returns 1 or 0. */
int GPTLpr_set_write(void);
int GPTLpr_set_append(void);
int GPTLpr_query_write(void);
int GPTLpr_query_append(void);

/* The reports leave out calls that have not finished. GPTLpr writes timing.ID, unpadded. The
 * summaries write timing.json too; a communicator of 0 is the world. Without HAVE_MPI or SPMD, they
 * and the barrier cover this process. */
int GPTLe3sm_pr(int id);
int GPTLe3sm_pr_file(const char *path);
int GPTLe3sm_pr_summary_alone(int comm);
int GPTLe3sm_pr_summary_file_alone(int comm, const char *path);
int GPTLe3sm_barrier_alone(int comm, const char *name);
#if defined(HAVE_MPI) || defined(SPMD)
int GPTLe3sm_pr_summary(MPI_Comm comm);
int GPTLe3sm_pr_summary_file(MPI_Comm comm, const char *path);
int GPTLe3sm_barrier(MPI_Comm comm, const char *name);
#endif

/* The same in both dialects. */
int GPTLinitialize(void);
int GPTLis_initialized(void);
int GPTLenable(void);
int GPTLdisable(void);
int GPTLreset(void);
int GPTLstep(void);
int GPTLstamp(double *wall, double *usr, double *sys);
int GPTLget_nregions(int t, int *nregions);
int GPTLget_regionname(int t, int region, char *name, int nc);
int GPTL_PAPIlibraryinit(void);
int GPTLevent_name_to_code(const char *name, int *code);
int GPTLevent_code_to_name(const int code, char *name);

#ifdef __cplusplus
}
#endif

#endif
