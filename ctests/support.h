/* What the cmocka tests share. They link a copy of the library that has an injected clock. */
#ifndef STINT_TESTS_SUPPORT_H
#define STINT_TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "gptl.h"
#include "injected/core/counter.h"

/* cmocka hands each test an argument that these have no use for. */
#pragma GCC diagnostic ignored "-Wunused-parameter"

#define MS UINT64_C(1000000)
#define SECOND UINT64_C(1000000000)

/* A test runs in an empty folder, with default options and standard error captured. */
#define TEST(function) cmocka_unit_test_setup_teardown(function, enter_sandbox, leave_sandbox)
/* The same, with the library initialised. */
#define TEST_IN_RUN(function) cmocka_unit_test_setup_teardown(function, enter_run, leave_sandbox)
int enter_sandbox(void **state);
int enter_run(void **state);
int leave_sandbox(void **state);

#define OK(call) assert_int_equal(call, 0)
#define FAILS(call) assert_int_equal(call, -1)
#define assert_exactly(got, wanted) check_exactly(got, wanted, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) check_contains(text, part, false, __FILE__, __LINE__)
void check_exactly(double got, double wanted, const char *file, int line);
void check_contains(const char *text, const char *part, bool is_wanted, const char *file, int line);

/* The counter ticks twice a nanosecond. */
void pass(uint64_t ns);
/* One call of a region that takes so long. */
void spend(const char *name, uint64_t ns);

/* A call of MPI_Send, made as the wrappers make it. */
void call_mpi(uint64_t ns, uint64_t bytes);

long long count_of(const char *name, int thread);
double wall_of(const char *name, int thread);
bool is_on(const char *name);

/* These results last until the test ends. */
const char *file_text(const char *path);
const char *messages(void);
const char *report_text(void);
const char *profile_text(void);
/* Thread 0's rows in the report, cut down to marker, indentation and name. */
const char *tree_text(void);

int occurrences(const char *text, const char *part);
/* For a long test in which no threads run side by side: skips it under ThreadSanitizer. */
void leave_out_of_race_check(void);
/* How many of a property test's cases to try: a tenth, if another build has tried them all. */
uint32_t cases_to_try(uint32_t all);

/* From a seeded generator: below `bound`. */
uint32_t draw(uint64_t *seed, uint32_t bound);

#endif
