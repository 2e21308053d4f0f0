/* What the events module adds to the settings, the kinds, the columns and the sections. */
#include "base/description.h"

const struct description stint_events_description = {
    .name = "events",
};
