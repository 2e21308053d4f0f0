/* What the functions module adds to the settings, the kinds, the columns and the sections. */
#include "base/description.h"
#include "format/kinds.h"
#include "gptl.h"
#include "modules/functions/function_notes.h"
#include "modules/functions/hook_time.h"
#include "report/findings.h"
#include "settings/options.h"

static const struct domain a_budget = {1, 900000, .description = "a whole number from 1 to 900000"};

// clang-format off
static const struct setting settings[] = {
    {"GPTL_SAMPLE", &stint_a_switch, .default_value = 1, GPTL_OPTION(GPTLsample),
     .flag = {.name = "no-sample", .value = "0", .help = "time every call of every function",
              .place = 130}},
    {"GPTL_FUNCTION_PATHS", &a_budget, .default_value = 100000},
    {.variable = "GPTL_EXCLUDE",
     .flag = {.name = "exclude", .argument = "GLOBS",
              .help = "choose functions by name, file:GLOB or library:GLOB", .place = 120}},
    {.variable = "GPTL_FILTER_FILE"},
    {.variable = "GPTL_FUNCTION_DEPTH",
     .flag = {.name = "no-functions", .value = "0", .opposite = "functions",
              .help = "time instrumented functions (the default), or not", .place = 100}},
    {.variable = "GPTL_INCLUDE",
     .flag = {.name = "include", .argument = "GLOBS", .place = 110}},
    {0},
};
// clang-format on

static const struct kind kinds[] = {
    {.word = "function",
     .hue = 12,
     .has_wall_time = true,
     .has_cxx_names = true,
     .is_users_code = true,
     .is_function = true},
    {.word = "address", .has_wall_time = true, .is_address = true},
    {0},
};

static const size_t record_sizes[] = {sizeof(struct hook_costs), 0};

const struct description stint_functions_description = {
    .name = "functions",
    .blocks = stint_functions_blocks,
    .diagnose = stint_diagnose_hooks,
    .settings = settings,
    .kinds = kinds,
    .record_sizes = record_sizes,
    .reader = &stint_functions_reader,
};
