/* Thread numbers under OpenMP, alone and beside pthreads. */
#include "../support.h"

#if defined(_OPENMP) && STINT_USE_OPENMP

#include <omp.h>
#include <pthread.h>

static void begin_with_teams_of(int size)
{
    omp_set_dynamic(0);
    omp_set_max_active_levels(2);
    omp_set_num_threads(size);
    OK(GPTLinitialize());
}

/* Each member records its own number, the last one first. */
static void record_numbers(const char *name, int team_size)
{
#pragma omp parallel num_threads(team_size)
    for (int turn = team_size - 1; turn >= 0; turn--) {
        if (turn == omp_get_thread_num())
            GPTLstartstop_val(name, turn);
#pragma omp barrier
    }
}

static void members_have_their_openmp_numbers(void **state)
{
    int regions = -1;
    begin_with_teams_of(4);
    OK(GPTLget_nregions(3, &regions));
    assert_int_equal(regions, 0);
    FAILS(GPTLget_nregions(4, &regions));
    OK(GPTLstart("serial"));
    record_numbers("own", 6);
    OK(GPTLstop("serial"));
    for (int t = 0; t < 6; t++)
        assert_exactly(wall_of("own", t), t);
    assert_contains(report_text(), "parentOH\n  own        1     -       5.000");
}

static void numbers_hold_when_teams_shrink_and_grow(void **state)
{
    begin_with_teams_of(4);
    for (int i = 0; i < 20; i++) {
        record_numbers("own", 4);
        record_numbers("own", 2);
    }
    assert_true(wall_of("own", 1) == 40 && wall_of("own", 2) == 40 && wall_of("own", 3) == 60);
}

static void nested_members_come_after_the_outer_team(void **state)
{
    long long inner_calls = 0;
    begin_with_teams_of(2);
#pragma omp parallel
    {
        const int outer = omp_get_thread_num();
#pragma omp parallel num_threads(3)
        GPTLstartstop_val(omp_get_thread_num() == 0 ? "leader" : "inner", outer + 1);
    }
    assert_true(wall_of("leader", 0) == 1 && wall_of("leader", 1) == 2);
    for (int t = 0; t < 6; t++) {
        const long long calls = count_of("inner", t);
        assert_true(t >= 2 || calls == -1);
        inner_calls += calls > 0 ? calls : 0;
    }
    assert_int_equal(inner_calls, 4);
}

static void *helper(void *unused)
{
    GPTLstartstop_val("helper", 1);
    return unused;
}

static void a_pthread_leaves_the_teams_numbers_free(void **state)
{
    pthread_t thread;
    begin_with_teams_of(3);
    OK(pthread_create(&thread, NULL, helper, NULL));
    OK(pthread_join(thread, NULL));
    record_numbers("own", 3);
    assert_true(wall_of("helper", 3) == 1 && wall_of("own", 1) == 1 && wall_of("own", 2) == 2);
}

static void *lead_a_team(void *unused)
{
    for (int i = 0; i < 100; i++)
        record_numbers("own", 2);
    return unused;
}

static void teams_side_by_side_lose_no_call(void **state)
{
    pthread_t thread;
    long long calls = 0;
    begin_with_teams_of(2);
    OK(pthread_create(&thread, NULL, lead_a_team, NULL));
    lead_a_team(NULL);
    OK(pthread_join(thread, NULL));
    for (int t = 0; t < 4; t++)
        calls += count_of("own", t) > 0 ? count_of("own", t) : 0;
    assert_int_equal(calls, 400);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(members_have_their_openmp_numbers),
        TEST(numbers_hold_when_teams_shrink_and_grow),
        TEST(nested_members_come_after_the_outer_team),
        TEST(a_pthread_leaves_the_teams_numbers_free),
        TEST(teams_side_by_side_lose_no_call),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#else

int main(void)
{
    puts("SKIP: this build does not number threads by OpenMP");
    return 77;
}

#endif
