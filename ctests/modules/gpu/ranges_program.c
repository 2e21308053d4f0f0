/* The program's real NVTX calls, through real injection, on the injected clock. */
#include <nvtx3/nvToolsExt.h>
#include <pthread.h>

#include "../../support.h"

static void begin(void)
{
    OK(GPTLsetoption(GPTLnvtx_capture, 1));
    OK(GPTLinitialize());
}

static nvtxEventAttributes_t saying(const char *text)
{
    return (nvtxEventAttributes_t){.version = NVTX_VERSION,
                                   .size = NVTX_EVENT_ATTRIB_STRUCT_SIZE,
                                   .messageType = NVTX_MESSAGE_TYPE_ASCII,
                                   .message.ascii = text};
}

static void pushed_ranges_nest_with_regions(void **state)
{
    begin();
    OK(GPTLstart("step"));
    assert_int_equal(nvtxRangePushA("halo"), 0);
    assert_int_equal(nvtxRangePushW(L"p\u00e4ck\u20ac\U0001F600"), 1);
    spend("inner", 2 * MS);
    assert_int_equal(nvtxRangePop(), 1);
    nvtxRangePushA(NULL);
    nvtxRangePop();
    nvtxRangePushA("halo");
    pass(MS);
    nvtxRangePop();
    assert_int_equal(nvtxRangePop(), 0);
    assert_true(nvtxRangePop() < 0);
    OK(GPTLstop("step"));
    assert_string_equal(
        tree_text(),
        "  step\n    halo\n      p\u00e4ck\u20ac\U0001F600\n        inner\n      (unnamed)\n");
    assert_exactly(wall_of("halo", 0), 0.003);
    assert_int_equal(count_of("halo", 0), 2);
    assert_string_equal(messages(), "");
}

static void domains_have_their_own_stacks_and_registered_strings(void **state)
{
    begin();
    nvtxDomainHandle_t solver = nvtxDomainCreateA("solver");
    assert_ptr_equal(nvtxDomainCreateW(L"solver"), solver);
    char text[] = "sweep";
    nvtxEventAttributes_t registered = saying(NULL);
    registered.messageType = NVTX_MESSAGE_TYPE_REGISTERED;
    registered.message.registered = nvtxDomainRegisterStringA(solver, text);
    text[0] = '!';

    nvtxRangePushA("sweep");
    pass(MS);
    assert_int_equal(nvtxDomainRangePushEx(solver, &registered), 0);
    pass(2 * MS);
    nvtxRangePop();
    pass(4 * MS);
    nvtxDomainRangePop(solver);
    nvtxDomainDestroy(solver);
    assert_exactly(wall_of("sweep", 0), 0.003);
    assert_exactly(wall_of("solver:sweep", 0), 0.006);
    assert_string_equal(messages(), "");
}

static void *end_range(void *id)
{
    nvtxRangeEnd(*(nvtxRangeId_t *)id);
    return NULL;
}

static void started_ranges_may_overlap_and_end_on_any_thread(void **state)
{
    begin();
    const nvtxEventAttributes_t transfer = saying("transfer");
    OK(GPTLstart("step"));
    pass(MS);
    const nvtxRangeId_t first = nvtxRangeStartA("transfer");
    pass(MS);
    const nvtxRangeId_t second = nvtxRangeStartEx(&transfer);
    nvtxRangeId_t handed_over = nvtxDomainRangeStartEx(nvtxDomainCreateA("io"), &transfer);
    pass(MS);
    OK(GPTLstart("wait"));
    pass(MS);
    nvtxRangeEnd(first);
    nvtxRangeEnd(second);
    nvtxRangeEnd(second);
    nvtxRangeEnd(123456789);
    OK(GPTLstop("wait"));
    OK(GPTLstop("step"));
    pthread_t thread;
    OK(pthread_create(&thread, NULL, end_range, &handed_over));
    OK(pthread_join(thread, NULL));

    assert_string_equal(tree_text(), "  step\n    wait\n    transfer\n");
    assert_int_equal(count_of("transfer", 0), 2);
    assert_exactly(wall_of("transfer", 0), 0.005);
    assert_contains(profile_text(),
                    "\"step\",\"calls\":1,\"total_s\":0.004000000,\"self_s\":0.003000000");
    assert_contains(profile_text(), "\"io:transfer\",\"calls\":1,\"total_s\":0.002000000");
    assert_string_equal(messages(), "");
}

static void a_region_that_is_marked_both_ways_counts_once(void **state)
{
    begin();
    for (int order = 0; order < 4; order++) {
        if (order & 1)
            nvtxRangePushA("solve");
        OK(GPTLstart("solve"));
        if (!(order & 1))
            nvtxRangePushA("solve");
        pass(MS);
        if (order & 2)
            nvtxRangePop();
        OK(GPTLstop("solve"));
        if (!(order & 2))
            nvtxRangePop();
        assert_int_equal(count_of("solve", 0), order + 1);
        assert_false(is_on("solve"));
    }
    assert_exactly(wall_of("solve", 0), 0.004);
    assert_string_equal(messages(), "");
}

static void ranges_that_span_a_reset_or_runs_raise_no_error(void **state)
{
    begin();
    nvtxRangePushA("outer");
    const nvtxRangeId_t id = nvtxRangeStartA("long");
    OK(GPTLfinalize());
    nvtxRangePushA("between");
    begin();
    nvtxRangePop();
    nvtxRangePushA("inner");
    OK(GPTLreset());
    nvtxRangePop();
    nvtxRangePop();
    nvtxRangeEnd(id);
    assert_string_equal(tree_text(), "  inner\n");
    for (int depth = 0; depth < 300; depth++)
        assert_int_equal(nvtxRangePushA("deep"), depth);
    for (int depth = 300; depth-- > 0;)
        assert_int_equal(nvtxRangePop(), depth);
    assert_int_equal(count_of("deep", 0), 256);
    assert_string_equal(messages(),
                        "GPTL warning: NVTX ranges that are nested over 256 deep are not timed\n");
    assert_int_equal(GPTLnum_errors(), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(pushed_ranges_nest_with_regions),
        TEST(domains_have_their_own_stacks_and_registered_strings),
        TEST(started_ranges_may_overlap_and_end_on_any_thread),
        TEST(a_region_that_is_marked_both_ways_counts_once),
        TEST(ranges_that_span_a_reset_or_runs_raise_no_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
