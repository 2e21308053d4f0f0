/* Instrumented functions for the tests on the injected clock. */
#ifndef STINT_TESTS_SUBJECTS_H
#define STINT_TESTS_SUBJECTS_H

#include <stdint.h>

void leaf(uint64_t ns);
/* Each calls the body. */
void outer(void (*body)(void));
void inner(void (*body)(void));
/* A millisecond at each level, then the body. */
void descend(int depth, void (*body)(void));

#endif
