/* This file describes the trace module, which adds only settings. */
#include "base/description.h"
#include "settings/options.h"

static const struct domain some_calls = {1, 100000000,
                                         .description = "a whole number from 1 to 100000000"};

// clang-format off
static const struct setting settings[] = {
    {"GPTL_TRACE", &stint_a_switch,
     .flag = {.name = "trace", .value = "1",
              .help = "write a timeline for Perfetto, timing.trace.json", .place = 190}},
    {"GPTL_TRACE_CALLS", &some_calls, .default_value = 250000,
     .flag = {.name = "trace-calls", .argument = "NUMBER", .turns_on = "GPTL_TRACE",
              .help = "the same, of some ranks or steps, or with another limit per thread",
              .place = 220}},
    {.variable = "GPTL_TRACE_RANKS",
     .flag = {.name = "trace-ranks", .argument = "RANKS", .turns_on = "GPTL_TRACE", .place = 200}},
    {.variable = "GPTL_TRACE_STEPS",
     .flag = {.name = "trace-steps", .argument = "FIRST-LAST", .turns_on = "GPTL_TRACE",
              .place = 210}},
    {0},
};
// clang-format on

const struct description stint_trace_description = {
    .name = "trace",
    .settings = settings,
};
