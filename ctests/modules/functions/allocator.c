/* An instrumented malloc, which calls instrumented code while it holds its lock. */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Alignas(16) char heap[256 << 20];
static size_t used;

void *carve(size_t size);

void *carve(size_t size)
{
    size_t *block = (void *)(heap + used);
    if (size > sizeof heap - used - 32)
        return NULL;
    used += (size + 31) / 16 * 16;
    *block = size;
    return block + 2;
}

void *malloc(size_t size)
{
    pthread_mutex_lock(&lock);
    void *block = carve(size);
    pthread_mutex_unlock(&lock);
    return block;
}

void *calloc(size_t nmemb, size_t size)
{
    static void *(*volatile allocate)(size_t) =
        malloc; /* Or the compiler makes this a call of calloc. */
    return allocate(nmemb * size);
}

void *realloc(void *ptr, size_t size)
{
    void *block = malloc(size);
    const size_t old = ptr ? ((size_t *)ptr)[-2] : 0;
    return block && old ? memcpy(block, ptr, old < size ? old : size) : block;
}

void free(void *ptr)
{
    (void)ptr;
}
