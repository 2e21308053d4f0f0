/* The names of all the library's environment variables. */
#ifndef STINT_SETTINGS_VARIABLES_H
#define STINT_SETTINGS_VARIABLES_H

/* Warns, once in a process, of each that looks like one of them and is not. */
void stint_variables_check(void);

#endif
