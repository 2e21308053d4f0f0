/* What the programs with cases share. Each case leaves timing.json, and a file of what judge.awk
 * should find in it. */
#pragma once

#include <string>

#include "gptl.h"
#include "gpu_example.h"
#include "gpu_spin.cuh"

static const std::string SPIN = ">[GPU] spin(unsigned int, unsigned int*)";
static FILE *expectations;
static int device_count;

static void expect_within(const std::string &path, const char *field, double least, double most)
{
    fprintf(expectations, "%s|%s|%.12g|%.12g\n", path.c_str(), field, least, most);
}

static void expect(const std::string &path, const char *field, double value, double tolerance = 0)
{
    expect_within(path, field, value * (1 - tolerance), value * (1 + tolerance));
}

static void require(bool holds, const char *claim)
{
    printf("%s: %s\n", holds ? "PASS" : "FAIL", claim);
    if (!holds)
        exit(1);
}

static void launch_in(const char *region, int count, unsigned ns, cudaStream_t stream = nullptr)
{
    GPTLstart(region);
    for (int i = 0; i < count; i++)
        spin<<<1, 1, 0, stream>>>(ns, nullptr);
    CHECK(cudaGetLastError());
    GPTLstop(region);
}

static void expect_no_faults()
{
    CHECK(cudaDeviceSynchronize());
    for (const char *fault : {"gpu_dropped_records", "gpu_untimed_records",
                              "gpu_unattributed_records", "gpu_late_records", "gpu_cut_buffers",
                              "gpu_held_buffers", "gpu_missing_launches?", "warnings"})
        expect("run", fault, 0);
}

static void finish()
{
    expect_no_faults();
    GPTLpr(0);
    GPTLpr_profile("timing.json");
}

/* A case that runs by itself starts CUDA, and any run, in its own way. */
enum setting { IN_A_RUN, BY_ITSELF };

struct named_case {
    std::string name;
    void (*run)();
    enum setting setting;
};

static int run_case(int argc, char **argv, std::initializer_list<named_case> cases)
{
    expectations = argc == 3 ? fopen(argv[2], "w") : nullptr;
    setvbuf(stdout, nullptr, _IOLBF, 0);
    for (const named_case &one : cases) {
        if (!expectations || one.name != argv[1])
            continue;
        if (one.setting == IN_A_RUN) {
            GPTLinitialize();
            device_count = choose_device(0);
        }
        one.run();
        if (one.setting == IN_A_RUN)
            finish();
        return fclose(expectations) != 0;
    }
    return 2;
}
