/* GPTL_OUTPUT_DIR gives the folder for the files that the library names itself. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Fixes the folder for a run, so that a later change of directory does not move it.
 * A run that is not fresh goes on from the last. Hold LOCK_RUN. */
void stint_output_folder_choose(bool is_fresh);
/* Makes a folder absolute, and ends it with a slash. An empty one is the current folder. */
void stint_folder_fix(const char *wanted, char *fixed, size_t size);
/* Gives the output folder as an absolute path that ends in a slash, for files that are written
 * unasked. */
void stint_output_folder(char *fixed, size_t size);
/* Creates the folders on a path, as far as it can. This is safe in a signal handler. */
void stint_make_folders(char *path);

/* Makes the path for a file of that name, and creates the folder if it can. If it cannot, opening
 * the file will tell. */
void stint_output_path(const char *name, char *path, size_t size);
