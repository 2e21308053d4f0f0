/* Refusing a program that was built on another MPI, whose handles the wrappers would misread. */
#ifndef STINT_WRAPPERS_REFUSAL_H
#define STINT_WRAPPERS_REFUSAL_H

/* Returns only if the process holds one MPI. Otherwise it says so; then, given the arguments of a
 * program that has not begun and had the wrappers preloaded, it runs that without them. Failing
 * that it exits, before MPI can start and crash. */
void stint_refuse_other_mpi(char **argv);

#endif
