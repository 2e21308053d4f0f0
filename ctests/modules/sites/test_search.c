/* Calls are counted at their sites, on the injected clock and with a stack that the test makes. */
#include "../../support.h"

#include "modules/mpi/traffic.h"
#include "modules/sites/list.h"
#include "profile/pack.h"
#include "session/capture.h"

enum { PLACES = MAX_SITES + 10, FRAMES = 3 * MAX_SITES };

/* The addresses of these bytes stand for code, and for frames at many depths. */
static const char code[PLACES + 2], frames[FRAMES];
static const void *stack[1];
static unsigned unwindings;
static struct profile profile;

/* Every call comes from one layer, whose return address is in the stack's first word. */
static size_t unwind(struct stack_route *route, const void *callers[MAX_CALLERS])
{
    unwindings++;
    route->links[route->link_count++] = (struct stack_link){&stack[0], stack[0]};
    callers[0] = route->origin.return_address;
    callers[1] = stack[0];
    return 2;
}

static void send_from(size_t place, size_t depth, uint64_t ns)
{
    static struct mpi_function function = {"MPI_Send", 0};
    stack[0] = &code[2 + place];
    stint_sites_use(unwind);
    struct traffic *entered =
        stint_call_enter(&function, (struct call_origin){&frames[depth], &code[1]});
    pass(ns);
    stint_traffic_add(stint_call_leave(&function, entered), SENT, place);
}

static const struct site_list *sites_on(uint32_t path)
{
    stint_profile_free(&profile);
    OK(stint_capture_profile(0, &profile));
    assert_true(path < profile.paths.count);
    return stint_section_data(profile.paths.rows[path].sections, SITES_SECTION);
}

/* Each call sends as many bytes as its place's number, which so identifies the site. */
static const struct site_figures *at_place(const struct site_list *list, uint64_t place)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->all[i].figures.bytes[SENT] == (stint_wide)place * list->all[i].figures.calls)
            return &list->all[i].figures;
    fail_msg("no site for place %d", (int)place);
    return NULL;
}

static void calls_in_any_order_reach_their_sites_and_unwind_once(void **state)
{
    enum { FEW = 7, DEPTHS = 3 };
    uint64_t seed = 5;
    uint64_t calls[FEW] = {0};
    uint64_t ns[FEW] = {0};
    unwindings = 0;
    for (int i = 0; i < 5000; i++) {
        const uint32_t place = i < 2500 ? (uint32_t)i % FEW : draw(&seed, FEW);
        const uint64_t length = draw(&seed, 1000);
        send_from(place, i < 2500 ? 0 : draw(&seed, DEPTHS), length);
        calls[place]++;
        ns[place] += length;
    }
    assert_int_equal(unwindings, FEW * DEPTHS);
    const struct site_list *list = sites_on(0);
    assert_int_equal(list->count, FEW);
    for (int place = 0; place < FEW; place++) {
        assert_int_equal(at_place(list, (uint64_t)place)->calls, calls[place]);
        assert_int_equal(at_place(list, (uint64_t)place)->total_ns, ns[place]);
        assert_int_equal(at_place(list, (uint64_t)place)->messages[SENT], calls[place]);
    }
}

static void the_general_code_counts_the_same(void **state)
{
    OK(GPTLsetoption(GPTLcpu, 1));
    OK(GPTLinitialize());
    calls_in_any_order_reach_their_sites_and_unwind_once(state);
}

static void each_path_has_its_own_sites_and_a_reset_empties_them(void **state)
{
    send_from(1, 0, 10);
    send_from(2, 0, 20);
    OK(GPTLstart("inner"));
    send_from(1, 0, 300);
    OK(GPTLstop("inner"));
    assert_int_equal(at_place(sites_on(0), 1)->total_ns, 10);
    assert_int_equal(at_place(sites_on(2), 1)->total_ns, 300);
    OK(GPTLreset());
    send_from(2, 0, 5);
    assert_int_equal(sites_on(0)->count, 1);
    assert_int_equal(at_place(sites_on(0), 2)->total_ns, 5);
    assert_null(sites_on(2));
}

static void sites_past_the_limit_share_one_and_lose_no_time(void **state)
{
    for (size_t place = 0; place < PLACES; place++)
        send_from(place, 0, 3);
    const struct site_list *list = sites_on(0);
    assert_int_equal(list->count, MAX_SITES + 1);
    assert_int_equal(list->all[0].frame_count, 0);
    assert_int_equal(list->all[0].figures.total_ns, 3 * (PLACES - MAX_SITES));

    OK(GPTLfinalize()); /* The next run has room again. */
    OK(GPTLinitialize());
    send_from(1, 0, 3);
    assert_int_equal(sites_on(0)->all[0].frame_count, 2);
}

static void ever_new_routes_end_the_unwinding(void **state)
{
    unwindings = 0;
    for (size_t depth = 0; depth < FRAMES; depth++)
        send_from(1, depth, 1);
    send_from(1, 0, 1);
    const struct site_list *list = sites_on(0);
    assert_in_range(unwindings, 1, FRAMES - 1);
    assert_int_equal(list->count, 2);
    assert_int_equal(list->all[0].frame_count, 1);
    assert_int_equal(list->all[0].figures.calls, FRAMES - unwindings);
    assert_int_equal(list->all[1].figures.calls, unwindings + 1);
}

static void a_setting_turns_the_unwinding_off(void **state)
{
    setenv("GPTL_MPI_SITES", "0", 1);
    OK(GPTLinitialize());
    unsetenv("GPTL_MPI_SITES");
    unwindings = 0;
    send_from(1, 0, 10);
    send_from(2, 1, 20);
    assert_int_equal(unwindings, 0);
    assert_int_equal(sites_on(0)->count, 1);
    assert_int_equal(sites_on(0)->all[0].figures.total_ns, 30);
}

static void sites_come_through_a_packet(void **state)
{
    struct profile copy = {0};
    send_from(1, 0, 10);
    send_from(2, 0, 20);
    const struct site_list *list = sites_on(0);
    const struct packet packet = stint_profile_pack(&profile);
    assert_true(stint_profile_unpack(packet, &copy));
    free(packet.bytes);
    const struct site_list *unpacked =
        stint_section_data(copy.paths.rows[0].sections, SITES_SECTION);
    assert_int_equal(at_place(unpacked, 2)->total_ns, 20);
    assert_int_equal(stint_order_of_frames(&unpacked->all[1].frames[1], &list->all[1].frames[1]),
                     0);
    stint_profile_free(&copy);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_IN_RUN(calls_in_any_order_reach_their_sites_and_unwind_once),
        TEST(the_general_code_counts_the_same),
        TEST_IN_RUN(each_path_has_its_own_sites_and_a_reset_empties_them),
        TEST_IN_RUN(sites_past_the_limit_share_one_and_lose_no_time),
        TEST_IN_RUN(ever_new_routes_end_the_unwinding),
        TEST(a_setting_turns_the_unwinding_off),
        TEST_IN_RUN(sites_come_through_a_packet),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    stint_profile_free(&profile);
    return failures;
}
