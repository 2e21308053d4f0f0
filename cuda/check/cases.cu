/* Cases of known work for a GPU.
 * usage: GPTL_GPU=1 cases NAME EXPECTATIONS */
#include <cuda.h>
#include <dlfcn.h>
#include <nvtx3/nvToolsExt.h>
#ifdef HAS_CUBLAS
#include <cublas_v2.h>
#endif

#include <chrono>
#include <thread>
#include <vector>

#include "cases.cuh"

extern "C" bool (*stint_is_device_memory)(const void *address);

static void copies()
{
    enum { BYTES = 3 << 20 };
    std::vector<char> host(BYTES);
    char *device = nullptr, *managed = nullptr, *pinned = nullptr;
    GPTLstart("copies");
    CHECK(cudaMalloc(&device, 2 * BYTES));
    CHECK(cudaMallocManaged(&managed, 64));
    CHECK(cudaMallocHost(&pinned, BYTES));
    CHECK(cudaMemcpy(device, host.data(), BYTES, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpyAsync(pinned, device, BYTES - 1, cudaMemcpyDeviceToHost));
    CHECK(cudaMemcpyAsync(device + BYTES, device, BYTES - 2, cudaMemcpyDeviceToDevice));
    CHECK(cudaMemsetAsync(device, 1, BYTES - 4));
    GPTLstop("copies");
    expect("copies>cudaMalloc", "calls", 1);
    expect("copies>cudaMemcpy>[GPU] memcpy_HtoD", "gpu_bytes", BYTES);
    expect("copies>[GPU] memcpy_DtoH", "gpu_bytes", BYTES - 1);
    expect("copies>[GPU] memcpy_DtoD", "gpu_bytes", BYTES - 2);
    expect("copies>[GPU] memset", "gpu_bytes", BYTES - 4);
    require(stint_is_device_memory && stint_is_device_memory(device + 5) &&
                stint_is_device_memory(managed) && !stint_is_device_memory(pinned) &&
                !stint_is_device_memory(host.data()) && cudaGetLastError() == cudaSuccess,
            "device and managed memory are told from the host's");
}

static void through_driver()
{
    const auto launch = reinterpret_cast<decltype(&cuLaunchKernel)>(
        dlsym(dlopen("libcuda.so.1", RTLD_LAZY), "cuLaunchKernel"));
    cudaFunction_t function;
    unsigned ns = 1000;
    unsigned *runs = nullptr;
    void *arguments[] = {&ns, &runs};
    CHECK(cudaGetFuncBySymbol(&function, reinterpret_cast<const void *>(spin)));
    GPTLstart("driver");
    require(launch &&
                launch(function, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments, nullptr) == CUDA_SUCCESS,
            "the driver launches a kernel");
    GPTLstop("driver");
    expect("driver" + SPIN, "calls", 1);
}

static void through_library()
{
#ifdef HAS_CUBLAS
    cublasHandle_t handle;
    float *vector = nullptr;
    const float factor = 2;
    CHECK(cudaMalloc(&vector, 1000 * sizeof *vector));
    require(cublasCreate(&handle) == CUBLAS_STATUS_SUCCESS, "cuBLAS starts");
    GPTLstart("cublas");
    cublasSscal(handle, 1000, &factor, vector, 1);
    GPTLstop("cublas");
    expect_within("cublas", "gpu_kernels", 1, 4);
#endif
}

static void attribution()
{
    launch_in("warm_up", 1, 0); /* The first launch loads the kernel. */
    /* Long enough that each finishes while another region is on. */
    GPTLstart("step");
    launch_in("a", 3, 2000000);
    launch_in("b", 5, 1000000);
    nvtxRangePushA("range");
    launch_in("a", 7, 1000);
    nvtxRangePop();
    GPTLstop("step");
    expect("step>a" + SPIN, "calls", 3);
    expect("step>b" + SPIN, "calls", 5);
    expect("step>range>a" + SPIN, "calls", 7);
    expect("step", "gpu_kernels", 15);
    expect_within("step>b", "total_s", 0, 0.002); /* No synchronisation was added. */
    copies();
    through_driver();
    through_library();
}

static void times()
{
    enum { KERNELS = 50 };
    cudaEvent_t before[KERNELS], after[KERNELS];
    launch_in("warm_up", 20, 1000000); /* And keeps the queue full. */
    for (int i = 0; i < KERNELS; i++) {
        CHECK(cudaEventCreate(&before[i]));
        CHECK(cudaEventCreate(&after[i]));
        CHECK(cudaEventRecord(before[i]));
        launch_in("timed", 1, 1000000);
        CHECK(cudaEventRecord(after[i]));
    }
    CHECK(cudaDeviceSynchronize());
    double seconds = 0;
    for (int i = 0; i < KERNELS; i++) {
        float ms = 0;
        CHECK(cudaEventElapsedTime(&ms, before[i], after[i]));
        seconds += ms / 1e3;
    }
    expect("timed", "gpu_time", seconds, 0.02);
    expect("timed", "gpu_busy", seconds, 0.02);
}

static void threads()
{
    std::vector<std::thread> all;
    for (int t = 0; t < 4; t++) {
        const std::string name = "thread" + std::to_string(t);
        expect(name + SPIN, "calls", 6000 + t);
        all.emplace_back([t, name] {
            cudaStream_t stream;
            CHECK(cudaSetDevice(t % device_count));
            CHECK(cudaStreamCreate(&stream));
            launch_in(name.c_str(), 6000 + t, 1000, stream);
            CHECK(cudaStreamSynchronize(stream));
        });
    }
    for (std::thread &thread : all)
        thread.join();
}

static void running()
{
    launch_in("long", 1, 500000000);
    GPTLpr_profile("early.json");
    require(cudaStreamQuery(nullptr) == cudaErrorNotReady, "a report does not wait for the device");
    expect("long", "gpu_time", 0.5, 0.02);
}

static void reset()
{
    launch_in("before", 10, 1000000);
    CHECK(cudaDeviceReset());
    launch_in("after", 4, 1000);
    expect("before" + SPIN, "calls", 10);
    expect("after" + SPIN, "calls", 4);
}

static float resident_mib()
{
    float size = 0, resident = 0;
    CHECK(cudaDeviceSynchronize());
    GPTLget_procsiz(&size, &resident);
    return resident;
}

static void many()
{
    launch_in("many", 500000, 0);
    const float early = resident_mib();
    launch_in("many", 2500000, 0);
    const float growth = resident_mib() - early;
    printf("Memory grew by %.1f MiB over 2,500,000 launches.\n", growth);
    require(growth < 32, "memory is bounded");
    expect("many" + SPIN, "calls", 3000000);
}

static void leave_to_exit()
{
    launch_in("last", 9, 1000);
    expect("last" + SPIN, "calls", 9);
    expect_no_faults();
}

/* The device idles during "output", but not during "hidden". */
static void idle()
{
    for (int i = 0; i < 11; i++) {
        launch_in("solve", 1, 30000000);
        for (const char *region : {"hidden", "output"}) {
            GPTLstart(region);
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
            GPTLstop(region);
            CHECK(cudaDeviceSynchronize());
        }
    }
    expect_within("output", "idle_s", 0.198, 0.23);
    expect_within("hidden", "idle_s?", 0, 0.002);
    expect_within("gpus", "idle_s", 0.2, 0.235);
    expect("gpus", "busy_s", 0.33, 0.02);
    expect("solve", "launches", 11);
}

/* At the peak there are 256 MiB of plain memory, and 128 MiB from a pool. */
static void memory()
{
    const size_t mib = 1 << 20;
    void *plain = nullptr, *pooled = nullptr, *pinned = nullptr;
    CHECK(cudaMallocHost(&pinned, 64 * mib));
    for (int round = 0; round < 3; round++) {
        CHECK(cudaMalloc(&plain, 256 * mib));
        CHECK(cudaMallocAsync(&pooled, 128 * mib, nullptr));
        launch_in("work", 1, 1000);
        CHECK(cudaFreeAsync(pooled, nullptr));
        CHECK(cudaFree(plain));
    }
    expect_within("gpus", "peak_bytes", 384 * mib, 416 * mib);
}

static void identity()
{
    cudaDeviceProp device;
    char search[64];
    CHECK(cudaSetDevice(device_count - 1));
    CHECK(cudaGetDeviceProperties(&device, device_count - 1));
    launch_in("work", 1, 1000);
    CHECK(cudaDeviceSynchronize());
    GPTLpr_profile("early.json");
    const auto *uuid = reinterpret_cast<const unsigned char *>(device.uuid.bytes);
    snprintf(search, sizeof search, "grep -q 'uuid\":\"%02x%02x%02x%02x-' early.json", uuid[0],
             uuid[1], uuid[2], uuid[3]);
    require(system(search) == 0, "the profile has the device's UUID");
    expect("gpus", "device", device_count - 1);
    expect("gpus", "visible", device_count);
}

int main(int argc, char **argv)
{
    return run_case(argc, argv,
                    {{"attribution", attribution, IN_A_RUN},
                     {"times", times, IN_A_RUN},
                     {"threads", threads, IN_A_RUN},
                     {"running", running, IN_A_RUN},
                     {"reset", reset, IN_A_RUN},
                     {"many", many, IN_A_RUN},
                     {"exit", leave_to_exit, BY_ITSELF},
                     {"idle", idle, IN_A_RUN},
                     {"memory", memory, IN_A_RUN},
                     {"identity", identity, IN_A_RUN}});
}
