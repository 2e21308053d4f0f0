/* The ranking of findings, on exact values. Each run takes 100 s. */
#include "../support.h"

#include "report/diagnosis.h"
#include "session/capture.h"

#define S 1e9
#define ON_RANK(number) .rank = (number), .has_rank = true

/* Returns the kinds in their order, with the minor ones in brackets. */
static const char *ranked(const struct finding *findings, size_t count)
{
    static char order[256];
    struct profile profile;
    struct diagnosis diagnosis;
    OK(GPTLinitialize());
    spend("run", 100 * SECOND);
    OK(stint_capture_profile(0, &profile));
    OK(GPTLfinalize());
    assert_true(stint_diagnosis_open(&diagnosis, &profile));
    for (size_t i = 0; i < count; i++)
        fputs(stint_finding_word(findings[i].kind), stint_finding_begin(&diagnosis, findings[i]));
    assert_true(stint_diagnosis_rank(&diagnosis));
    FILE *out = fmemopen(order, sizeof order, "w");
    for (size_t i = 0; i < diagnosis.count; i++) {
        const struct finding *finding = &diagnosis.findings[i];
        assert_string_equal(finding->text, stint_finding_word(finding->kind));
        fprintf(out, finding->is_minor ? "%s(%s)" : "%s%s", i ? " " : "", finding->text);
        if (finding->region)
            fprintf(out, ":%s", finding->region);
    }
    fclose(out);
    stint_diagnosis_free(&diagnosis);
    stint_profile_free(&profile);
    return order;
}

#define ASSERT_ORDER(expected, ...) \
    do { \
        const struct finding given[] = {__VA_ARGS__}; \
        assert_string_equal(ranked(given, COUNT_OF(given)), expected); \
    } while (0)

static void the_costliest_cause_comes_first(void **state)
{
    ASSERT_ORDER("transfer imbalance:b drift imbalance:a",
                 {FINDING_IMBALANCE, 6 * S, .region = "a"}, {FINDING_DRIFT, .ns = 10 * S},
                 {FINDING_TRANSFER, .ns = 30 * S}, {FINDING_IMBALANCE, 20 * S, .region = "b"});
    ASSERT_ORDER("imbalance:a imbalance:b spike", {FINDING_SPIKE, .ns = 9 * S},
                 {FINDING_IMBALANCE, 9 * S, .region = "a"},
                 {FINDING_IMBALANCE, 9 * S, .region = "b"});
}

static void the_end_of_a_run_precedes_everything(void **state)
{
    ASSERT_ORDER("cut_short starved", {FINDING_STARVED, .ns = 90 * S},
                 {FINDING_CUT_SHORT, .ns = 0});
}

static void a_hot_spot_follows_causes_of_five_percent(void **state)
{
    ASSERT_ORDER("serial hotspot (imbalance)", {FINDING_HOTSPOT, .ns = 80 * S},
                 {FINDING_IMBALANCE, .ns = 4.99 * S}, {FINDING_SERIAL, .ns = 5 * S});
    ASSERT_ORDER("memory hotspot", {FINDING_HOTSPOT, .ns = S}, {FINDING_MEMORY, .is_urgent = true});
}

static void a_starved_job_is_not_called_imbalanced(void **state)
{
    ASSERT_ORDER("starved", {FINDING_IMBALANCE, 60 * S, ON_RANK(1)},
                 {FINDING_TRANSFER, .ns = 20 * S}, {FINDING_SPIKE, .ns = S},
                 {FINDING_STARVED, 49 * S, ON_RANK(0)});
    ASSERT_ORDER("imbalance starved", {FINDING_IMBALANCE, .ns = 60 * S},
                 {FINDING_STARVED, .ns = 47 * S});
    ASSERT_ORDER("imbalance (starved)", {FINDING_IMBALANCE, .ns = 5 * S},
                 {FINDING_STARVED, .ns = 4.9 * S});
}

static void files_explain_only_the_wait_for_their_own_rank(void **state)
{
    ASSERT_ORDER("io", {FINDING_IMBALANCE, 40 * S, ON_RANK(0)}, {FINDING_IO, 35 * S, ON_RANK(0)});
    ASSERT_ORDER("imbalance io", {FINDING_IMBALANCE, 40 * S, ON_RANK(1)},
                 {FINDING_IO, 35 * S, ON_RANK(0)});
    ASSERT_ORDER("transfer io", {FINDING_TRANSFER, .ns = 40 * S}, {FINDING_IO, .ns = 35 * S});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_costliest_cause_comes_first),
        TEST(the_end_of_a_run_precedes_everything),
        TEST(a_hot_spot_follows_causes_of_five_percent),
        TEST(a_starved_job_is_not_called_imbalanced),
        TEST(files_explain_only_the_wait_for_their_own_rank),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
