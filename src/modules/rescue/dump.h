/* Leaving the arena on disk, and saying where each thread is. All but stint_dump_prepare are safe
 * in a signal handler: they allocate nothing, take no lock and call no MPI. */
#ifndef STINT_MODULES_RESCUE_DUMP_H
#define STINT_MODULES_RESCUE_DUMP_H

#include "format/layout.h"

/* Fixes the file's path. Without one, nothing is written or said. */
void stint_dump_prepare(const char *folder, const char *name);

/* Brings the header's record of the process up to now. */
void stint_note_sign_of_life(void);

void stint_dump(enum fate fate, int code);
/* The process has survived; what was written stays until it is removed. */
void stint_dump_carry_on(void);
void stint_dump_remove(void);

/* Before dying: a launcher kills the other ranks as soon as one has gone, and they are writing too.
 */
void stint_linger(void);

#endif
