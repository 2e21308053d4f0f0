/* Reads the peak of each of Kokkos's memory spaces into snapshots, and merges, stores and shows
 * them. A profile has the highest peak of any rank. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "modules/kokkos/records.h"
#include "report/units.h"

#define KEY "kokkos_memory"

/* The spaces are sorted by name. */
struct peaks {
    uint32_t count;
    struct peak {
        char space[SPACE_NAME_BYTES];
        uint64_t bytes;
        uint32_t rank;
    } all[MAX_SPACES];
};

static const struct section *const section = &stint_kokkos_sections[PEAKS_SECTION];

/* The name of the space need not be terminated. If there are too many, the last names are lost. */
static void add_peak(struct peaks *peaks, const char *space, uint64_t bytes, uint32_t rank)
{
    struct peak new = {.bytes = bytes, .rank = rank};
    memcpy(new.space, space, strnlen(space, SPACE_NAME_BYTES - 1));
    struct peak *at = peaks->all;
    while (at < peaks->all + peaks->count && strcmp(at->space, new.space) < 0)
        at++;
    if (at < peaks->all + peaks->count && strcmp(at->space, new.space) == 0) {
        if (bytes > at->bytes || (bytes == at->bytes && rank < at->rank))
            *at = new;
    } else if (at < peaks->all + MAX_SPACES) {
        peaks->count += peaks->count < MAX_SPACES;
        memmove(at + 1, at, (size_t)(peaks->all + peaks->count - 1 - at) * sizeof *at);
        *at = new;
    }
}

bool stint_peaks_read_process(const struct source *source, struct snapshot *snapshot)
{
    const struct memory_spaces *spaces =
        stint_resolve(source->arena, ACQUIRE(*stint_memory_spaces(source->header)));
    if (!spaces)
        return true;
    struct peaks peaks = {0};
    for (uint32_t i = 0; i < stint_min(ACQUIRE(spaces->count), MAX_SPACES); i++)
        if (LOAD(spaces->all[i].peak_bytes) > 0)
            add_peak(&peaks, spaces->all[i].name, (uint64_t)LOAD(spaces->all[i].peak_bytes), 0);
    return !peaks.count || stint_section_add(&snapshot->sections, section, &peaks);
}

bool stint_peaks_of_rank(const struct section_holder *holder, const void *own, void **data)
{
    struct peaks *peaks = *data = own ? stint_peaks_merge(NULL, own) : NULL;
    for (uint32_t i = 0; peaks && i < peaks->count; i++)
        peaks->all[i].rank = holder->where.rank;
    return peaks || !own;
}

void *stint_peaks_merge(const void *ours, const void *theirs)
{
    const struct peaks *more = ours;
    struct peaks *both = malloc(sizeof *both);
    if (both)
        *both = *(const struct peaks *)theirs;
    for (uint32_t i = 0; both && more && i < more->count; i++)
        add_peak(both, more->all[i].space, more->all[i].bytes, more->all[i].rank);
    return both;
}

void stint_peaks_walk(struct cursor *cursor, void **data)
{
    struct peaks *peaks = stint_walk_block(cursor, data, sizeof *peaks);
    const uint32_t count = peaks ? stint_walk_below(cursor, peaks->count, MAX_SPACES + 1) : 0;
    for (uint32_t i = 0; i < count; i++) {
        struct peak peak = peaks->all[i];
        const char *space = stint_walk_text(cursor, peak.space);
        WALK(cursor, peak.bytes);
        WALK(cursor, peak.rank);
        if (cursor->is_reading)
            add_peak(peaks, space, peak.bytes, peak.rank);
    }
}

void stint_peaks_write(struct json_object object, const void *data)
{
    const struct peaks *peaks = data;
    stint_json_member(object, KEY);
    fputc('[', object.out);
    for (uint32_t i = 0; i < peaks->count; i++) {
        stint_json_string(object.out, i ? ",{\"space\":" : "{\"space\":", peaks->all[i].space);
        stint_json_integer(object.out, ",\"peak_bytes\":", peaks->all[i].bytes);
        stint_json_integer(object.out, ",\"rank\":", peaks->all[i].rank);
        fputc('}', object.out);
    }
    fputc(']', object.out);
}

bool stint_peaks_read(struct fields object, void **data)
{
    const struct fields list = stint_field_array(object, KEY);
    struct peaks peaks = {0};
    for (struct fields entry = stint_field_first(list); entry.value;
         entry = stint_field_next(entry)) {
        stint_field_expect_object(entry, "a memory space");
        stint_field_require(entry, "space");
        const char *space = stint_field_text(entry, "space");
        add_peak(&peaks, space ? space : "", stint_field_count(entry, "peak_bytes", UINT64_MAX),
                 (uint32_t)stint_field_count(entry, "rank", UINT32_MAX));
    }
    *data = peaks.count ? stint_peaks_merge(NULL, &peaks) : NULL;
    return *data || !peaks.count;
}

void stint_peaks_put(const struct block_context *context)
{
    const struct peaks *peaks = stint_section_data(context->profile->sections, section);
    if (!peaks || !peaks->count)
        return;
    fprintf(context->out, "%sKokkos's allocations peaked at", context->prefix);
    for (uint32_t i = 0; i < peaks->count; i++) {
        const struct peak *peak = &peaks->all[i];
        fprintf(context->out, "%s %s in ", i ? "," : "", stint_size((double)peak->bytes).text);
        stint_put_text(context->out, peak->space);
        if (context->profile->total[TOTAL_RANKS] > 1)
            fprintf(context->out, " on rank %u", peak->rank);
    }
    fputs(".\n", context->out);
}
