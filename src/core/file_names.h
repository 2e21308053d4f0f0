#ifndef STINT_CORE_FILE_NAMES_H
#define STINT_CORE_FILE_NAMES_H

#include <stdint.h>

#endif
