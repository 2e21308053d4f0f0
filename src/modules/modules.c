/* The lists through which the session and the core reach the modules. */
#include "session/module.h"

#define MODULE(name) extern const struct module stint_##name##_module;
#include "modules/list.h"
#undef MODULE

const struct module *stint_modules[MAX_LISTENERS + 1] = {
#define MODULE(name) &stint_##name##_module,
#include "modules/list.h"
#undef MODULE
};

const struct listener *stint_listeners[MAX_LISTENERS + 1] = {
    &stint_session_listener,
#define MODULE(name) &stint_##name##_module.core,
#include "modules/list.h"
};
