/* What the hot spots add to the settings, the sections, the views and the findings. */
#include "base/description.h"
#include "modules/hotspots/reading.h"
#include "modules/hotspots/samples.h"
#include "modules/hotspots/views.h"
#include "settings/options.h"

/* The value 1 stands for the usual rate. */
static const struct word switch_words[] = {{"0", 0},     {"off", 0},  {"no", 0},
                                           {"false", 0}, {"1", 1},    {"on", 1},
                                           {"yes", 1},   {"true", 1}, {NULL, 0}};
static const struct domain a_rate = {10, 10000, "0, 1, or from 10 to 10000 samples a second",
                                     switch_words, stint_read_number};

// clang-format off
static const struct setting settings[] = {
    {"GPTL_HOTSPOTS", &a_rate, .default_under_run = "1",
     .flag = {.name = "hotspots", .argument = "[=HZ]", .value = "1",
              .opposite = "no-hotspots", .opposite_value = "0",
              .help = "sample where the time goes, 101 times a second (the default), or not",
              .place = 35}},
    {"GPTL_HOTSPOTS_TIMER", &stint_a_switch, .default_value = 0},
    {0},
};
// clang-format on

static const size_t record_sizes[] = {sizeof(struct sample_log), sizeof(struct call),
                                      sizeof(struct tally), sizeof(struct latest_stack), 0};

const struct description stint_hotspots_description = {
    .name = "hotspots",
    .settings = settings,
    .blocks = stint_hotspots_blocks,
    .listings = stint_hotspots_listings,
    .diagnose = stint_diagnose_hotspots,
    .sections = stint_hotspots_sections,
    .record_sizes = record_sizes,
    .reader = &stint_hotspots_reader,
};
