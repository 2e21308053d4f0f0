/* Reads the rules that include and exclude functions, and matches a function against them. */
#include "modules/functions/filter.h"

#include <errno.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/environment.h"
#include "base/messages.h"
#include "format/demangle.h"

#define BLANKS " \t\r\n"

enum field { BY_FUNCTION, BY_FILE, BY_LIBRARY };
enum { LINE_BYTES = 4096, MOST_COMPLAINTS = 5 };

struct rule {
    char *pattern;
    enum field field;
    bool includes;
};

static char *trimmed(char *text)
{
    text += strspn(text, BLANKS);
    for (size_t length = strlen(text); length > 0 && strchr(BLANKS, text[length - 1]);)
        text[--length] = '\0';
    return text;
}

/* Skips the prefix if it is there. A second colon rules it out: "file::read" is a procedure of the
 * module "file". */
static bool take_prefix(char **text, const char *prefix)
{
    const size_t length = strlen(prefix);
    const bool is_there = strncmp(*text, prefix, length) == 0 && (*text)[length] != ':';
    *text += is_there ? length : 0;
    return is_there;
}

static bool add_rule(struct rules *rules, bool includes, char *text)
{
    struct rule rule = {NULL, BY_FUNCTION, includes};
    if (take_prefix(&text, "file:"))
        rule.field = BY_FILE;
    else if (take_prefix(&text, "library:"))
        rule.field = BY_LIBRARY;
    text = trimmed(text);
    struct rule *grown = *text ? realloc(rules->all, (rules->count + 1) * sizeof *grown) : NULL;
    rules->all = grown ? grown : rules->all;
    rule.pattern = grown ? strdup(text) : NULL;
    if (!rule.pattern)
        return false;
    rules->all[rules->count++] = rule;
    rules->has_includes |= includes;
    rules->needs_names |= rule.field == BY_FUNCTION;
    rules->needs_files |= rule.field == BY_FILE;
    return true;
}

static bool set_depth(struct rules *rules, const char *text)
{
    char *end = NULL;
    const long depth = strtol(text, &end, 10);
    const bool is_right = end != text && !*end && depth >= 0;
    if (is_right)
        rules->depth = depth < UINT32_MAX ? (uint32_t)depth : UINT32_MAX;
    return is_right;
}

static bool read_line(struct rules *rules, char *line)
{
    const size_t length = strcspn(line, BLANKS);
    char *rest = trimmed(line + length);
    if (!*line || *line == '#')
        return true;
    if (length == strlen("include") &&
        (strncasecmp(line, "include", length) == 0 || strncasecmp(line, "exclude", length) == 0))
        return add_rule(rules, strncasecmp(line, "include", length) == 0, rest);
    return length == strlen("depth") && strncasecmp(line, "depth", length) == 0 &&
           set_depth(rules, rest);
}

/* Reads a line that ends in LF, CR or both. Returns false at the end of the file. It clears
 * *is_text if the line is too long or holds a NUL. */
static bool next_line(FILE *file, char *line, bool *is_text)
{
    size_t length = 0;
    int byte = 0;
    *is_text = true;
    while (*is_text && (byte = getc(file)) != EOF && byte != '\n' && byte != '\r') {
        *is_text = byte != '\0' && length < LINE_BYTES - 1;
        line[length] = (char)byte;
        length += *is_text;
    }
    if (byte == '\r' && (byte = getc(file)) != '\n')
        ungetc(byte, file);
    line[length] = '\0';
    return byte != EOF || length > 0;
}

static void read_lines(struct rules *rules, FILE *file, const char *path)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    char line[LINE_BYTES];
    bool is_text = true;
    for (int number = 1, complaints = 0; next_line(file, line, &is_text); number++) {
        if (!is_text) {
            stint_remark(
                "%s, line %d: the rest of the filter file is ignored: it is not UTF-8 text in "
                "lines of under %d bytes",
                path, number, LINE_BYTES);
            return;
        }
        char *text = trimmed(line + (strncmp(line, byte_order_mark, 3) == 0 ? 3 : 0));
        if (!read_line(rules, text) && complaints++ < MOST_COMPLAINTS)
            stint_remark(
                "%s, line %d: \"%.80s\" is ignored: a line is \"include PATTERN\", \"exclude "
                "PATTERN\" or \"depth NUMBER\"",
                path, number, text);
    }
}

static void read_file(struct rules *rules, const char *path)
{
    FILE *file = fopen(path, "re");
    if (file)
        read_lines(rules, file, path);
    if (!file || ferror(file))
        stint_remark("GPTL_FILTER_FILE=\"%s\" is ignored: %s", path, strerror(errno));
    if (file)
        fclose(file);
}

static void read_list(struct rules *rules, bool includes, const char *variable)
{
    const char *value = stint_getenv(variable);
    char *list = value ? strdup(value) : NULL;
    for (char *rest = list; rest;) {
        char *item = trimmed(strsep(&rest, ","));
        if (*item && !add_rule(rules, includes, item))
            stint_remark("\"%s\" in %s is ignored: it has no pattern", item, variable);
    }
    free(list);
}

struct rules stint_rules_read(void)
{
    struct rules rules = {.depth = UINT32_MAX};
    const char *path = stint_getenv("GPTL_FILTER_FILE");
    const char *depth = stint_getenv("GPTL_FUNCTION_DEPTH");
    if (path && *path)
        read_file(&rules, path);
    read_list(&rules, true, "GPTL_INCLUDE");
    read_list(&rules, false, "GPTL_EXCLUDE");
    if (depth && *depth && !set_depth(&rules, depth))
        stint_remark("GPTL_FUNCTION_DEPTH=\"%s\" is ignored: it takes a whole number from 0 up",
                     depth);
    return rules;
}

static bool matches(const char *pattern, const char *text)
{
    return text && fnmatch(pattern, text, 0) == 0;
}

/* A pattern may match the whole path, or any end of it that begins after a slash. */
static bool matches_path(const char *pattern, const char *path)
{
    for (; path; path = strchr(path, '/') ? strchr(path, '/') + 1 : NULL)
        if (matches(pattern, path))
            return true;
    return false;
}

static bool applies(const struct rule *rule, const struct subject *subject)
{
    if (rule->field == BY_FUNCTION)
        return stint_name_matches(rule->pattern, subject->name ? subject->name : "") ||
               matches(rule->pattern, subject->symbol);
    return matches_path(rule->pattern, rule->field == BY_FILE ? subject->file : subject->library);
}

bool stint_rules_admit(const struct rules *rules, const struct subject *subject)
{
    bool is_included = !rules->has_includes;
    for (size_t i = 0; i < rules->count; i++) {
        const bool is_match = applies(&rules->all[i], subject);
        if (is_match && !rules->all[i].includes)
            return false;
        is_included |= is_match;
    }
    return is_included;
}
