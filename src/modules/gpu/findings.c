/* Says how well the GPUs were used: the finding gpu_idle, a line of plain facts, and the warning
 * that ranks share a GPU while others are unused. */
#include <string.h>

#include "base/text.h"
#include "modules/gpu/sections.h"
#include "report/units.h"

/* Idle time below this share of the run is that of any queue of kernels. A region is named if it
 * has the second share of the idle time. No verdict is given if more records are in doubt than the
 * third. */
#define LEAST_IDLE_SHARE 0.01
#define LEAST_SHARE_OF_REGION 0.1
#define MOST_DOUBTFUL_SHARE 0.01

static bool is_same_host(const struct gpu_use *first, const struct gpu_use *second)
{
    return strcmp(first->host, second->host) == 0;
}

/* A device's number means nothing to another rank, which may see other devices. */
static bool is_same_gpu(const struct gpu_use *first, const struct gpu_use *second)
{
    return first == second ||
           (*first->device.uuid && strcmp(first->device.uuid, second->device.uuid) == 0);
}

uint32_t stint_gpu_sharers(const struct gpus *gpus, const struct gpu_use *use)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < gpus->count; i++)
        count += is_same_gpu(use, &gpus->uses[i]);
    return count;
}

/* Returns the end of the uses whose hosts are listed whole. */
static const struct gpu_use *end_of_whole_hosts(const struct gpus *gpus)
{
    const struct gpu_use *end = gpus->uses + gpus->count;
    while (gpus->count == MOST_USES && end > gpus->uses &&
           is_same_host(end - 1, &gpus->uses[MOST_USES - 1]))
        end--;
    return end;
}

/* Other ranks' work may have filled this rank's gaps, so all of it is taken off. */
static uint64_t certain_idle_ns(const struct gpus *gpus, const struct gpu_use *use)
{
    uint64_t ns = use->device.of[DEVICE_IDLE];
    for (const struct gpu_use *other = gpus->uses; other < gpus->uses + gpus->count; other++)
        if (other != use && is_same_gpu(use, other))
            ns -= stint_min(ns, other->device.of[DEVICE_BUSY]);
    return ns;
}

/* The run cannot gain more than the least idle time of any rank's busiest device. */
static const struct gpu_use *least_idle_use(const struct gpus *gpus)
{
    const struct gpu_use *end = end_of_whole_hosts(gpus);
    const struct gpu_use *least = NULL;
    uint64_t least_ns = UINT64_MAX;
    for (const struct gpu_use *use = gpus->uses; use < end;) {
        const struct gpu_use *busiest = use;
        for (; use < end && use->rank == busiest->rank; use++)
            if (use->device.of[DEVICE_BUSY] > busiest->device.of[DEVICE_BUSY])
                busiest = use;
        const uint64_t ns = certain_idle_ns(gpus, busiest);
        least = ns < least_ns ? busiest : least;
        least_ns = stint_min(ns, least_ns);
    }
    return least;
}

static double sum_of(const struct gpus *gpus, enum device_figure figure)
{
    double sum = 0;
    for (uint32_t i = 0; i < gpus->count; i++)
        sum += (double)gpus->uses[i].device.of[figure];
    return sum;
}

/* Work whose record is lost looks like a gap. */
static bool is_in_doubt(const struct profile *profile, const struct gpus *gpus)
{
    const uint64_t *faults = &profile->total[TOTAL_GPU_FAULTS];
    const double doubtful = (double)faults[GPU_DROPPED] + (double)faults[GPU_UNTIMED] +
                            (double)faults[GPU_LATE] + (double)faults[GPU_MISSING];
    return faults[GPU_CUT_BUFFERS] || faults[GPU_HELD_BUFFERS] ||
           doubtful > MOST_DOUBTFUL_SHARE * sum_of(gpus, DEVICE_RECORDS);
}

static double idle_in(const struct profile *profile, const struct row *region)
{
    (void)profile;
    const struct host_side *side = stint_section_data(region->sections, HOST_SIDE_SECTION);
    return side ? (double)side->idle_ns : 0;
}

/* The rows are sums over all ranks, of which a full list has only a part. */
static double all_idle_ns(const struct profile *profile, const struct gpus *gpus)
{
    double in_rows = 0;
    for (uint32_t i = 0; i < profile->regions.count; i++)
        in_rows += idle_in(profile, &profile->regions.rows[i]);
    const double listed = sum_of(gpus, DEVICE_IDLE);
    return listed > in_rows ? listed : in_rows;
}

static const char *advice(size_t regions, const struct gpus *gpus)
{
    if (2 * sum_of(gpus, DEVICE_SHORT_GAPS) > sum_of(gpus, DEVICE_IDLE))
        return "Most of that is in short gaps between launches: fuse kernels, launch them as a "
               "graph, or synchronise less often.";
    if (regions)
        return "Overlap that with the GPU's work, or move it to the GPU.";
    return "Mark regions or NVTX ranges to see what the host was doing, or see --view hotspots.";
}

void stint_diagnose_gpus(struct diagnosis *diagnosis)
{
    const struct profile *profile = diagnosis->profile;
    const struct gpus *gpus = stint_section_data(profile->sections, GPUS_SECTION);
    const struct gpu_use *use = gpus && !is_in_doubt(profile, gpus) ? least_idle_use(gpus) : NULL;
    const double ns = use ? (double)certain_idle_ns(gpus, use) : 0;
    if (!use || ns <= LEAST_IDLE_SHARE * diagnosis->run_ns)
        return;
    const double all_ns = all_idle_ns(profile, gpus);
    const struct row *rows[MOST_ROWS_IN_FINDING];
    size_t count = stint_best_rows(profile, idle_in, rows, MOST_ROWS_IN_FINDING);
    while (count && idle_in(profile, rows[count - 1]) < LEAST_SHARE_OF_REGION * all_ns)
        count--;

    FILE *out = stint_finding_begin(
        diagnosis,
        (struct finding){.kind = FINDING_GPU_IDLE,
                         .ns = ns,
                         .region = count ? stint_profile_text(profile, rows[0]->name) : NULL});
    fputs(gpus->count == 1 ? "The GPU was idle for " : "Every rank's GPU was idle for at least ",
          out);
    stint_put_cost(out, diagnosis, ns);
    for (size_t i = 0; i < count; i++) {
        fputs(i ? ", " : ", while the host was in ", out);
        stint_put_region_name(out, profile, rows[i]);
        fprintf(out, " (%.0f%%%s)", 100 * idle_in(profile, rows[i]) / all_ns, i ? "" : " of that");
    }
    fprintf(out, ". %s", advice(count, gpus));
}

/* A killed run may have rows of work that its devices' figures have yet to count. */
static void put_no_work(const struct block_context *context, const struct gpus *gpus)
{
    const struct rows *regions = &context->profile->regions;
    for (uint32_t i = 0; i < regions->count; i++)
        if (regions->rows[i].kind == stint_kind_from_word("gpu"))
            return;
    const char *cause = "CUDA was not started, or could not be watched";
    if (gpus->ranks_with_cuda)
        cause = gpus->launches ? "the launches have no records" : "no launch was seen";
    fprintf(context->out, "%sNo GPU work was recorded: %s.\n", context->prefix, cause);
}

void stint_put_gpu_use(const struct block_context *context)
{
    const struct gpus *gpus = stint_section_data(context->profile->sections, GPUS_SECTION);
    FILE *out = context->out;
    if (!gpus || !gpus->count) {
        if (gpus)
            put_no_work(context, gpus);
        return;
    }
    uint64_t peak = 0;
    for (uint32_t i = 0; i < gpus->count; i++)
        peak = stint_max(peak, gpus->uses[i].device.of[DEVICE_PEAK_BYTES]);
    fprintf(out, "%s%s %s and idle for %s", context->prefix,
            gpus->count == 1 ? "The GPU was busy for" : "On average, a rank's GPU was busy for",
            stint_duration(sum_of(gpus, DEVICE_BUSY) / gpus->count).text,
            stint_duration(sum_of(gpus, DEVICE_IDLE) / gpus->count).text);
    if (peak)
        fprintf(out, ", with at most %s allocated", stint_size((double)peak).text);
    if (gpus->launches)
        fprintf(out, ". The %s launch call(s) took %s each",
                stint_number((double)gpus->launches).text,
                stint_duration((double)gpus->launch_ns / (double)gpus->launches).text);
    fputs(".\n", out);
}

/* This sums up the uses of one host. */
struct placement {
    const struct gpu_use *most_shared, *end;
    uint32_t sharers, used, visible;
};

static struct placement placement_at(const struct gpu_use *first, const struct gpu_use *end)
{
    struct placement host = {.end = first};
    while (host.end < end && is_same_host(first, host.end))
        host.end++;
    for (const struct gpu_use *use = first; use < host.end; use++) {
        uint32_t sharers = 0;
        for (const struct gpu_use *other = use; other < host.end; other++)
            sharers += is_same_gpu(use, other);
        host.used += sharers == 1; /* Only the last use of each GPU counts it. */
        host.visible = (uint32_t)stint_max(host.visible, use->visible);
        host.most_shared = sharers > host.sharers ? use : host.most_shared;
        host.sharers = (uint32_t)stint_max(host.sharers, sharers);
    }
    return host;
}

/* A GPU that no rank can see may belong to another job, and is not called unused. */
void stint_put_unused_gpus(const struct block_context *context)
{
    const struct gpus *gpus = stint_section_data(context->profile->sections, GPUS_SECTION);
    if (!gpus)
        return;
    const struct gpu_use *end = end_of_whole_hosts(gpus);
    struct placement first = {0};
    uint32_t hosts = 0;
    for (const struct gpu_use *use = gpus->uses; use < end;) {
        const struct placement host = placement_at(use, end);
        if (host.sharers > 1 && host.used < host.visible && hosts++ == 0)
            first = host;
        use = host.end;
    }
    if (!hosts)
        return;
    FILE *out = context->out;
    fprintf(out, "%sWarning: %u ranks share the GPU of ", context->prefix, first.sharers);
    stint_put_rank(out, first.most_shared->rank, first.most_shared->host);
    fprintf(out, ", while %u of the %u GPUs that they can see had no work",
            first.visible - first.used, first.visible);
    if (hosts > 1)
        fprintf(out, ", and likewise on %u more host(s)", hosts - 1);
    fputs(". Choose a device by the rank within its host, with cudaSetDevice or "
          "CUDA_VISIBLE_DEVICES.\n",
          out);
}
