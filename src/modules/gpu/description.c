/* What the gpu module adds to the settings, the kinds, the columns and the sections. */
#include "base/description.h"

const struct description stint_gpu_description = {
    .name = "gpu",
};
