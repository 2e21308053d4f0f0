/* The list of the modules' descriptions. */
#include <stddef.h>

#include "base/description.h"

#define MODULE(name) extern const struct description stint_##name##_description;
#include "modules/list.h"
#undef MODULE

const struct description *const stint_descriptions[] = {
#define MODULE(name) &stint_##name##_description,
#include "modules/list.h"
    NULL};
