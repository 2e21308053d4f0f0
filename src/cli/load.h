/* From files and folders of any kind to one run. */
#ifndef STINT_CLI_LOAD_H
#define STINT_CLI_LOAD_H

#include "cli/folder.h"
#include "profile/profile.h"

struct loaded_run {
    struct profile profile;
    struct paths files;
};

/* The files must hold different ranks of one run. */
struct loaded_run load_run(char *const *arguments, size_t count);
void free_run(struct loaded_run *run);

/* Fails unless it has two or more. */
void require_steps(const struct loaded_run *run);

#endif
