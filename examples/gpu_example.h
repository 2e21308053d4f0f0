/* What the GPU examples share. They exit with 77 where there is no GPU. */
#ifndef STINT_EXAMPLES_GPU_EXAMPLE_H
#define STINT_EXAMPLES_GPU_EXAMPLE_H

#include <cuda_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>

enum { NO_GPU_STATUS = 77 };

#define CHECK(call) check_cuda(call, #call)

static inline void check_cuda(cudaError_t result, const char *call)
{
    if (result != cudaSuccess) {
        fprintf(stderr, "%s: %s\n", call, cudaGetErrorString(result));
        exit(1);
    }
}

/* Deals the devices out to ranks. Returns how many there are. */
static inline int choose_device(int rank)
{
    int count = 0;
    const cudaError_t result = cudaGetDeviceCount(&count);
    if (result != cudaSuccess || count == 0) {
        fprintf(stderr, "no GPU: %s\n", cudaGetErrorString(result));
        exit(NO_GPU_STATUS);
    }
    CHECK(cudaSetDevice(rank % count));
    return count;
}

#endif
