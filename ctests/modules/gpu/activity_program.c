/* The real back end, on records built from the toolkit's own types, and on the injected clock. */
#include <cupti_callbacks.h>
#include <pthread.h>

#include "activity.h"
#include "modules/gpu/accounting.h"
#include "modules/kokkos/kokkos.h"

static void device_time_lands_under_a_kokkos_kernels_label(void **state)
{
    begin();
    stint_kokkos_push_region("step");
    const uint64_t token = stint_kokkos_begin_kernel("diffuse");
    const uint32_t id = launch();
    pass(MS);
    stint_kokkos_end(token);
    stint_kokkos_pop_region();
    ran(id, "launcher", 1000, 1000 + 7 * MS);
    capture();
    assert_int_equal(metric("/step/diffuse/[GPU] launcher", "gpu_time"), 7 * MS);
    assert_int_equal(metric("diffuse", "gpu_time"), 7 * MS);
    assert_exactly(wall_of("diffuse", 0), 0.001);
}

static void late_records_land_under_the_path_that_launched_them(void **state)
{
    begin();
    OK(GPTLstart("step"));
    const uint32_t first = launch_in("physics");
    const uint32_t second = launch_in("dynamics");
    const uint32_t own = launch();
    pass(5 * MS);
    OK(GPTLstop("step"));
    const uint32_t outside = launch();
    OK(GPTLstart("output"));
    ran(outside, "plain", 9000, 9001);
    ran(second, "_ZN2ns6advectIdEEvPT_i", 3000, 5000);
    ran(own, "plain", 6000, 6500);
    ran(first, "f", 1000, 2000);
    OK(GPTLstop("output"));
    capture();
    assert_int_equal(metric("/step/physics/[GPU] f", "gpu_time"), 1000);
    assert_int_equal(
        metric("/step/dynamics/[GPU] void ns::advect<double>(double*, int)", "gpu_time"), 2000);
    assert_int_equal(metric("/step", "gpu_time"), 3500);
    assert_int_equal(metric("/step", "gpu_kernels"), 3);
    assert_int_equal(metric("/[GPU] plain", "gpu_time"), 1);
    assert_int_equal(calls("[GPU] plain"), 2);
    assert_int_equal(metric("/output", "gpu_time"), -1);
    /* Wall time is as it would be with no GPU. */
    assert_int_equal(row("/step")->stats.ns[TIME_TOTAL], 5 * MS);
    assert_int_equal(row("/step")->stats.ns[TIME_SELF], 5 * MS);
    assert_int_equal(row("[GPU] plain")->stats.ns[TIME_TOTAL], 0);
    assert_string_equal(messages(), "");
}

static void overlapping_streams_count_once_and_devices_apart(void **state)
{
    begin();
    OK(GPTLstart("a"));
    ran(launch_in("shared"), "k", 150, 300);
    ran(launch_in("shared"), "k", 100, 200);
    ran(launch(), "k", 120, 130);
    ran(launch(), "k", 400, 410);
    ran_on(1, launch(), "k", 100, 105);
    OK(GPTLstop("a"));
    OK(GPTLstart("b"));
    ran(launch_in("shared"), "k", 250, 350);
    OK(GPTLstop("b"));
    capture();
    assert_int_equal(metric("/a", "gpu_time"), 275);
    assert_int_equal(metric("/a", "gpu_busy"), 215);
    assert_int_equal(metric("/a/shared", "gpu_busy"), 200);
    assert_int_equal(metric("/b/shared", "gpu_busy"), 100);
    assert_int_equal(metric("shared", "gpu_busy"), 250);
    assert_int_equal(faults(GPU_LATE), 0);
}

static void *launch_on_thread(void *id)
{
    *(uint32_t *)id = launch_in("work");
    return NULL;
}

static void threads_keep_their_work_and_share_the_device(void **state)
{
    pthread_t thread;
    uint32_t theirs = 0;
    begin();
    const uint32_t ours = launch_in("work");
    OK(pthread_create(&thread, NULL, launch_on_thread, &theirs));
    OK(pthread_join(thread, NULL));
    ran(theirs, "k", 50, 400);
    ran(ours, "k", 10, 110);
    capture();
    const struct merged_tally *time =
        stint_row_tally(&profile, row("work"), stint_profile_column(&profile, "gpu_time"));
    assert_int_equal(time->total, 450);
    assert_int_equal(time->lowest.thread, 0);
    assert_int_equal(time->lowest.value, 100);
    assert_int_equal(time->highest.value, 350);
    assert_int_equal(metric("/work", "gpu_busy"), 390);
}

static void busy_time_is_the_union_of_random_intervals(void **state)
{
    enum { SPAN = 4000, REGIONS = 3 };
    static const char *const names[REGIONS] = {"x", "y", "z"};
    for (uint64_t seed = 1; seed <= 20; seed++) {
        uint64_t random = seed;
        static bool is_busy[REGIONS + 1][SPAN];
        memset(is_busy, 0, sizeof is_busy);
        begin();
        OK(GPTLstart("all"));
        for (int i = 0; i < 150; i++) {
            const uint32_t region = draw(&random, REGIONS);
            const uint32_t start = 1 + draw(&random, SPAN - 100), end = start + draw(&random, 60);
            ran(launch_in(names[region]), "k", start, end);
            for (uint32_t at = start; at < end; at++)
                is_busy[region][at] = is_busy[REGIONS][at] = true;
        }
        capture();
        for (int region = 0; region <= REGIONS; region++) {
            int busy = 0;
            for (int at = 0; at < SPAN; at++)
                busy += is_busy[region][at];
            assert_int_equal(metric(region < REGIONS ? names[region] : "all", "gpu_busy"), busy);
        }
        OK(GPTLfinalize());
    }
}

static void copies_and_memsets_have_bytes_and_bandwidth(void **state)
{
    begin();
    OK(GPTLstart("move"));
    copy_record copy = {.kind = CUPTI_ACTIVITY_KIND_MEMCPY,
                        .copyKind = CUPTI_ACTIVITY_MEMCPY_KIND_HTOD,
                        .bytes = 5000000000,
                        .start = 1,
                        .end = 1 + 200 * MS,
                        .correlationId = stand_in_call("cudaMemcpyAsync_v3020")};
    stand_in_put(&copy, sizeof copy);
    copy.copyKind = CUPTI_ACTIVITY_MEMCPY_KIND_DTOH;
    copy.bytes = 7;
    copy.correlationId = stand_in_call("cuMemcpyDtoHAsync_v2_ptsz");
    stand_in_put(&copy, sizeof copy);
    const CUpti_ActivityMemcpyPtoP4 peer = {.kind = CUPTI_ACTIVITY_KIND_MEMCPY2,
                                            .bytes = 64,
                                            .start = 5,
                                            .end = 9,
                                            .correlationId =
                                                stand_in_call("cudaMemcpyPeerAsync_v4000")};
    stand_in_put(&peer, sizeof peer);
    const CUpti_ActivityMemset4 set = {.kind = CUPTI_ACTIVITY_KIND_MEMSET,
                                       .bytes = 4096,
                                       .start = 5,
                                       .end = 7,
                                       .correlationId = stand_in_call("cudaMemset_v3020")};
    stand_in_put(&set, sizeof set);
    OK(GPTLstop("move"));
    capture();
    assert_int_equal(metric("/move/[GPU] memcpy_HtoD", "gpu_bytes"), 5000000000);
    assert_int_equal(metric("/move/[GPU] memcpy_DtoH", "gpu_bytes"), 7);
    assert_int_equal(metric("/move/[GPU] memcpy_PtoP", "gpu_bytes"), 64);
    assert_int_equal(metric("/move/[GPU] memset", "gpu_bytes"), 4096);
    assert_int_equal(metric("/move", "gpu_kernels"), 0);
    assert_contains(profile_text(), "\"gpu_bandwidth\":{\"value\":25,");
    assert_contains(report_text(), "parentOH   kernels  GPU_time  GPU_busy GPU_bytes  GPU_GB/s\n");
    assert_contains(report_text(), "     -            0     0.200     0.200 5.000e+09    25.000\n");
}

static void waiting_and_allocating_are_host_regions_and_a_graph_holds_its_kernels(void **state)
{
    begin();
    OK(GPTLstart("step"));
    struct api_call outer = stand_in_enter("cudaDeviceSynchronize_v3020");
    struct api_call inner = stand_in_enter("cuCtxSynchronize");
    pass(3 * MS);
    stand_in_exit(&inner, 0);
    stand_in_exit(&outer, 0);
    stand_in_call("cuMemAlloc_v2");
    stand_in_call("cudaGetLastError_v3020");
    const uint32_t graph = stand_in_call("cudaGraphLaunch_v10000");
    const uint32_t direct = stand_in_call("cuLaunchKernelEx");
    OK(GPTLstop("step"));
    ran(graph, "first", 10, 20);
    ran(direct, "direct", 10, 20);
    capture();
    ran(graph, "second", 20, 50);
    capture();
    assert_int_equal(row("/step/cudaDeviceSynchronize")->stats.ns[TIME_TOTAL], 3 * MS);
    assert_int_equal(calls("cuCtxSynchronize"), -1);
    assert_int_equal(calls("cudaGetLastError"), -1);
    assert_int_equal(calls("/step/cuMemAlloc"), 1);
    assert_int_equal(calls("/step/[GPU] direct"), 1);
    assert_int_equal(metric("/step/cudaGraphLaunch", "gpu_kernels"), 2);
    assert_int_equal(metric("/step/cudaGraphLaunch/[GPU] second", "gpu_time"), 30);
}

static void faulty_records_are_counted_and_never_summed(void **state)
{
    begin();
    ran(launch_in("r"), "k", 0, 0);
    ran(launch_in("r"), "k", 0, 900);
    ran(launch_in("r"), "k", 500, 400);
    ran(stand_in.next_correlation + 77, "k", 1, 1000);
    const CUpti_ActivityAPI other_kind = {
        .kind = CUPTI_ACTIVITY_KIND_RUNTIME, .start = 1, .end = 5000};
    stand_in_put(&other_kind, sizeof other_kind);
    ran(launch_in("r"), NULL, 100, 107);
    const uint64_t unknown_kind[4] = {9999};
    stand_in_put(unknown_kind, sizeof unknown_kind);
    stand_in.dropped = 12;
    capture();
    assert_int_equal(metric("r", "gpu_time"), 7);
    assert_int_equal(calls("/r/[GPU] kernel"), 1);
    assert_int_equal(faults(GPU_UNTIMED), 3);
    assert_int_equal(faults(GPU_UNATTRIBUTED), 1);
    assert_int_equal(faults(GPU_CUT_BUFFERS), 1);
    assert_contains(report_text(), "WARNING: 12 GPU record(s) were dropped");
    assert_contains(profile_text(), "\"gpu_dropped_records\": 12,");
}

static void running_work_is_awaited_by_a_later_report(void **state)
{
    begin();
    const int forced = stand_in.forced_flushes;
    ran(launch_in("r"), "k", 1, 11);
    stand_in.is_working = true;
    assert_contains(report_text(), "WARNING: 1 buffer(s) of GPU records await work");
    stand_in.is_working = false;
    capture();
    assert_int_equal(metric("r", "gpu_time"), 10);
    assert_int_equal(faults(GPU_HELD_BUFFERS), 0);
    assert_int_equal(stand_in.forced_flushes, forced);
    const int flushes = stand_in.flushes;
    struct api_call reset = stand_in_enter("cudaDeviceReset_v3020");
    stand_in_call("cuDevicePrimaryCtxReset_v2");
    stand_in_exit(&reset, 0);
    assert_int_equal(stand_in.flushes, flushes + 2);
    OK(GPTLfinalize());
    assert_int_equal(stand_in.forced_flushes, forced + 1);
    assert_int_equal(stand_in.disablings, 0);
}

static void every_call_that_cupti_names_as_a_launch_is_followed(void **state)
{
    long long count = 0;
    begin();
    OK(GPTLstart("all"));
    for (int domain = CUPTI_CB_DOMAIN_DRIVER_API; domain <= CUPTI_CB_DOMAIN_RUNTIME_API; domain++) {
        for (uint32_t id = 1; id < 2048; id++) {
            const char *name = NULL;
            if (cuptiGetCallbackName((CUpti_CallbackDomain)domain, id, &name) == CUPTI_SUCCESS &&
                name && strstr(name, "Launch") && !strstr(name, "HostFunc")) {
                ran(stand_in_call(name), "k", 1, 2);
                count++;
            }
        }
    }
    capture();
    assert_in_range(count, 20, 100);
    assert_int_equal(metric("all", "gpu_kernels"), count);
    assert_int_equal(faults(GPU_UNATTRIBUTED), 0);
}

static void only_launches_that_should_have_run_are_missed(void **state)
{
    begin();
    stand_in_call("cudaStreamBeginCapture_v10000");
    launch();
    stand_in_call("cudaStreamEndCapture_v10000");
    stand_in_call("cudaLaunchHostFunc_v10000");
    struct api_call call = stand_in_enter("cudaLaunchKernel_v7000");
    stand_in_exit(&call, 1);
    call = stand_in_enter("cudaLaunchKernel_v7000");
    const uint32_t inner = stand_in_call("cuLaunchKernel");
    stand_in_exit(&call, 0);
    ran(inner, "k", 1, 2);
    capture();
    assert_int_equal(faults(GPU_MISSING), 0);
    const uint32_t slow = launch();
    capture();
    assert_int_equal(faults(GPU_MISSING), 1);
    ran(slow, "k", 3, 4);
    OK(GPTLfinalize());
    assert_string_equal(messages(), "");
}

static void work_from_before_a_reset_or_a_run_or_while_disabled_is_left_out(void **state)
{
    begin();
    const uint32_t past_run = launch_in("r");
    OK(GPTLfinalize());
    begin();
    ran(launch_in("r"), "gone", 1, 1001);
    ran(launch(), "gone", 1, 1001);
    capture();
    const uint32_t before_reset = launch_in("r");
    OK(GPTLreset());
    OK(GPTLdisable());
    const uint32_t while_disabled = launch();
    OK(GPTLenable());
    ran(past_run, "k", 2000, 2100);
    ran(before_reset, "k", 2000, 2100);
    ran(while_disabled, "k", 2000, 2100);
    ran(launch_in("r"), "k", 3000, 3005);
    capture();
    assert_int_equal(metric("r", "gpu_time"), 5);
    assert_int_equal(metric("r", "gpu_busy"), 5);
    assert_int_equal(calls("[GPU] k"), 1);
    assert_int_equal(calls("[GPU] gone"), -1);
    assert_int_equal(faults(GPU_UNATTRIBUTED), 0);
}

static double resident_mib(void)
{
    float size = 0, resident = 0;
    OK(GPTLget_procsiz(&size, &resident));
    return resident;
}

static void millions_of_launches_take_no_more_memory_and_ids_may_wrap(void **state)
{
    enum { LAUNCHES = 2000000 };
    begin();
    stand_in.next_correlation = UINT32_MAX - LAUNCHES / 2;
    const uint32_t straggler = launch_in("rare");
    const int buffers = stand_in.distinct_buffers;
    double early_mib = 0;
    OK(GPTLstart("loop"));
    for (uint64_t i = 0; i < LAUNCHES; i++) {
        /* Neighbours swap places. */
        ran(launch(), "k", 100 + 10 * (i ^ 1), 107 + 10 * (i ^ 1));
        if (i == 3 * WAITING_INTERVALS)
            early_mib = resident_mib();
    }
#ifndef __SANITIZE_ADDRESS__ /* It holds on to what is freed. */
    assert_true(resident_mib() - early_mib < 1);
#endif
    (void)early_mib;
    ran(straggler, "straggler", 1, 50);
    capture();
    assert_int_equal(metric("loop", "gpu_kernels"), LAUNCHES);
    assert_int_equal(metric("loop", "gpu_busy"), 7 * LAUNCHES);
    assert_int_equal(metric("rare", "gpu_busy"), 49);
    assert_int_equal(faults(GPU_LATE), 0);
    assert_true(stand_in.distinct_buffers <= buffers + 1);

    ran(launch(), "k", 20, 30);
    capture();
    assert_int_equal(metric("loop", "gpu_time"), 7 * LAUNCHES + 10);
    assert_int_equal(faults(GPU_LATE), 1);
}

static void long_kernel_names_that_differ_at_the_end_stay_apart(void **state)
{
    static char first[6000], second[6000];
    memset(first, 'k', sizeof first - 1);
    memcpy(second, first, sizeof first);
    second[sizeof second - 2] = 'x';
    begin();
    ran(launch(), first, 1, 2);
    ran(launch(), second, 1, 2);
    capture();
    assert_int_equal(profile.regions.count, 2);
    assert_string_equal(messages(), "");
    stint_profile_free(&profile);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(device_time_lands_under_a_kokkos_kernels_label),
        TEST(late_records_land_under_the_path_that_launched_them),
        TEST(overlapping_streams_count_once_and_devices_apart),
        TEST(threads_keep_their_work_and_share_the_device),
        TEST(busy_time_is_the_union_of_random_intervals),
        TEST(copies_and_memsets_have_bytes_and_bandwidth),
        TEST(waiting_and_allocating_are_host_regions_and_a_graph_holds_its_kernels),
        TEST(faulty_records_are_counted_and_never_summed),
        TEST(running_work_is_awaited_by_a_later_report),
        TEST(every_call_that_cupti_names_as_a_launch_is_followed),
        TEST(only_launches_that_should_have_run_are_missed),
        TEST(work_from_before_a_reset_or_a_run_or_while_disabled_is_left_out),
        TEST(millions_of_launches_take_no_more_memory_and_ids_may_wrap),
        TEST(long_kernel_names_that_differ_at_the_end_stay_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) + run_idle_tests();
}
