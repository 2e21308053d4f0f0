/* The Kokkos tool on the injected clock, called as Kokkos calls it. */
#include <pthread.h>

#include "../../support.h"
#include "io/writers.h"
#include "modules/kokkos/tool.h"
#include "profile/merge.h"
#include "profile/pack.h"
#include "session/capture.h"

static const space_handle host = {"Host"}, device = {"Cuda"};

/* Kokkos gives every label in the same buffer. */
static void kernel(const char *label, uint64_t ns)
{
    static char buffer[2 * MAX_NAME_BYTES];
    uint64_t token = 0;
    snprintf(buffer, sizeof buffer, "%s", label);
    kokkosp_begin_parallel_for(buffer, 0, &token);
    pass(ns);
    kokkosp_end_parallel_for(token);
}

static void copy(uint64_t bytes)
{
    kokkosp_begin_deep_copy(host, "mirror", NULL, device, "u", NULL, bytes);
    kernel("Kokkos::ViewCopy", MS);
    kokkosp_end_deep_copy();
}

static void it_asks_for_no_fences(void **state)
{
    struct Kokkos_Tools_ToolSettings settings = {.requires_global_fencing = true};
    kokkosp_init_library(0, 0, 0, NULL);
    kokkosp_request_tool_settings(1, &settings);
    assert_false(settings.requires_global_fencing);
}

static void kernels_and_fences_lie_under_regions(void **state)
{
    uint64_t sum = 0;
    uint64_t fence = 0;
    for (int i = 0; i < 3; i++) {
        kokkosp_push_profile_region("step");
        kernel(i == 2 ? "other" : "push", 2 * MS);
        kokkosp_begin_parallel_reduce("sum", 0, &sum);
        kokkosp_begin_fence("Kokkos::fence", 0, &fence);
        pass(5 * MS);
        kokkosp_end_fence(fence);
        kokkosp_end_parallel_reduce(sum);
        kokkosp_pop_profile_region();
    }
    kokkosp_pop_profile_region();
    assert_exactly(wall_of("step", 0), 0.021);
    assert_exactly(wall_of("push", 0), 0.004);
    assert_exactly(wall_of("Kokkos::fence", 0), 0.015);
    assert_string_equal(tree_text(), "  step\n    push\n    sum\n      Kokkos::fence\n    other\n");
    assert_contains(profile_text(), "\"name\":\"sum\",\"kind\":\"kernel\"");
    assert_string_equal(messages(), "");
}

static void a_kernel_with_its_regions_name_is_a_row_of_its_own(void **state)
{
    for (int i = 0; i < 9; i++) {
        OK(GPTLstart("advect"));
        kokkosp_push_profile_region("advect");
        kernel(i < 8 ? "advect" : "advecT", MS);
        kokkosp_pop_profile_region();
        OK(GPTLstop("advect"));
    }
    assert_int_equal(count_of("advect", 0), 9);
    assert_exactly(wall_of("advect [kernel]", 0), 0.008);
}

static void any_label_gets_a_row(void **state)
{
    static char long_label[MAX_NAME_BYTES + 100];
    memset(long_label, 'x', sizeof long_label - 1);
    const char *labels[] = {long_label, "", "N2ns4PushIdEE/3Tag", "1D", "Zero", "a/b"};
    for (size_t i = 0; i < 2 * COUNT_OF(labels); i++)
        kernel(labels[i / 2], MS);
    assert_int_equal(count_of("(no label)", 0) + count_of("1D", 0) + count_of("Zero", 0), 6);
    assert_contains(profile_text(), "xxx...#");
    /* A process without the C++ library cannot demangle. */
    assert_true(strstr(profile_text(), "\"ns::Push<double>/Tag\"") ||
                strstr(profile_text(), "\"N2ns4PushIdEE/3Tag\""));
    assert_string_equal(messages(), "");
}

static void *stop_section(void *number)
{
    kokkosp_stop_profile_section(*(uint32_t *)number);
    return NULL;
}

static void sections_overlap_and_stop_on_any_thread(void **state)
{
    uint32_t one = 0;
    uint32_t other = 0;
    pthread_t thread;
    kokkosp_create_profile_section("one", &one);
    kokkosp_create_profile_section("second", &other);
    kokkosp_start_profile_section(one);
    pass(MS);
    kokkosp_start_profile_section(other);
    pass(2 * MS);
    kokkosp_stop_profile_section(one);
    kokkosp_stop_profile_section(one);
    pass(4 * MS);
    OK(pthread_create(&thread, NULL, stop_section, &other) || pthread_join(thread, NULL));
    kokkosp_destroy_profile_section(one);
    kokkosp_destroy_profile_section(other);
    kokkosp_start_profile_section(UINT32_MAX);
    assert_exactly(wall_of("one", 0), 0.003);
    assert_contains(profile_text(), "\"second\",\"calls\":1,\"total_s\":0.006");
}

static void sections_past_the_limit_are_remarked_on(void **state)
{
    enum { MOST = 4096 };
    static uint32_t numbers[MOST + 1];
    for (int i = 0; i <= MOST; i++)
        kokkosp_create_profile_section("many", &numbers[i]);
    assert_true(numbers[MOST - 1] != 0 && numbers[MOST] == 0);
    assert_contains(messages(), "4096 may exist at a time");
    for (int i = 0; i <= MOST; i++)
        kokkosp_destroy_profile_section(numbers[i]);
}

static void copies_have_their_bytes_until_a_reset(void **state)
{
    copy(1000);
    OK(GPTLreset());
    copy(UINT64_C(5000000000));
    OK(GPTLdisable());
    copy(1);
    OK(GPTLenable());
    copy(24);
    assert_exactly(wall_of("Kokkos::deep_copy [u] Cuda to [mirror] Host", 0), 0.002);
    assert_int_equal(occurrences(profile_text(), "\"bytes_copied\":5000000024"), 2);
}

static void a_pushed_region_goes_on_in_the_next_run(void **state)
{
    for (int i = 0; i < 40; i++)
        kokkosp_push_profile_region("deep");
    OK(GPTLfinalize());
    kernel("unseen", MS);
    OK(GPTLinitialize());
    kernel("push", MS);
    for (int i = 0; i < 40; i++)
        kokkosp_pop_profile_region();
    assert_false(is_on("deep"));
    assert_string_equal(tree_text(), "  deep\n    push\n");
}

static void the_highest_peak_of_each_space_survives_merging(void **state)
{
    struct profile ranks[2];
    struct profile unpacked;
    kokkosp_allocate_data(host, "a", NULL, 300);
    kokkosp_allocate_data(device, "b", NULL, 1000);
    kokkosp_allocate_data(host, "c", NULL, 200);
    kokkosp_deallocate_data(host, "a", NULL, 300);
    kokkosp_allocate_data(host, "d", NULL, 100);
    copy(8);
    OK(stint_capture_profile(0, &ranks[0]));
    kokkosp_allocate_data(device, "e", NULL, 1);
    OK(stint_capture_profile(1, &ranks[1]));
    const struct packet packet = stint_profile_pack(&ranks[1]);
    assert_true(stint_profile_unpack(packet, &unpacked) && stint_profile_merge(ranks, &unpacked));
    FILE *out = fopen("merged", "w");
    assert_true(stint_write_json(out, ranks));
    fclose(out);
    assert_contains(file_text("merged"), "[{\"space\":\"Cuda\",\"peak_bytes\":1001,\"rank\":1},"
                                         "{\"space\":\"Host\",\"peak_bytes\":500,\"rank\":0}]");
    assert_contains(file_text("merged"), "\"bytes_copied\":16");
    free(packet.bytes);
    stint_profile_free(&unpacked);
    stint_profile_free(&ranks[0]);
    stint_profile_free(&ranks[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_IN_RUN(it_asks_for_no_fences),
        TEST_IN_RUN(kernels_and_fences_lie_under_regions),
        TEST_IN_RUN(a_kernel_with_its_regions_name_is_a_row_of_its_own),
        TEST_IN_RUN(any_label_gets_a_row),
        TEST_IN_RUN(sections_overlap_and_stop_on_any_thread),
        TEST_IN_RUN(sections_past_the_limit_are_remarked_on),
        TEST_IN_RUN(copies_have_their_bytes_until_a_reset),
        TEST_IN_RUN(a_pushed_region_goes_on_in_the_next_run),
        TEST_IN_RUN(the_highest_peak_of_each_space_survives_merging),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
