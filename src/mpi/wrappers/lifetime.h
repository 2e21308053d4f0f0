/* MPI_Init, MPI_Finalize, MPI_Abort and MPI_Pcontrol, for both languages. */
#ifndef STINT_WRAPPERS_LIFETIME_H
#define STINT_WRAPPERS_LIFETIME_H

#include <stdbool.h>

/* Around the real MPI_Init. The second takes what the first returned: whether this is the program's
 * own call, and not one binding calling another. */
bool stint_before_init(void);
void stint_after_init(bool is_outermost, int result);
/* Before the real MPI_Finalize. Only the first call acts. */
void stint_before_finalize(void);
void stint_control(int level);

#endif
