#ifndef STINT_CLI_RUNS_H
#define STINT_CLI_RUNS_H

#include <stdint.h>

#endif
