#include "api/print.h"

#include <limits.h>

#include "api/capture.h"

#include "core/folder.h"
#include "core/launch.h"
#include "core/messages.h"
#include "core/run.h"
#include "core/text.h"
#include "core/world.h"
#include "report/findings.h"

int stint_print(struct target target, struct document document)
{
    char in_folder[PATH_MAX];
    const char *path = target.path;
    if (!path)
        return stint_output_error("cannot write a report to a path that is null");
    if (target.is_in_output_folder) {
        stint_output_path(path, in_folder, sizeof in_folder);
        path = in_folder;
    }
    if (stint_option(OPTION_VERBOSE))
        printf("GPTL: writing %s\n", path);
    return stint_output(path, document);
}

static bool write_process_text(FILE *out, const void *report)
{
    return stint_write_process_text(out, report);
}

static bool write_summary_text(FILE *out, const void *profile)
{
    return stint_write_summary_text(out, profile);
}

static bool write_json(FILE *out, const void *profile)
{
    return stint_write_json(out, profile);
}

int stint_print_report(struct target target, const struct process_report *report)
{
    return stint_print(target, (struct document){write_process_text, report, false});
}

int stint_print_process(struct target target)
{
    struct process_report report;
    stint_note_own_report();
    if (stint_capture_report(&report) != 0)
        return -1;
    const int result = stint_print_report(target, &report);
    stint_snapshot_free(&report.snapshot);
    return result;
}

int stint_print_own_profile(struct target target)
{
    const int rank = stint_world_rank();
    struct profile profile;
    if (stint_capture_profile(rank < 0 ? 0 : (uint32_t)rank, &profile) != 0)
        return -1;
    const int result = stint_print_profile(target, &profile);
    stint_profile_free(&profile);
    return result;
}

int stint_print_summary(struct target target, const struct profile *profile)
{
    return stint_print(target, (struct document){write_summary_text, profile, false});
}

int stint_print_profile(struct target target, const struct profile *profile)
{
    return stint_print(target, (struct document){write_json, profile, false});
}

struct brief {
    const struct profile *profile;
    const char *path;
};

static bool write_brief(FILE *out, const void *content)
{
    const struct brief *brief = content;
    fputs("gptl: ", out);
    stint_put_headline(out, brief->profile);
    stint_put_findings(out, brief->profile, "gptl: ");
    fputs("gptl: For more: gptl report ", out);
    stint_put_text(out, brief->path);
    fputc('\n', out);
    return true;
}

int stint_print_final_profile(struct target target, const struct profile *profile)
{
    if (stint_print_profile(target, profile) != 0)
        return -1;
    if (stint_option(OPTION_BRIEF) && !stint_is_guest() && profile->lowest_rank == 0)
        stint_output("stderr",
                     (struct document){write_brief, &(struct brief){profile, target.path}, false});
    return 0;
}
