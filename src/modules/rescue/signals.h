/* Handlers that dump the arena, and then do what would have happened without them. */
#ifndef STINT_MODULES_RESCUE_SIGNALS_H
#define STINT_MODULES_RESCUE_SIGNALS_H

/* Goes in front of the program's handlers, and may be repeated to find those that were set through
 * libc directly. A signal that is ignored stays so. Hold LOCK_RESCUE for these. */
void stint_signals_take(void);
void stint_signals_give_back(void);
/* Has a signal call `action`, and then the program's handler if there is one. */
void stint_signal_borrow(int number, void (*action)(void));

/* At exit: the fatal signal from whose handler that was called, or 0. If another thread is about to
 * die of one, this waits for it. */
int stint_signal_behind_exit(void);

#endif
