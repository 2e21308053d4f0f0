/* This file describes the health module: its setting, sections, findings, views and reader. */
#include "base/description.h"
#include "modules/health/diagnose.h"
#include "settings/options.h"

static const struct setting settings[] = {
    /* The negative default means that health is measured under gptl run and the MPI wrappers. */
    {"GPTL_HEALTH", &stint_a_switch, .default_value = -1},
    {0},
};

static const size_t record_sizes[] = {sizeof(struct health_record), 0};

const struct description stint_health_description = {
    .name = "health",
    .settings = settings,
    .listings = stint_health_listings,
    .diagnose = stint_diagnose_health,
    .sections = stint_health_sections,
    .record_sizes = record_sizes,
    .reader = &stint_health_reader,
};
