/* Keeps each device's busy time, idle time and peak of memory in the arena. */
#include <stdio.h>
#include <unistd.h>

#include "base/locks.h"
#include "format/header.h"
#include "modules/gpu/idle_time.h"

static struct pool pool;
static struct gpu_process *process;

static struct progress {
    uint64_t busy_until; /* This is 0 before the first work. */
    uint64_t allocated_bytes;
} progress[MAX_DEVICES];

bool stint_devices_prepare(void)
{
    stint_lock(LOCK_GPU);
    if (!process) {
        const stint_ref ref = stint_pool_take(&pool, sizeof *process);
        PUBLISH(process, stint_at(ref));
        if (process)
            gethostname(process->host, sizeof process->host - 1);
        PUBLISH(stint_gpu_header(stint_header())->process, ref);
    }
    stint_unlock(LOCK_GPU);
    return process != NULL;
}

void stint_devices_note_attached(void)
{
    STORE(process->is_attached, true);
}

void stint_devices_describe(uint32_t device, const char *model, const char *uuid)
{
    stint_lock(LOCK_GPU);
    if (device == process->device_count && device < MAX_DEVICES) {
        snprintf(process->devices[device].model, GPU_TEXT_BYTES, "%s", model);
        snprintf(process->devices[device].uuid, GPU_TEXT_BYTES, "%s", uuid);
        PUBLISH(process->device_count, device + 1);
    }
    stint_unlock(LOCK_GPU);
}

static void add(uint64_t *figure, uint64_t amount)
{
    STORE(*figure, stint_saturating_sum(*figure, amount));
}

/* Memory that was allocated before CUDA was watched may be freed later. */
static void settle_memory(uint64_t figures[DEVICE_FIGURES], struct progress *state, int64_t change)
{
    state->allocated_bytes = stint_elapsed(0, state->allocated_bytes + (uint64_t)change);
    STORE(figures[DEVICE_PEAK_BYTES],
          stint_max(figures[DEVICE_PEAK_BYTES], state->allocated_bytes));
}

void stint_devices_settle(const struct interval *interval)
{
    if (!process || interval->device >= MAX_DEVICES)
        return;
    uint64_t *figures = process->devices[interval->device].of;
    struct progress *state = &progress[interval->device];
    if (interval->memory_change) {
        settle_memory(figures, state, interval->memory_change);
        return;
    }
    const uint64_t until = state->busy_until;
    state->busy_until = stint_max(until, interval->end);
    if (!interval->node)
        return;
    if (figures[DEVICE_RECORDS] && interval->start > until) {
        const uint64_t gap = interval->start - until;
        add(&figures[DEVICE_IDLE], gap);
        add(&figures[DEVICE_SHORT_GAPS], gap < SHORT_GAP_NS ? gap : 0);
        stint_pauses_charge(until, interval->start, interval->node->parent);
    }
    add(&figures[DEVICE_RECORDS], 1);
    add(&figures[DEVICE_BUSY], state->busy_until - stint_max(until, interval->start));
}

static void begin_again(void)
{
    stint_zero_words(process, offsetof(struct gpu_process, reset_at));
    for (int i = 0; i < MAX_DEVICES; i++) {
        stint_zero_words(process->devices[i].of, sizeof process->devices[i].of);
        STORE(process->devices[i].of[DEVICE_PEAK_BYTES], progress[i].allocated_bytes);
        progress[i].busy_until = 0;
    }
    STORE(process->reset_at, LOAD(stint_header()->reset_at));
}

static bool awaits_reset(void)
{
    return LOAD(process->reset_at) != LOAD(stint_header()->reset_at);
}

void stint_devices_follow_reset(void)
{
    if (process && awaits_reset()) {
        stint_busy_settle();
        begin_again();
    }
}

void stint_devices_count_launch(uint64_t ticks)
{
    if (UNLIKELY(awaits_reset())) {
        stint_lock(LOCK_GPU);
        stint_devices_follow_reset();
        stint_unlock(LOCK_GPU);
    }
    __atomic_fetch_add(&process->launches, 1, __ATOMIC_RELAXED);
    __atomic_fetch_add(&process->launch_ticks, ticks, __ATOMIC_RELAXED);
}

void stint_devices_end_run(void)
{
    stint_pauses_release();
    if (process) {
        begin_again();
        STORE(process->is_attached, false);
    }
}
