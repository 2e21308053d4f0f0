/* Finds the program's MPI among the loaded files, and answers the questions of base/world.h. */
#include "modules/mpi/world.h"

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

#include "base/world.h"
#include "modules/mpi/late.h"

extern WEAK char simgrid_entry __asm__("smpi_main");

static const struct mpi_family *const families[] = {&stint_first_mpi,
#ifdef HAVE_SECOND_MPI
                                                    &stint_second_mpi,
#endif
                                                    NULL};

static const struct mpi_family *served;
static const void *served_comm_rank; /* Null until an MPI has been adopted. */
static const char no_mpi[] = "the program has no MPI";

bool stint_built_with_mpi(void)
{
    return true;
}

const struct mpi_family *stint_mpi(void)
{
    /* While another thread fills in the references, they only seem to be linked. */
    const struct mpi_family *family = ACQUIRE(served);
    for (size_t i = 0; !family && families[i]; i++) {
        if (families[i]->is_linked() && !ACQUIRE(served_comm_rank)) {
            family = families[i];
            PUBLISH(served, family);
        }
    }
    return family;
}

void *stint_mpi_symbol(const char *name, const void *loaded_file)
{
    void *symbol = dlsym(RTLD_DEFAULT, name);
    return symbol ? symbol : stint_loaded_symbol(loaded_file, name);
}

const struct mpi_family *stint_mpi_adopt(const void *comm_rank, const char **reason)
{
    struct loaded_file file;
    const struct mpi_family *family = NULL;
    if (!stint_loaded_around(comm_rank, &file)) {
        *reason = no_mpi;
        return NULL;
    }
    if (strstr(file.path, "libmpi_abi")) {
        *reason = "Stint does not know the MPI 5 ABI";
        return NULL;
    }
    for (size_t i = 0; !family && families[i]; i++)
        if (stint_loaded_symbol(&file, families[i]->marker))
            family = families[i];
    if (!family) {
        *reason = "Stint was not built for the program's MPI";
        return NULL;
    }
    const struct mpi_family *linked = stint_mpi();
    const void *earlier = NULL;
    if ((linked && linked != family) ||
        (!__atomic_compare_exchange_n(&served_comm_rank, &earlier, comm_rank, false,
                                      __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE) &&
         earlier != comm_rank)) {
        *reason = "the process has two MPIs, and Stint serves the other";
        return NULL;
    }
    if (!linked) {
        /* The library must never be unloaded, since the late references point into it. */
        dlopen(file.path, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
        stint_late_bind((struct symbol_source){stint_mpi_symbol, &file});
        PUBLISH(served, family);
    }
    return family;
}

/* Looks for an MPI to serve. Returns null if there is one, and otherwise the reason. */
static const char *look_for_mpi(void)
{
    const char *reason = no_mpi;
    struct loaded_file file;
    for (int position = 0; !stint_mpi() && stint_loaded_at(position, &file); position++) {
        const void *comm_rank = memmem(file.strings, file.string_bytes, "PMPI_", strlen("PMPI_"))
                                    ? stint_loaded_symbol(&file, "PMPI_Comm_rank")
                                    : NULL;
        if (comm_rank)
            stint_mpi_adopt(comm_rank, &reason);
    }
    return stint_mpi() ? NULL : reason;
}

const char *stint_mpi_obstacle(void)
{
    const char *reason = look_for_mpi();
    if (reason)
        return reason;
    const enum mpi_state state = stint_mpi()->state();
    if (state == MPI_HAS_ENDED)
        return "MPI has been finalised";
    return state == MPI_IS_RUNNING ? NULL : "MPI is not initialised";
}

bool stint_mpi_is_absent(void)
{
    const char *reason = look_for_mpi();
    return reason ? reason == no_mpi : stint_mpi()->state() == MPI_IS_NOT_BEGUN;
}

static const struct mpi_family *running_mpi(void)
{
    const struct mpi_family *mpi = stint_mpi();
    return mpi && mpi->state() == MPI_IS_RUNNING ? mpi : NULL;
}

int stint_world_rank(void)
{
    static int known_rank = -1;
    const struct mpi_family *mpi = LOAD(known_rank) < 0 ? running_mpi() : NULL;
    if (mpi)
        STORE(known_rank, mpi->rank(mpi->world()));
    return LOAD(known_rank);
}

bool stint_world_time(double *seconds)
{
    const struct mpi_family *mpi = running_mpi();
    if (mpi)
        *seconds = mpi->time();
    return mpi != NULL;
}

int stint_world_size(void)
{
    const struct mpi_family *mpi = running_mpi();
    return mpi ? mpi->size(mpi->world()) : 0;
}

bool stint_world_is_simulated(void)
{
    return &simgrid_entry != NULL;
}

static char library[128];

static void read_library(void)
{
    stint_mpi()->describe(library, sizeof library);
    library[strcspn(library, ",\n")] = '\0';
    for (char *tab = library; (tab = strchr(tab, '\t'));)
        *tab = ' ';
}

const char *stint_world_library(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    const struct mpi_family *mpi = stint_mpi();
    if (!mpi || mpi->state() == MPI_IS_NOT_BEGUN)
        return NULL;
    pthread_once(&once, read_library);
    return library;
}
