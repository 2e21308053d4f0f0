/* GPTL_OUTPUT_DIR: the folder for the files that the library names itself. */
#ifndef STINT_SESSION_OUTPUT_FOLDER_H
#define STINT_SESSION_OUTPUT_FOLDER_H

#include <stdbool.h>
#include <stddef.h>

/* Fixes the folder for a run, so that a later change of directory does not move it.
 * A run that is not fresh goes on from the last. Hold LOCK_RUN. */
void stint_output_folder_choose(bool is_fresh);
/* Makes a folder absolute, and ends it with a slash. An empty one is the current folder. */
void stint_folder_fix(const char *wanted, char *fixed, size_t size);
/* The output folder in that form, for files that are written unasked. */
void stint_output_folder(char *fixed, size_t size);
/* Creates the folders on a path, as far as it can. Safe in a signal handler. */
void stint_make_folders(char *path);

/* The path for a file of that name. Creates the folder if it can; if not, opening will tell. */
void stint_output_path(const char *name, char *path, size_t size);

#endif
