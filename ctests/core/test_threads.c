/* Threads that come and go, and that run while others print, reset and finalise. */
#include "../support.h"

#include <pthread.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

#include "session/capture.h"

enum { CROWD = 300, BUSY = 3 };

static pthread_barrier_t barrier;
static atomic_bool should_end;
static atomic_long laps;

static void run_thread(void *(*work)(void *), void *argument)
{
    pthread_t thread;
    OK(pthread_create(&thread, NULL, work, argument));
    OK(pthread_join(thread, NULL));
}

static void start_threads(pthread_t *threads, int count, void *(*work)(void *))
{
    for (int i = 0; i < count; i++)
        OK(pthread_create(&threads[i], NULL, work, NULL));
}

static void join_threads(pthread_t *threads, int count)
{
    for (int i = 0; i < count; i++)
        OK(pthread_join(threads[i], NULL));
}

static void *work_a_second(void *unused)
{
    GPTLstart("work");
    pass(SECOND);
    GPTLstop("work");
    return unused;
}

static void *work_between_barriers(void *unused)
{
    GPTLstart("work");
    pthread_barrier_wait(&barrier);
    pthread_barrier_wait(&barrier);
    GPTLstop("work");
    return unused;
}

static void hundreds_of_threads_need_no_setting(void **state)
{
    static pthread_t threads[CROWD];
    double most = 0, imbalance = 0;
    pthread_barrier_init(&barrier, NULL, CROWD + 1);
    start_threads(threads, CROWD, work_between_barriers);
    pthread_barrier_wait(&barrier);
    pass((CROWD + 1) * SECOND);
    pthread_barrier_wait(&barrier);
    join_threads(threads, CROWD);
    for (int t = 1; t <= CROWD; t++)
        assert_exactly(wall_of("work", t), CROWD + 1);
    OK(GPTLget_threadwork("work", &most, &imbalance));
    assert_true(most == CROWD + 1 && imbalance == 1); /* Thread 0 was idle. */
}

static void a_new_thread_takes_over_from_one_that_has_exited(void **state)
{
    for (int i = 0; i < 1000; i++)
        run_thread(work_a_second, NULL);
    assert_exactly(wall_of("work", 1), 1000);
    FAILS(GPTLget_nregions(2, &(int){0}));
}

static void *exit_inside_a_region(void *unused)
{
    GPTLstart("left");
    pass(SECOND);
    return unused;
}

static void *stop_left(void *result)
{
    *(int *)result = GPTLstop("left");
    return NULL;
}

static void an_exit_ends_the_threads_open_regions(void **state)
{
    int result = 0;
    run_thread(exit_inside_a_region, NULL);
    pass(5 * SECOND);
    run_thread(stop_left, &result);
    run_thread(work_a_second, NULL);
    FAILS(result);
    assert_contains(
        report_text(),
        "\n! left        1     -       1.000    1.000    1.000    0.000    0.000\n  work ");
}

static void *try_thread_zeros_calls(void *failures)
{
    double value = 0;
    *(int *)failures = -GPTLreset_timer("work") - GPTLget_threadwork("work", &value, &value) -
                       GPTLget_wallclock("work", -1, &value);
    return NULL;
}

static void a_thread_is_not_taken_for_thread_zero(void **state)
{
    int failures = 0;
    spend("work", 1);
    run_thread(try_thread_zeros_calls, &failures);
    assert_int_equal(failures, 3);
}

static void a_reset_reaches_waiting_and_exited_threads(void **state)
{
    pthread_t thread;
    pthread_barrier_init(&barrier, NULL, 2);
    start_threads(&thread, 1, work_between_barriers);
    pthread_barrier_wait(&barrier);
    run_thread(work_a_second, NULL);
    OK(GPTLreset_timer("work"));
    assert_true(count_of("work", 2) == 0 && wall_of("work", 2) == 0);
    assert_lacks(report_text(), "WARNING");
    pthread_barrier_wait(&barrier);
    join_threads(&thread, 1);
    assert_contains(messages(), "thread 1 cannot stop \"work\": a reset has turned it off");
    run_thread(work_a_second, NULL);
    assert_exactly(wall_of("work", 1), 1);
}

static void *keep_busy(void *unused)
{
    for (unsigned lap = 0; !should_end; lap++, laps++) {
        char name[32];
        snprintf(name, sizeof name, "leaf%u", lap % 16 ? lap % 3 : lap / 16 % 500);
        GPTLstart("outer");
        GPTLstart(name);
        pass(3);
        GPTLstop(name);
        GPTLstartstop_val("given", 7e-9);
        GPTLstop("outer");
    }
    return unused;
}

static void while_threads_are_busy(void (*act)(void), int times)
{
    pthread_t threads[BUSY];
    should_end = false;
    start_threads(threads, BUSY, keep_busy);
    for (int i = 0; i < times; i++) {
        for (const long seen = laps; laps < seen + 20;)
            sched_yield();
        act();
    }
    should_end = true;
    join_threads(threads, BUSY);
}

static void check_consistency(void)
{
    struct process_report report;
    OK(stint_capture_report(&report));
    for (uint32_t t = 1; t < report.snapshot.thread_count; t++) {
        const struct thread_snapshot *thread = &report.snapshot.threads[t];
        uint64_t in_leaves = 0;
        for (uint32_t i = 1; i < thread->path_count; i++) {
            const struct thread_figures *figures = &thread->paths[i].figures;
            if (figures->count[COUNT_UNSETTLED])
                continue;
            if (strcmp(thread->regions[thread->paths[i].region].name->text, "given") == 0)
                assert_int_equal(figures->ns[TIME_TOTAL], 7 * figures->count[COUNT_CALLS]);
            else
                in_leaves += figures->ns[TIME_TOTAL];
        }
        if (in_leaves && !thread->paths[0].figures.count[COUNT_UNSETTLED])
            assert_true(in_leaves <= thread->paths[0].figures.ns[TIME_TOTAL]);
    }
    stint_snapshot_free(&report.snapshot);
}

static void snapshots_of_running_threads_are_consistent(void **state)
{
    laps = 0;
    spend("calibration", SECOND);
    assert_exactly(wall_of("calibration", 0), 1);
    while_threads_are_busy(check_consistency, 300);
    long long calls = 0;
    for (int t = 1; t <= BUSY; t++)
        calls += count_of("outer", t) > 0 ? count_of("outer", t) : 0;
    assert_int_equal(calls, laps);
}

static void print_reset_and_restart(void)
{
    OK(GPTLpr(0));
    OK(GPTLreset());
    OK(GPTLpr_profile("profile"));
    OK(GPTLfinalize());
    OK(GPTLinitialize());
    spend("own", SECOND);
    assert_int_equal(count_of("own", 0), 1);
}

static void a_run_can_end_under_running_threads(void **state)
{
    while_threads_are_busy(print_reset_and_restart, 100);
}

static void print_in_a_child(void)
{
    int status = -1;
    if (fork() == 0) {
        alarm(60);
        _exit(GPTLstart("new_in_child") != 0 || GPTLpr_file("child") != 0);
    }
    wait(&status);
    assert_int_equal(status, 0);
}

static void a_forked_child_inherits_no_held_lock(void **state)
{
    while_threads_are_busy(print_in_a_child, 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_IN_RUN(hundreds_of_threads_need_no_setting),
        TEST_IN_RUN(a_new_thread_takes_over_from_one_that_has_exited),
        TEST_IN_RUN(an_exit_ends_the_threads_open_regions),
        TEST_IN_RUN(a_thread_is_not_taken_for_thread_zero),
        TEST_IN_RUN(a_reset_reaches_waiting_and_exited_threads),
        TEST_IN_RUN(snapshots_of_running_threads_are_consistent),
        TEST_IN_RUN(a_run_can_end_under_running_threads),
        TEST_IN_RUN(a_forked_child_inherits_no_held_lock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
