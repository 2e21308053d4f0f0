#include "session/reserved.h"

#include <errno.h>
#include <link.h>
#include <string.h>
#include <unistd.h>

#include "base/compiler.h"
#include "session/claim.h"
#include "session/identity.h"
#include "session/launch.h"
#include "session/marker.h"
#include "session/output_folder.h"

/* Once one file of a process has had to give way, the rest follow it, and so stay together. */
static enum naming naming;
static struct claim claim;
static const char *claimed_path;

static const char *path_of(struct reserved_file *file, const char *name)
{
    snprintf(file->path + file->name_at, sizeof file->path - file->name_at, "%s", name);
    return file->path;
}

static struct stat state_of(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) ? status : (struct stat){0};
}

static struct file_name usual_name(enum file_kind kind, int rank, bool is_spawned)
{
    const struct file_name name = stint_file_name(kind, (uint32_t)rank);
    char pid[16];
    snprintf(pid, sizeof pid, "%d", (int)getpid());
    return is_spawned ? stint_qualified_name(name.text, OF_SPAWNED, pid) : name;
}

void stint_reserve(struct reserved_file *file, enum qualifier author, enum file_kind kind, int rank,
                   bool is_spawned)
{
    file->author = author;
    file->usual = usual_name(kind, rank, is_spawned);
    file->profile =
        usual_name(kind < FILE_SUMMARY ? FILE_RANK_PROFILE : FILE_PROFILE, rank, is_spawned);
    file->is_settled = false;
    stint_output_folder(file->path, sizeof file->path);
    file->name_at = strlen(file->path);
    file->before = state_of(path_of(file, file->usual.text));
}

/* A file without a stamp, such as a model's own timer writes, shows only that it has changed. */
static bool has_changed(struct reserved_file *file)
{
    const struct stat now = state_of(path_of(file, file->usual.text));
    return now.st_ino && (now.st_ino != file->before.st_ino ||
                          now.st_mtim.tv_sec != file->before.st_mtim.tv_sec ||
                          now.st_mtim.tv_nsec != file->before.st_mtim.tv_nsec);
}

static bool is_written_by_program(struct reserved_file *file)
{
    struct stamp stamp;
    if (stint_stamp_peek(path_of(file, stint_name_in(naming, file->usual.text).text), &stamp))
        return stint_is_of_own_run(&stamp);
    return naming == USUAL_NAME && has_changed(file);
}

/* Leaves the path that the present naming gives. Returns whether it is free. */
static bool try_naming(struct reserved_file *file)
{
    const uint64_t since_ns =
        stint_is_launched() ? stint_launch().began_ns : stint_own_stamp().began_ns;
    const bool has_other_profile =
        stint_is_taken(path_of(file, stint_name_in(naming, file->profile.text).text), since_ns);
    const struct file_name name = stint_has_static_copy() || is_written_by_program(file)
                                      ? stint_qualified_name(file->usual.text, file->author, "")
                                      : file->usual;
    path_of(file, stint_name_in(naming, name.text).text);
    stint_make_folders(file->path);
    return naming == UNIQUE_NAME ||
           (!has_other_profile && stint_claim(&claim, file->path, since_ns));
}

struct target stint_reserved_target(struct reserved_file *file)
{
    const int saved_errno = errno;
    stint_claim_release(&claim);
    STORE(claimed_path, (const char *)file->path);
    if (naming == USUAL_NAME && stint_is_child())
        naming = NAME_WITH_PID;
    while (!file->is_settled && !try_naming(file))
        naming++;
    file->is_settled = true;
    errno = saved_errno;
    return (struct target){file->path, false};
}

void stint_reserved_release(const char *path)
{
    if (path == LOAD(claimed_path))
        stint_claim_release(&claim);
}

bool stint_is_written_since_launch(struct reserved_file *file)
{
    const struct stamp own = stint_own_stamp();
    struct stamp stamp;
    if (!stint_stamp_peek(path_of(file, file->usual.text), &stamp))
        return has_changed(file);
    return stamp.launch == own.launch || stint_is_of_own_run(&stamp);
}

enum finding { NOTHING_YET, STATIC_COPY, NO_STATIC_COPY };

/* The program comes first. If it holds this copy, then this is the one whose wrappers it calls. */
static int look_for_marker(struct dl_phdr_info *module, size_t size, void *unused)
{
    (void)size, (void)unused;
    for (int i = 0; i < module->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &module->dlpi_phdr[i];
        if (segment->p_type != PT_NOTE)
            continue;
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as integers.
        const void *notes = (const void *)(module->dlpi_addr + segment->p_vaddr);
        const void *found = memmem(notes, segment->p_memsz, &stint_marker, sizeof stint_marker);
        if (found && found != &stint_marker)
            return STATIC_COPY;
        if (found && !*module->dlpi_name)
            return NO_STATIC_COPY;
    }
    return NOTHING_YET;
}

bool stint_has_static_copy(void)
{
    return dl_iterate_phdr(look_for_marker, NULL) == STATIC_COPY;
}
