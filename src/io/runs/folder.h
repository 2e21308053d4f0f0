/* Which of a folder's files make up its latest run. */
#ifndef STINT_IO_RUNS_FOLDER_H
#define STINT_IO_RUNS_FOLDER_H

#include "base/failure.h"

/* Those whose names match the pattern, which may have the shell's extensions. */
struct texts folder_files(const char *folder, const char *pattern);
/* Adds the files of the folder's latest run, if `number` is 0, and names its other runs. Otherwise
 * the runs count from 1, the latest first. */
void folder_add_run(struct texts *files, const char *folder, size_t number);
/* The live files of the latest job that is running, and of all that have died. */
struct texts folder_live_files(const char *folder, size_t *other_jobs);

#endif
