/* Idle time, launch calls and memory, with the device on the same injected clock as the host. */
#include <pthread.h>

#include "activity.h"
#include "modules/gpu/sections.h"

#define US UINT64_C(1000)

/* CUPTI's clock is far from the host's. */
static uint64_t device_now(void)
{
    return stint_monotonic_ns() + 7000 * SECOND;
}

static uint64_t busy_until;

static void begin_with_clock(void)
{
    stand_in.clock = device_now;
    busy_until = 0;
    begin();
}

/* Queues a kernel, which starts when the device is free. */
static void queue(uint64_t ns)
{
    const uint64_t start = stint_max(device_now(), busy_until);
    busy_until = start + ns;
    ran(launch(), "k", start, busy_until);
}

static void synchronise(void)
{
    struct api_call call = stand_in_enter("cudaDeviceSynchronize_v3020");
    pass(stint_elapsed(device_now(), busy_until));
    stand_in_exit(&call, 0);
}

static void solve(uint64_t ns)
{
    OK(GPTLstart("solve"));
    queue(ns);
    synchronise();
    OK(GPTLstop("solve"));
}

static struct host_side side(const char *name)
{
    const struct host_side *found = stint_section_data(row(name)->sections, HOST_SIDE_SECTION);
    return found ? *found : (struct host_side){0};
}

static const struct gpus *gpus(void)
{
    return stint_section_data(profile.sections, GPUS_SECTION);
}

static uint64_t figure(enum device_figure which)
{
    return gpus()->uses[0].device.of[which];
}

/* Returns the text of the finding gpu_idle, which is empty if there is none. */
static const char *finding(void)
{
    static char text[512];
    struct diagnosis diagnosis;
    assert_true(stint_diagnose(&profile, &diagnosis));
    *text = '\0';
    for (size_t i = 0; i < diagnosis.count; i++)
        if (diagnosis.findings[i].kind == FINDING_GPU_IDLE)
            snprintf(text, sizeof text, "%s", diagnosis.findings[i].text);
    stint_diagnosis_free(&diagnosis);
    return text;
}

static void idle_time_goes_to_the_regions_that_the_host_was_in(void **state)
{
    begin_with_clock();
    spend("setup", 90 * MS);
    for (int i = 0; i < 11; i++) {
        OK(GPTLstart("step"));
        solve(40 * MS);
        spend("output", 30 * MS);
        pass(2 * MS);
        OK(GPTLstop("step"));
        spend("halo", 8 * MS);
        pass(MS);
    }
    capture();
    assert_int_equal(figure(DEVICE_BUSY), 440 * MS);
    assert_int_equal(figure(DEVICE_IDLE), 410 * MS);
    assert_int_equal(side("/step/output").idle_ns, 300 * MS);
    assert_int_equal(side("halo").idle_ns, 80 * MS);
    assert_int_equal(side("step").idle_ns, 20 * MS);
    assert_int_equal(side("solve").idle_ns + side("setup").idle_ns, 0);
    assert_int_equal(side("cudaDeviceSynchronize").idle_ns, 0);
    assert_string_equal(finding(), "The GPU was idle for 410 ms (42% of the run), while the host "
                                   "was in output (73% of that), halo (20%). Overlap that with "
                                   "the GPU's work, or move it to the GPU.");
}

static void host_work_that_overlaps_the_device_is_not_blamed(void **state)
{
    begin_with_clock();
    OK(GPTLstart("loop"));
    for (int i = 0; i < 10; i++) {
        queue(40 * MS);
        spend("output", 30 * MS);
        synchronise();
    }
    capture();
    assert_int_equal(figure(DEVICE_IDLE), 0);
    assert_string_equal(finding(), "");

    queue(40 * MS);
    spend("hidden", 35 * MS);
    spend("output", 30 * MS);
    queue(MS);
    capture();
    assert_int_equal(side("hidden").idle_ns, 0);
    assert_int_equal(side("output").idle_ns, 25 * MS);
}

static void short_gaps_go_to_the_launcher_and_launch_calls_are_timed(void **state)
{
    begin_with_clock();
    OK(GPTLstart("tiny"));
    for (int i = 0; i < 5001; i++) {
        struct api_call call = stand_in_enter("cudaLaunchKernel_v7000");
        struct api_call inner = stand_in_enter("cuLaunchKernel");
        pass(6 * US);
        stand_in_exit(&inner, 0);
        stand_in_exit(&call, 0);
        ran(call.correlation, "k", device_now(), device_now() + 2 * US);
        pass(4 * US);
    }
    struct api_call copy = stand_in_enter("cudaMemcpy_v3020");
    pass(MS);
    stand_in_exit(&copy, 0);
    capture();
    assert_int_equal(side("tiny").launches, 5001);
    assert_int_equal(side("tiny").launch_ns, 30006 * US);
    assert_int_equal(gpus()->launch_ns, 30006 * US);
    assert_int_equal(side("tiny").idle_ns, 40 * MS);
    assert_int_equal(figure(DEVICE_SHORT_GAPS), 40 * MS);
    assert_contains(finding(), "in tiny (100% of that). Most of that is in short gaps");
}

static void lost_or_unmeasured_work_is_not_called_idle_time(void **state)
{
    begin_with_clock();
    solve(40 * MS);
    OK(GPTLdisable());
    solve(SECOND);
    OK(GPTLenable());
    solve(40 * MS);
    capture();
    assert_int_equal(figure(DEVICE_IDLE), 0);
    assert_int_equal(figure(DEVICE_BUSY), 80 * MS);

    OK(GPTLstart("unheard"));
    const uint32_t id = launch();
    pass(SECOND);
    solve(40 * MS);
    capture();
    assert_int_equal(figure(DEVICE_IDLE), SECOND);
    assert_string_equal(finding(), "");
    ran(id, "k", busy_until, busy_until + 1);
    capture();
    assert_contains(finding(), "in unheard (100%");
}

static void *wait_and_launch(void *unused)
{
    ran_on(1, launch(), "k", device_now(), device_now() + 1);
    spend("elsewhere", 20 * MS);
    ran_on(1, launch(), "k", device_now(), device_now() + 1);
    return unused;
}

static void each_device_has_its_own_gaps_and_threads(void **state)
{
    pthread_t thread;
    begin_with_clock();
    solve(MS);
    OK(GPTLstart("join"));
    OK(pthread_create(&thread, NULL, wait_and_launch, NULL));
    OK(pthread_join(thread, NULL));
    OK(GPTLstop("join"));
    solve(MS);
    capture();
    assert_int_equal(gpus()->count, 2);
    assert_int_equal(side("join").idle_ns, 20 * MS);
    assert_int_equal(side("elsewhere").idle_ns, 20 * MS - 1);
}

static void more_pauses_than_the_log_holds_lose_nothing(void **state)
{
    enum { ROUNDS = 70000 };
    leave_out_of_race_check();
    begin_with_clock();
    for (int i = 0; i <= ROUNDS; i++) {
        queue(10 * US);
        spend("a", 30 * US);
        spend("b", 25 * US);
        spend("c", 5 * US);
    }
    capture();
    assert_int_equal(side("a").idle_ns, ROUNDS * (20 * US));
    assert_int_equal(side("b").idle_ns, ROUNDS * (25 * US));
}

static void change_memory(uint64_t at, int64_t bytes, CUpti_ActivityMemoryKind kind)
{
    const CUpti_ActivityMemory3 memory = {
        .kind = CUPTI_ACTIVITY_KIND_MEMORY2,
        .memoryOperationType = bytes < 0 ? CUPTI_ACTIVITY_MEMORY_OPERATION_TYPE_RELEASE
                                         : CUPTI_ACTIVITY_MEMORY_OPERATION_TYPE_ALLOCATION,
        .memoryKind = kind,
        .bytes = (uint64_t)llabs(bytes),
        .timestamp = at};
    stand_in_put(&memory, sizeof memory);
}

static void the_peak_follows_the_order_of_time_and_a_reset_keeps_what_is_allocated(void **state)
{
    begin_with_clock();
    solve(MS);
    change_memory(1, -999, CUPTI_ACTIVITY_MEMORY_KIND_DEVICE);
    change_memory(10, 5000, CUPTI_ACTIVITY_MEMORY_KIND_DEVICE);
    change_memory(40, 700, CUPTI_ACTIVITY_MEMORY_KIND_DEVICE);
    change_memory(20, 300, CUPTI_ACTIVITY_MEMORY_KIND_MANAGED);
    change_memory(21, 90000, CUPTI_ACTIVITY_MEMORY_KIND_PINNED);
    change_memory(30, -5000, CUPTI_ACTIVITY_MEMORY_KIND_DEVICE);
    spend("output", MS);
    solve(MS);
    capture();
    assert_int_equal(figure(DEVICE_PEAK_BYTES), 5300);

    OK(GPTLreset());
    spend("output", MS);
    solve(3 * MS);
    capture();
    assert_int_equal(figure(DEVICE_PEAK_BYTES), 1000);
    assert_int_equal(figure(DEVICE_BUSY), 3 * MS);
    assert_int_equal(figure(DEVICE_IDLE) + side("output").idle_ns, 0);
    assert_int_equal(gpus()->launches, 1);
    assert_int_equal(side("solve").launches, 1);
    stint_profile_free(&profile);
}

int run_idle_tests(void)
{
    const struct CMUnitTest tests[] = {
        TEST(idle_time_goes_to_the_regions_that_the_host_was_in),
        TEST(host_work_that_overlaps_the_device_is_not_blamed),
        TEST(short_gaps_go_to_the_launcher_and_launch_calls_are_timed),
        TEST(lost_or_unmeasured_work_is_not_called_idle_time),
        TEST(each_device_has_its_own_gaps_and_threads),
        TEST(more_pauses_than_the_log_holds_lose_nothing),
        TEST(the_peak_follows_the_order_of_time_and_a_reset_keeps_what_is_allocated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
