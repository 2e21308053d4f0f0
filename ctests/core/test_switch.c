/* GPTLswitch, and the ordered clock. */
#include "../support.h"
#include "core/spans.h"
#include "core/threads.h"

enum { TURNS = 600 };

/* Each reading of the counter takes time here, so a gap would show. Returns the ticks that fell
 * between the phases. */
static uint64_t gap_between_phases(int (*go_on)(const char *, const char *), const char *first,
                                   const char *second)
{
    injected_ticks_per_read = 2000;
    OK(GPTLstart(first));
    const struct node *first_node = stint_self->top;
    const struct node *second_node = NULL;
    const uint64_t began = first_node->started;
    for (int turn = 0; turn < TURNS; turn++) {
        OK(go_on(first, second));
        second_node = stint_self->top;
        pass(MS);
        OK(go_on(second, first));
    }
    const uint64_t gap = first_node->started - began - first_node->total - second_node->total;
    OK(GPTLstop(first));
    assert_int_equal(count_of(first, 0), TURNS + 1);
    assert_int_equal(count_of(second, 0), TURNS);
    return gap;
}

static int stop_and_start(const char *from, const char *to)
{
    return GPTLstop(from) | GPTLstart(to);
}

static int switch_fields(const char *from, const char *to)
{
    return GPTLswitch_padded(from, to, (int)strlen(from), (int)strlen(to));
}

static void phases_leave_no_gap(void **state)
{
    char first[] = "buffer 1", second[] = "buffer 2";
    assert_int_equal(gap_between_phases(stop_and_start, "apart 1", "apart 2"), 2 * TURNS * 2000);
    assert_int_equal(gap_between_phases(GPTLswitch, "literal 1", "literal 2"), 0);
    assert_int_equal(gap_between_phases(GPTLswitch, first, second), 0);
    assert_int_equal(gap_between_phases(switch_fields, "field 1", "longer field 2"), 0);
}

static void phases_leave_no_gap_off_the_hot_path(void **state)
{
    OK(GPTLsetoption(GPTLcpu, 1));
    OK(GPTLinitialize());
    assert_int_equal(gap_between_phases(GPTLswitch, "one", "two"), 0);
}

static int switch_and_step(const char *from, const char *to)
{
    return GPTLswitch(from, to) | GPTLstep();
}

static void phases_leave_no_gap_with_steps_and_a_trace(void **state)
{
    setenv("GPTL_TRACE", "1", 1);
    OK(GPTLinitialize());
    assert_int_equal(gap_between_phases(switch_and_step, "one", "two"), 0);
    assert_true(stint_self->spans->count >= 2 * TURNS);
    unsetenv("GPTL_TRACE");
}

static void a_switch_reads_the_counter_once(void **state)
{
    gap_between_phases(GPTLswitch, "one", "two");
    OK(GPTLstart("one"));
    const uint64_t before = injected_ticks;
    OK(GPTLswitch("one", "two"));
    assert_int_equal(injected_ticks - before, injected_ticks_per_read);
}

static void a_region_may_follow_itself(void **state)
{
    OK(GPTLstart("turn"));
    for (int turn = 0; turn < TURNS; turn++) {
        pass(MS);
        OK(GPTLswitch("turn", "turn"));
    }
    assert_int_equal(count_of("turn", 0), TURNS);
    assert_exactly(wall_of("turn", 0), TURNS / 1e3);
    assert_true(is_on("turn"));
}

static void a_wrong_name_costs_only_its_own_half(void **state)
{
    FAILS(GPTLswitch("never", "first"));
    assert_contains(messages(), "cannot stop \"never\"");
    pass(MS);
    FAILS(GPTLswitch("first", NULL));
    assert_exactly(wall_of("first", 0), 0.001);
    FAILS(GPTLswitch(NULL, "second"));
    FAILS(GPTLswitch_padded("second  ", "third", 8, -1));
    assert_int_equal(count_of("second", 0), 1);
    assert_int_equal(GPTLnum_errors(), 4);
}

static void a_switch_needs_a_run_that_is_enabled(void **state)
{
    FAILS(GPTLswitch("one", "two"));
    assert_int_equal(GPTLnum_errors(), 1);
    OK(GPTLinitialize());
    OK(GPTLstart("one"));
    OK(GPTLdisable());
    OK(GPTLswitch("one", "two"));
    OK(GPTLenable());
    assert_true(is_on("one"));
}

static void the_ordered_clock_orders_every_start_and_stop(void **state)
{
    OK(GPTLsetutr(GPTLordered));
    OK(GPTLinitialize());
    const uint64_t before = injected_ordered_reads;
    for (int turn = 0; turn < TURNS; turn++) {
        spend("plain", MS);
        const int scope = GPTLscope_begin("scope", 5);
        call_mpi(MS, 8);
        GPTLscope_end(scope);
    }
    assert_int_equal(injected_ordered_reads - before, 6 * TURNS);
    assert_exactly(wall_of("plain", 0), TURNS / 1e3);
    assert_exactly(wall_of("scope", 0), TURNS / 1e3);
    assert_int_equal(gap_between_phases(GPTLswitch, "one", "two"), 0);
    assert_contains(report_text(), "was ordered");
}

static void the_ordered_clock_needs_a_steady_counter(void **state)
{
    injected_counter_is_steady = false;
    setenv("GPTL_UTR", "ordered", 1);
    OK(GPTLinitialize());
    unsetenv("GPTL_UTR");
    spend("plain", MS);
    assert_int_equal(injected_ordered_reads, 0);
    assert_exactly(wall_of("plain", 0), 0.001);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_IN_RUN(phases_leave_no_gap),
        TEST(phases_leave_no_gap_off_the_hot_path),
        TEST(phases_leave_no_gap_with_steps_and_a_trace),
        TEST_IN_RUN(a_switch_reads_the_counter_once),
        TEST_IN_RUN(a_region_may_follow_itself),
        TEST_IN_RUN(a_wrong_name_costs_only_its_own_half),
        TEST(a_switch_needs_a_run_that_is_enabled),
        TEST(the_ordered_clock_orders_every_start_and_stop),
        TEST(the_ordered_clock_needs_a_steady_counter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
