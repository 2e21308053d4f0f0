/* The ways in which a run that has not ended is saved: the dump, the live file and snapshots. */
#pragma once

#include "base/locks.h"
#include "format/layout.h"

/* A dump (dump.c) leaves the arena on disk. All its functions but stint_dump_prepare are safe in a
 * signal handler: they allocate nothing, take no lock and call no MPI. */

/* Sets the dump's path. Until then, a dump writes and prints nothing. */
void stint_dump_prepare(const char *folder, const char *name);

/* Updates the times and counts in the header's record of the process. */
void stint_note_sign_of_life(void);

/* Writes the dump, and says so on standard error. The context is a signal handler's, or null. */
void stint_dump(enum fate fate, int code, const void *context);
/* Notes that the process has survived a signal. The dump stays until stint_dump_remove. */
void stint_dump_carry_on(void);
void stint_dump_remove(void);

/* Waits a little before the process dies. A launcher kills the other ranks as soon as one has gone,
 * and they are writing their dumps too. */
void stint_linger(void);

/* Prints why the process is ending, each thread's open regions, and the dump's path or the `error`
 * that prevented it. It is safe in a signal handler. The caller must hold the arena. */
void stint_say_last_words(const char *path, int error);

/* The arena's chunks can be mapped from a live file (live_file.c), so that they outlive the
 * process. Chunk n lies at n * CHUNK_BYTES. */

/* Opening moves the arena into the file, and must come before any tree exists. The file need not
 * show in its folder until it is revealed, so that a process that measures nothing leaves nothing.
 * Both steps return 0 or an errno value. */
int stint_live_file_open(const char *folder, const char *name);
int stint_live_file_reveal(void);
void stint_live_file_remove(void);
bool stint_is_live(void);

/* Returns a zeroed chunk, with its space on the disk reserved, or null if there is no file or no
 * space. The caller holds LOCK_CHUNKS. */
void *stint_live_file_map(uint32_t index);

/* Gives a forked child a copy of the chunks, and closes the file in it. The caller holds every
 * lock. */
void stint_live_file_on_fork(enum fork_stage stage);

/* The snapshot thread exists only for live files and snapshots.
 * It keeps the time in the header fresh, so that a reader knows how long a hung process lived. */

/* Starts the thread, unless it is running. The thread calls `snapshot` when asked, and every
 * `interval_ms` unless that is 0. Returns 0 or an errno value. The caller holds LOCK_RESCUE. */
int stint_snapshot_thread_start(void (*snapshot)(void), int interval_ms);
/* Stops the thread, and waits for it to finish. The caller must hold no lock. */
void stint_snapshot_thread_stop(void);
/* Wakes the thread to take a snapshot. It is safe in a signal handler. */
void stint_ask_for_snapshot(void);
