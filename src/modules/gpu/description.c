/* What the gpu module adds to the settings, the kinds, the sections, the views and the findings. */
#include "base/description.h"
#include "format/kinds.h"
#include "gptl.h"
#include "modules/gpu/sections.h"
#include "report/findings.h"
#include "settings/options.h"

static const struct domain some_seconds = {0, 3600, .description = "a whole number up to 3600"};

// clang-format off
static const struct setting settings[] = {
    /* Many regions launch the same kernel, and only a full tree shows it under each. */
    {"GPTL_GPU", &stint_a_switch, GPTL_OPTION(GPTLgpu),
     .implies = {{"GPTL_NVTX_CAPTURE", 1}, {"GPTL_PRINT_METHOD", METHOD_FULL_TREE}},
     .flag = {.name = "gpu", .value = "1", .help = "time CUDA kernels, copies and NVTX ranges",
              .place = 70}},
    {"GPTL_GPU_FLUSH", &some_seconds, .default_value = 2},
    {.variable = "GPTL_NVTX_CAPTURE", .domain = &stint_a_switch, GPTL_OPTION(GPTLnvtx_capture)},
    /* Ranges are emitted for another profiler, which wants the program's own ranges too. */
    {"GPTL_NVTX_EMIT", &stint_a_switch, GPTL_OPTION(GPTLnvtx_emit),
     .implies = {{"GPTL_NVTX_CAPTURE", 0}}},
    {0},
};
// clang-format on

static const struct kind kinds[] = {
    {.word = "cuda", .hue = 150, .has_wall_time = true},
    {.word = "gpu",
     .name_prefix = "[GPU] ",
     .time_metric = "gpu_time",
     .hue = 150,
     .has_cxx_names = true},
    {0},
};

extern const struct block stint_gpu_blocks[];
static const size_t record_sizes[] = {sizeof(struct gpu_node), sizeof(struct gpu_path),
                                      sizeof(struct gpu_process), 0};

const struct description stint_gpu_description = {
    .name = "gpu",
    .blocks = stint_gpu_blocks,
    .settings = settings,
    .kinds = kinds,
    .sections = stint_gpu_sections,
    .listings = stint_gpu_listings,
    .diagnose = stint_diagnose_gpus,
    .record_sizes = record_sizes,
    .reader = &stint_gpu_reader,
};
