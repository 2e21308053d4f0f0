/* Options and clocks, from the program and from the environment. */
#include "../support.h"

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static void bad_settings_are_refused(void **state)
{
    const int refused[][2] = {{GPTLnarrowprint, 1},
                              {-1, 1},
                              {8, 1},
                              {GPTLtablesize, 1},
                              {GPTLmaxthreads, 0},
                              {GPTLmem_growth, 101},
                              {GPTLmem_growth, -1}};
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++)
        FAILS(GPTLsetoption(refused[i][0], refused[i][1]));
    assert_int_equal(GPTLsetoption(GPTLpersec, 1), STINT_HAS_PAPI ? 0 : -1);
    assert_int_equal(GPTLsetoption(GPTLmultiplex, 0), STINT_HAS_PAPI ? 0 : -1);
    FAILS(GPTLsetutr(GPTLread_real_time));
    FAILS(GPTLsetutr(6));
    OK(GPTLsetoption(GPTLprint_method, 99));
    OK(GPTLsetoption(GPTLtablesize, 2));
    OK(GPTLinitialize());
    FAILS(GPTLsetoption(GPTLverbose, 0));
    FAILS(GPTLsetutr(GPTLnanotime));
    assert_contains(report_text(), "Print method was most_frequent.");
}

static void some_options_outlive_the_run(void **state)
{
    OK(GPTLsetoption(GPTLcpu, 1));
    OK(GPTLsetoption(GPTLpercent, 1));
    OK(GPTLsetutr(GPTLplacebo));
    OK(GPTLinitialize());
    spend("a", SECOND);
    assert_exactly(wall_of("a", 0), 0);
    OK(GPTLfinalize());
    OK(GPTLinitialize());
    spend("a", SECOND);
    assert_exactly(wall_of("a", 0), 1);
    assert_contains(report_text(), "usr+sys");
    assert_lacks(report_text(), "%_of_");
}

static void each_printing_option_obeys_the_environment(void **state)
{
    static const struct {
        const char *variable, *value, *text;
        bool appears;
    } cases[] = {
        {"GPTL_WALL", "off", "Wall", false},
        {"GPTL_CPU", "1", "usr+sys", true},
        {"GPTL_OVERHEAD", "FALSE", "selfOH parentOH", false},
        {"GPTL_DEPTHLIMIT", "1", "inner", false},
        {"GPTL_PERCENT", "yes", "%_of_oute", true},
        {"GPTL_DOPR_PREAMBLE", "0", "Print method", false},
        {"GPTL_DOPR_THREADSORT", "no", "sorted by timer", false},
        {"GPTL_DOPR_MULTPARENT", "0", "Multiple parent info", false},
        {"GPTL_DOPR_COLLISION", "on", "Total collisions", true},
        {"GPTL_PRINT_METHOD", "full_tree", "was full_tree", true},
        {"GPTL_MAXTHREADS", "3", "Stats for thread 2", true},
        {"GPTL_UTR", "gettimeofday", "was gettimeofday", true},
        {"GPTL_UTR", "5", "was clock_gettime", true},
    };
    for (size_t i = 0; i < 2 * (sizeof cases / sizeof *cases); i++) {
        const bool is_set = i % 2 == 0;
        if (is_set)
            setenv(cases[i / 2].variable, cases[i / 2].value, 1);
        OK(GPTLsetoption(GPTLmaxthreads, 2));
        OK(GPTLinitialize());
        OK(GPTLstart("outer"));
        spend("inner", 1);
        spend("other", 1);
        OK(GPTLstop("outer"));
        spend("other", 1);
        check_contains(report_text(), cases[i / 2].text, cases[i / 2].appears == is_set, __FILE__,
                       __LINE__);
        OK(GPTLfinalize());
        unsetenv(cases[i / 2].variable);
    }
    assert_string_equal(messages(), "");
}

static void a_bad_variable_is_named_and_ignored(void **state)
{
    setenv("GPTL_DEPTHLIMIT", "3x", 1);
    setenv("GPTL_UTR", "3", 1);
    OK(GPTLinitialize());
    assert_contains(messages(),
                    "GPTL warning: GPTL_DEPTHLIMIT=\"3x\" is ignored: it takes a whole number");
    assert_contains(messages(), "GPTL_UTR=\"3\" is ignored");
    assert_contains(report_text(), "was nanotime");
}

static void without_wall_time_calls_are_still_counted(void **state)
{
    double value = 0;
    OK(GPTLsetoption(GPTLwall, 0));
    OK(GPTLinitialize());
    spend("a", SECOND);
    assert_int_equal(count_of("a", 0), 1);
    FAILS(GPTLget_wallclock("a", 0, &value));
    FAILS(GPTLget_wallclock_latest("a", 0, &value));
    FAILS(GPTLget_threadwork("a", &value, &value));
    FAILS(GPTLstartstop_val("a", 1));
}

static double process_cpu_seconds(void)
{
    double wall = 0, user = 0, system = 0;
    OK(GPTLstamp(&wall, &user, &system));
    return user + system;
}

static void cpu_time_lies_between_stamps_inside_and_outside(void **state)
{
    int count = 0, on = 0;
    double wall = 0, user = 0, system = 0;
    OK(GPTLsetoption(GPTLcpu, 1));
    OK(GPTLinitialize());
    const double before = process_cpu_seconds();
    OK(GPTLstart("busy"));
    const double inside = process_cpu_seconds();
    while (process_cpu_seconds() < inside + 0.02)
        continue;
    OK(GPTLstop("busy"));
    const double after = process_cpu_seconds();
    OK(GPTLquery("busy", 0, &count, &on, &wall, &user, &system, NULL, 0));
    assert_true(user + system > 0.02 - 1e-9 && user + system < after - before + 1e-9);
}

static void an_error_can_end_the_process(void **state)
{
    int status = 0;
    setenv("GPTL_ABORT_ON_ERROR", "1", 1);
    fflush(NULL);
    if (fork() == 0) {
        GPTLinitialize();
        GPTLstop("never");
        _exit(0);
    }
    wait(&status);
    assert_true(WIFEXITED(status) && WEXITSTATUS(status) == 255);
    assert_contains(messages(), "cannot stop \"never\"");
}

static void memory_growth_is_logged(void **state)
{
    float peak_mib = 0;
    OK(GPTLsetoption(GPTLdopr_memusage, 1));
    OK(GPTLsetoption(GPTLmem_growth, 50));
    OK(GPTLinitialize());
    spend("idle", 1);
    OK(GPTLget_memusage(&peak_mib));
    const size_t bytes = (size_t)(2 * peak_mib + 8) << 20;
    OK(GPTLstart("grow"));
    char *block = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    memset(block, 1, bytes);
    OK(GPTLstop("grow"));
    munmap(block, bytes);
    assert_contains(messages(), "Begin idle RSS grew to ");
    assert_contains(messages(), "End grow RSS grew to ");
    assert_int_equal(occurrences(messages(), " MB\n"), 2);
}

static void an_unsteady_counter_gives_way_to_the_system_clock(void **state)
{
    injected_counter_is_steady = false;
    OK(GPTLinitialize());
    OK(GPTLstart("a"));
    injected_ns += 4 * SECOND;
    OK(GPTLstop("a"));
    assert_exactly(wall_of("a", 0), 4);
    assert_contains(report_text(), "Underlying timing routine was clock_gettime.");
}

static void the_counter_is_calibrated_over_the_run(void **state)
{
    /* A first estimate from one microsecond, in which the system clock was read 40 ns late. */
    spend("early", 1000);
    injected_ns += 40;
    assert_true(wall_of("early", 0) > 1.03e-6);
    injected_ns -= 40;
    spend("later", 1000 * SECOND);
    assert_exactly(wall_of("later", 0), 1000);
    assert_exactly(wall_of("early", 0), 1e-6);

    /* A drift of one part in a million does not change what has been answered. */
    pass(2000 * SECOND);
    injected_ns += 3 * MS;
    assert_exactly(wall_of("later", 0), 1000);
}

static void a_counter_that_steps_back_adds_no_time(void **state)
{
    for (int i = 0; i < 9; i++)
        spend("a", SECOND);
    OK(GPTLstart("a"));
    injected_ticks -= 1000;
    OK(GPTLstop("a"));
    injected_ticks += 1000;
    assert_exactly(wall_of("a", 0), 9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(bad_settings_are_refused),
        TEST(some_options_outlive_the_run),
        TEST(each_printing_option_obeys_the_environment),
        TEST(a_bad_variable_is_named_and_ignored),
        TEST(without_wall_time_calls_are_still_counted),
        TEST(cpu_time_lies_between_stamps_inside_and_outside),
        TEST(an_error_can_end_the_process),
        TEST(memory_growth_is_logged),
        TEST(an_unsteady_counter_gives_way_to_the_system_clock),
        TEST_IN_RUN(the_counter_is_calibrated_over_the_run),
        TEST_IN_RUN(a_counter_that_steps_back_adds_no_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
