/* Lends buffers to CUPTI, and decodes the records in those that come back. */
#include "buffers.h"

#include <pthread.h>
#include <sys/mman.h>

#include "records.h"
#include "tally.h"

/* CUPTI holds a buffer for each launching thread, as well as the full ones that wait to be read. */
enum { BUFFER_BYTES = 1 << 20, MAX_BUFFERS = 512 };

/* There are two locks, so that a launch never waits for a buffer to be read. */
static pthread_mutex_t lending = PTHREAD_MUTEX_INITIALIZER, decoding = PTHREAD_MUTEX_INITIALIZER;
static uint8_t *spares[MAX_BUFFERS];
static size_t spare_count, lent_count;

/* From this version on, a null buffer makes CUPTI drop records, which it counts. An earlier CUPTI
 * crashes. It gets the last resort when memory has run out, and what it writes there is lost. */
enum { FIRST_API_THAT_TAKES_REFUSAL = 27 };
static uint64_t last_resort[BUFFER_BYTES / sizeof(uint64_t)];

static void CUPTIAPI lend(uint8_t **buffer, size_t *size, size_t *most_records)
{
    const bool may_refuse = stint_cupti.version >= FIRST_API_THAT_TAKES_REFUSAL;
    pthread_mutex_lock(&lending);
    void *pages = MAP_FAILED;
    if (spare_count > 0)
        pages = spares[--spare_count];
    else if (lent_count < MAX_BUFFERS || !may_refuse)
        pages =
            mmap(NULL, BUFFER_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    STORE(lent_count, lent_count + (pages != MAP_FAILED));
    pthread_mutex_unlock(&lending);
    /* A thread that has ended leaves its buffer with CUPTI until a flush. */
    if (LOAD(lent_count) >= MAX_BUFFERS / 2)
        stint_host->ask_for_flush();
    if (pages == MAP_FAILED)
        pages = may_refuse ? NULL : last_resort;
    *buffer = pages;
    *size = pages ? BUFFER_BYTES : 0;
    *most_records = 0;
}

void stint_buffers_count_dropped(void)
{
    size_t dropped = 0;
    if (stint_cupti.cuptiActivityGetNumDroppedRecords(NULL, 0, &dropped) != CUPTI_SUCCESS)
        return;
    stint_host->count_fault(GPU_DROPPED, dropped);
    stint_tally_records(dropped);
}

static void decode(uint8_t *buffer, size_t valid_bytes)
{
    CUpti_Activity *record = NULL;
    CUptiResult result = CUPTI_SUCCESS;
    pthread_mutex_lock(&decoding);
    while ((result = stint_cupti.cuptiActivityGetNextRecord(buffer, valid_bytes, &record)) ==
           CUPTI_SUCCESS)
        stint_record_decode(record);
    pthread_mutex_unlock(&decoding);
    if (result != CUPTI_ERROR_MAX_LIMIT_REACHED)
        stint_host->count_fault(GPU_CUT_BUFFERS, 1);
}

static void CUPTIAPI take_back(CUcontext context, uint32_t stream, uint8_t *buffer, size_t size,
                               size_t valid_bytes)
{
    (void)context, (void)stream;
    if (!buffer || buffer == (uint8_t *)last_resort)
        return;
    if (valid_bytes > 0)
        decode(buffer, valid_bytes);
    stint_buffers_count_dropped();
    pthread_mutex_lock(&lending);
    /* The buffer may be one that an earlier client of CUPTI lent, and is then not kept. */
    if (lent_count > 0 && size == BUFFER_BYTES) {
        if (lent_count <= MAX_BUFFERS && spare_count < MAX_BUFFERS)
            spares[spare_count++] = buffer;
        else
            munmap(buffer, size);
        STORE(lent_count, lent_count - 1);
    }
    pthread_mutex_unlock(&lending);
}

CUptiResult stint_buffers_register(void)
{
    return stint_cupti.cuptiActivityRegisterCallbacks(lend, take_back);
}

uint64_t stint_buffers_lent(void)
{
    return LOAD(lent_count);
}

bool stint_buffers_are_overdrawn(void)
{
    return LOAD(lent_count) > MAX_BUFFERS;
}
