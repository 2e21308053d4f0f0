/* GPTL_OUTPUT_DIR: the folder for the files that the library names itself. */
#ifndef STINT_CORE_FOLDER_H
#define STINT_CORE_FOLDER_H

#include <stddef.h>

/* Fixes the folder for a run, so that a later change of directory does not move it.
 * Hold LOCK_RUN. */
void stint_output_folder_choose(void);
/* The path for a file of that name. Creates the folder if it can; if not, opening will tell. */
void stint_output_path(const char *name, char *path, size_t size);

#endif
