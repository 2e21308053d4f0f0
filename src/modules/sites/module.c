/* The sites module records nothing itself: the modules that see the calls do. */
#include "session/module.h"

const struct module stint_sites_module = {0};
