/* Finds a name for each file that replaces no other run's work, and claims it while the file is
 * written. */
#include "session/reserved.h"

#include <errno.h>
#include <link.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/system.h"
#include "base/text.h"
#include "base/world.h"
#include "session/launch.h"
#include "session/output_folder.h"

enum { PAUSE_MS = 5, MOST_PAUSES = 200 };

/* The clocks of a cluster's nodes differ by less than this. */
#define SKEW_NS UINT64_C(60000000000)

struct file_name stint_name_in(enum naming naming, const char *usual)
{
    struct file_name name;
    char detail[32];
    if (naming == USUAL_NAME) {
        snprintf(name.text, sizeof name.text, "%s", usual);
        return name;
    }
    /* Processes on different hosts, or in different containers, may have the same pid. */
    if (naming == UNIQUE_NAME)
        snprintf(detail, sizeof detail, "%d-%08x", (int)getpid(),
                 (uint32_t)(stint_own_stamp().writer.token >> 32));
    else
        snprintf(detail, sizeof detail, "%d", (int)getpid());
    return stint_qualified_name(usual, OF_PROCESS, detail);
}

static bool is_own_job(const struct stamp *file, const struct stamp *own)
{
    return file->writer.token == own->writer.token ||
           (file->rank != own->rank && stint_stamps_fit_one_job(file, own));
}

/* Tells whether this process wrote the file since it began, or another rank of its job did. */
static bool is_of_own_run(const struct stamp *file)
{
    const struct stamp own = stint_own_stamp();
    return is_own_job(file, &own) && file->written_ns >= own.began_ns;
}

static bool is_in_progress(const struct stamp *file, uint64_t since_ns)
{
    const struct stamp own = stint_own_stamp();
    if (is_own_job(file, &own))
        return false;
    /* A date in the future comes from a wrong clock, and must not hold a name for good. */
    return (file->written_ns >= since_ns && file->written_ns < own.written_ns + SKEW_NS) ||
           stint_process_is_running(file->writer) ||
           (file->owner.token != own.owner.token && stint_process_is_running(file->owner));
}

/* Tells whether another run is still going on, or has written the file since that time. */
static bool is_taken(const char *path, uint64_t since_ns)
{
    struct stamp file;
    return stint_stamp_peek(path, &file) && is_in_progress(&file, since_ns);
}

enum attempt { HELD, NEEDLESS, BUSY };

/* A symbolic link is made with its content in one step, on network file systems too. Where there
 * can be none, only runs that write at the same moment go unnoticed. */
static enum attempt try_to_link(const char *link)
{
    const struct stamp own = stint_own_stamp();
    struct stamp_text content = {""};
    struct stamp holder;
    if (symlink(stint_stamp_text(&own).text, link) == 0)
        return HELD;
    if (errno != EEXIST)
        return NEEDLESS;
    if (readlink(link, content.text, sizeof content.text - 1) < 0)
        return errno == ENOENT ? BUSY : NEEDLESS;
    if (!stint_stamp_parse(content.text, &holder) || is_of_own_run(&holder))
        return NEEDLESS;
    /* A run that was killed while it wrote has left its link behind. */
    if (!is_in_progress(&holder, own.began_ns) && unlink(link) != 0 && errno != ENOENT)
        return NEEDLESS;
    return BUSY;
}

bool stint_claim(struct claim *claim, const char *path, uint64_t since_ns)
{
    const char *name = stint_base_name(path);
    const bool fits = (size_t)snprintf(claim->link, sizeof claim->link, "%.*s.%s.claim",
                                       (int)(name - path), path, name) < sizeof claim->link;
    enum attempt attempt = fits ? try_to_link(claim->link) : NEEDLESS;
    for (int pauses = 0; attempt == BUSY && pauses < MOST_PAUSES; pauses++) {
        stint_pause_ms(PAUSE_MS);
        attempt = try_to_link(claim->link);
    }
    if (attempt != HELD)
        claim->link[0] = '\0';
    if (attempt != BUSY && !is_taken(path, since_ns))
        return true;
    stint_claim_release(claim);
    return false;
}

void stint_claim_release(struct claim *claim)
{
    if (claim->link[0])
        unlink(claim->link);
    claim->link[0] = '\0';
}

/* Once one file of a process has had to give way, the rest follow it, and so stay together. */
static enum naming process_naming;
static struct claim held_claim;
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
    if (stint_stamp_peek(path_of(file, stint_name_in(process_naming, file->usual.text).text),
                         &stamp))
        return is_of_own_run(&stamp);
    return process_naming == USUAL_NAME && has_changed(file);
}

/* Sets the file's path by the present naming, and returns whether that path is free. */
static bool try_naming(struct reserved_file *file)
{
    const uint64_t since_ns = stint_is_launched() ? stint_launch_ns() : stint_own_stamp().began_ns;
    const bool has_other_profile =
        is_taken(path_of(file, stint_name_in(process_naming, file->profile.text).text), since_ns);
    const struct file_name name = stint_has_static_copy() || is_written_by_program(file)
                                      ? stint_qualified_name(file->usual.text, file->author, "")
                                      : file->usual;
    path_of(file, stint_name_in(process_naming, name.text).text);
    stint_make_folders(file->path);
    return process_naming == UNIQUE_NAME ||
           (!has_other_profile && stint_claim(&held_claim, file->path, since_ns));
}

struct target stint_reserved_target(struct reserved_file *file)
{
    const int saved_errno = errno;
    stint_claim_release(&held_claim);
    STORE(claimed_path, (const char *)file->path);
    if (process_naming == USUAL_NAME && stint_is_child())
        process_naming = NAME_WITH_PID;
    while (!file->is_settled && !try_naming(file))
        process_naming++;
    file->is_settled = true;
    errno = saved_errno;
    return (struct target){file->path, false};
}

void stint_reserved_release(const char *path)
{
    if (path == LOAD(claimed_path))
        stint_claim_release(&held_claim);
}

bool stint_is_written_since_launch(struct reserved_file *file)
{
    const struct stamp own = stint_own_stamp();
    struct stamp stamp;
    if (!stint_stamp_peek(path_of(file, file->usual.text), &stamp))
        return has_changed(file);
    return stamp.launch == own.launch || is_of_own_run(&stamp);
}

enum finding { NOTHING_YET, STATIC_COPY, NO_STATIC_COPY };

/* The loader reports the program first. If the program holds this copy of the library, then it
 * calls this copy's wrappers, and no other copy matters. */
static int look_for_marker(struct dl_phdr_info *module, size_t size, void *unused)
{
    (void)size;
    (void)unused;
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

/* Under SimGrid the other copies are other ranks. */
bool stint_has_static_copy(void)
{
    return !stint_world_is_simulated() && dl_iterate_phdr(look_for_marker, NULL) == STATIC_COPY;
}
