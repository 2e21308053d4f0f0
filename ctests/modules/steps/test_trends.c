/* Warm-up, spikes and drift are found where they were planted, and nowhere else. */
#include "../../support.h"

#include <stdlib.h>
#include <string.h>

#include "format/arena.h"
#include "modules/steps/step_findings.h"
#include "report/findings.h"
#include "session/capture.h"

extern const struct block stint_steps_blocks[];

enum { MILLION = 1000000 };

static char text[2000];
static uint64_t seed;

typedef uint64_t course(uint64_t step);

static uint64_t jittered(uint64_t ns, uint32_t percent)
{
    return ns * (1000 - 10 * percent + draw(&seed, 20 * percent + 1)) / 1000;
}

/* Three regions of 1 ms, and what the courses add to each. */
static const char *findings(uint64_t steps, uint32_t jitter, course *dynamics, course *physics,
                            course *output)
{
    struct profile profile;
    OK(GPTLinitialize());
    for (uint64_t step = 1; step <= steps; step++) {
        GPTLstart("step");
        spend("dynamics", jittered(MS, jitter) + (dynamics ? dynamics(step) : 0));
        spend("physics", jittered(MS, jitter) + (physics ? physics(step) : 0));
        spend("output", jittered(MS, jitter) + (output ? output(step) : 0));
        GPTLstop("step");
        GPTLstep();
    }
    OK(stint_capture_profile(0, &profile) | GPTLfinalize());
    FILE *out = fmemopen(text, sizeof text, "w");
    stint_steps_blocks[0].put(
        &(struct block_context){.out = out, .prefix = "", .profile = &profile});
    struct diagnosis diagnosis;
    assert_true(stint_diagnosis_open(&diagnosis, &profile));
    stint_diagnose_steps(&diagnosis);
    assert_true(stint_diagnosis_rank(&diagnosis));
    for (size_t i = 0; i < diagnosis.count; i++)
        fprintf(out, "%s\n", diagnosis.findings[i].text);
    stint_diagnosis_free(&diagnosis);
    fclose(out);
    stint_profile_free(&profile);
    return text;
}

static uint64_t warms_up(uint64_t step)
{
    return step == 1 ? 60 * SECOND : 0;
}

static uint64_t slows_down(uint64_t step)
{
    return step > 400000 ? step - 400000 : 0;
}

static uint64_t stalls_once(uint64_t step)
{
    return step == 777777 ? 49 * MS : 0;
}

static long number_after(const char *words)
{
    assert_contains(text, words);
    return strtol(strstr(text, words) + strlen(words), NULL, 10);
}

static void all_three_are_found_in_a_million_steps(void **state)
{
    findings(MILLION, 0, warms_up, slows_down, stalls_once);
    assert_contains(text, "Warm-up: dynamics takes 60.0 s up to the end of step 1, and then 1.00 "
                          "ms a step. That costs 60.0 s");
    assert_contains(text, "Spike: output takes 50.0 ms at step 777777, against 1.00 ms around it. "
                          "That costs 49.0 ms");
    assert_contains(text, "Drift: physics goes from 1.00 ms to 1.60 ms a step");
    assert_int_equal(number_after("gradually from about step "), 400001);
    assert_true(stint_chunk_count() <= 4);

    findings(MILLION, 20, warms_up, slows_down, stalls_once);
    assert_int_equal(number_after(" at step "), 777777);
    assert_in_range(number_after("gradually from about step "), 398000, 402000);
}

static void a_steady_run_has_no_finding(void **state)
{
    setenv("GPTL_STEP_LENGTH", "0.5 s", 1);
    assert_string_equal(
        findings(MILLION, 0, NULL, NULL, NULL),
        "1000000 steps; after the first, 3.00 ms each, or 167 simulated days per day.\n");
    for (uint32_t run = 0; run < cases_to_try(400); run++) {
        findings(2 + draw(&seed, run % 2 ? 40 : 1000), 2 + draw(&seed, 30), NULL, NULL, NULL);
        assert_lacks(text, ":");
    }
}

static uint64_t every_hundredth(uint64_t step)
{
    return step % 100 == 0 ? 30 * MS : 0;
}

static uint64_t jumps(uint64_t step)
{
    return step >= 1921 ? 4 * MS : 0;
}

static uint64_t speeds_up(uint64_t step)
{
    return 2 * MS - 10000 * step;
}

static uint64_t has_a_long_tail(uint64_t step)
{
    return (uint64_t)__builtin_ctz(draw(&seed, 1U << 30) | 1U << 30) * MS;
}

static void other_shapes_are_told_apart(void **state)
{
    for (uint64_t steps = 500; steps <= 50000; steps *= 10) {
        assert_contains(findings(steps, 5, NULL, NULL, every_hundredth),
                        ": a period of 100 steps. That costs ");
        assert_contains(text, "(9% of the run)");
        assert_lacks(text, "Drift");
    }
    assert_contains(findings(5000, 0, NULL, jumps, NULL),
                    "Drift: physics goes from 1.00 ms to 5.00 ms a step, suddenly at about step "
                    "1921. That costs 12.3 s");
    assert_lacks(text, "Spike");
    assert_contains(findings(120, 1, speeds_up, NULL, NULL), "gradually from about step 2. ");
    assert_lacks(findings(100000, 0, has_a_long_tail, NULL, NULL), ":");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(all_three_are_found_in_a_million_steps),
        TEST(a_steady_run_has_no_finding),
        TEST(other_shapes_are_told_apart),
    };
    leave_out_of_race_check();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
