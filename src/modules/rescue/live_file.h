/* The file that the arena's chunks are mapped from, so that they outlive the process. Chunk n lies
 * at n * CHUNK_BYTES. */
#ifndef STINT_MODULES_RESCUE_LIVE_FILE_H
#define STINT_MODULES_RESCUE_LIVE_FILE_H

#include "base/locks.h"

/* Moves the arena there. No tree may exist yet. The file need not show in its folder until it is
 * revealed, so that a process that measures nothing leaves nothing. Both return 0 or an errno
 * value. */
int stint_live_file_open(const char *folder, const char *name);
int stint_live_file_reveal(void);
void stint_live_file_remove(void);
bool stint_is_live(void);

/* A zeroed chunk, with its space on the disk reserved. Null if there is no file, or no space. Hold
 * LOCK_CHUNKS. */
void *stint_live_file_map(uint32_t index);

/* A forked child gets a copy of the chunks, and lets go of the file. Hold every lock. */
void stint_live_file_on_fork(enum fork_stage stage);

#endif
