#include "modules/mpi/job_files.h"

#include "session/identity.h"
#include "session/reserved.h"

static struct reserved_file files[JOB_FILES];

void stint_job_files_begin(int rank, bool is_spawned)
{
    static const enum file_kind kinds[JOB_FILES] = {[JOB_RANK_TEXT] = FILE_RANK_TEXT,
                                                    [JOB_RANK_PROFILE] = FILE_RANK_PROFILE,
                                                    [JOB_RANK_MATRIX] = FILE_RANK_MATRIX,
                                                    [JOB_SUMMARY] = FILE_SUMMARY,
                                                    [JOB_PROFILE] = FILE_PROFILE,
                                                    [JOB_MATRIX] = FILE_MATRIX,
                                                    [JOB_TRACE] = FILE_TRACE};
    stint_identity_ask_world();
    if (is_spawned)
        stint_identity_note_child();
    for (int file = 0; file < (rank == 0 ? JOB_FILES : JOB_SUMMARY); file++)
        stint_reserve(&files[file], BY_WRAPPERS, kinds[file], rank, is_spawned);
}

struct target stint_job_file(enum job_file file)
{
    return stint_reserved_target(&files[file]);
}
