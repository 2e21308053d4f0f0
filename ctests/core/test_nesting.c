/* What users see when starts and stops do not simply nest. */
#include "../support.h"

/* "+a" starts a, "-a" stops it, and a digit lets that many seconds pass. Returns the failures. */
static int play(const char *script)
{
    int failures = 0;
    for (; *script; script++) {
        const char name[] = {script[1], '\0'};
        if (*script == '+')
            failures -= GPTLstart(name);
        else if (*script == '-')
            failures -= GPTLstop(name);
        else if (*script >= '0' && *script <= '9')
            pass((uint64_t)(*script - '0') * SECOND);
    }
    return failures;
}

static void deep_mutual_recursion_keeps_the_tree_small(void **state)
{
    enum { LEVELS = 300000 }; /* Beyond what the side stack holds. */
    for (int i = 0; i < LEVELS; i++)
        OK(play("+a 1 +b"));
    OK(play("+c -c"));
    for (int i = 0; i < LEVELS; i++)
        OK(play("-b -a"));
    assert_true(count_of("a", 0) == LEVELS && count_of("b", 0) == LEVELS);
    assert_true(wall_of("a", 0) == LEVELS && wall_of("b", 0) == LEVELS - 1);
    assert_string_equal(tree_text(), "  a\n    b\n      c\n");
    assert_string_equal(messages(), "");
}

static void overlap_counts_in_full_and_costs_one_message(void **state)
{
    for (int i = 0; i < 20; i++)
        OK(play("+m +a 1 +b 2 -a +c 4 -c -b -m"));
    assert_true(wall_of("a", 0) == 60 && wall_of("b", 0) == 120);
    assert_string_equal(
        messages(), "GPTL warning: thread 0 stopped \"a\" while \"b\" was still on inside it\n");
    assert_string_equal(tree_text(), "  m\n    a\n!     b\n    c\n");
    assert_contains(
        report_text(),
        "WARNING: thread 0: \"b\" was stopped after its parent, and is timed in full (20 times).");
    assert_contains(profile_text(), "\"name\":\"a\",\"calls\":20,\"total_s\":60,\"self_s\":20,");
}

static void a_missed_stop_ends_with_its_parent(void **state)
{
    for (int i = 0; i < 3; i++)
        OK(play("+a +b 2 -a 5 +c -c"));
    assert_string_equal(tree_text(), "  a\n!   b\n  c\n");
    assert_contains(report_text(), "\"b\" missed its stop, and ended with its parent (3 times).");
    assert_contains(report_text(), "\n!   b        3     -       6.000    2.000    2.000");
    assert_int_equal(occurrences(messages(), "\n"), 1);
}

static void a_missed_stop_within_recursion_ends_with_the_inner_call(void **state)
{
    OK(play("+r +r +x 1 -r 5 +y -y -r"));
    assert_string_equal(tree_text(), "  r\n!   x\n    y\n");
    assert_contains(report_text(), "\n!   x        1     -       1.000");
}

static void a_misspelt_stop_costs_one_message_with_both_names(void **state)
{
    OK(GPTLstart("step"));
    OK(GPTLstart("solve"));
    FAILS(GPTLstop("slove"));
    OK(GPTLstop("step"));
    spend("output", 1);
    assert_string_equal(messages(),
                        "GPTL error: thread 0 cannot stop \"slove\": it was never started "
                        "there; the innermost open region is \"solve\"\n");
    assert_string_equal(tree_text(), "  step\n!   solve\n  output\n");
}

static void an_open_region_shows_its_time_so_far(void **state)
{
    OK(play("+a 2 -a +a 3"));
    assert_contains(report_text(), "\n! a        1     -       5.000    2.000    2.000");
    assert_contains(report_text(), "WARNING: thread 0: \"a\" is still on");
    OK(play("1 -a"));
    assert_contains(report_text(), "\n  a        2     -       6.000    4.000    2.000");
}

static void regions_below_the_depth_limit_are_ignored(void **state)
{
    OK(GPTLsetoption(GPTLdepthlimit, 2));
    OK(GPTLinitialize());
    for (int i = 0; i < 10; i++) {
        OK(play("+a +b +c +d +b 1 -b -d -c -b -a"));
        OK(play("+a +b +c +d -c -d +e -b +f -f -a")); /* Mistakes down there harm nothing above. */
    }
    assert_string_equal(tree_text(), "  a\n    b\n    f\n");
    assert_true(count_of("b", 0) == 20 && wall_of("b", 0) == 10);
    assert_string_equal(messages(), "");
    OK(play("+a +b"));
    FAILS(GPTLstartstop_val("new", 1));
    OK(GPTLstartstop_val("f", 1));
}

static const char *tree_by(int method, const char *script)
{
    OK(GPTLsetoption(GPTLprint_method, method));
    OK(GPTLinitialize());
    OK(play(script));
    const char *tree = tree_text();
    OK(GPTLfinalize());
    return tree;
}

static void the_print_method_picks_among_parents(void **state)
{
    const char *script = "+a +x -x -a  +b +x +y -y -x +x -x -b  +c +x -x -c";
    assert_string_equal(tree_by(GPTLfirst_parent, script), "  a\n*   x\n      y\n  b\n  c\n");
    assert_string_equal(tree_by(GPTLmost_frequent, script), "  a\n  b\n*   x\n      y\n  c\n");
    assert_string_equal(tree_by(GPTLlast_parent, script), "  a\n  b\n  c\n*   x\n      y\n");
    assert_string_equal(tree_by(GPTLfull_tree, script),
                        "  a\n*   x\n  b\n*   x\n      y\n  c\n*   x\n");
    assert_string_equal(tree_by(GPTLmost_frequent, "+a +x -x -a +b +x -x -b"), "  a\n*   x\n  b\n");
}

static void regions_that_are_each_others_parent_lose_no_row(void **state)
{
    const char *script = "+a -a +b -b  +a +b -b +b -b +b -b -a  +b +a +c -c -a +a -a +a -a -b";
    assert_string_equal(tree_by(GPTLlast_parent, script), "* a\n*   b\n    c\n");
    assert_string_equal(tree_by(GPTLmost_frequent, script), "* a\n*   b\n    c\n");
    assert_string_equal(tree_by(GPTLfull_tree, script), "* a\n*   b\n* b\n*   a\n      c\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_IN_RUN(deep_mutual_recursion_keeps_the_tree_small),
        TEST_IN_RUN(overlap_counts_in_full_and_costs_one_message),
        TEST_IN_RUN(a_missed_stop_ends_with_its_parent),
        TEST_IN_RUN(a_missed_stop_within_recursion_ends_with_the_inner_call),
        TEST_IN_RUN(a_misspelt_stop_costs_one_message_with_both_names),
        TEST_IN_RUN(an_open_region_shows_its_time_so_far),
        TEST(regions_below_the_depth_limit_are_ignored),
        TEST(the_print_method_picks_among_parents),
        TEST(regions_that_are_each_others_parent_lose_no_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
