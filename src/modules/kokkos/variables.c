/* Answers Kokkos when it asks the environment for its tool.
 *
 * No setting of the two variables suits every Kokkos. Old releases read only the old one. New ones
 * warn of that, and abort if the two differ, as they would once a script had named another tool.
 * Which release a process has may not be known until it loads one, as under Python. So `gptl run`
 * sets only the new variable, and preloads this getenv, which passes every other question on. */
#include <dlfcn.h>
#include <link.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "modules/kokkos/kokkos.h"

static char *(*next_getenv)(const char *name);
static bool has_tool_argument;

/* The GNU C library gives a constructor the program's arguments. */
__attribute__((constructor)) static void on_load(int count, char **arguments)
{
    PUBLISH(next_getenv, (char *(*)(const char *))dlsym(RTLD_NEXT, "getenv"));
#ifdef __GLIBC__
    for (int i = 1; i < count; i++)
        has_tool_argument |= strstr(arguments[i], "--kokkos-tools-lib") == arguments[i];
#else
    (void)count, (void)arguments;
#endif
}

/* Other libraries' constructors may ask before this one has run, when dlsym is not safe yet. */
static char *real_value(const char *name)
{
    if (ACQUIRE(next_getenv))
        return next_getenv(name);
    const size_t length = strlen(name);
    for (char **entry = environ; length && entry && *entry; entry++)
        if (strncmp(*entry, name, length) == 0 && (*entry)[length] == '=')
            return *entry + length + 1;
    return NULL;
}

/* This does without memmem, which a sanitizer would fault for reading between the constants. */
__attribute__((no_sanitize("address"))) static bool mentions_new_variable(const char *bytes,
                                                                          size_t size)
{
    static const char wanted[] = KOKKOS_TOOL_VARIABLE;
    for (size_t at = 0; at + sizeof wanted <= size; at++) {
        size_t same = 0;
        while (same < sizeof wanted && bytes[at + same] == wanted[same])
            same++;
        if (same == sizeof wanted)
            return true;
    }
    return false;
}

enum asker { UNKNOWN_ASKER, OLD_KOKKOS, NEW_KOKKOS };

/* The name that Kokkos asks for is one of its constants. A release that knows the new variable has
 * that name in the same segment. */
static int identify_asker(struct dl_phdr_info *file, size_t size, void *asked_name)
{
    (void)size;
    for (int i = 0; i < file->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &file->dlpi_phdr[i];
        const uintptr_t offset = (uintptr_t)asked_name - file->dlpi_addr - segment->p_vaddr;
        if (segment->p_type == PT_LOAD && offset < segment->p_filesz)
            return mentions_new_variable((char *)asked_name - offset, segment->p_filesz)
                       ? NEW_KOKKOS
                       : OLD_KOKKOS;
    }
    return UNKNOWN_ASKER;
}

static bool names_stint(const char *tool)
{
    const char *slash = tool ? strrchr(tool, '/') : NULL;
    return tool && !strchr(tool, ';') && strcmp(slash ? slash + 1 : tool, KOKKOS_TOOL_FILE) == 0;
}

EXPORT char *getenv(const char *name)
{
    const bool is_old = *name == 'K' && strcmp(name, KOKKOS_OLD_TOOL_VARIABLE) == 0;
    const bool is_new = *name == 'K' && strcmp(name, KOKKOS_TOOL_VARIABLE) == 0;
    char *tool = is_old || is_new ? real_value(KOKKOS_TOOL_VARIABLE) : NULL;
    if (!names_stint(tool))
        return real_value(name);
    char *users_tool = real_value(KOKKOS_OLD_TOOL_VARIABLE);
    if (users_tool || has_tool_argument)
        return is_old ? users_tool : NULL;
    return is_new || dl_iterate_phdr(identify_asker, (void *)name) == OLD_KOKKOS ? tool : NULL;
}
