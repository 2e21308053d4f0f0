/* Makes the summaries that a program asks for, by merging profiles over a private communicator. */
#include "modules/mpi/summary.h"

#include "base/float_state.h"
#include "base/messages.h"
#include "format/file_names.h"
#include "modules/mpi/job.h"
#include "modules/mpi/world.h"
#include "session/capture.h"

__attribute__((used)) static const void *const needs_mpi = stint_static_mpi;

/* Returns the communicator as MPI takes it. If MPI cannot be called on it, this raises the error
 * for `action` and returns 0. */
static stint_comm checked(const char *action, stint_comm comm)
{
    const char *obstacle = stint_mpi_obstacle();
    comm = obstacle ? 0 : stint_mpi()->from_c(comm);
    if (!comm)
        stint_output_error("cannot %s: %s", action,
                           obstacle ? obstacle : "the communicator is null");
    return comm;
}

stint_comm stint_communicator_from_fortran(int handle)
{
    return stint_mpi_obstacle() ? 0 : stint_mpi()->from_fortran(handle);
}

bool stint_can_wait_at_barrier(stint_comm comm)
{
    return checked("wait at a barrier", comm) != 0;
}

int stint_wait_at_barrier(stint_comm comm)
{
    if (!stint_can_wait_at_barrier(comm))
        return -1;
    const int code = stint_mpi()->wrapped_barrier(comm);
    return code == 0 ? 0 : stint_error("MPI_Barrier failed with code %d", code);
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

static int summarise(stint_comm comm, struct request request)
{
    ISOLATE_FLOATS;
    if (!checked("make a summary", comm))
        return -1;
    const struct mpi_family *mpi = stint_mpi();
    const stint_comm private_comm = mpi->open_private(comm);
    if (!private_comm)
        return stint_output_error("cannot make a summary: MPI gave no communicator for it");
    const int rank = mpi->rank(private_comm);
    const int size = mpi->size(private_comm);

    struct profile profile;
    const int own_result = (request.climate ? stint_capture_finished_profile
                                            : stint_capture_profile)((uint32_t)rank, &profile);
    stint_reduce(private_comm, rank, size, &profile);
    int shared_result = rank == 0 ? write_reports(&profile, request) : 0;
    stint_profile_free(&profile);
    /* This also holds each rank until the files exist. */
    mpi->broadcast(private_comm, &shared_result, sizeof shared_result);
    mpi->close_private(private_comm);
    return own_result == 0 && shared_result == 0 ? 0 : -1;
}

int stint_summarise(stint_comm comm, const struct target *text, const struct target *json)
{
    return summarise(comm, (struct request){text, json, NULL});
}

int stint_summarise_climate(stint_comm comm, struct target target, struct climate_style style)
{
    if (stint_mpi_is_absent())
        return stint_summarise_climate_alone(target, style);
    if ((uint32_t)comm == 0 && stint_mpi())
        comm = stint_mpi()->world();
    if (!checked("make a summary", comm))
        return -1;
    /* The ranks merge twice, since the text leaves open intervals out and the profile does not. */
    const int result = summarise(comm, (struct request){&target, NULL, &style});
    return stint_summarise(comm, NULL, &(struct target){PROFILE_FILE, true}) == 0 ? result : -1;
}
