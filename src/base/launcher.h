/* A process's place in its job, as the MPI launcher tells it. MPI itself cannot be asked before it
 * begins or after it ends. */
#pragma once

#include "base/processes.h"

struct launcher {
    int rank;                   /* This is -1 for a process that runs alone. */
    int ranks;                  /* This is 0 if the job's size is not known. */
    uint64_t job;               /* A hash of the job's name, or 0. */
    struct process_mark daemon; /* The launcher's process on this node, or zero. */
};

struct launcher stint_ask_launcher(void);
