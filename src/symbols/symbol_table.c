/* Maps the running program's file, and finds its ELF symbol table. */
#include "symbols/symbols.h"

#include <fcntl.h>
#include <pthread.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static struct symbol_table table;

static bool fits(uint64_t offset, uint64_t bytes, size_t file_size)
{
    return offset <= file_size && bytes <= file_size - offset;
}

/* The kernel runs a program without looking at its sections, so they may be cut off or damaged. */
static void find_table(const char *file, size_t size)
{
    const Elf64_Ehdr *header = (const void *)file;
    if (size < sizeof *header || memcmp(file, ELFMAG, SELFMAG) != 0 ||
        !fits(header->e_shoff, header->e_shnum * sizeof(Elf64_Shdr), size))
        return;
    const Elf64_Shdr *sections = (const void *)(file + header->e_shoff);
    for (const Elf64_Shdr *section = sections; section < sections + header->e_shnum; section++) {
        if (section->sh_type != SHT_SYMTAB || section->sh_link >= header->e_shnum)
            continue;
        const Elf64_Shdr *names = &sections[section->sh_link];
        if (!fits(section->sh_offset, section->sh_size, size) ||
            !fits(names->sh_offset, names->sh_size, size) || names->sh_size == 0 ||
            file[names->sh_offset + names->sh_size - 1] != '\0')
            continue;
        table = (struct symbol_table){(const void *)(file + section->sh_offset), 0,
                                      file + names->sh_offset};
        while (table.count < section->sh_size / sizeof *table.entries &&
               table.entries[table.count].st_name < names->sh_size)
            table.count++;
    }
}

static void map_program(void)
{
    /* The link under /proc/self is gone once the main thread has exited. */
    int file = STINT_USE_PROC ? open("/proc/thread-self/exe", O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0) // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel gives it as an integer.
        file = open((const char *)getauxval(AT_EXECFN), O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return;
    struct stat status;
    const char *bytes = fstat(file, &status) == 0
                            ? mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, file, 0)
                            : MAP_FAILED;
    close(file);
    if (bytes != MAP_FAILED)
        find_table(bytes, (size_t)status.st_size);
}

struct symbol_table stint_program_symbol_table(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, map_program);
    return table;
}
