/* Keeps the list of open marks, and thins their samples. */
#include "modules/waiting/marks.h"

struct open_marks stint_open_marks;

void stint_mark_open(struct mark *mark)
{
    stint_open_marks.all[stint_open_marks.count++] = mark;
}

void stint_mark_close(const struct mark *mark)
{
    for (uint32_t i = 0; i < stint_open_marks.count; i++)
        if (stint_open_marks.all[i] == mark)
            stint_open_marks.all[i] = stint_open_marks.all[--stint_open_marks.count];
}

/* A sample that completes some grains stands for them all. */
static void keep_whole_grains(struct mark *mark, struct kept_sample sample)
{
    const uint64_t ns = mark->ns_beyond_grains + sample.gain.ns;
    mark->ns_beyond_grains = ns % mark->grain_ns;
    sample.gain.ns = (ns - mark->ns_beyond_grains) & LONGEST_GAIN_NS;
    if (sample.gain.ns)
        mark->samples[mark->sample_count++] = sample;
}

static void thin_samples(struct mark *mark)
{
    const uint32_t count = mark->sample_count;
    mark->sample_count = 0;
    mark->grain_ns *= 2;
    for (uint32_t i = 0; i < count; i++)
        keep_whole_grains(mark, mark->samples[i]);
}

void stint_marks_add_sample(struct kept_sample sample)
{
    for (uint32_t i = 0; sample.gain.ns && i < stint_open_marks.count; i++) {
        struct mark *mark = stint_open_marks.all[i];
        if (!mark->grain_ns)
            mark->grain_ns = sample.gain.ns;
        while (mark->sample_count == MOST_SAMPLES)
            thin_samples(mark);
        keep_whole_grains(mark, sample);
    }
}

void stint_marks_pause(uint64_t now, uint64_t tick_scale)
{
    for (uint32_t i = 0; i < stint_open_marks.count; i++) {
        struct mark *mark = stint_open_marks.all[i];
        mark->earlier_length_ns = stint_mark_length_ns(mark, now, tick_scale);
        for (uint32_t k = 0; k < mark->touched_count; k++) {
            mark->earlier_ns[k] = stint_mark_gain_ns(mark, k, tick_scale);
            mark->ticks[mark->touched[k]] = 1;
        }
        mark->earlier_count = mark->touched_count;
    }
}

void stint_marks_resume(uint64_t now)
{
    for (uint32_t i = 0; i < stint_open_marks.count; i++)
        stint_open_marks.all[i]->began = now;
}
