/* libgptl_default_mpi does nothing but depend on the libraries of the MPI that Stint was built
 * with. A program that links libgptl_pmpi gets them from here if its linker has dropped them
 * (route.c). */
#include "base/compiler.h"

EXPORT void PMPI_Init(void);
#ifdef STINT_NEEDS_FORTRAN
EXPORT void pmpi_init_(void);
EXPORT void mpi_init_f08_(void);
#endif

extern EXPORT void (*const stint_default_mpi[])(void);
void (*const stint_default_mpi[])(void) = {
    PMPI_Init,
#ifdef STINT_NEEDS_FORTRAN
    pmpi_init_,
    mpi_init_f08_,
#endif
};
