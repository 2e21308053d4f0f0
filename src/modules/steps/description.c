/* This file describes the steps module: its settings, sections, findings and reader. */
#include "base/description.h"
#include "modules/steps/step_findings.h"
#include "report/findings.h"
#include "settings/options.h"

static const struct domain some_bins = {FEWEST_STEP_BINS, MOST_STEP_BINS,
                                        .description = "a whole number from 16 to 2048"};

// clang-format off
static const struct setting settings[] = {
    {"GPTL_STEP_BINS", &some_bins, .default_value = 128},
    {.variable = "GPTL_STEP_LENGTH",
     .flag = {.name = "step-length", .argument = "TIME",
              .help = "the simulated time of a step, such as 30min", .place = 180}},
    {.variable = "GPTL_STEP_REGION",
     .flag = {.name = "step-region", .argument = "NAME",
              .help = "end a model step whenever this region stops", .place = 170}},
    {0},
};
// clang-format on

extern const struct block stint_steps_blocks[];
static const size_t record_sizes[] = {sizeof(struct process_steps), sizeof(struct stepper),
                                      sizeof(struct step_record), sizeof(struct step_bin), 0};

const struct description stint_steps_description = {
    .name = "steps",
    .blocks = stint_steps_blocks,
    .diagnose = stint_diagnose_steps,
    .run_ns = stint_steps_ns,
    .settings = settings,
    .sections = stint_steps_sections,
    .record_sizes = record_sizes,
    .reader = &stint_steps_reader,
};
