/* Each file that includes this has a copy of the function. */
#ifndef STINT_TESTS_SHARED_H
#define STINT_TESTS_SHARED_H

static inline int twice(int value)
{
    return 2 * value;
}

int in_library(void);
int in_other_file(void);

#endif
