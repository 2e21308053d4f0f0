#ifndef STINT_CORE_STAMP_H
#define STINT_CORE_STAMP_H

#include <stdint.h>

#endif
