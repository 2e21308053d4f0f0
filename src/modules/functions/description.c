/* What the functions module adds to the settings, the kinds, the columns and the sections. */
#include "base/description.h"
#include "format/kinds.h"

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

const struct description stint_functions_description = {
    .name = "functions",
    .kinds = kinds,
};
