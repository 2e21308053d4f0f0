/* Which run this process belongs to. Ranks never ask one another: each learns it from the launcher.
 * A forked child counts as its parent. */
#ifndef STINT_SESSION_IDENTITY_H
#define STINT_SESSION_IDENTITY_H

#include "format/stamp.h"

/* At load time, while there is one thread, and after the launch has been read (session/launch.h).
 */
void stint_identity_begin(void);
/* Learns the rank and the job's size from MPI, if that is running. */
void stint_identity_ask_world(void);
void stint_identity_note_child(void);
void stint_identity_note_unmarked(void);

/* The stamp for a file that is written now. It calls no MPI. */
struct stamp stint_own_stamp(void);

#endif
