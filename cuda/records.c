/* Decodes the records of kernels, copies, memsets and allocations, and finds the ticket and the
 * name of each piece of work. */
#include "records.h"

#include "base/key.h"
#include "launches.h"
#include "tally.h"

/* These are the newest forms that CUDA 12.0 has. Later forms add members at the end. */
typedef CUpti_ActivityKernel9 kernel_record;
typedef CUpti_ActivityMemcpy5 copy_record;
typedef CUpti_ActivityMemcpyPtoP4 peer_copy_record;
typedef CUpti_ActivityMemset4 memset_record;
typedef CUpti_ActivityMemory3 memory_record;

/* One build serves CUDA 12 and 13, so the last member that is read must not move between them. */
_Static_assert(offsetof(kernel_record, graphId) == 156 &&
                   offsetof(copy_record, correlationId) == 44 &&
                   offsetof(peer_copy_record, correlationId) == 60 &&
                   offsetof(memset_record, correlationId) == 44 &&
                   offsetof(memory_record, deviceId) == 52,
               "the records are laid out as in CUDA 12 and 13");

/* Names are cached, since demangling takes microseconds. The cache goes by contents, since an
 * unloaded CUDA module frees its names. */
static uint32_t name_of(const char *text)
{
    enum { SETS = 2048, WAYS = 4 };
    static struct {
        uint64_t hash;
        uint32_t name;
    } cache[SETS][WAYS];
    const uint64_t hash = stint_hash(text, strlen(text));
    __typeof__(**cache) *set = cache[hash % SETS];
    for (int way = 0; way < WAYS; way++)
        if (set[way].name && set[way].hash == hash)
            return set[way].name;
    memmove(&set[1], set, (WAYS - 1) * sizeof *set);
    set->hash = hash;
    set->name = stint_host->name(text, NAME_OF_WORK);
    return set->name;
}

static const char *copy_name(uint8_t kind)
{
    switch (kind) {
    case CUPTI_ACTIVITY_MEMCPY_KIND_HTOD:
    case CUPTI_ACTIVITY_MEMCPY_KIND_HTOA:
        return "memcpy_HtoD";
    case CUPTI_ACTIVITY_MEMCPY_KIND_DTOH:
    case CUPTI_ACTIVITY_MEMCPY_KIND_ATOH:
        return "memcpy_DtoH";
    case CUPTI_ACTIVITY_MEMCPY_KIND_DTOD:
    case CUPTI_ACTIVITY_MEMCPY_KIND_DTOA:
    case CUPTI_ACTIVITY_MEMCPY_KIND_ATOD:
    case CUPTI_ACTIVITY_MEMCPY_KIND_ATOA:
        return "memcpy_DtoD";
    case CUPTI_ACTIVITY_MEMCPY_KIND_HTOH:
        return "memcpy_HtoH";
    case CUPTI_ACTIVITY_MEMCPY_KIND_PTOP:
        return "memcpy_PtoP";
    default:
        return "memcpy";
    }
}

/* Work that is not measured is passed on too, since the device was not idle during it. */
static void pass_on(struct gpu_work work, uint32_t correlation, const char *name)
{
    if (!stint_launch_find(correlation, &work.ticket))
        stint_host->count_fault(GPU_UNATTRIBUTED, 1);
    else if (work.ticket != NOT_MEASURED)
        work.name = name_of(name);
    stint_host->record(&work);
}

static void pass_on_memory(const memory_record *memory)
{
    const bool is_release =
        memory->memoryOperationType == CUPTI_ACTIVITY_MEMORY_OPERATION_TYPE_RELEASE;
    if (memory->memoryKind >= CUPTI_ACTIVITY_MEMORY_KIND_DEVICE)
        stint_host->record_memory(memory->deviceId, memory->timestamp,
                                  (int64_t)(is_release ? -memory->bytes : memory->bytes));
}

/* The records share the names of these members, but not their places. */
#define WORK_OF(record, ...) \
    (struct gpu_work) \
    { \
        .device = (record)->deviceId, .stream = (record)->streamId, .start_ns = (record)->start, \
        .end_ns = (record)->end, __VA_ARGS__ \
    }

void stint_record_decode(const CUpti_Activity *record)
{
    const kernel_record *kernel = (const void *)record;
    const copy_record *copy = (const void *)record;
    const peer_copy_record *peer_copy = (const void *)record;
    const memset_record *set = (const void *)record;
    switch (record->kind) {
    case CUPTI_ACTIVITY_KIND_KERNEL:
    case CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL:
        stint_tally_records(kernel->graphId == 0);
        pass_on(WORK_OF(kernel, .is_kernel = true), kernel->correlationId,
                kernel->name && *kernel->name ? kernel->name : "kernel");
        break;
    case CUPTI_ACTIVITY_KIND_MEMCPY:
        pass_on(WORK_OF(copy, .bytes = copy->bytes), copy->correlationId,
                copy_name(copy->copyKind));
        break;
    case CUPTI_ACTIVITY_KIND_MEMCPY2:
        pass_on(WORK_OF(peer_copy, .bytes = peer_copy->bytes), peer_copy->correlationId,
                copy_name(CUPTI_ACTIVITY_MEMCPY_KIND_PTOP));
        break;
    case CUPTI_ACTIVITY_KIND_MEMSET:
        pass_on(WORK_OF(set, .bytes = set->bytes), set->correlationId, "memset");
        break;
    case CUPTI_ACTIVITY_KIND_MEMORY2:
        pass_on_memory((const void *)record);
        break;
    default:
        break;
    }
}
