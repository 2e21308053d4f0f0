#include "mpi/summary.h"

#include "api/capture.h"
#include "core/messages.h"
#include "mpi/reduce.h"

int stint_require_communicator(const char *action, MPI_Comm comm)
{
    const char *obstacle = stint_mpi_obstacle();
    if (!obstacle && (comm == MPI_COMM_NULL || comm == (MPI_Comm)0))
        obstacle = "the communicator is null";
    return obstacle ? stint_output_error("cannot %s: %s", action, obstacle) : 0;
}

MPI_Comm stint_communicator_from_fortran(MPI_Fint handle)
{
    return stint_mpi_obstacle() ? (MPI_Comm)0 : PMPI_Comm_f2c(handle);
}

int stint_wait_at_barrier(MPI_Comm comm)
{
    if (stint_require_communicator("wait at a barrier", comm) != 0)
        return -1;
    const int waited = MPI_Barrier(comm); /* The wrappers must see it as time in MPI. */
    return waited == MPI_SUCCESS ? 0 : stint_error("MPI_Barrier failed with code %d", waited);
}

bool stint_open_private(MPI_Comm comm, MPI_Comm *private_comm)
{
    int is_inter = 0;
    int result = PMPI_Comm_test_inter(comm, &is_inter);
    if (result == MPI_SUCCESS && is_inter) {
        result = PMPI_Intercomm_merge(comm, 0, private_comm);
    } else if (result == MPI_SUCCESS) {
        MPI_Group group;
        PMPI_Comm_group(comm, &group);
        result = PMPI_Comm_create(comm, group, private_comm);
        PMPI_Group_free(&group);
    }
    if (result == MPI_SUCCESS)
        PMPI_Comm_set_errhandler(*private_comm, MPI_ERRORS_RETURN);
    return result == MPI_SUCCESS;
}

struct request {
    const struct target *text, *json;
    const struct climate_style *climate; /* Null for GPTL 8's layout. */
};

static int write_reports(const struct profile *profile, struct request request)
{
    if (profile->total[TOTAL_RANKS] == 0)
        return -1; /* Each rank has said why; an empty report would only replace a useful one. */
    if (request.climate)
        return stint_print_climate_statistics(*request.text, profile, *request.climate);
    const int text_result = request.text ? stint_print_summary(*request.text, profile) : 0;
    const int json_result = request.json ? stint_print_profile(*request.json, profile) : 0;
    return text_result == 0 && json_result == 0 ? 0 : -1;
}

static int summarise(MPI_Comm comm, struct request request)
{
    MPI_Comm private_comm;
    if (stint_require_communicator("make a summary", comm) != 0)
        return -1;
    if (!stint_open_private(comm, &private_comm))
        return stint_output_error("cannot make a summary: MPI gave no communicator for it");
    int rank = 0;
    int size = 0;
    PMPI_Comm_rank(private_comm, &rank);
    PMPI_Comm_size(private_comm, &size);

    struct profile profile;
    const int own_result = (request.climate ? stint_capture_finished_profile
                                            : stint_capture_profile)((uint32_t)rank, &profile);
    stint_reduce(private_comm, rank, size, &profile);
    int shared_result = rank == 0 ? write_reports(&profile, request) : 0;
    stint_profile_free(&profile);
    /* This also holds each rank until the files exist. */
    PMPI_Bcast(&shared_result, sizeof shared_result, MPI_BYTE, 0, private_comm);
    PMPI_Comm_free(&private_comm);
    return own_result == 0 && shared_result == 0 ? 0 : -1;
}

int stint_summarise(MPI_Comm comm, const struct target *text, const struct target *json)
{
    return summarise(comm, (struct request){text, json, NULL});
}

int stint_summarise_climate(MPI_Comm comm, struct target target, struct climate_style style)
{
    if (stint_mpi_is_absent())
        return stint_summarise_climate_alone(target, style);
    comm = comm == (MPI_Comm)0 ? MPI_COMM_WORLD : comm;
    if (stint_require_communicator("make a summary", comm) != 0)
        return -1;
    /* Twice, since the text leaves open intervals out, and the profile does not. */
    const int result = summarise(comm, (struct request){&target, NULL, &style});
    return stint_summarise(comm, NULL, &(struct target){"timing.json", true}) == 0 ? result : -1;
}
