/* The functions of GCC's runtime that fork a team, wait, or make a task. Whoever includes this file
 * defines CALL(kind, result, name, version, parameters, arguments) first. The runtime's interface
 * only ever grows, so a caller that passes fewer arguments has flags that ask for no more. */

#define TEAM gomp_body *body, void *data, unsigned threads
#define LOOP TEAM, long start, long end, long step
#define TASK gomp_body *body, void *data, void (*copy)(void *, void *), long bytes, long alignment
#define TEAM_IN body, data, threads
#define LOOP_IN TEAM_IN, start, end, step
#define TASK_IN body, data, copy, bytes, alignment

#define CHUNKED_LOOP(name, version) \
    CALL(FORK, void, name, version, (LOOP, long chunk, unsigned flags), (LOOP_IN, chunk, flags))
#define RUNTIME_LOOP(name, version) \
    CALL(FORK, void, name, version, (LOOP, unsigned flags), (LOOP_IN, flags))
#define OLD_CHUNKED_LOOP(name) CALL(START, void, name, "1.0", (LOOP, long chunk), (LOOP_IN, chunk))
#define TASK_LOOP(name, index) \
    CALL(TASKS, void, name, "4.5", \
         (TASK, unsigned flags, unsigned long count, int priority, index start, index end, \
          index step), \
         (TASK_IN, flags, count, priority, start, end, step))

CALL(FORK, void, GOMP_parallel, "4.0", (TEAM, unsigned flags), (TEAM_IN, flags))
CALL(FORK, void, GOMP_parallel_sections, "4.0", (TEAM, unsigned count, unsigned flags),
     (TEAM_IN, count, flags))
CALL(REDUCE, unsigned, GOMP_parallel_reductions, "5.0", (TEAM, unsigned flags), (TEAM_IN, flags))
CHUNKED_LOOP(GOMP_parallel_loop_static, "4.0")
CHUNKED_LOOP(GOMP_parallel_loop_dynamic, "4.0")
CHUNKED_LOOP(GOMP_parallel_loop_guided, "4.0")
CHUNKED_LOOP(GOMP_parallel_loop_nonmonotonic_dynamic, "4.5")
CHUNKED_LOOP(GOMP_parallel_loop_nonmonotonic_guided, "4.5")
RUNTIME_LOOP(GOMP_parallel_loop_runtime, "4.0")
RUNTIME_LOOP(GOMP_parallel_loop_nonmonotonic_runtime, "5.0")
RUNTIME_LOOP(GOMP_parallel_loop_maybe_nonmonotonic_runtime, "5.0")

/* Before GCC 4.9, the program itself called the body between a start and the end. */
CALL(START, void, GOMP_parallel_start, "1.0", (TEAM), (TEAM_IN))
CALL(START, void, GOMP_parallel_sections_start, "1.0", (TEAM, unsigned count), (TEAM_IN, count))
CALL(START, void, GOMP_parallel_loop_runtime_start, "1.0", (LOOP), (LOOP_IN))
OLD_CHUNKED_LOOP(GOMP_parallel_loop_static_start)
OLD_CHUNKED_LOOP(GOMP_parallel_loop_dynamic_start)
OLD_CHUNKED_LOOP(GOMP_parallel_loop_guided_start)
CALL(END, void, GOMP_parallel_end, "1.0", (void), ())

CALL(WAIT, void, GOMP_barrier, "1.0", (void), ())
CALL(WAIT, void, GOMP_loop_end, "1.0", (void), ())
CALL(WAIT, void, GOMP_sections_end, "1.0", (void), ())
CALL(WAIT, void, GOMP_taskwait, "2.0", (void), ())
CALL(WAIT, void, GOMP_taskgroup_end, "4.0", (void), ())
CALL(WAIT, void, GOMP_taskwait_depend, "5.0", (void **depend), (depend))
CALL(ASK, bool, GOMP_barrier_cancel, "4.0", (void), ())
CALL(ASK, bool, GOMP_loop_end_cancel, "4.0", (void), ())
CALL(ASK, bool, GOMP_sections_end_cancel, "4.0", (void), ())
CALL(ASK, void *, GOMP_single_copy_start, "1.0", (void), ())

CALL(ONE_TASK, void, GOMP_task, "2.0",
     (TASK, bool may_defer, unsigned flags, void **depend, int priority, void *detach),
     (TASK_IN, may_defer, flags, depend, priority, detach))
TASK_LOOP(GOMP_taskloop, long)
TASK_LOOP(GOMP_taskloop_ull, unsigned long long)

#undef TEAM
#undef LOOP
#undef TASK
#undef TEAM_IN
#undef LOOP_IN
#undef TASK_IN
#undef CHUNKED_LOOP
#undef RUNTIME_LOOP
#undef OLD_CHUNKED_LOOP
#undef TASK_LOOP
