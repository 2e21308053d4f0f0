/* An implicit root is a region that the library itself holds open over the program's, as it does
 * from MPI_Init to MPI_Finalize. The program does not know of it, so it takes no level of the depth
 * limit, causes no message, and opens again after a reset. */
#pragma once

#include "core/thread.h"

void stint_implicit_root_open(struct thread *self, const struct name *name);
void stint_implicit_root_reopen(struct thread *self);
/* Closes the implicit root, but leaves it on if a region of the program is open inside it. */
void stint_implicit_root_close(struct thread *self);

/* This remembers a start, for a region that is recorded only if the program turns out to have no
 * other. */
struct beginning {
    uint64_t run, ticks;
    struct readings readings;
};

void stint_implicit_root_note_beginning(struct thread *self, struct beginning *beginning);
/* Adds one call from the beginning until now, if the beginning was in this run. */
void stint_implicit_root_cover_all(struct thread *self, const struct name *name,
                                   const struct beginning *beginning);
