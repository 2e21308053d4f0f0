/* Exact counts through the real PAPI, on the injected clock. */
#include <papi.h>
#include <pthread.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../../support.h"
#include "defined.h"
#include "modules/events/papi/library.h"
#include "profile/profile.h"
#include "session/capture.h"

#define C0 "sde:::T::c0"

static struct profile profile;
static double joules;
static long long level;

__attribute__((constructor)) static void on_load(void)
{
    define_counters();
    papi_handle_t library = papi_sde_init("U");
    papi_sde_register_counter(library, "joules", PAPI_SDE_RO | PAPI_SDE_DELTA, PAPI_SDE_double,
                              &joules);
    papi_sde_register_counter(library, "level", PAPI_SDE_RO | PAPI_SDE_INSTANT, PAPI_SDE_long_long,
                              &level);
}

static void begin(const char *events)
{
    setenv("GPTL_EVENTS", events, 1);
    OK(GPTLinitialize());
}

/* One count to the nanosecond, so that each figure must equal its time. */
static void work(uint64_t amount)
{
    counter[0] += (long long)amount;
    pass(amount);
}

static void count_in(const char *region, uint64_t amount)
{
    OK(GPTLstart(region));
    work(amount);
    OK(GPTLstop(region));
}

static double value_of(const char *region, const char *event, int thread)
{
    double value = -1;
    GPTLget_eventvalue(region, event, thread, &value);
    return value;
}

static void capture(void)
{
    stint_profile_free(&profile);
    OK(stint_capture_profile(0, &profile));
}

static const struct merged_tally *tally_of(const struct row *row)
{
    return stint_row_tally(&profile, row, stint_profile_column(&profile, C0));
}

static void gptls_way_of_asking_works(void **state)
{
    int code = 0, calls = 0, is_on = 0;
    char name[PAPI_MAX_STR_LEN];
    long long counts[3] = {7, 7, 7};
    double times[3];
    OK(GPTL_PAPIlibraryinit());
    OK(PAPI_event_name_to_code("sde:::T::c1", &code));
    OK(GPTLsetoption(code, 1));
    OK(GPTLevent_name_to_code("sde:::T::c2", &code));
    OK(GPTLsetoption(code, 1));
    OK(GPTLsetoption(code, 0));
    OK(GPTLevent_name_to_code(C0, &code));
    OK(GPTLsetoption(code, 1));
    OK(GPTLevent_code_to_name(code, name));
    assert_string_equal(name, C0);
    OK(GPTLinitialize());
    OK(GPTLstart("outer"));
    counter[1] += 3;
    count_in("inner", 6 * SECOND);
    OK(GPTLstop("outer"));

    assert_exactly(value_of("outer", C0, -1), 6e9);
    OK(GPTLquery("outer", 0, &calls, &is_on, times, times + 1, times + 2, counts, 3));
    assert_true(counts[0] == 3 && counts[1] == 6000000000 && counts[2] == 7);
    assert_contains(
        report_text(),
        "parentOH sde:::T::c1  e6_/_sec sde:::T::c0  e6_/_sec self:sde:::T::c1 self:sde:::T::c0\n");
    assert_contains(
        report_text(),
        "           3 5.000e-07   6.000e+09  1000.000                3                0\n");
    OK(GPTLfinalize());
    OK(GPTLinitialize());
    assert_lacks(report_text(), C0);
    assert_string_equal(messages(), "");
}

/* Time has its own tests against a model, so the counts need only agree with it. */
static void counts_follow_the_rules_of_time_under_any_misuse(void **state)
{
    static const char *const names[] = {"a", "b", "c", "d"};
    for (uint64_t trial = 0; trial < 100; trial++) {
        uint64_t seed = trial;
        begin(C0);
        for (int step = 0; step < 60; step++) {
            const uint32_t choice = draw(&seed, 100);
            const char *name = names[draw(&seed, 4)];
            if (choice < 2)
                OK(GPTLreset_timer(name));
            else
                (choice < 52 ? GPTLstart : GPTLstop)(name);
            work(1 + draw(&seed, 1000));
        }
        capture();
        for (const struct rows *rows = &profile.regions; rows;
             rows = rows == &profile.paths ? NULL : &profile.paths) {
            for (const struct row *row = rows->rows; row < rows->rows + rows->count; row++) {
                assert_int_equal(tally_of(row) ? tally_of(row)->total : 0,
                                 row->stats.ns[TIME_TOTAL]);
                assert_int_equal(tally_of(row) ? tally_of(row)->self : 0, row->stats.ns[TIME_SELF]);
            }
        }
        OK(GPTLfinalize());
    }
}

static void twenty_events_count_at_once_beside_the_systems(void **state)
{
    char events[1024] = "thread_cpu_time";
    for (int i = 0; i < COUNTERS; i++)
        sprintf(events + strlen(events), " , sde:::T::c%d", i);
    begin(events);
    OK(GPTLstart("r"));
    for (int i = 0; i < COUNTERS; i++)
        counter[i] += 100 + i;
    OK(GPTLstop("r"));
    for (int i = 0; i < COUNTERS; i++) {
        sprintf(events, "sde:::T::c%d", i);
        assert_exactly(value_of("r", events, 0), 100 + i);
    }
    assert_true(value_of("r", "thread_cpu_time", 0) >= 0);
    assert_string_equal(messages(), "");
}

static void *count_on_thread(void *amount)
{
    count_in("work", *(uint64_t *)amount);
    OK(GPTLstart("left_on"));
    work(5);
    return NULL;
}

static void threads_that_come_and_go_get_and_release_their_sets(void **state)
{
    begin(C0);
    count_in("work", 1);
    for (uint64_t amount = 1; amount <= 100; amount++) {
        pthread_t thread;
        OK(pthread_create(&thread, NULL, count_on_thread, &amount));
        OK(pthread_join(thread, NULL));
    }
    capture();
    const struct merged_tally *sum = tally_of(&profile.regions.rows[0]);
    assert_true(sum->threads == 2 && sum->total == 5051 && sum->lowest.value == 1);
    assert_int_equal(tally_of(&profile.regions.rows[1])->total, 500);
    int threads = 0, set = PAPI_NULL;
    OK(PAPI_list_threads(NULL, &threads));
    OK(PAPI_create_eventset(&set));
    assert_true(threads == 1 && set == 1);
    OK(PAPI_destroy_eventset(&set));
}

static void what_cannot_be_counted_is_missing_and_the_rest_goes_on(void **state)
{
    begin("PAPI_NONSENSE," C0 ",nowhere:::x");
    count_in("r", 9);
    assert_exactly(value_of("r", C0, 0), 9);
    assert_exactly(value_of("r", "PAPI_NONSENSE", 0), -1);
    assert_contains(report_text(),
                    "WARNING: nowhere:::x is not counted: PAPI knows no such event; papi_avail");
    assert_contains(report_text(),
                    "           9  1000.000         -         -           -         -");
    assert_contains(profile_text(), "{\"name\": \"PAPI_NONSENSE\", \"form\"");
    assert_lacks(profile_text(), "\"PAPI_NONSENSE\":{");
}

static int own_set(void)
{
    int set = PAPI_NULL;
    OK(PAPI_create_eventset(&set));
    OK(PAPI_add_named_event(set, "sde:::T::c0"));
    OK(PAPI_start(set));
    return set;
}

static void end_own_set(int set, long long wanted)
{
    long long count = 0;
    OK(PAPI_stop(set, &count));
    assert_int_equal(count, wanted);
    OK(PAPI_cleanup_eventset(set));
    OK(PAPI_destroy_eventset(&set));
}

static void the_programs_own_set_comes_first(void **state)
{
    begin(C0 ",thread_cpu_time");
    count_in("before", 3);
    count_in("both", 3);
    OK(GPTLstart("around"));
    int set = own_set();
    count_in("both", 40);
    end_own_set(set, 40);
    OK(GPTLstop("around"));
    assert_exactly(value_of("before", C0, 0), 3);
    assert_exactly(value_of("both", C0, 0), -1);
    assert_exactly(value_of("around", C0, 0), -1);
    assert_true(value_of("around", "thread_cpu_time", 0) >= 0);
    capture();
    assert_null(tally_of(&profile.regions.rows[1]));
    assert_contains(report_text(), "WARNING: some counts of " C0
                                   " are missing: the program's own PAPI event set collides");
    OK(GPTLfinalize());

    set = own_set();
    begin(C0);
    count_in("r", 8);
    assert_contains(report_text(), "event set collides");
    OK(GPTLfinalize());
    end_own_set(set, 8);
    stint_profile_free(&profile);
}

static void doubles_and_levels_are_refused_when_they_show(void **state)
{
    begin("sde:::U::joules,sde:::U::level," C0);
    OK(GPTLstart("all"));
    level = 100;
    OK(GPTLstart("r"));
    joules += 2.5;
    level = 90;
    work(7);
    OK(GPTLstop("r"));
    level = 200;
    OK(GPTLstop("all"));
    assert_exactly(value_of("r", "sde:::U::joules", 0), -1);
    assert_exactly(value_of("r", "sde:::U::level", 0), -1);
    assert_exactly(value_of("all", "sde:::U::level", 0), -1);
    assert_exactly(value_of("all", C0, 0), 7);
    assert_contains(report_text(), "sde:::U::joules is not counted: its values are floating-point");
    assert_contains(report_text(), "sde:::U::level is not counted: it is a level that can fall");
}

/* No component that describes its events works in a virtual machine, so these are given out to be
 * a double, a level and a socket's sum. */
static int describe_as_other_kinds(int code, PAPI_event_info_t *info)
{
    const int result = PAPI_get_event_info(code, info);
    if (strstr(info->symbol, "::c1"))
        info->data_type = PAPI_DATATYPE_FP64;
    if (strstr(info->symbol, "::c2"))
        info->value_type = PAPI_VALUETYPE_ABSOLUTE;
    if (strstr(info->symbol, "::c0"))
        info->location = PAPI_LOCATION_PACKAGE;
    return result;
}

static void begin_with_other_kinds(const char *events)
{
    OK(GPTL_PAPIlibraryinit());
    stint_papi.PAPI_get_event_info = describe_as_other_kinds;
    begin(events);
}

static void what_papi_says_is_no_sum_is_refused_at_once(void **state)
{
    begin_with_other_kinds("sde:::T::c1,sde:::T::c2");
    stint_papi.PAPI_get_event_info = PAPI_get_event_info;
    assert_contains(report_text(), "sde:::T::c1 is not counted: its values are floating-point");
    assert_contains(report_text(), "sde:::T::c2 is not counted: it is a level");
}

static void a_whole_nodes_event_is_counted_once(void **state)
{
    for (int place = 0; place < 2; place++) {
        pthread_t thread;
        setenv("OMPI_COMM_WORLD_LOCAL_RANK", place ? "1" : "0", 1);
        begin_with_other_kinds(C0 ",sde:::T::c3");
        count_in("work", 3);
        OK(pthread_create(&thread, NULL, count_on_thread, &(uint64_t){40}));
        OK(pthread_join(thread, NULL));
        capture();
        const struct row *row = profile.regions.rows;
        assert_int_equal(tally_of(row) ? tally_of(row)->total : 0, place ? 0 : 3);
        assert_int_equal(
            stint_row_tally(&profile, row, stint_profile_column(&profile, "sde:::T::c3"))->threads,
            2);
        assert_contains(report_text(), C0 " is a whole node's");
        OK(GPTLfinalize());
    }
    unsetenv("OMPI_COMM_WORLD_LOCAL_RANK");
    stint_papi.PAPI_get_event_info = PAPI_get_event_info;
    stint_profile_free(&profile);
}

static bool succeeds_in_child(bool (*trial)(void))
{
    int status = 0;
    const pid_t child = fork();
    if (child == 0) {
        signal(SIGSEGV, SIG_DFL);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        _exit(!trial());
    }
    assert_int_equal(waitpid(child, &status, 0), child);
    return status == 0;
}

static bool start_papi(void)
{
    return PAPI_library_init(PAPI_VER_CURRENT) == PAPI_VER_CURRENT;
}

static bool leave_papi_down(void)
{
    start_papi();
    const bool leaves_traces = PAPI_get_component_info(0)->num_native_events > 0;
    PAPI_shutdown();
    return !leaves_traces || (GPTL_PAPIlibraryinit() != 0 && !PAPI_is_initialized());
}

static void a_shutdown_before_the_first_run_is_respected(void **state)
{
    assert_true(succeeds_in_child(leave_papi_down));
}

static void the_program_may_shut_papi_down(void **state)
{
    begin(C0);
    count_in("before", 3);
    PAPI_shutdown();
    count_in("after", 4);
    assert_exactly(value_of("before", C0, 0), 3);
    assert_exactly(value_of("after", C0, 0), -1);
    assert_contains(report_text(), "the program has shut PAPI down before GPTLfinalize");
    OK(GPTLfinalize());

    begin(C0);
    FAILS(GPTL_PAPIlibraryinit());
    assert_false(PAPI_is_initialized());
    assert_contains(report_text(), C0 " is not counted: the program has shut PAPI down");
}

/* PAPI is down since the last test. */
static void the_program_may_start_papi_again(void **state)
{
    if (!succeeds_in_child(start_papi)) {
        print_message("PAPI itself crashes in a second initialisation on this processor.\n");
        skip();
    }
    assert_true(start_papi());
    begin(C0);
    count_in("before", 3);
    PAPI_shutdown();
    assert_true(start_papi());
    count_in("after", 4);
    assert_exactly(value_of("after", C0, 0), -1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_shutdown_before_the_first_run_is_respected),
        TEST(gptls_way_of_asking_works),
        TEST(counts_follow_the_rules_of_time_under_any_misuse),
        TEST(twenty_events_count_at_once_beside_the_systems),
        TEST(threads_that_come_and_go_get_and_release_their_sets),
        TEST(what_cannot_be_counted_is_missing_and_the_rest_goes_on),
        TEST(the_programs_own_set_comes_first),
        TEST(doubles_and_levels_are_refused_when_they_show),
        TEST(what_papi_says_is_no_sum_is_refused_at_once),
        TEST(a_whole_nodes_event_is_counted_once),
        TEST(the_program_may_shut_papi_down),
        TEST(the_program_may_start_papi_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
