/* A kernel that takes a known time. */
#ifndef STINT_EXAMPLES_GPU_SPIN_CUH
#define STINT_EXAMPLES_GPU_SPIN_CUH

static __device__ unsigned long long device_ns()
{
    unsigned long long ns;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(ns));
    return ns;
}

/* Counts itself in *runs, if that is not null. */
__global__ void spin(unsigned ns, unsigned *runs)
{
    const unsigned long long began = device_ns();
    while (device_ns() - began < ns)
        continue;
    if (runs)
        atomicAdd(runs, 1U);
}

#endif
