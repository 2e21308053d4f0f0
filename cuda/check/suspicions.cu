/* A case for each way in which CUPTI is suspected of differing from the stand-in. This program is
 * built with a default stream for each thread.
 * usage: GPTL_GPU=1 suspicions NAME EXPECTATIONS */
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <thread>

#include "cases.cuh"

template <typename Work> static cudaGraphExec_t graph_of(Work work)
{
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    CHECK(cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeThreadLocal));
    work();
    CHECK(cudaStreamEndCapture(cudaStreamPerThread, &graph));
    CHECK(cudaGraphInstantiate(&executable, graph, 0));
    return executable;
}

static cudaGraphExec_t graph_of_kernels(int count)
{
    return graph_of([count] {
        for (int i = 0; i < count; i++)
            spin<<<1, 1>>>(0, nullptr);
    });
}

static void replay_in(const char *region, cudaGraphExec_t graph, int times)
{
    GPTLstart(region);
    for (int i = 0; i < times; i++)
        CHECK(cudaGraphLaunch(graph, cudaStreamPerThread));
    CHECK(cudaDeviceSynchronize());
    GPTLstop(region);
}

/* A graph that was made in an earlier run may get wrong ids in a later one. */
static void restart()
{
    const cudaGraphExec_t graph = graph_of_kernels(5);
    replay_in("earlier", graph, 2);
    GPTLinitialize();
    replay_in("earlier", graph, 2);
    GPTLfinalize();
    GPTLinitialize();
    replay_in("a", graph, 3);
    replay_in("b", graph, 4);
    expect("a", "gpu_kernels", 15);
    expect("b", "gpu_kernels", 20);
    finish();
}

static double free_mib()
{
    size_t free_bytes = 0, all_bytes = 0;
    CHECK(cudaMemGetInfo(&free_bytes, &all_bytes));
    return static_cast<double>(free_bytes) / (1 << 20);
}

/* Long replays may leak the device's memory, and lose their times. */
static void replays()
{
    const cudaGraphExec_t graph = graph_of_kernels(100);
    replay_in("replays", graph, 2000);
    const double early = free_mib();
    replay_in("replays", graph, 18000);
    printf("The device's free memory fell by %.0f MiB.\n", early - free_mib());
    require(early - free_mib() < 256, "the device's memory is bounded");
    expect("replays", "gpu_kernels", 2000000);
}

/* Each thread may keep a buffer, of which there are 512. */
static void short_threads()
{
    for (int i = 0; i < 1500; i++)
        std::thread([] {
            launch_in("short", 1, 0);
            CHECK(cudaStreamSynchronize(nullptr));
        }).join();
    expect("short" + SPIN, "calls", 1500);
}

/* A flush may block while another thread is stuck in a launch, behind a full queue. */
static void hung()
{
    launch_in("warm_up", 1, 0);
    std::thread stuck([] {
        launch_in("long", 1, 4000000000);
        launch_in("queued", 5000, 0);
        CHECK(cudaDeviceSynchronize());
    });
    std::this_thread::sleep_for(std::chrono::milliseconds(500));
    const auto began = std::chrono::steady_clock::now();
    GPTLpr_profile("early.json");
    require(std::chrono::steady_clock::now() - began < std::chrono::seconds(2),
            "a report does not wait for a thread that is stuck in CUDA");
    stuck.join();
    expect("queued" + SPIN, "calls", 5000);
}

/* A flush that is not forced may return nothing, at first or later. */
static void unforced()
{
    launch_in("first", 1, 1000);
    CHECK(cudaStreamSynchronize(nullptr));
    GPTLpr_profile("early.json");
    launch_in("second", 1, 1000);
    expect("first" + SPIN, "calls", 1);
    expect("second" + SPIN, "calls", 1);
}

/* A graph's copies may count twice, and its memsets may show as kernels. */
static void graph_copies()
{
    enum { BYTES = 1 << 20 };
    char *device = nullptr, *pinned = nullptr;
    CHECK(cudaMalloc(&device, BYTES));
    CHECK(cudaMallocHost(&pinned, BYTES));
    replay_in("graph", graph_of([=] {
                  CHECK(cudaMemcpyAsync(device, pinned, BYTES, cudaMemcpyHostToDevice));
                  CHECK(cudaMemsetAsync(device, 0, BYTES));
              }),
              3);
    expect("graph>cudaGraphLaunch>[GPU] memcpy_HtoD", "gpu_bytes", 3 * BYTES);
    expect("graph>cudaGraphLaunch>[GPU] memset", "gpu_bytes", 3 * BYTES);
    expect("graph", "gpu_kernels", 0);
}

static void CUDART_CB do_nothing(void *)
{
}

/* A thread of CUDA's own may take a number that OpenMP's team should have had. */
static void helper_thread()
{
    void *pooled = nullptr;
    CHECK(cudaMallocAsync(&pooled, 1 << 20, nullptr));
    CHECK(cudaLaunchHostFunc(nullptr, do_nothing, nullptr));
    CHECK(cudaFreeAsync(pooled, nullptr));
    replay_in("graph", graph_of_kernels(2), 2);
    expect("run", "threads", 1);
}

static void launch_forms()
{
    unsigned ns = 1000;
    unsigned *runs = nullptr;
    void *arguments[] = {&ns, &runs};
    cudaLaunchConfig_t shape = {};
    shape.gridDim = shape.blockDim = 1;
    launch_in("per_thread", 2, ns);
    GPTLstart("extended");
    CHECK(cudaLaunchKernelEx(&shape, spin, ns, runs));
    GPTLstop("extended");
    GPTLstart("cooperative");
    CHECK(cudaLaunchCooperativeKernel(reinterpret_cast<const void *>(spin), 1, 1, arguments));
    GPTLstop("cooperative");
    expect("per_thread" + SPIN, "calls", 2);
    expect("extended" + SPIN, "calls", 1);
    expect("cooperative" + SPIN, "calls", 1);
    expect("gpus", "launches", 4);
}

static void in_child()
{
    int status = 0;
    GPTLinitialize();
    if (fork() == 0) {
        launch_in("child", 6, 1000);
        expect("child" + SPIN, "calls", 6);
        finish();
        fflush(nullptr);
        _exit(0);
    }
    require(wait(&status) > 0 && status == 0, "the child ends well");
    GPTLfinalize();
}

/* The option is set when CUDA is running already, so the driver never calls Stint. */
static void late()
{
    spin<<<1, 1>>>(0, nullptr);
    CHECK(cudaDeviceSynchronize());
    GPTLsetoption(GPTLgpu, 1);
    GPTLinitialize();
    launch_in("late", 4, 1000);
    expect("late" + SPIN, "calls", 4);
    finish();
}

static void launch_at_exit()
{
    launch_in("at_exit", 2, 0);
}

static void after_exit()
{
    CHECK(cudaFree(nullptr));
    atexit(launch_at_exit);
    launch_in("in_time", 3, 1000);
    CHECK(cudaDeviceSynchronize());
    expect("in_time" + SPIN, "calls", 3);
    expect("run", "gpu_missing_launches", 2);
}

static void no_device()
{
    int count = 0;
    GPTLinitialize();
    require(cudaGetDeviceCount(&count) != cudaSuccess, "CUDA finds no device");
    GPTLpr_profile("timing.json");
}

int main(int argc, char **argv)
{
    return run_case(argc, argv,
                    {{"restart", restart, BY_ITSELF},
                     {"replays", replays, IN_A_RUN},
                     {"short_threads", short_threads, IN_A_RUN},
                     {"hung", hung, IN_A_RUN},
                     {"unforced", unforced, IN_A_RUN},
                     {"graph_copies", graph_copies, IN_A_RUN},
                     {"helper_thread", helper_thread, IN_A_RUN},
                     {"launch_forms", launch_forms, IN_A_RUN},
                     {"fork", in_child, BY_ITSELF},
                     {"late", late, BY_ITSELF},
                     {"after_exit", after_exit, BY_ITSELF},
                     {"no_device", no_device, BY_ITSELF}});
}
