/* What the events module adds to the settings, the kinds, the columns and the sections. */
#include "base/description.h"
#include "gptl.h"
#include "report/findings.h"
#include "settings/options.h"

static const char *missing_counters(int value)
{
    (void)value;
    return STINT_HAS_PAPI ? NULL : "PAPI counters";
}

// clang-format off
static const struct setting settings[] = {
    {"GPTL_PERSEC", &stint_a_switch, .default_value = 1, GPTL_OPTION(GPTLpersec),
     .in_namelist = true, .missing = missing_counters},
    {"GPTL_MULTIPLEX", &stint_a_switch, GPTL_OPTION(GPTLmultiplex), .in_namelist = true,
     .missing = missing_counters,
     .flag = {.name = "multiplex", .value = "1", .help = "let events take turns on the counters",
              .place = 90}},
    {.variable = "GPTL_EVENTS",
     .flag = {.name = "events", .letter = 'e', .argument = "NAMES",
              .help = "count PAPI events, as in cache,PAPI_TOT_INS", .place = 80}},
    {0},
};
// clang-format on

extern const struct block stint_events_blocks[];

const struct description stint_events_description = {
    .name = "events",
    .blocks = stint_events_blocks,
    .settings = settings,
};
