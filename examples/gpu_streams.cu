/* Kernels of 1 ms, side by side on four streams and then as a graph. In timing.000000 the launching
 * regions take microseconds of wall time, and "streams" has up to four times as much GPU_time as
 * GPU_busy. */
#include "gptl.h"
#include "gpu_example.h"
#include "gpu_spin.cuh"

enum { STREAMS = 4, ROUNDS = 10, GRAPH_KERNELS = 3, SPIN_NS = 1000000 };

static void run_streams(const cudaStream_t *streams, unsigned *runs)
{
    GPTLstart("streams");
    for (int round = 0; round < ROUNDS; round++)
        for (int i = 0; i < STREAMS; i++)
            spin<<<1, 1, 0, streams[i]>>>(SPIN_NS, runs);
    GPTLstop("streams");
}

static void run_graph(cudaStream_t stream, unsigned *runs)
{
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal));
    for (int i = 0; i < GRAPH_KERNELS; i++)
        spin<<<1, 1, 0, stream>>>(SPIN_NS, runs);
    CHECK(cudaStreamEndCapture(stream, &graph));
    CHECK(cudaGraphInstantiate(&executable, graph, 0));
    GPTLstart("graph");
    for (int round = 0; round < ROUNDS; round++)
        CHECK(cudaGraphLaunch(executable, stream));
    GPTLstop("graph");
}

static void wait_for_device()
{
    GPTLstart("wait");
    CHECK(cudaGetLastError());
    CHECK(cudaDeviceSynchronize());
    GPTLstop("wait");
}

int main()
{
    GPTLsetoption(GPTLgpu, 1);

    GPTLinitialize();
    choose_device(0);

    unsigned *runs = nullptr;
    cudaStream_t streams[STREAMS];
    for (cudaStream_t &stream : streams)
        CHECK(cudaStreamCreate(&stream));
    CHECK(cudaMalloc(&runs, sizeof *runs));
    CHECK(cudaMemset(runs, 0, sizeof *runs));
    run_streams(streams, runs);
    wait_for_device();
    run_graph(streams[0], runs);
    wait_for_device();

    const unsigned expected = ROUNDS * (STREAMS + GRAPH_KERNELS);
    unsigned counted = 0;
    CHECK(cudaMemcpy(&counted, runs, sizeof counted, cudaMemcpyDeviceToHost));
    printf("%u of %u kernels ran\n", counted, expected);
    GPTLpr(0);
    GPTLpr_profile("timing.json");
    return counted != expected;
}
