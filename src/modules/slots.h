/* Each module has a slot in nodes, trees and the arena's header: its position in the list. */
#pragma once

#include "format/layout.h"

enum module_slot {
#define MODULE(name) SLOT_OF_##name,
#include "modules/list.h"
#undef MODULE
    MODULE_COUNT
};

_Static_assert((int)MODULE_COUNT <= MAX_MODULES, "the arena has a slot for each module");
