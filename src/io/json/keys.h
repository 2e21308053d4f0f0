/* The writer and the reader of timing.json share these keys and words. */
#pragma once

#include "profile/profile.h"

#define JSON_FORMAT "stint-profile"
enum { JSON_FORMAT_VERSION = 1 };

static const char *const stint_total_keys[TOTAL_KINDS] = {
    [TOTAL_RANKS] = "ranks",
    [TOTAL_MISSING_RANKS] = "missing_ranks",
    [TOTAL_THREADS] = "threads",
    [TOTAL_ERRORS] = "errors",
    [TOTAL_WARNINGS] = "warnings",
    [TOTAL_RANKS_WITH_CPU_TIME] = "ranks_with_cpu_time",
    [TOTAL_RANKS_WITH_WRAPPERS] = "ranks_with_mpi_wrappers",
    [TOTAL_RANKS_WITH_HOOKS] = "ranks_with_function_hooks",
    [TOTAL_RANKS_WITH_GPU] = "ranks_with_gpu",
    [TOTAL_RANKS_CUT_SHORT] = "ranks_cut_short",
    [TOTAL_THREADS_THAT_RAN] = "threads_that_ran",
    [TOTAL_RANKS_WITH_WAITING] = "ranks_with_waiting",
    [TOTAL_GPU_FAULTS + GPU_DROPPED] = "gpu_dropped_records",
    [TOTAL_GPU_FAULTS + GPU_UNTIMED] = "gpu_untimed_records",
    [TOTAL_GPU_FAULTS + GPU_UNATTRIBUTED] = "gpu_unattributed_records",
    [TOTAL_GPU_FAULTS + GPU_LATE] = "gpu_late_records",
    [TOTAL_GPU_FAULTS + GPU_CUT_BUFFERS] = "gpu_cut_buffers",
    [TOTAL_GPU_FAULTS + GPU_HELD_BUFFERS] = "gpu_held_buffers",
    [TOTAL_GPU_FAULTS + GPU_MISSING] = "gpu_missing_launches",
};

static const char *const stint_count_keys[COUNT_KINDS] = {
    [COUNT_CALLS] = "calls",
    [COUNT_RECURSIVE_CALLS] = "recursive_calls",
    [COUNT_OPEN] = "open",
    [COUNT_OVERLAPS] = "overlaps",
    [COUNT_MISSED_STOPS] = "missed_stops",
    [COUNT_UNSETTLED] = "unsettled",
    [COUNT_UNTIMED_CALLS] = "untimed_calls",
    [COUNT_FOLDED_CALLS] = "folded_calls",
    [COUNT_VARIANCE_US2] = "variance_us2",
};

static const char *const stint_time_keys[TIME_KINDS] = {
    [TIME_TOTAL] = "total_s",
    [TIME_SELF] = "self_s",
    [TIME_IN_MPI] = "mpi_s",
    [TIME_CPU_USER] = "cpu_user_s",
    [TIME_CPU_SYSTEM] = "cpu_system_s",
    [TIME_RAW] = "raw_s",
    [TIME_IN_HOOKS] = "hooks_s",
    [TIME_COVERED] = "covered_s",
};

static const char *const stint_bytes_keys[DIRECTIONS] = {
    [SENT] = "bytes_sent",
    [RECEIVED] = "bytes_received",
};

static const char *const stint_extreme_keys[EXTREME_KINDS] = {
    [SLOWEST] = "slowest",
    [FASTEST_RANK] = "fastest_rank",
    [FASTEST_THREAD] = "fastest_thread",
    [BUSIEST] = "busiest",
};

static const char *const stint_form_words[METRIC_FORMS] = {
    [METRIC_COUNT] = "count",
    [METRIC_NANOSECONDS] = "time",
    [METRIC_RATIO] = "ratio",
};

static const char *const stint_role_words[METRIC_ROLES] = {
    [ROLE_GPU] = "gpu",
    [ROLE_TERM] = "term",
    [ROLE_EVENT] = "event",
};
