/* The library's one thread, which exists only for live files and snapshots. It keeps the header's
 * sign of life fresh, so that a reader knows how long a hung process lived. */
#ifndef STINT_MODULES_RESCUE_SNAPSHOT_THREAD_H
#define STINT_MODULES_RESCUE_SNAPSHOT_THREAD_H

/* Does nothing if it is running. It calls `snapshot` when asked, and every `interval_ms` unless
 * that is 0. Returns 0 or an errno value. Hold LOCK_RESCUE. */
int stint_snapshot_thread_start(void (*snapshot)(void), int interval_ms);
/* Waits for it to finish what it is doing. Hold no lock. */
void stint_snapshot_thread_stop(void);
/* Safe in a signal handler. */
void stint_ask_for_snapshot(void);

#endif
