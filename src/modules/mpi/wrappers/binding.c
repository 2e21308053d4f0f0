/* Tells a loaded wrapper which function to call next. */
#include "modules/mpi/wrappers/binding.h"

#include <string.h>

#include "modules/mpi/world.h"

// NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's names.
extern HIDDEN struct late_symbol __start_stint_next[], __stop_stint_next[];

void *stint_bind_wrapper(const char *name, void *next, struct symbol_source mpi)
{
    struct loaded_file own;
    bool is_wrapped = false;
    /* The references are filled each time, since MPI's Fortran library may have been loaded only
     * now. */
    stint_late_bind(mpi);
    for (struct late_symbol *late = __start_stint_next; late < __stop_stint_next; late++) {
        if (strcmp(late->name, name) == 0) {
            STORE(late->address, next);
            is_wrapped = true;
        }
    }
    return is_wrapped && stint_loaded_around(__start_stint_next, &own)
               ? stint_loaded_symbol(&own, name)
               : NULL;
}
