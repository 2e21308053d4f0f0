/* Builds and parses the names of files, from one table of their forms. */
#include "format/file_names.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

#define MATRIX_ENDING "matrix.csv"

/* Each kind of file has these texts before and after the rank in its name. */
static const struct {
    const char *before, *after;
} forms[FILE_KINDS] = {
    [FILE_RANK_TEXT] = {"", ""},
    [FILE_RANK_PROFILE] = {"", ".json"},
    [FILE_RANK_MATRIX] = {"", "." MATRIX_ENDING},
    [FILE_RANK_TRACE] = {"", ".trace.json"},
    [FILE_SNAPSHOT] = {"snapshot.", ".json"},
    [FILE_RAW] = {"", ".raw"},
    [FILE_LIVE] = {"", ".live"},
    [FILE_SUMMARY] = {"summary", ""},
    [FILE_PROFILE] = {"json", ""},
    [FILE_MATRIX] = {MATRIX_ENDING, ""},
    [FILE_TRACE] = {"trace.json", ""},
};

/* A word that ends in a dash is followed by a detail. */
static const char *const words[QUALIFIERS] = {
    [BY_WRAPPERS] = "mpi", [BY_EXIT] = "exit", [OF_SPAWNED] = "spawned-", [OF_PROCESS] = "pid-"};

struct file_name stint_file_name(enum file_kind kind, uint32_t rank)
{
    struct file_name name;
    char number[16] = "";
    if (kind < FILE_SUMMARY)
        snprintf(number, sizeof number, "%06u", rank);
    snprintf(name.text, sizeof name.text, FILE_STEM "%s%s%s", forms[kind].before, number,
             forms[kind].after);
    return name;
}

struct file_name stint_scratch_file_name(enum file_kind kind, uint32_t rank, uint32_t number)
{
    struct file_name name;
    snprintf(name.text, sizeof name.text, FILE_STEM "%06u.%08x%s", rank, number, forms[kind].after);
    return name;
}

struct file_name stint_qualified_name(const char *name, enum qualifier qualifier,
                                      const char *detail)
{
    struct file_name qualified;
    snprintf(qualified.text, sizeof qualified.text, FILE_STEM "%.8s%.32s.%.72s", words[qualifier],
             detail, name + strlen(FILE_STEM));
    return qualified;
}

/* Returns what follows a beginning, or null if the text does not start with it. */
static const char *after(const char *text, const char *beginning)
{
    return stint_begins_with(text, beginning) ? text + strlen(beginning) : NULL;
}

static const char *after_qualifier(const char *text, struct name_parts *parts)
{
    for (int i = 0; i < QUALIFIERS; i++) {
        const char *rest = after(text, words[i]);
        if (rest && rest[-1] == '-')
            rest += strspn(rest, "0123456789abcdef-");
        if (rest && *rest == '.') {
            parts->has[i] = true;
            return rest + 1;
        }
    }
    return NULL;
}

static bool is_of_kind(const char *text, enum file_kind kind, uint32_t *rank)
{
    const char *rest = after(text, forms[kind].before);
    if (!rest || kind >= FILE_SUMMARY)
        return rest && !*rest;
    if (kind == FILE_RAW || kind == FILE_LIVE)
        return strchr(rest, '.') && strcmp(strrchr(rest, '.'), forms[kind].after) == 0;
    const size_t digits = strspn(rest, "0123456789");
    if (digits == 0 || digits > 9 || strcmp(rest + digits, forms[kind].after) != 0)
        return false;
    *rank = (uint32_t)strtoul(rest, NULL, 10);
    return true;
}

bool stint_file_name_parse(const char *name, struct name_parts *parts)
{
    *parts = (struct name_parts){0};
    const char *rest = after(name, FILE_STEM);
    for (const char *next = rest; next; next = after_qualifier(rest, parts))
        rest = next;
    for (int kind = 0; rest && kind < FILE_KINDS; kind++) {
        parts->kind = (enum file_kind)kind;
        if (is_of_kind(rest, parts->kind, &parts->rank))
            return true;
    }
    return false;
}

bool stint_matrix_path(const char *profile_path, char *path, size_t size)
{
    const char *ending = strrchr(profile_path, '.');
    return ending && (size_t)snprintf(path, size, "%.*s." MATRIX_ENDING,
                                      (int)(ending - profile_path), profile_path) < size;
}

bool stint_drop_wrappers_qualifier(char *profile_path)
{
    char *slash = strrchr(profile_path, '/');
    char *word = strstr(slash ? slash : profile_path, ".mpi.");
    if (word)
        memmove(word, word + strlen(".mpi"), strlen(word + strlen(".mpi")) + 1);
    return word != NULL;
}
