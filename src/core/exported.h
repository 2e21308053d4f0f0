/* Stint's other libraries read the hot path's two variables under these names, so that they can
 * inline it. The library itself uses the hidden names, which take fewer instructions. */
#pragma once

#include "core/run.h"

extern EXPORT THREAD_LOCAL struct thread *stint_exported_self;
extern EXPORT struct epoch stint_exported_epoch;
