/* The ways in which a run that has not ended is saved: the dump, the live file and snapshots. */
#ifndef STINT_MODULES_RESCUE_SAVING_H
#define STINT_MODULES_RESCUE_SAVING_H

#include "base/locks.h"
#include "format/layout.h"

/* Leaving the arena on disk, and saying where each thread is. All but stint_dump_prepare are safe
 * in a signal handler: they allocate nothing, take no lock and call no MPI. */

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

/* What a process that is cut short says on standard error. */

/* Its fate, each thread's open regions, and where its arena went, or with `error` why it did not.
 * Safe in a signal handler. Hold the arena. */
void stint_say_last_words(const char *path, int error);

/* The file that the arena's chunks are mapped from, so that they outlive the process. Chunk n lies
 * at n * CHUNK_BYTES. */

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

/* The library's one thread, which exists only for live files and snapshots. It keeps the header's
 * sign of life fresh, so that a reader knows how long a hung process lived. */

/* Does nothing if it is running. It calls `snapshot` when asked, and every `interval_ms` unless
 * that is 0. Returns 0 or an errno value. Hold LOCK_RESCUE. */
int stint_snapshot_thread_start(void (*snapshot)(void), int interval_ms);
/* Waits for it to finish what it is doing. Hold no lock. */
void stint_snapshot_thread_stop(void);
/* Safe in a signal handler. */
void stint_ask_for_snapshot(void);

#endif
