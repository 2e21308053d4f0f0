/* Puts stand-ins in front of the program's MPI error handlers, and replaces the fatal handler by
 * one that saves the run first. */
#include "modules/mpi/wrappers/rules.h"

#include <stdio.h>
#include <string.h>

#include "modules/mpi/job.h"
#include "modules/mpi/wrappers/wrap.h"

/* Every kind of handler takes its object and the code. Open MPI adds the call's name, and a null.
 */
typedef void handler_function(void *object, int *code, const char *call, void *end);

THREAD_LOCAL bool stint_hides_errors;

/* MPI gives a handler no context, so each function of the program's needs a stand-in of its own. */
enum { STAND_INS = 8 };
static handler_function *adopted[STAND_INS];

static void call_adopted(int slot, void *object, int *code, const char *call, void *end)
{
    if (stint_hides_errors)
        return;
    const struct running_call running = stint_running_call;
    stint_abandon_call();
    ACQUIRE(adopted[slot])(object, code, call, end);
    stint_running_call = running;
}

#define STAND_IN(slot) \
    static void stand_in_##slot(void *object, int *code, const char *call, void *end) \
    { \
        call_adopted(slot, object, code, call, end); \
    }
STAND_IN(0)
STAND_IN(1)
STAND_IN(2)
STAND_IN(3)
STAND_IN(4)
STAND_IN(5)
STAND_IN(6)
STAND_IN(7)

static handler_function *const stand_ins[STAND_INS] = {
    stand_in_0, stand_in_1, stand_in_2, stand_in_3, stand_in_4, stand_in_5, stand_in_6, stand_in_7};

void stint_adopt_handler(void *function)
{
    handler_function *own = NULL;
    memcpy(&own, function, sizeof own);
    for (int slot = 0; own && slot < STAND_INS && own != stand_ins[slot]; slot++) {
        handler_function *held = NULL;
        if (__atomic_compare_exchange_n(&adopted[slot], &held, own, false, __ATOMIC_ACQ_REL,
                                        __ATOMIC_ACQUIRE) ||
            held == own) {
            memcpy(function, &stand_ins[slot], sizeof own);
            return;
        }
    }
}

/* MPI_ERRORS_ARE_FATAL has one replacement where it is the default, and one for each kind of object
 * on which the program chose it. */
enum replacement { BY_DEFAULT, FOR_COMM, FOR_WINDOW, FOR_FILE, REPLACEMENTS };
static MPI_Errhandler replacements[REPLACEMENTS];
static bool is_watching;
/* This communicator of Stint's keeps the real fatal handler. */
static MPI_Comm witness;

#ifdef OPEN_MPI
/* Open MPI's own fatal handlers print the name of the call that failed. */
extern WEAK handler_function ompi_mpi_errors_are_fatal_comm_handler,
    ompi_mpi_errors_are_fatal_win_handler, ompi_mpi_errors_are_fatal_file_handler;
#define OWN_FATAL_HANDLER(kind) LATE(ompi_mpi_errors_are_fatal_##kind##_handler)
#else
#define OWN_FATAL_HANDLER(kind) NULL
#endif

/* Intel's MPI ends with the status 255 if its fatal handler is called by MPI_Comm_call_errhandler.
 * An abort gives the error's class, as the error itself would. */
static void abort_as_intel_would(int code)
{
    char text[4 * MPI_MAX_ERROR_STRING] = "";
    int length = 0;
    LATE(PMPI_Error_string)(code, text, &length);
    fprintf(stderr, "Fatal error in MPI: %s\n", text);
    LATE(PMPI_Abort)(MPI_COMM_WORLD, code);
}

static void die(handler_function *fatal, void *object, int *code, const char *call)
{
    int error_class = *code;
    if (stint_hides_errors)
        return;
    PMPI_Error_class(*code, &error_class);
    stint_job_cut_short(FATE_MPI_ERROR, error_class);
    if (fatal)
        fatal(object, code, call, NULL);
    if (stint_is_intel_mpi())
        abort_as_intel_would(*code);
    PMPI_Comm_call_errhandler(witness, *code);
}

static void on_comm_error(void *comm, int *code, const char *call)
{
    die(OWN_FATAL_HANDLER(comm), comm, code, call);
}

static void on_window_error(void *window, int *code, const char *call)
{
    die(OWN_FATAL_HANDLER(win), window, code, call);
}

static void on_file_error(void *file, int *code, const char *call)
{
    die(OWN_FATAL_HANDLER(file), file, code, call);
}

static MPI_Errhandler handler_of(MPI_Comm comm)
{
    MPI_Errhandler handler = MPI_ERRHANDLER_NULL;
    PMPI_Comm_get_errhandler(comm, &handler);
    MPI_Errhandler reference = handler;
    PMPI_Errhandler_free(&reference);
    return handler;
}

#ifdef MPICH

/* This function came with MPICH 4.2, as did the use of MPI_COMM_SELF's handler, so it shows which
 * release this is. */
WEAK void attach_buffer(void) __asm__("PMPI_Comm_attach_buffer");

/* In the MPICH family, a communicator for which nobody has chosen a handler uses the world's
 * present one, or failing that MPI_COMM_SELF's. */
static void on_default_error(void *comm, int *code, const char *call)
{
    void (*const is_recent)(void) = LATE_AS(attach_buffer, "PMPI_Comm_attach_buffer");
    if (stint_hides_errors)
        return;
    if (handler_of(MPI_COMM_WORLD) != replacements[BY_DEFAULT])
        PMPI_Comm_call_errhandler(MPI_COMM_WORLD, *code);
    else if (is_recent && handler_of(MPI_COMM_SELF) != MPI_ERRORS_ARE_FATAL)
        PMPI_Comm_call_errhandler(MPI_COMM_SELF, *code);
    else
        on_comm_error(comm, code, call);
}

static const bool defaults_follow_the_world = true;

#else

#define on_default_error on_comm_error
static const bool defaults_follow_the_world = false;

#endif

static void replace_default(MPI_Comm comm)
{
    if (handler_of(comm) == MPI_ERRORS_ARE_FATAL)
        PMPI_Comm_set_errhandler(comm, replacements[BY_DEFAULT]);
}

void stint_errors_begin(void)
{
    typedef void (*any_function)(void);
    if (PMPI_Comm_split(MPI_COMM_SELF, 0, 0, &witness) != MPI_SUCCESS)
        return;
    PMPI_Comm_set_errhandler(witness, MPI_ERRORS_ARE_FATAL);
    PMPI_Comm_create_errhandler((MPI_Comm_errhandler_function *)(any_function)on_default_error,
                                &replacements[BY_DEFAULT]);
    PMPI_Comm_create_errhandler((MPI_Comm_errhandler_function *)(any_function)on_comm_error,
                                &replacements[FOR_COMM]);
    PMPI_Win_create_errhandler((MPI_Win_errhandler_function *)(any_function)on_window_error,
                               &replacements[FOR_WINDOW]);
    PMPI_File_create_errhandler((MPI_File_errhandler_function *)(any_function)on_file_error,
                                &replacements[FOR_FILE]);
    is_watching = true;
    replace_default(MPI_COMM_WORLD);
    if (!defaults_follow_the_world)
        replace_default(MPI_COMM_SELF);
}

void stint_errors_end(void)
{
    if (!is_watching)
        return;
    is_watching = false;
    for (int i = 0; i < REPLACEMENTS; i++) {
        if (handler_of(MPI_COMM_WORLD) == replacements[i])
            PMPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_ARE_FATAL);
        if (handler_of(MPI_COMM_SELF) == replacements[i])
            PMPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_ARE_FATAL);
        PMPI_Errhandler_free(&replacements[i]);
    }
    PMPI_Comm_free(&witness);
}

void stint_watch_comm(MPI_Comm comm)
{
    if (is_watching && handler_of(comm) == MPI_ERRORS_ARE_FATAL)
        PMPI_Comm_set_errhandler(comm, replacements[FOR_COMM]);
}

void stint_watch_window(MPI_Win window)
{
    MPI_Errhandler handler = MPI_ERRHANDLER_NULL;
    if (!is_watching || PMPI_Win_get_errhandler(window, &handler) != MPI_SUCCESS)
        return;
    if (handler == MPI_ERRORS_ARE_FATAL)
        PMPI_Win_set_errhandler(window, replacements[FOR_WINDOW]);
    PMPI_Errhandler_free(&handler);
}

void stint_watch_new_window(struct array window)
{
    if (!defaults_follow_the_world)
        stint_watch_window(window.is_fortran ? PMPI_Win_f2c(*(const MPI_Fint *)window.start)
                                             : *(const MPI_Win *)window.start);
}

void stint_watch_file(MPI_File file)
{
    MPI_Errhandler handler = MPI_ERRHANDLER_NULL;
    if (!is_watching || PMPI_File_get_errhandler(file, &handler) != MPI_SUCCESS)
        return;
    if (handler == MPI_ERRORS_ARE_FATAL)
        PMPI_File_set_errhandler(file, replacements[FOR_FILE]);
    PMPI_Errhandler_free(&handler);
}

void stint_hide_handler(struct array given)
{
    MPI_Errhandler handler = given.is_fortran ? PMPI_Errhandler_f2c(*(const MPI_Fint *)given.start)
                                              : *(const MPI_Errhandler *)given.start;
    for (int i = 0; is_watching && i < REPLACEMENTS; i++) {
        if (handler != replacements[i])
            continue;
        /* The program will free what it gets, so that must be a reference that MPI has counted. */
        PMPI_Errhandler_free(&handler);
        PMPI_Comm_get_errhandler(witness, &handler);
        if (given.is_fortran)
            *(MPI_Fint *)given.start = PMPI_Errhandler_c2f(handler);
        else
            *(MPI_Errhandler *)given.start = handler;
        return;
    }
}
