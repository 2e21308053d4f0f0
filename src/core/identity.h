#ifndef STINT_CORE_IDENTITY_H
#define STINT_CORE_IDENTITY_H

#include <stdint.h>

#endif
