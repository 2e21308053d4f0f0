/* Writes reports and profiles with their stamps, safe from the program's locale and signals. */

#include "session/print.h"

#include <errno.h>
#include <limits.h>
#include <locale.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "base/destination.h"
#include "base/float_state.h"
#include "base/messages.h"
#include "base/system.h"
#include "base/text.h"
#include "base/world.h"
#include "core/run.h"
#include "profile/notes.h"
#include "report/findings.h"
#include "session/capture.h"
#include "session/launch.h"
#include "session/life.h"
#include "session/output_folder.h"
#include "session/reserved.h"

/* Unlike a plain stream, a sink outlasts a signal that interrupts it, and remembers its first
 * error. */
struct sink {
    int file;
    int error;
};

static ssize_t write_all(void *cookie, const char *bytes, size_t size)
{
    struct sink *sink = cookie;
    for (size_t done = 0; done < size && !sink->error;) {
        const ssize_t written = write(sink->file, bytes + done, size - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno == EAGAIN)
            poll(&(struct pollfd){sink->file, POLLOUT, 0}, 1, -1);
        else if (errno != EINTR)
            sink->error = errno;
    }
    return (ssize_t)size;
}

/* Writes a document in the C locale. Returns 0 or an errno value. */
static int write_document(int file, struct document document)
{
    ISOLATE_FLOATS;
    struct sink sink = {file, 0};
    const locale_t c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    FILE *out =
        c_locale ? fopencookie(&sink, "w", (cookie_io_functions_t){.write = write_all}) : NULL;
    bool is_complete = false;
    if (out) {
        const locale_t own_locale = uselocale(c_locale);
        is_complete = document.write(out, document.content);
        uselocale(own_locale);
        fclose(out);
    }
    if (c_locale)
        freelocale(c_locale);
    return is_complete ? sink.error : ENOMEM;
}

static int write_to(const char *path, struct document document)
{
    struct destination destination;
    const int error = stint_destination_open(path, document.appends, &destination);
    if (error)
        return error;
    return stint_destination_close(&destination, write_document(destination.file, document));
}

/* A file appears whole or not at all, a pipe or a device is written in place, and "stderr" means
 * standard error. With `may_divert`, a report that cannot be written goes to standard error. */
static int output(const char *path, struct document document, bool may_divert)
{
    const int saved_errno = errno;
    struct write_guard write_guard;
    stint_write_guard_raise(&write_guard);
    const int error = write_to(path, document);
    /* The report goes out before the error, since the error may end the process. */
    const bool was_diverted = error && may_divert && strcmp(path, "stderr") != 0 &&
                              stint_has_first_stderr() && !write_to("stderr", document);
    if (error)
        stint_output_error("cannot write \"%s\": %s%s", path, strerror(error),
                           was_diverted ? "; the report is above, on standard error" : "");
    stint_write_guard_lower(&write_guard);
    errno = saved_errno;
    return error ? -1 : 0;
}

static int print_at(const char *path, struct document document)
{
    if (stint_option(OPTION_VERBOSE))
        printf("GPTL: writing %s\n", path);
    return output(path, document, true);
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
    const int result = output(target.path, document, false);
    stint_reserved_release(target.path);
    return result;
}

/* This is a profile that gets its stamp only as it is written, once the file has its name. */
struct stamped {
    bool (*write)(FILE *out, const struct profile *profile);
    const struct profile *profile;
    bool is_final;
    uint64_t taken_ns; /* If the run has gone on since, this is the calendar time of the profile. */
};

/* The stamp goes into a copy that shares everything but the run's sections. */
static bool write_stamped(FILE *out, const void *content)
{
    const struct stamped *stamped = content;
    const struct profile *profile = stamped->profile;
    struct stamp stamp = stint_own_stamp();
    stamp.written_ns = stamped->taken_ns ? stamped->taken_ns : stamp.written_ns;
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

void stint_note_full_tree(const struct process_report *report)
{
    static bool has_noted;
    bool has_repeats = false;
    for (uint32_t t = 0; t < report->snapshot.thread_count; t++)
        has_repeats |=
            report->snapshot.threads[t].path_count > report->snapshot.threads[t].region_count;
    if (has_repeats && report->options.value[OPTION_PRINT_METHOD] == METHOD_FULL_TREE &&
        stint_setting_is_programs(OPTION_PRINT_METHOD) && stint_world_rank() <= 0 &&
        !__atomic_exchange_n(&has_noted, true, __ATOMIC_RELAXED))
        stint_note(
            "under full_tree, a region with several parents has each path's own figures, "
            "where GPTL repeats its totals. If a script expects those, set "
            "GPTL_PRINT_METHOD=full_tree_totals; to keep these with no note, set it to full_tree");
}

int stint_print_process(struct target target)
{
    struct process_report report;
    STORE(stint_session.has_own_report, true);
    if (stint_capture_report(&report) != 0)
        return -1;
    stint_note_full_tree(&report);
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
    return print_stamped(target, (struct stamped){stint_write_summary_text, profile, false, 0});
}

int stint_print_profile(struct target target, const struct profile *profile)
{
    return print_stamped(target, (struct stamped){stint_write_json, profile, false, 0});
}

int stint_print_snapshot(const char *folder, const struct profile *profile, uint64_t taken_ns)
{
    const struct stamped stamped = {stint_write_json, profile, false, taken_ns};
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
    stint_put_first_findings(out, brief->profile, "gptl: ");
    fputs("gptl: For more: gptl report ", out);
    stint_put_text(out, brief->path);
    fputc('\n', out);
    return true;
}

int stint_print_final_profile(struct target target, const struct profile *profile)
{
    if (print_stamped(target, (struct stamped){stint_write_json, profile, true, 0}) != 0)
        return -1;
    if (stint_option(OPTION_BRIEF) && !stint_is_child() && profile->lowest_rank == 0 &&
        stint_has_first_stderr())
        output("stderr",
               (struct document){write_brief, &(struct brief){profile, target.path}, false}, true);
    return 0;
}
