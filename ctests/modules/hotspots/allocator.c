/* A program whose malloc is not safe for threads. It fails if another thread calls that while it
 * works. */
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "burn.h"

static _Alignas(64) char heap[256 << 20];
static size_t used;
static int is_working, intrusions;

/* Each block follows its size. */
void *malloc(size_t size)
{
    intrusions += is_working && syscall(SYS_gettid) != getpid();
    size_t *block = (void *)(heap + used + 16);
    used += (size + 31) / 16 * 16;
    block[-1] = size;
    return block;
}

void *calloc(size_t count, size_t size)
{
    return malloc(count * size);
}

void *realloc(void *old, size_t size)
{
    const size_t old_size = old ? ((size_t *)old)[-1] : 0;
    return memcpy(malloc(size), old ? old : heap, old_size < size ? old_size : size);
}

void free(void *block)
{
    (void)block;
}

int main(void)
{
    is_working = 1;
    BURN(150);
    is_working = 0;
    printf("%d intrusions\n", intrusions);
    return 0;
}
