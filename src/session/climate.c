/* Captures and writes the reports of the climate models' dialect. */
#include "session/print.h"

#include "base/messages.h"
#include "format/file_names.h"
#include "session/capture.h"
#include "session/life.h"

struct styled {
    const void *content;
    struct climate_style style;
};

static bool write_process(FILE *out, const void *own)
{
    const struct styled *styled = own;
    return stint_write_climate_process(out, styled->content, styled->style);
}

static bool write_statistics(FILE *out, const void *own)
{
    const struct styled *styled = own;
    return stint_write_climate_statistics(out, styled->content, styled->style);
}

int stint_print_climate_process(struct target target, struct climate_style style)
{
    struct process_report report;
    STORE(stint_session.has_own_report, true);
    if (stint_capture_finished(&report) != 0)
        return -1;
    stint_note_full_tree(&report);
    const int result = stint_print(
        target, (struct document){write_process, &(struct styled){&report, style}, style.appends});
    stint_snapshot_free(&report.snapshot);
    return result;
}

int stint_print_climate_statistics(struct target target, const struct profile *profile,
                                   struct climate_style style)
{
    style.has_on_column = stint_setting("GPTL_ON_COLUMN");
    return stint_print(target, (struct document){write_statistics, &(struct styled){profile, style},
                                                 style.appends});
}

int stint_summarise_climate_alone(struct target target, struct climate_style style)
{
    struct profile profile;
    if (stint_capture_finished_profile(0, &profile) != 0)
        return -1;
    const int result = stint_print_climate_statistics(target, &profile, style);
    stint_profile_free(&profile);
    return stint_print_own_profile((struct target){PROFILE_FILE, true}) == 0 ? result : -1;
}

int stint_climate_error(const char *text)
{
    return stint_error("%s", text);
}
