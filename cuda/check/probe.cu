/* Runs a launch, a copy and a graph without Stint, to tell whether CUDA works here. With an
 * argument it also prints CUPTI's callbacks and records, and keeps each buffer in a file.
 * usage: probe [callbacks] */
#include <string>

#include "bare_client.cuh"
#include "gpu_example.h"
#include "gpu_spin.cuh"

static void CUPTIAPI print_call(void *, CUpti_CallbackDomain, CUpti_CallbackId, const void *details)
{
    const auto *call = static_cast<const CUpti_CallbackData *>(details);
    printf("%s %s: id %u, data at %p, context %p\n",
           call->callbackSite == CUPTI_API_ENTER ? "enter" : "exit", call->functionName,
           call->correlationId, static_cast<void *>(call->correlationData),
           static_cast<void *>(call->context));
}

static void print_record(const CUpti_Activity *record)
{
    const auto *kernel = reinterpret_cast<const CUpti_ActivityKernel9 *>(record);
    const auto *copy = reinterpret_cast<const CUpti_ActivityMemcpy5 *>(record);
    const auto *memory = reinterpret_cast<const CUpti_ActivityMemory3 *>(record);
    printf("record of kind %d", record->kind);
    if (record->kind == CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL)
        printf(": id %u, graph %u, %lu to %lu, %s", kernel->correlationId, kernel->graphId,
               kernel->start, kernel->end, kernel->name);
    if (record->kind == CUPTI_ACTIVITY_KIND_MEMCPY)
        printf(": id %u, %lu bytes", copy->correlationId, copy->bytes);
    if (record->kind == CUPTI_ACTIVITY_KIND_MEMORY2)
        printf(": operation %d on %lu bytes of kind %d", memory->memoryOperationType, memory->bytes,
               memory->memoryKind);
    putchar('\n');
}

static void CUPTIAPI keep(CUcontext, uint32_t, uint8_t *buffer, size_t, size_t valid_bytes)
{
    static int count;
    FILE *file = fopen(("buffer" + std::to_string(count++) + ".bin").c_str(), "wb");
    if (!file || fwrite(buffer, 1, valid_bytes, file) != valid_bytes || fclose(file) != 0)
        exit(1);
    for (CUpti_Activity *record = nullptr;
         cuptiActivityGetNextRecord(buffer, valid_bytes, &record) == CUPTI_SUCCESS;)
        print_record(record);
    free(buffer);
}

static bool is_any(const char *)
{
    return true;
}

int main(int argc, char **)
{
    const bool is_watched = argc > 1;
    choose_device(0);
    if (is_watched && !start_bare_client(print_call, is_any, keep))
        return 1;
    unsigned *runs = nullptr, counted = 0;
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    CHECK(cudaMalloc(&runs, sizeof *runs));
    CHECK(cudaMemset(runs, 0, sizeof *runs));
    spin<<<1, 1>>>(1000, runs);
    CHECK(cudaStreamCreate(&stream));
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal));
    spin<<<1, 1, 0, stream>>>(1000, runs);
    CHECK(cudaStreamEndCapture(stream, &graph));
    CHECK(cudaGraphInstantiate(&executable, graph, 0));
    CHECK(cudaGraphLaunch(executable, stream));
    CHECK(cudaMemcpy(&counted, runs, sizeof counted, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(runs));
    if (is_watched && cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED) != CUPTI_SUCCESS)
        return 1;

    cudaDeviceProp device;
    int driver = 0;
    uint32_t cupti = 0;
    CHECK(cudaGetDeviceProperties(&device, 0));
    CHECK(cudaDriverGetVersion(&driver));
    cuptiGetVersion(&cupti);
    printf("%s, with driver %d, runtime %d and CUPTI %u.\n", device.name, driver, CUDART_VERSION,
           cupti);
    return counted != 2;
}
