/* A program with NVTX ranges. With USES_GPTL it has regions too, and with USES_CUDA it copies. */
#include <cuda_runtime_api.h>
#include <nvtx3/nvToolsExt.h>

#include "gptl.h"

int main(void)
{
#ifdef USES_GPTL
    GPTLinitialize();
    GPTLstart("step");
#endif
    nvtxRangePushA("range");
#ifdef USES_CUDA
    char host[100] = "";
    void *device = NULL;
    int count = 0;
    if (cudaGetDeviceCount(&count) == cudaSuccess &&
        cudaMalloc(&device, sizeof host) == cudaSuccess)
        cudaMemcpy(device, host, sizeof host, cudaMemcpyHostToDevice);
#endif
    nvtxRangePop();
#ifdef USES_GPTL
    GPTLstart("overlap");
    GPTLstop("step");
    GPTLstop("overlap");
    GPTLstart("left_on");
    GPTLpr_profile("own.json");
    GPTLfinalize();
#endif
    return 0;
}
