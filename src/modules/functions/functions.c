/* A static program links the hooks only if it is instrumented, so this part does nothing. The first
 * hook to run adds the real one (hooks.c). */
#include "session/module.h"

const struct module stint_functions_module = {0};
