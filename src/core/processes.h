#ifndef STINT_CORE_PROCESSES_H
#define STINT_CORE_PROCESSES_H

#include <stdint.h>

#endif
