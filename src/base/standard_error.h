/* Whether descriptor 2 is still the standard error that the process began with. Once a program has
 * closed or replaced that, the descriptor may be one of its data files. */
#ifndef STINT_BASE_STANDARD_ERROR_H
#define STINT_BASE_STANDARD_ERROR_H

#include <stdbool.h>

/* Ask before each write that the program has not asked for. Safe in a signal handler. */
bool stint_has_first_stderr(void);

/* Takes the present stream for the first one. Loading the library does this. */
void stint_adopt_stderr(void);

#endif
