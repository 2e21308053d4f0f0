/* Launches, records and look-ups for the tests of the back end. */
#include "activity.h"

#include "session/capture.h"

struct profile profile;

void begin(void)
{
    stand_in.is_working = false;
    OK(setenv("GPTL_GPU_FLUSH", "0", 1)); /* A flush at any moment would make the figures differ. */
    OK(GPTLsetoption(GPTLgpu, 1));
    OK(GPTLinitialize());
}

uint32_t launch(void)
{
    return stand_in_call("cudaLaunchKernel_v7000");
}

uint32_t launch_in(const char *region)
{
    OK(GPTLstart(region));
    const uint32_t id = launch();
    OK(GPTLstop(region));
    return id;
}

void ran_on(uint32_t device, uint32_t id, const char *name, uint64_t start, uint64_t end)
{
    const kernel_record kernel = {.kind = CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL,
                                  .start = start,
                                  .end = end,
                                  .deviceId = device,
                                  .correlationId = id,
                                  .name = name};
    stand_in_put(&kernel, sizeof kernel);
}

void ran(uint32_t id, const char *name, uint64_t start, uint64_t end)
{
    ran_on(0, id, name, start, end);
}

void capture(void)
{
    stint_profile_free(&profile);
    OK(stint_capture_profile(0, &profile));
}

/* "/a/b" is a path, and "b" a region. */
const struct row *row(const char *name)
{
    const struct rows *rows = *name == '/' ? &profile.paths : &profile.regions;
    uint32_t parent = NO_PARENT;
    for (uint32_t i = 0; i < rows->count; i++) {
        const struct row *candidate = &rows->rows[i];
        if (*name != '/') {
            if (strcmp(name, stint_profile_text(&profile, candidate->name)) == 0)
                return candidate;
            continue;
        }
        const size_t length = strcspn(name + 1, "/");
        const char *own = stint_path_name(&profile, candidate);
        if (candidate->parent != parent || strlen(own) != length ||
            strncmp(own, name + 1, length) != 0)
            continue;
        parent = i;
        name += length + 1;
        if (!*name)
            return candidate;
    }
    return NULL;
}

long long calls(const char *name)
{
    return row(name) ? (long long)row(name)->stats.count[COUNT_CALLS] : -1;
}

long long metric(const char *name, const char *metric_name)
{
    const struct merged_tally *tally =
        row(name)
            ? stint_row_tally(&profile, row(name), stint_profile_column(&profile, metric_name))
            : NULL;
    return tally ? (long long)tally->total : -1;
}

uint64_t faults(enum gpu_fault fault)
{
    return profile.total[TOTAL_GPU_FAULTS + fault];
}
