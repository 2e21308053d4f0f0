/* How often the gate and the history are right, over seeded noise. */
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "cli/compare/gate.h"
#include "cli/compare/shifts.h"
#include "simulation.h"

/* A rate near 1% takes many trials to measure. */
enum { TRIALS = 200, MANY_TRIALS = 1500, MOST_BASELINES = 12, LONGEST_HISTORY = 2000 };
#define THRESHOLD 0.05
#define RUN_NOISE 0.007

struct tallied {
    unsigned trials, failed, blamed_rightly, waits_marked;
};

static void tally_verdict(const struct comparison *comparison, const char *guilty,
                          struct tallied *tallied)
{
    const struct entry *entries = comparison->lineup.entries;
    const struct change *culprit = NULL;
    bool fails = false;
    for (size_t entry = 0; entry < comparison->lineup.count; entry++) {
        fails |= comparison->changes[entry].fails;
        tallied->waits_marked +=
            comparison->changes[entry].fails && entries[entry].role == ROLE_WAIT;
    }
    tallied->failed += fails;
    tallied->blamed_rightly +=
        find_culprits(comparison, &culprit, 1) && strcmp(entries[culprit->entry].name, guilty) == 0;
}

/* Each trial has a new run of its own, and renews the oldest of the baselines. The first tally is
 * for the gate with only the latest baseline, and the second with all of them. */
static void try_gate(struct job job, size_t baselines, unsigned trials, const char *guilty,
                     struct tallied tallies[2])
{
    const struct gate_rules rules = {.is_on = true, .allowance = THRESHOLD, .least_ns = 10e6};
    const struct job unchanged = {.ranks = job.ranks, .run_noise = job.run_noise};
    struct profile profiles[MOST_BASELINES + 1] = {0};
    const struct profile *runs[MOST_BASELINES + 1];
    uint64_t seed = 1000 * job.ranks + job.regression;
    for (size_t i = 0; i <= baselines; i++) {
        profiles[i] = simulate(unchanged, &seed);
        runs[i] = &profiles[i];
    }
    tallies[0] = tallies[1] = (struct tallied){.trials = trials};
    for (unsigned trial = 0; trial < trials; trial++) {
        stint_profile_free(&profiles[0]);
        stint_profile_free(&profiles[baselines]);
        memmove(profiles, profiles + 1, baselines * sizeof *profiles);
        profiles[baselines - 1] = simulate(unchanged, &seed);
        profiles[baselines] = simulate(job, &seed);
        for (size_t way = 0; way < 2; way++) {
            const size_t first = way ? 0 : baselines - 1;
            struct comparison comparison =
                compare_runs(runs + first, baselines + 1 - first, false, rules);
            tally_verdict(&comparison, guilty, &tallies[way]);
            comparison_free(&comparison);
        }
    }
    for (size_t i = 0; i <= baselines; i++)
        stint_profile_free(&profiles[i]);
    print_message("shape %d on %u rank(s): of %u, %u fail with one baseline and %u with %zu\n",
                  job.regression, job.ranks, trials, tallies[0].failed, tallies[1].failed,
                  baselines);
}

static void twice_the_threshold_fails_in_every_shape(void **state)
{
    static const char *const guilty[REGRESSION_KINDS] = {
        [EVERY_STEP] = "dynamics", [ONE_STEP] = "dynamics", [EVERY_HUNDREDTH] = "dynamics",
        [RARE_REGION] = "output",  [ONE_RANK] = "dynamics", [MOVING_RANK] = "dynamics",
        [ONE_THREAD] = "physics",  [NEW_REGION] = "added",  [SLOWER_NETWORK] = "MPI_Allreduce"};
    (void)state;
    for (int shape = EVERY_STEP; shape < REGRESSION_KINDS; shape++) {
        /* A region of eight calls is the hardest, and only one rank enters it. */
        const bool is_rare = shape == RARE_REGION;
        struct tallied tallies[2];
        try_gate((struct job){is_rare ? 1 : 3, RUN_NOISE, (enum regression)shape, 2 * THRESHOLD}, 5,
                 is_rare ? MANY_TRIALS : TRIALS, guilty[shape], tallies);
        for (const struct tallied *tally = tallies; tally < tallies + 2; tally++) {
            assert_in_range(tally->trials - tally->failed, 0, tally->trials / 100);
            assert_in_range(tally->trials - tally->blamed_rightly, 0, tally->trials / 100);
            if (shape != SLOWER_NETWORK)
                assert_in_range(tally->waits_marked, 0, tally->trials / 100);
        }
    }
}

static void equal_runs_pass(void **state)
{
    (void)state;
    for (unsigned ranks = 1; ranks <= 3; ranks += 2) {
        const unsigned trials = MANY_TRIALS / ranks;
        struct tallied tallies[2];
        try_gate((struct job){.ranks = ranks, .run_noise = RUN_NOISE}, 5, trials, "", tallies);
        assert_in_range(tallies[0].failed, 0, trials / 100);
        assert_in_range(tallies[1].failed, 0, trials / 100);
    }
}

/* Steps cannot show what slows a whole run. */
static void several_baselines_show_a_noisy_machine(void **state)
{
    (void)state;
    struct tallied tallies[2];
    try_gate((struct job){.ranks = 1, .run_noise = 0.04}, MOST_BASELINES, MANY_TRIALS, "", tallies);
    assert_in_range(tallies[0].failed, MANY_TRIALS / 10, MANY_TRIALS);
    assert_in_range(tallies[1].failed, 0, MANY_TRIALS / 50);
}

struct weather {
    double noise;
    double likeness;      /* The correlation of neighbouring runs. */
    double outlier_share; /* These runs are from 10% to 60% slower. */
};

static const struct weather weathers[] = {
    {0.02, 0, 0}, {0.02, 0, 0.05}, {0.02, 0.5, 0.02}, {0.1, 0, 0.02}, {0.01, 0, 0.1}};

/* The time grows by `growth` from run `first` to run `last`. */
struct plant {
    size_t count, first, last;
    double growth;
};

static struct shifts try_history(struct weather weather, struct plant plant, uint64_t *seed)
{
    static double values[LONGEST_HISTORY];
    static double fitted[LONGEST_HISTORY];
    double wander = draw_normal(seed);
    for (size_t i = 0; i < plant.count; i++) {
        const double progress =
            ((double)i + 1 - (double)plant.first) / (double)(plant.last + 1 - plant.first);
        wander = weather.likeness * wander +
                 sqrt(1 - weather.likeness * weather.likeness) * draw_normal(seed);
        values[i] =
            1e9 * (1 + plant.growth * fmax(0, fmin(1, progress))) * exp(weather.noise * wander);
        if (draw_uniform(seed) < weather.outlier_share)
            values[i] *= 1.1 + 0.5 * draw_uniform(seed);
    }
    return find_shifts(values, plant.count, 0.03, fitted);
}

/* A history has many paths, so one path's false alarms must be rare indeed. */
static void a_steady_history_has_no_shifts(void **state)
{
    (void)state;
    unsigned alarms = 0;
    unsigned tried = 0;
    uint64_t seed = 1;
    for (size_t kind = 0; kind < COUNT_OF(weathers); kind++) {
        for (size_t count = 12; count < LONGEST_HISTORY; count *= 4) {
            unsigned here = 0;
            for (int trial = 0; trial < (count < 100 ? 1000 : 100); trial++, tried++) {
                const struct shifts shifts =
                    try_history(weathers[kind], (struct plant){.count = count}, &seed);
                here += shifts.count > 0;
                free(shifts.all);
            }
            print_message("weather %zu, %zu runs: %u false alarm(s)\n", kind, count, here);
            alarms += here;
        }
    }
    assert_in_range(alarms, 0, tried / 1000);
}

static void steps_and_drifts_are_found_where_they_begin(void **state)
{
    static const struct plant plants[] = {
        {20, 10, 10, 0.3},    {40, 25, 25, 0.2},     {100, 95, 95, 0.3},  {1000, 613, 613, 0.15},
        {60, 30, 30, -0.2},   {1000, 300, 999, 0.2}, {100, 40, 99, 0.25}, {200, 0, 199, 0.15},
        {600, 200, 400, 0.2}, {2000, 777, 777, 0.05}};
    (void)state;
    uint64_t seed = 2;
    for (const struct plant *plant = plants; plant < plants + COUNT_OF(plants); plant++) {
        const size_t leeway =
            (plant->last - plant->first) / 6 + (fabs(plant->growth) < 0.1 ? 5 : 1);
        unsigned right = 0;
        for (int trial = 0; trial < 50; trial++) {
            const struct shifts shifts =
                try_history((struct weather){0.02, 0, 0.02}, *plant, &seed);
            const struct shift *shift = shifts.all;
            right += shifts.count == 1 && shift->is_drift == (plant->last > plant->first) &&
                     shift->first + leeway >= plant->first &&
                     shift->first <= plant->first + leeway &&
                     fabs((shift->after / shift->before - 1) / plant->growth - 1) < 0.3;
            free(shifts.all);
        }
        print_message("%zu runs, a change from %zu to %zu: right in %u of 50\n", plant->count,
                      plant->first, plant->last, right);
        assert_in_range(right, 44, 50);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_runs_pass),
        cmocka_unit_test(twice_the_threshold_fails_in_every_shape),
        cmocka_unit_test(several_baselines_show_a_noisy_machine),
        cmocka_unit_test(a_steady_history_has_no_shifts),
        cmocka_unit_test(steps_and_drifts_are_found_where_they_begin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
