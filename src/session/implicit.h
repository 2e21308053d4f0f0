/* Measuring a program that may never call the library: from now, with reports when it exits. */
#ifndef STINT_SESSION_IMPLICIT_H
#define STINT_SESSION_IMPLICIT_H

void stint_start_implicitly(void);
void stint_note_job_reported(void);
/* Unless nothing was measured, or the program or the MPI wrappers have written reports.
 * `gptl run` wants its profile whatever the program has written. */
void stint_report_at_exit(void);

#endif
