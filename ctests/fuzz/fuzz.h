/* What the libFuzzer targets share. They link the library and the command, on the injected clock.
 */
#ifndef STINT_TESTS_FUZZ_FUZZ_H
#define STINT_TESTS_FUZZ_FUZZ_H

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "profile/profile.h"

#define REQUIRE(condition) ((condition) ? (void)0 : abort())

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

void write_input(const char *path, const void *data, size_t size);
/* Runs something that may end in the command's fail(). */
void survive_exit(void (*action)(void));
/* Puts a profile through the merge and the library's writers. */
void exercise(const struct profile *profile);

#endif
