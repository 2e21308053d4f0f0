/* What the gpu module adds to the settings, the kinds, the columns and the sections. */
#include "base/description.h"
#include "format/kinds.h"

static const struct kind kinds[] = {
    {.word = "cuda", .hue = 150, .has_wall_time = true},
    {.word = "gpu",
     .name_prefix = "[GPU] ",
     .time_metric = "gpu_time",
     .hue = 150,
     .has_cxx_names = true},
    {0},
};

const struct description stint_gpu_description = {
    .name = "gpu",
    .kinds = kinds,
};
