/* Prints a watcher's name, then the nanoseconds per launch of empty kernels and of kernels of 100
 * us. usage: cost none | bare | callbacks | stint | both
 *
 * The bare client takes the same kinds of record as Stint, and only counts them. "callbacks"
 * is that client with empty callbacks on the same calls, and "both" is that client beside Stint. */
#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstring>
#include <string>

#include "bare_client.cuh"
#include "gptl.h"
#include "gpu_example.h"
#include "gpu_spin.cuh"

enum { ROUNDS = 5, EMPTY_LAUNCHES = 40000, LONG_LAUNCHES = 1000 };

static std::atomic<long> records;

static void CUPTIAPI take_back(CUcontext, uint32_t, uint8_t *buffer, size_t, size_t valid_bytes)
{
    CUpti_Activity *record = nullptr;
    while (cuptiActivityGetNextRecord(buffer, valid_bytes, &record) == CUPTI_SUCCESS)
        records += record->kind == CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL;
    free(buffer);
}

static void CUPTIAPI ignore(void *, CUpti_CallbackDomain, CUpti_CallbackId, const void *)
{
}

static bool is_none(const char *)
{
    return false;
}

/* Of the calls that Stint watches, the timed loops make only these. */
static bool is_watched_by_stint(const char *name)
{
    return strstr(name, "Launch") || strstr(name, "Synchronize");
}

static double ns_per_launch(int launches, unsigned ns)
{
    double best = 1e30;
    for (int round = 0; round < ROUNDS; round++) {
        const auto began = std::chrono::steady_clock::now();
        for (int i = 0; i < launches; i++)
            spin<<<1, 1>>>(ns, nullptr);
        CHECK(cudaDeviceSynchronize());
        const std::chrono::duration<double, std::nano> spent =
            std::chrono::steady_clock::now() - began;
        best = std::min(best, spent.count() / launches);
    }
    return best;
}

/* A watcher that saw nothing would look cheap. */
static bool saw_all(const std::string &watcher)
{
    const long launched = ROUNDS * (EMPTY_LAUNCHES + LONG_LAUNCHES);
    if (watcher == "bare" || watcher == "callbacks")
        return cuptiActivityFlushAll(0) == CUPTI_SUCCESS && records == launched;
    const std::string search =
        "grep -q '\"gpu_kernels\":{\"value\":" + std::to_string(launched) + ",' cost.json";
    return watcher != "stint" || (GPTLpr_profile("cost.json") == 0 && system(search.c_str()) == 0);
}

int main(int argc, char **argv)
{
    const std::string watcher = argc > 1 ? argv[1] : "none";
    if (watcher != "none" && watcher != "stint" &&
        !start_bare_client(ignore, watcher == "bare" ? is_none : is_watched_by_stint, take_back))
        return 1;
    GPTLsetoption(GPTLgpu, watcher == "stint" || watcher == "both");
    GPTLinitialize();
    choose_device(0);
    GPTLstart("step");
    GPTLstart("solve");
    const double empty = ns_per_launch(EMPTY_LAUNCHES, 0);
    const double spinning = ns_per_launch(LONG_LAUNCHES, 100000);
    printf("%s %.1f %.1f\n", watcher.c_str(), empty, spinning);
    return !saw_all(watcher);
}
