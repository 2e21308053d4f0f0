/* What the functions module adds to the settings, the kinds, the columns and the sections. */
#include "base/description.h"

const struct description stint_functions_description = {
    .name = "functions",
};
