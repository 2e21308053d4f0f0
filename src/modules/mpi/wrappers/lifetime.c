/* The wrappers of MPI_Init, MPI_Finalize, MPI_Abort and MPI_Pcontrol, which begin and end the
 * job. */
#include "modules/mpi/wrappers/rules.h"

#include "base/float_state.h"
#include "modules/mpi/wrappers/lookups.h"

THREAD_LOCAL struct running_call stint_running_call;
uintptr_t stint_detours;
struct mpi_function stint_init_function = {"MPI_Init", 0},
                    stint_init_thread_function = {"MPI_Init_thread", 0};

static const struct job *job; /* Null unless MPI is running. */
static bool is_told_of_end;
static struct call_origin finalize_origin;

#ifdef STINT_LINKS_MPI
__attribute__((used)) static const void *const needs[] = {&stint_c_wrappers, stint_static_mpi};

__attribute__((constructor)) static void on_load(void)
{
    stint_job_announce();
}
#endif

void stint_set_detour(enum detour detour, bool is_on)
{
    if (is_on)
        __atomic_fetch_or(&stint_detours, detour, __ATOMIC_RELAXED);
    else
        __atomic_fetch_and(&stint_detours, ~(uintptr_t)detour, __ATOMIC_RELAXED);
}

void stint_abandon_call(void)
{
    const struct mpi_function *function = stint_running_call.function;
    stint_running_call.function = NULL;
    if (function)
        stint_call_leave(function, NULL);
}

static void on_initialise(void)
{
    ISOLATE_FLOATS;
    if (job)
        stint_sync_consider(job);
}

static void end_job(void)
{
    if (!job)
        return;
    ISOLATE_FLOATS;
    job = NULL;
    stint_sync_end();
    stint_peer_totals = NULL;
    stint_hides_errors = true;
    stint_job_end(finalize_origin);
    stint_groups_end();
    stint_hides_errors = false;
    stint_errors_end();
}

static int on_finalize(MPI_Comm comm, int key, void *value, void *unused)
{
    (void)comm, (void)key, (void)value, (void)unused;
    end_job();
    return MPI_SUCCESS;
}

/* MPI_Finalize first deletes the attributes of MPI_COMM_SELF, newest first, and their callbacks may
 * still communicate. So the merge is the callback of one that is older than any of the program's.
 */
static bool ask_to_be_told_of_end(void)
{
#ifdef SMPI_H /* SimGrid has shut down by then. */
    return false;
#endif
    int key = MPI_KEYVAL_INVALID;
    return PMPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, on_finalize, &key, NULL) == MPI_SUCCESS &&
           PMPI_Comm_set_attr(MPI_COMM_SELF, key, NULL) == MPI_SUCCESS;
}

void stint_after_init(struct init_call call, int result)
{
    if (!call.function)
        return;
    if (call.entered)
        stint_call_leave(call.function, call.entered);
    if (result == MPI_SUCCESS) {
        ISOLATE_FLOATS;
        stint_sites_use(stint_unwind_to_callers);
        stint_find_shared_requests();
        stint_shapes_begin();
        stint_types_begin();
        stint_errors_begin();
        is_told_of_end = ask_to_be_told_of_end();
        job = stint_job_begin(on_initialise);
        stint_envelopes_begin();
        stint_groups_begin();
        stint_peer_totals = job ? job->peers : NULL;
        on_initialise();
    }
    stint_running_call.function = NULL;
}

void stint_before_finalize(struct call_origin origin)
{
    finalize_origin = origin;
    (void)stint_is_inside_mpi(); /* This ends a call that was left by a jump. */
    if (!is_told_of_end)
        end_job();
}

EXPORT int MPI_Init(int *argc, char ***argv)
{
    const struct init_call call = stint_before_init(&stint_init_function);
    const int result = NEXT(MPI_Init, PMPI_Init)(argc, argv);
    stint_after_init(call, result);
    return result;
}

EXPORT int MPI_Init_thread(int *argc, char ***argv, int required, int *provided)
{
    const struct init_call call = stint_before_init(&stint_init_thread_function);
    const int result = NEXT(MPI_Init_thread, PMPI_Init_thread)(argc, argv, required, provided);
    stint_after_init(call, result);
    return result;
}

#ifndef STINT_LINKS_MPI
/* A tool that comes before Stint keeps MPI_Init for itself, and calls these. */

EXPORT int PMPI_Init(int *argc, char ***argv)
{
    const struct init_call call = stint_before_init(&stint_init_function);
    const int result = NEXT(PMPI_Init, 0)(argc, argv);
    stint_after_init(call, result);
    return result;
}

EXPORT int PMPI_Init_thread(int *argc, char ***argv, int required, int *provided)
{
    const struct init_call call = stint_before_init(&stint_init_thread_function);
    const int result = NEXT(PMPI_Init_thread, 0)(argc, argv, required, provided);
    stint_after_init(call, result);
    return result;
}
#endif

EXPORT int MPI_Finalize(void)
{
    stint_before_finalize(stint_origin());
    return NEXT(MPI_Finalize, PMPI_Finalize)();
}

EXPORT int MPI_Abort(MPI_Comm comm, int errorcode)
{
    stint_job_cut_short(FATE_MPI_ABORT, errorcode);
    return NEXT(MPI_Abort, PMPI_Abort)(comm, errorcode);
}

EXPORT int MPI_Pcontrol(const int level, ...)
{
    stint_set_detour(DETOUR_PAUSED, level == 0);
    return NEXT(MPI_Pcontrol, PMPI_Pcontrol)(level);
}
