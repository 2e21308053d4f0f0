#include "modules/functions/functions.h"

const struct function_hooks *stint_function_hooks;
THREAD_LOCAL uintptr_t stint_guard;
