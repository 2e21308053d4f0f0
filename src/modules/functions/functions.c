/* The functions module's entry in the list of modules. It is empty, so that a static program links
 * the hooks only if it is instrumented. The first hook to run adds the real part (hooks.c). */
#include "session/module.h"

const struct module stint_functions_module = {0};
