/* Lists the read-only segments of the files that cannot be unloaded.
 *
 * What counts is how a file declares a segment, not how its pages are protected at the moment. Data
 * that is made read-only later, by mprotect or after relocation, may become writable again. */
#include "base/constant_memory.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>
#include <sys/auxv.h>

#include "base/compiler.h"
#include "base/loader.h"
#include "base/system.h"
#include "base/text.h"

/* The segments of any further files are left out. */
enum { MAX_FILES = 256, MAX_RANGES = 3 * MAX_FILES };

static struct range {
    uintptr_t start, end;
} ranges[MAX_RANGES]; /* They ascend. */
static uint32_t range_count;

/* The loader lists the program, the preloaded libraries, all that these need, and only then what
 * dlopen has brought in. So a file is permanent if it is needed at the start, or comes before one
 * that is. */
struct survey {
    struct file {
        struct dl_phdr_info loaded;
        struct dynamic_section dynamic;
        const char *name, *soname;
    } files[MAX_FILES];
    uint32_t file_count, permanent_count, range_count;
};

/* Returns the first text with this tag from `*entry` on, and moves past it, or returns null. */
static const char *next_text(const struct file *file, const ElfW(Dyn) * *entry, long tag)
{
    while (*entry && (*entry)->d_tag != DT_NULL)
        if ((*entry)++->d_tag == tag)
            return file->dynamic.strings + (*entry)[-1].d_un.d_val;
    return NULL;
}

static bool answers_to(const struct file *file, const char *needed)
{
    return strcmp(needed, strchr(needed, '/') ? file->loaded.dlpi_name : file->name) == 0 ||
           (file->soname && strcmp(needed, file->soname) == 0);
}

/* Tells whether a permanent file needs this one, by a name that no earlier file answers to. */
static bool is_needed_at_start(const struct survey *survey, const struct file *file)
{
    for (uint32_t i = 0; i < survey->permanent_count; i++) {
        const ElfW(Dyn) *entry = survey->files[i].dynamic.entries;
        for (const char *needed; (needed = next_text(&survey->files[i], &entry, DT_NEEDED));) {
            if (!answers_to(file, needed))
                continue;
            const struct file *first = survey->files;
            while (!answers_to(first, needed))
                first++;
            return first == file;
        }
    }
    return false;
}

static void add_range(struct survey *survey, struct range range)
{
    if (survey->range_count == MAX_RANGES)
        return;
    uint32_t at = survey->range_count++;
    for (; at > 0 && ranges[at - 1].start > range.start; at--)
        ranges[at] = ranges[at - 1];
    ranges[at] = range;
}

static void add_ranges_of(struct survey *survey, const struct dl_phdr_info *file)
{
    for (int i = 0; i < file->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &file->dlpi_phdr[i];
        const uintptr_t start = file->dlpi_addr + segment->p_vaddr;
        if (segment->p_type == PT_LOAD && !(segment->p_flags & PF_W))
            add_range(survey, (struct range){start, start + segment->p_filesz});
    }
}

static int visit(struct dl_phdr_info *info, size_t size, void *context)
{
    (void)size;
    struct survey *survey = context;
    const bool is_first = survey->file_count == 0;
    /* A namespace of dlmopen begins with some other file than the program. */
    if (is_first && (uintptr_t)info->dlpi_phdr != getauxval(AT_PHDR))
        return 1;
    struct file *file = &survey->files[survey->file_count++];
    *file = (struct file){.loaded = {.dlpi_addr = info->dlpi_addr,
                                     .dlpi_name = info->dlpi_name ? info->dlpi_name : "",
                                     .dlpi_phdr = info->dlpi_phdr,
                                     .dlpi_phnum = info->dlpi_phnum},
                          .dynamic = stint_dynamic_section(info)};
    const ElfW(Dyn) *entry = file->dynamic.entries;
    file->soname = next_text(file, &entry, DT_SONAME);
    file->name = stint_base_name(file->loaded.dlpi_name);
    if (is_first || is_needed_at_start(survey, file)) {
        while (survey->permanent_count < survey->file_count)
            add_ranges_of(survey, &survey->files[survey->permanent_count++].loaded);
    } else if (survey->permanent_count > 1) {
        return 1; /* The needed files follow one another, so they have all been seen. */
    }
    return survey->file_count == MAX_FILES;
}

static void find(void)
{
    const int saved_errno = errno;
    struct survey *survey = stint_pages_map(sizeof *survey);
    if (survey) {
        dl_iterate_phdr(visit, survey);
        PUBLISH(range_count, survey->range_count);
        stint_pages_unmap(survey, sizeof *survey);
    }
    errno = saved_errno;
}

void stint_constant_memory_find(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find);
}

bool stint_is_constant(const void *bytes, size_t length)
{
    const uintptr_t address = (uintptr_t)bytes;
    const struct range *range = ranges;
    uint32_t count = ACQUIRE(range_count);
    if (count == 0)
        return false;
    for (; count > 1; count -= count / 2)
        range += range[count / 2].start <= address ? count / 2 : 0;
    return range->start <= address && address < range->end && length <= range->end - address;
}
