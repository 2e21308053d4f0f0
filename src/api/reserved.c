#include "api/reserved.h"

#include <link.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

#include "api/marker.h"
#include "core/folder.h"
#include "core/launch.h"

static PRINTF_LIKE(2, 3) void set_name(struct reserved_file *file, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(file->path + file->name_at, sizeof file->path - file->name_at, format, arguments);
    va_end(arguments);
}

static struct stat state_of(struct reserved_file *file)
{
    struct stat status;
    set_name(file, "timing.%s", file->suffix);
    return stat(file->path, &status) == 0 && S_ISREG(status.st_mode) ? status : (struct stat){0};
}

void stint_reserve(struct reserved_file *file, const char *author, const char *suffix)
{
    file->author = author;
    snprintf(file->suffix, sizeof file->suffix, "%s", suffix);
    stint_output_folder(file->path, sizeof file->path);
    file->name_at = strlen(file->path);
    file->before = state_of(file);
}

/* The file itself tells, whoever wrote it: this library, another rank, or a model's own timer. */
struct target stint_reserved_target(struct reserved_file *file)
{
    const struct stat now = state_of(file);
    const bool is_untouched = now.st_ino == file->before.st_ino &&
                              now.st_mtim.tv_sec == file->before.st_mtim.tv_sec &&
                              now.st_mtim.tv_nsec == file->before.st_mtim.tv_nsec;
    if (stint_is_guest() || (stint_was_written_since_launch(&now) && is_untouched))
        set_name(file, "timing.pid-%d.%s", (int)getpid(), file->suffix);
    else if ((now.st_ino && !is_untouched) || stint_has_static_twin())
        set_name(file, "timing.%s.%s", file->author, file->suffix);
    stint_make_folders(file->path);
    return (struct target){file->path, false};
}

bool stint_is_written_since_launch(struct reserved_file *file)
{
    const struct stat now = state_of(file);
    return stint_was_written_since_launch(&now);
}

enum finding { NOTHING_YET, TWIN, NO_TWIN };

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
            return TWIN;
        if (found && !*module->dlpi_name)
            return NO_TWIN;
    }
    return NOTHING_YET;
}

bool stint_has_static_twin(void)
{
    return dl_iterate_phdr(look_for_marker, NULL) == TWIN;
}
