#include "io/gptl_text/flat_profile.h"

#include <string.h>

#include "base/word_table.h"
#include "profile/notes.h"
#include "profile/shares.h"

void set_rank_times(struct stats *stats, stint_wide mean_ns, stint_wide deviation_ns)
{
    const uint64_t ranks = stats->ranks;
    stats->rank_sum_ns = stats->rank_busy_sum_ns = mean_ns * ranks;
    stats->rank_squares =
        ranks ? ranks * mean_ns * mean_ns + (ranks - 1) * deviation_ns * deviation_ns : 0;
}

static void add_row(struct profile *profile, const struct name *name, struct stats stats)
{
    stats.first_seen.value = profile->regions.count;
    profile->paths.rows[profile->paths.count++] =
        (struct row){.stats = stats, .parent = NO_PARENT, .region = profile->regions.count};
    profile->regions.rows[profile->regions.count++] =
        (struct row){.stats = stats,
                     .name = stint_profile_add_text(profile, name->text, name->length),
                     .kind = name->kind};
}

void read_flat_profile(const struct input *input, const char *first, row_reader *read_row,
                       const void *layout, struct profile *profile)
{
    struct room room = {0};
    const char *end = first;
    for (; end < input->end && !strchr("\n", end[strspn(end, " \t")]); end = next_line(input, end))
        room.regions = ++room.paths;
    room.text_bytes = (size_t)(end - first) + 1;
    need_memory(stint_profile_reserve(profile, room));

    struct word_table seen = {NULL, 0, 0};
    for (const char *line = first; line < end; line = next_line(input, line)) {
        struct stats stats;
        const struct name *name = read_row(input, line, layout, &stats);
        uint64_t *times = stint_word_at(&seen, name->id);
        need_memory(times != NULL);
        if ((*times)++)
            fail_at(input, line, "there is a row \"%.200s\" already", name->text);
        add_row(profile, name, stats);
    }
    stint_word_table_release(&seen);
    need_memory(stint_notes_set(profile, NOTE_RUN, 0, SHAPE_NOTE, "summary"));
}
