/* Counts the process's calls of malloc, where the C library lets a program stand in front of it. */
#include <stdlib.h>

long allocations(void);

#if defined(__GLIBC__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)

void *real_malloc(size_t size) __asm__("__libc_malloc");

static long count;

void *malloc(size_t size)
{
    count++;
    return real_malloc(size);
}

#else

static const long count = -1;

#endif

long allocations(void)
{
    return count;
}
