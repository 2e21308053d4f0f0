/* For calls.sh. Each call is made beside what it should count, worked out here from doc/mpi.md; the
 * script sets that against each rank's profile. Calls that only set the stage go through PMPI_.
 * With LARGE defined, the large-count forms are called instead. */
#ifndef STINT_TESTS_LEDGER_H
#define STINT_TESTS_LEDGER_H

#include <mpi.h>
#include <stdbool.h>

enum { RANKS = 3, ROOT = 1 };
extern int rank, left, right;

#define CHECK(condition) check(condition, #condition, __LINE__)
void check(bool is_right, const char *what, int line);
void enter(const char *name, long long sent, long long received, int result);

#define CALL(name, sent, received, ...) enter("MPI_" #name, sent, received, MPI_##name(__VA_ARGS__))
#define PLAIN(name, ...) CALL(name, 0, 0, __VA_ARGS__)

#if MPI_VERSION >= 4 || (defined(OPEN_MPI) && OMPI_MAJOR_VERSION >= 5)
#define HAS_MPI_4_CALLS
#endif

#if defined(LARGE) && MPI_VERSION >= 4
#define SIZED(name, ...) CALL(name##_c, __VA_ARGS__)
typedef MPI_Count count_type;
typedef MPI_Aint place_type;
#else
#define SIZED(name, ...) CALL(name, __VA_ARGS__)
typedef int count_type;
typedef int place_type;
#endif

void point_to_point(void);
void collectives(void);
void windows_and_files(void);

#endif
