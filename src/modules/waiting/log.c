/* Turns marks into intervals, and thins the log when it is full. */
#include "modules/waiting/log.h"

#include "modules/waiting/accounts.h"

/* Work that takes less of an interval than this counts towards the rank, but not to any path. */
enum { LEAST_SHARE_BITS = 10, HIGHEST_LEVEL = 63 };

unsigned stint_log_level;

static struct book {
    int64_t own_ns[MOST_ACCOUNTS]; /* These are 0 between calls. */
    uint64_t words[LOG_BYTES / sizeof(uint64_t)];
} * book;

static size_t used;

bool stint_log_open(void)
{
    book = stint_pages_map(sizeof *book);
    stint_log_clear();
    return book != NULL;
}

void stint_log_clear(void)
{
    used = stint_log_level = 0;
}

void stint_log_close(void)
{
    stint_pages_unmap(book, sizeof *book);
    book = NULL;
}

static size_t bytes_for(size_t gains, size_t samples)
{
    return sizeof(struct interval) + gains * sizeof(struct gain) +
           samples * sizeof(struct kept_sample);
}

static size_t bytes_of(const struct interval *interval)
{
    return bytes_for(interval->gain_count, interval->sample_count);
}

static struct interval *interval_at(size_t offset)
{
    return (void *)((char *)book->words + offset);
}

struct interval *stint_interval_after(const struct interval *interval)
{
    const size_t offset =
        interval ? (size_t)((const char *)interval - (char *)book->words) + bytes_of(interval) : 0;
    return offset < used ? interval_at(offset) : NULL;
}

double stint_chance_of(const struct interval *interval)
{
    const double chance =
        ((double)interval->length_ns + 1) / (double)(UINT64_C(1) << stint_log_level);
    return chance < 1 ? chance : 1;
}

static void thin(void)
{
    size_t kept = 0;
    stint_log_level++;
    for (size_t offset = 0, bytes = 0; offset < used; offset += bytes) {
        const struct interval *interval = interval_at(offset);
        bytes = bytes_of(interval);
        if (!stint_is_drawn(interval->number, interval->length_ns))
            continue;
        if (kept < offset)
            memmove(interval_at(kept), interval, bytes);
        kept += bytes;
    }
    used = kept;
}

static void add_gains(struct interval *interval, const struct mark *mark, uint64_t tick_scale)
{
    const uint16_t *end = mark->touched + mark->touched_count;
    for (uint32_t i = 0; i < mark->touched_count; i++) {
        const int64_t ns = (int64_t)stint_mark_gain_ns(mark, i, tick_scale);
        book->own_ns[mark->touched[i]] += ns;
        book->own_ns[stint_accounts[mark->touched[i]].payer] -= ns;
    }
    for (const uint16_t *number = mark->touched; number < end; number++) {
        const bool is_mpi = stint_accounts[*number].is_mpi;
        uint64_t ns = stint_elapsed(0, (uint64_t)book->own_ns[*number]);
        interval->mpi_ns += is_mpi ? ns : 0;
        if (*number == interval->closing_account)
            ns = stint_elapsed(interval->closing_ns, ns);
        if (ns && (is_mpi || ns >= interval->length_ns >> LEAST_SHARE_BITS))
            interval->gains[interval->gain_count++] = stint_gain(*number, ns);
    }
    for (const uint16_t *number = mark->touched; number < end; number++)
        book->own_ns[*number] = book->own_ns[stint_accounts[*number].payer] = 0;
}

void stint_log_add(const struct interval *head, const struct mark *mark, uint64_t tick_scale)
{
    const size_t most_bytes = bytes_for(mark->touched_count, mark->sample_count);
    while (used + most_bytes > LOG_BYTES && stint_log_level < HIGHEST_LEVEL)
        thin();
    if (used + most_bytes > LOG_BYTES || !stint_is_drawn(head->number, head->length_ns))
        return;
    struct interval *interval = interval_at(used);
    *interval = *head;
    add_gains(interval, mark, tick_scale);
    interval->sample_count = (uint16_t)mark->sample_count;
    interval->grain_us = (uint32_t)stint_min(mark->grain_ns / 1000, UINT32_MAX);
    memcpy(interval->gains + interval->gain_count, mark->samples,
           mark->sample_count * sizeof *mark->samples);
    used += bytes_of(interval);
}
