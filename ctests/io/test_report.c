/* The text and JSON that a process writes. */
#include "../support.h"

#include <pthread.h>

static void *worker(void *unused)
{
    GPTLstartstop_val("work", 2);
    return unused;
}

static void run_sample(void)
{
    pthread_t thread;
    OK(GPTLstart("main"));
    OK(GPTLstart("walk"));
    spend("walk", 12 * MS);
    OK(GPTLstop("walk"));
    spend("io", 2 * MS);
    OK(GPTLstart("step"));
    spend("io", 1 * MS);
    spend("io", 3 * MS);
    OK(GPTLstop("step"));
    spend("work", SECOND);
    OK(GPTLstop("main"));
    OK(pthread_create(&thread, NULL, worker, NULL));
    OK(pthread_join(thread, NULL));
}

static void the_layout_is_gptls(void **state)
{
    run_sample();
    OK(GPTLpr(12));
    const char *report = file_text("timing.000012");
    assert_memory_equal(report, "GPTL version info: 8.1.1", 24);
    assert_lacks(report, "WARNING");
    assert_contains(report,
                    "\nStats for thread 0:\n"
                    "           Called  Recurse     Wall      max      min   selfOH parentOH\n"
                    "  main          1     -       1.018    1.018    1.018    0.000    0.000\n"
                    "    walk        2        1    0.012    0.012    0.012    0.000    0.000\n"
                    "    step        1     -    4.00e-03 4.00e-03 4.00e-03    0.000    0.000\n"
                    "*     io        3     -    6.00e-03 3.00e-03 1.00e-03    0.000    0.000\n"
                    "    work        1     -       1.000    1.000    1.000    0.000    0.000\n"
                    "\nOverhead sum =         0 wallclock seconds\nTotal calls  = 8\n"
                    "\nStats for thread 1:\n");
    assert_contains(report,
                    "\nSame stats sorted by timer for threaded regions:\n"
                    "Thd        Called  Recurse     Wall      max      min   selfOH parentOH\n"
                    "000 work        1     -       1.000    1.000    1.000    0.000    0.000\n"
                    "001 work        1     -       2.000    2.000    2.000    0.000    0.000\n"
                    "SUM work        2     -       3.000    2.000    1.000    0.000    0.000\n"
                    "\nOVERHEAD.000 (wallclock seconds) = ");
    assert_contains(report, "\nMultiple parent info for thread 0:\n");
    assert_contains(report, "\n       1 main\n       2 step\n       3   io\n\n");
}

static void the_full_tree_gives_each_path_its_own_figures(void **state)
{
    OK(GPTLsetoption(GPTLprint_method, GPTLfull_tree));
    OK(GPTLsetoption(GPTLpercent, 1));
    OK(GPTLsetoption(GPTLoverhead, 0));
    OK(GPTLinitialize());
    run_sample();
    assert_contains(report_text(), "     Wall      max      min %_of_main\n");
    assert_contains(report_text(),
                    "\n*   io          1     -    2.00e-03 2.00e-03 2.00e-03     0.20\n"
                    "    step        1     -    4.00e-03 4.00e-03 4.00e-03     0.39\n"
                    "*     io        2     -    4.00e-03 3.00e-03 1.00e-03     0.39\n");
    assert_contains(messages(), "set GPTL_PRINT_METHOD=full_tree_totals");
}

static void the_full_tree_of_totals_repeats_a_regions_figures(void **state)
{
    OK(GPTLsetoption(GPTLprint_method, GPTLfull_tree_totals));
    OK(GPTLsetoption(GPTLdopr_preamble, 0));
    OK(GPTLsetoption(GPTLoverhead, 0));
    OK(GPTLinitialize());
    run_sample();
    assert_contains(report_text(), "\nPrint method was full_tree_totals.\n");
    assert_contains(report_text(), "\n*   io          3     -    6.00e-03 3.00e-03 1.00e-03\n"
                                   "    step        1     -    4.00e-03 4.00e-03 4.00e-03\n"
                                   "*     io        3     -    6.00e-03 3.00e-03 1.00e-03\n");
}

static void a_million_calls_are_printed_short(void **state)
{
    for (int i = 0; i < 1200000; i++) {
        GPTLstart("a");
        spend("a", 0);
        GPTLstop("a");
    }
    assert_contains(report_text(), "\n  a  2.4e+06    1e+06 0.00e+00");
    assert_contains(report_text(), "\nTotal calls  = 2.400e+06\n");
}

static void the_profile_holds_paths_and_regions(void **state)
{
    run_sample();
    const char *json = profile_text();
    assert_contains(json, "\"format\": \"stint-profile\",\n\"format_version\": 1,");
    assert_contains(
        json, "{\"name\":\"work\",\"calls\":2,\"total_s\":3,\"self_s\":3,\"shortest_call_s\":1,"
              "\"longest_call_s\":2,\"ranks\":1,\"threads\":2,\"mean_s\":2,\"std_dev_s\":0,"
              "\"slowest\":{\"s\":2,\"rank\":0,\"thread\":1},"
              "\"fastest_rank\":{\"s\":2,\"rank\":0,\"thread\":1},"
              "\"fastest_thread\":{\"s\":1,\"rank\":0,\"thread\":0},"
              "\"rank_sum_ns\":\"2000000000\",\"rank_squares\":\"4000000000000000000\",");
    assert_contains(
        json,
        "{\"name\":\"main\",\"parent\":null,\"calls\":1,\"total_s\":1.018000000,\"self_s\":0,");
    assert_contains(json, "{\"name\":\"io\",\"parent\":3,\"calls\":2,\"total_s\":0.004000000,");
}

static void names_stay_text(void **state)
{
    spend("größe", 0);
    spend("放射", 0);
    spend("a\nb\x1b[m", 0);
    spend("\\x0a", 0);
    spend("%s\"\xff", 0);
    assert_contains(
        report_text(),
        "\n  größe               1     -    0.00e+00 0.00e+00 0.00e+00    0.000    0.000"
        "\n  放射                1     -    0.00e+00 0.00e+00 0.00e+00    0.000    0.000"
        "\n  a\\x0ab\\x1b[m        1     -    0.00e+00 0.00e+00 0.00e+00    0.000    0.000"
        "\n  \\x5cx0a             1     -    0.00e+00 0.00e+00 0.00e+00    0.000    0.000"
        "\n  %s\"\\xff             1     -    0.00e+00");
    assert_contains(profile_text(), "{\"name\":\"größe\",\"calls\"");
    assert_contains(profile_text(), "{\"name\":\"a\\u000ab\\u001b[m\",\"calls\"");
    assert_contains(profile_text(), "{\"name\":\"%s\\\"\\ufffd\",\"name_hex\":\"257322ff\",");
    FAILS(GPTLstop("x\x1b\n"));
    assert_contains(messages(), "\"x\\x1b\\x0a\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_IN_RUN(the_layout_is_gptls),
        TEST(the_full_tree_gives_each_path_its_own_figures),
        TEST(the_full_tree_of_totals_repeats_a_regions_figures),
        TEST_IN_RUN(a_million_calls_are_printed_short),
        TEST_IN_RUN(the_profile_holds_paths_and_regions),
        TEST_IN_RUN(names_stay_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
