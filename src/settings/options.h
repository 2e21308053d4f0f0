/* The settings of a run: what the program asks for, overridden by the environment. */
#ifndef STINT_SETTINGS_OPTIONS_H
#define STINT_SETTINGS_OPTIONS_H

#include <stdbool.h>

enum option_id {
    OPTION_SYNC_MPI,
    OPTION_WALL,
    OPTION_CPU,
    OPTION_ABORT_ON_ERROR,
    OPTION_OVERHEAD,
    OPTION_DEPTH_LIMIT,
    OPTION_VERBOSE,
    OPTION_PERCENT,
    OPTION_PER_SECOND,
    OPTION_MULTIPLEX,
    OPTION_PRINT_PREAMBLE,
    OPTION_PRINT_BY_TIMER,
    OPTION_PRINT_PARENTS,
    OPTION_PRINT_LOOKUP,
    OPTION_PRINT_METHOD,
    OPTION_LOG_MEMORY,
    OPTION_MEMORY_GROWTH,
    OPTION_TABLE_SIZE,
    OPTION_MAX_THREADS,
    OPTION_ONLY_RANK0,
    OPTION_CLOCK,
    OPTION_MPI_MERGE,
    OPTION_MPI_MATRIX,
    OPTION_GPU,
    OPTION_NVTX_CAPTURE,
    OPTION_NVTX_EMIT,
    OPTION_SAMPLE,
    OPTION_FUNCTION_PATHS,
    OPTION_BRIEF,
    OPTION_SIGNALS,
    OPTION_SNAPSHOT_SIGNAL,
    OPTION_SNAPSHOT_MS,
    OPTION_STEP_BINS,
    OPTION_TRACE,
    OPTION_TRACE_CALLS,
    OPTION_COUNT
};

enum print_method {
    METHOD_FIRST_PARENT = 1,
    METHOD_LAST_PARENT,
    METHOD_MOST_FREQUENT,
    METHOD_FULL_TREE
};

/* OPTION_SIGNALS, unless it is set: on where start-up was implicit. */
enum { IF_IMPLICIT = -1 };

struct options {
    int value[OPTION_COUNT];
};

/* Records the program's wish for the next run. Returns 0, or -1 after an error. */
int stint_option_set(enum option_id option, int value);
/* The options for a run that begins now. A bad value in the environment costs a warning. */
struct options stint_options_resolve(void);
/* Whether the environment turns a switch on. */
bool stint_option_is_in_environment(enum option_id option);
/* After a run. Some options keep their value, as in GPTL. */
void stint_options_restore_defaults(void);

const char *stint_print_method_name(enum print_method method);

const char *stint_option_variable(enum option_id option);

#endif
