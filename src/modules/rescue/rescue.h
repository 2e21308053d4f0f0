/* The part that src/modules/rescue plays in the life of a run: signals, live files and snapshots.
 */
#ifndef STINT_MODULES_RESCUE_RESCUE_H
#define STINT_MODULES_RESCUE_RESCUE_H

#include "format/layout.h"

/* It is a spawned job, which shares its folder and its rank numbers with another. */
void stint_rescue_as_child(void);
/* The facts have changed. */
void stint_rescue_update_notes(void);

/* The reports are written, or the figures discarded. */
void stint_rescue_end(void);

/* The process is about to end by its own hand. Returns false if it is not to be rescued. */
bool stint_rescue_cut_short(enum fate fate, int code);

#endif
