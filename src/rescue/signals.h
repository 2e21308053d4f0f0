/* Handlers that dump the arena, and then do what would have happened without them. */
#ifndef STINT_RESCUE_SIGNALS_H
#define STINT_RESCUE_SIGNALS_H

#include <stdbool.h>

/* Goes in front of the present handlers, and may be repeated to get in front of newer ones. A
 * signal that is ignored stays so. Hold LOCK_RESCUE for these. */
void stint_signals_take(void);
void stint_signals_give_back(void);
/* Has a signal call `action`, and then the program's handler if there is one. */
void stint_signal_borrow(int number, void (*action)(void));

/* At exit: whether that was called from within the handler of a fatal signal. If another thread is
 * about to die of one, this waits for it. */
bool stint_signals_cause_exit(void);

#endif
