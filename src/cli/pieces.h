#ifndef STINT_CLI_PIECES_H
#define STINT_CLI_PIECES_H

#include <stdint.h>

#endif
