/* MPI's error handlers. The program's own may throw or jump out of a wrapped call, and the fatal
 * one ends the process with no signal. So Stint stands in front of both, where the program cannot
 * see it. */
#ifndef STINT_MODULES_MPI_WRAPPERS_ERRORS_H
#define STINT_MODULES_MPI_WRAPPERS_ERRORS_H

#include "modules/mpi/wrappers/arguments.h"

/* While this is set, Stint is making a call of its own, and no handler hears of its errors. */
extern HIDDEN THREAD_LOCAL bool stint_hides_errors;

/* Call the first after MPI_Init, and the second at the end of MPI_Finalize. */
void stint_errors_begin(void);
void stint_errors_end(void);

/* Replaces the function of a handler that the program is about to make, by one that ends the
 * running call first. */
void stint_adopt_handler(void *function);

/* These replace the fatal handler, after the program has set a handler or made a window. */
void stint_watch_comm(MPI_Comm comm);
void stint_watch_window(MPI_Win window);
void stint_watch_new_window(struct array window);
void stint_watch_file(MPI_File file);

/* Gives the program the fatal handler, where it has asked for a handler and got Stint's
 * replacement. */
void stint_hide_handler(struct array handler);

#endif
