#include "mpi/job_files.h"

#include <unistd.h>

#include "api/reserved.h"

static struct reserved_file files[JOB_FILES];

void stint_job_files_begin(int rank, bool is_spawned)
{
    static const char *const endings[JOB_FILES] = {"",     ".json",      ".matrix.csv", "summary",
                                                   "json", "matrix.csv", "trace.json"};
    for (int file = 0; file < (rank == 0 ? JOB_FILES : JOB_SUMMARY); file++) {
        char spawned[24] = "";
        char number[16] = "";
        char suffix[sizeof files->suffix];
        if (is_spawned)
            snprintf(spawned, sizeof spawned, "spawned-%d.", (int)getpid());
        if (file < JOB_SUMMARY)
            snprintf(number, sizeof number, "%06d", rank);
        snprintf(suffix, sizeof suffix, "%s%s%s", spawned, number, endings[file]);
        stint_reserve(&files[file], "mpi", suffix);
    }
}

struct target stint_job_file(enum job_file file)
{
    return stint_reserved_target(&files[file]);
}
