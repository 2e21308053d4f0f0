/* What a profile holds about GPUs beside the metrics of its rows, and the code that shows it. */
#pragma once

#include "modules/gpu/records.h"
#include "profile/reader.h"
#include "report/findings.h"

/* A row has this section for what happened in it, without its children. */
struct host_side {
    uint64_t launches, launch_ns, idle_ns;
};

/* This is one rank's use of one device. */
struct gpu_use {
    uint32_t rank, number;
    uint32_t visible; /* The rank could see so many devices. It is 0 if that is not known. */
    char host[GPU_TEXT_BYTES];
    struct gpu_device device;
};

/* A profile lists the first uses in the order of host, rank and number. So every host that it
 * lists is whole, but for the last of a full list. */
enum { MOST_USES = 1024 };

/* The run has this section, in one block from malloc. */
struct gpus {
    uint64_t ranks_with_cuda;
    uint64_t launches, launch_ns;
    uint32_t count;
    struct gpu_use uses[];
};

extern const struct section stint_gpu_sections[];
#define GPUS_SECTION (&stint_gpu_sections[0])
#define HOST_SIDE_SECTION (&stint_gpu_sections[1])

bool stint_gpus_read_process(const struct source *source, struct snapshot *snapshot);

/* findings.c and listings.c show them. */
void stint_diagnose_gpus(struct diagnosis *diagnosis);
void stint_put_gpu_use(const struct block_context *context);
void stint_put_unused_gpus(const struct block_context *context);
/* Returns how many of the listed ranks used the same GPU, the use's own rank included. */
uint32_t stint_gpu_sharers(const struct gpus *gpus, const struct gpu_use *use);
extern const struct listing stint_gpu_listings[];
