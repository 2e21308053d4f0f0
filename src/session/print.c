#include "session/print.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/messages.h"
#include "base/standard_error.h"
#include "base/text.h"
#include "base/world.h"
#include "core/run.h"
#include "profile/notes.h"
#include "report/findings.h"
#include "session/capture.h"
#include "session/claim.h"
#include "session/identity.h"
#include "session/launch.h"
#include "session/life.h"
#include "session/output_folder.h"
#include "session/reserved.h"

static int print_at(const char *path, struct document document)
{
    if (stint_option(OPTION_VERBOSE))
        printf("GPTL: writing %s\n", path);
    return stint_output(path, document);
}

/* Writes a file that has one of the library's names, or the next name if that one is taken.
 * `folder` is null for the output folder. */
static int print_in(const char *folder, const char *usual, enum naming naming,
                    struct document document)
{
    const int saved_errno = errno;
    const uint64_t began_ns = stint_own_stamp().began_ns;
    struct claim claim = {""};
    char path[PATH_MAX];
    for (;; naming++) {
        const struct file_name name = stint_name_in(naming, usual);
        if (!folder)
            stint_output_path(name.text, path, sizeof path);
        else if ((size_t)snprintf(path, sizeof path, "%s%s", folder, name.text) >= sizeof path)
            return stint_output_error("cannot write %s: the folder's name is too long", name.text);
        stint_make_folders(path);
        if (naming == UNIQUE_NAME || stint_claim(&claim, path, began_ns))
            break;
    }
    /* The program may look for a report that it has asked for. */
    if (!folder && naming != USUAL_NAME && stint_own_stamp().rank == 0)
        stint_note("another run is using %s, so this one writes %s", usual, path);
    const int result = print_at(path, document);
    stint_claim_release(&claim);
    errno = saved_errno;
    return result;
}

int stint_print(struct target target, struct document document)
{
    if (!target.path)
        return stint_output_error("cannot write a report to a path that is null");
    if (target.is_in_output_folder)
        return print_in(NULL, target.path, USUAL_NAME, document);
    const int result = print_at(target.path, document);
    stint_reserved_release(target.path);
    return result;
}

int stint_print_large(struct target target, struct document document)
{
    const int result = stint_output_or_fail(target.path, document);
    stint_reserved_release(target.path);
    return result;
}

/* A profile and its stamp, which is made only once the file has its name. */
struct stamped {
    bool (*write)(FILE *out, const struct profile *profile);
    const struct profile *profile;
    bool is_final;
};

/* The stamp goes into a copy that shares everything but the run's sections. */
static bool write_stamped(FILE *out, const void *content)
{
    const struct stamped *stamped = content;
    const struct profile *profile = stamped->profile;
    struct stamp stamp = stint_own_stamp();
    stamp.is_final = stamped->is_final;
    stamp.has_matrix = stamped->is_final && stint_setting("GPTL_MPI_MATRIX");
    struct profile copy = *profile;
    copy.sections = NULL;
    const bool ok = stint_sections_add(&copy.sections, profile->sections) &&
                    stint_notes_set(&copy, NOTE_RUN, copy.lowest_rank, STAMP_NOTE,
                                    stint_stamp_text(&stamp).text) &&
                    stamped->write(out, &copy);
    stint_sections_free(copy.sections);
    return ok;
}

static int print_stamped(struct target target, struct stamped stamped)
{
    stint_identity_ask_world();
    return stint_print(target, (struct document){write_stamped, &stamped, false});
}

static bool write_process_text(FILE *out, const void *content)
{
    const struct stamp stamp = stint_own_stamp();
    const struct stamp_text line = stint_stamp_text(&stamp);
    struct process_report report = *(const struct process_report *)content;
    report.stamp = line.text;
    return stint_write_process_text(out, &report);
}

int stint_print_report(struct target target, const struct process_report *report)
{
    stint_identity_ask_world();
    return stint_print(target, (struct document){write_process_text, report, false});
}

int stint_print_process(struct target target)
{
    struct process_report report;
    STORE(stint_session.has_own_report, true);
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
    return print_stamped(target, (struct stamped){stint_write_summary_text, profile, false});
}

int stint_print_profile(struct target target, const struct profile *profile)
{
    return print_stamped(target, (struct stamped){stint_write_json, profile, false});
}

int stint_print_snapshot(const char *folder, const struct profile *profile)
{
    const struct stamped stamped = {stint_write_json, profile, false};
    return print_in(folder, stint_file_name(FILE_SNAPSHOT, profile->lowest_rank).text,
                    stint_own_stamp().is_child ? NAME_WITH_PID : USUAL_NAME,
                    (struct document){write_stamped, &stamped, false});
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
    if (print_stamped(target, (struct stamped){stint_write_json, profile, true}) != 0)
        return -1;
    if (stint_option(OPTION_BRIEF) && !stint_is_child() && profile->lowest_rank == 0 &&
        stint_has_first_stderr())
        stint_output("stderr",
                     (struct document){write_brief, &(struct brief){profile, target.path}, false});
    return 0;
}
