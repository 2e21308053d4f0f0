/* The life of the library, when not only the program may start it.
 *
 * The MPI wrappers watch from MPI_Init to MPI_Finalize, and an implicit start (implicit.h) until
 * the process ends. In a watch some run is always on: the program's, or else a provisional one,
 * which gives way to the program's GPTLinitialize. Each run that ends meanwhile is kept for the
 * final report. */
#ifndef STINT_SESSION_LIFE_H
#define STINT_SESSION_LIFE_H

#include "io/writers.h"

/* The library's constructor. A hook in another library's constructor may need it sooner. */
void stint_life_load(void);

/* The program's calls. They return 0, or -1 after an error. */
int stint_life_initialise(void);
int stint_life_finalise(void);
bool stint_life_is_initialised(void);

/* The wrappers are loaded. */
void stint_life_announce_wrappers(void);
bool stint_life_has_wrappers(void);

/* Begins a provisional run, unless one is on. */
void stint_life_ensure_run(void);
/* Begins a watch, unless one is on. */
void stint_life_watch(void);
bool stint_life_is_watched(void);
/* The same, under the umbrella (core/implicit_root.h). `on_initialise` is called after each
 * GPTLinitialize in it. */
void stint_life_watch_job(void (*on_initialise)(void));
bool stint_life_is_in_job(void);
/* A filter has left `main` out. The watch gets an umbrella with the program's name as its root. */
void stint_life_stand_in_for_main(void);
/* Ends the watch, with the report of all its runs; the present one goes on. Returns -1 after an
 * error. */
int stint_life_end_watch(struct process_report *report);

/* The report of those runs so far, or without a watch of the present one, as far as a profile needs
 * it. No run may end meanwhile. */
int stint_life_capture_so_far(struct process_report *report);

/* Whether the program has called GPTLpr, last with this id. */
void stint_life_note_printed(int id);
bool stint_life_was_printed(int id);

#endif
