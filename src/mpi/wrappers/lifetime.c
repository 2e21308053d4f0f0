#include "mpi/wrappers/lifetime.h"

#include "mpi/wrappers/refusal.h"
#include "mpi/wrappers/rules.h"
#include "mpi/wrappers/shape.h"

THREAD_LOCAL bool stint_is_inside_mpi;
bool stint_is_paused;

static const struct job *job; /* Null unless MPI is running. */
__attribute__((used)) static const char *const c_wrappers = &stint_c_wrappers;

static void on_initialise(void)
{
    if (job)
        stint_sync_consider(job);
}

/* glibc passes a library's constructors the arguments of main. */
__attribute__((constructor)) static void on_load(int argc, char **argv)
{
    (void)argc;
    stint_refuse_other_mpi(argv);
    stint_job_announce();
}

bool stint_before_init(void)
{
    if (stint_is_inside_mpi)
        return false;
    stint_refuse_other_mpi(NULL); /* An interpreter loads its MPI only now. */
    stint_is_inside_mpi = true;
    return true;
}

void stint_after_init(bool is_outermost, int result)
{
    if (!is_outermost)
        return;
    if (result == MPI_SUCCESS) {
        stint_find_shared_requests();
        stint_shapes_begin();
        stint_types_begin();
        job = stint_job_begin(on_initialise);
        stint_peer_totals = job->peers;
        stint_sync_consider(job);
    }
    stint_is_inside_mpi = false;
}

void stint_before_finalize(void)
{
    if (!job)
        return;
    stint_sync_end(job);
    job = NULL;
    stint_peer_totals = NULL;
    stint_job_end();
}

void stint_control(int level)
{
    STORE(stint_is_paused, level == 0);
}

EXPORT int MPI_Init(int *argc, char ***argv)
{
    const bool is_outermost = stint_before_init();
    const int result = PMPI_Init(argc, argv);
    stint_after_init(is_outermost, result);
    return result;
}

EXPORT int MPI_Init_thread(int *argc, char ***argv, int required, int *provided)
{
    const bool is_outermost = stint_before_init();
    const int result = PMPI_Init_thread(argc, argv, required, provided);
    stint_after_init(is_outermost, result);
    return result;
}

EXPORT int MPI_Finalize(void)
{
    stint_before_finalize();
    return PMPI_Finalize();
}

EXPORT int MPI_Abort(MPI_Comm comm, int errorcode)
{
    stint_job_abort(errorcode);
    return PMPI_Abort(comm, errorcode);
}

EXPORT int MPI_Pcontrol(const int level, ...)
{
    stint_control(level);
    return PMPI_Pcontrol(level);
}
