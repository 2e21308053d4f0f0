/* What the library does when the process ends: the last reports, or a dump if it ends badly. */
#ifndef STINT_SESSION_ENDING_H
#define STINT_SESSION_ENDING_H

/* The library's constructor and its destructor call these. */
void stint_ending_prepare(void);
void stint_ending_begin(void);

#endif
