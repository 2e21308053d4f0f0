/* This file reads a file into memory, through zlib, unifies its line ends, and finds lines in it.
 */
#include "io/input.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "profile/figures.h"

#define LARGEST_FILE ((size_t)4 << 30)

enum { BLOCK_BYTES = 1 << 16 };

/* Names what users often have in place of a report, by the bytes that mark it. */
static void refuse_other_formats(const struct input *input, size_t size)
{
    static const struct {
        size_t offset;
        const char *mark, *advice;
    } formats[] = {
        {257, "ustar", "a tar archive; unpack it, and name the folder"},
        {0, "PK\3\4", "a zip archive; unpack it, and name the folder"},
        {0, "\xfd\x37zXZ", "compressed with xz, and only gzip is read; unpack it"},
        {0, "BZh", "compressed with bzip2, and only gzip is read; unpack it"},
        {0, "\x28\xb5\x2f\xfd", "compressed with zstd, and only gzip is read; unpack it"},
        {0, "\xff\xfe", "in UTF-16; save it as UTF-8"},
        {0, "\xfe\xff", "in UTF-16; save it as UTF-8"},
    };
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const size_t length = strlen(formats[i].mark);
        if (formats[i].offset + length <= size &&
            memcmp(input->memory + formats[i].offset, formats[i].mark, length) == 0)
            fail("%s: the file is %s", input->path, formats[i].advice);
    }
}

/* Reads the block that follows the first `size` bytes, and returns its length. Each block is
 * checked as it arrives, so that a device of endless zeros is refused at once. */
static size_t read_block(struct input *input, gzFile file, size_t size)
{
    const int got = gzread(file, input->memory + size, BLOCK_BYTES);
    int error = Z_OK;
    gzerror(file, &error);
    if (error == Z_ERRNO)
        fail("%s: %s", input->path, strerror(errno));
    need_memory(error != Z_MEM_ERROR);
    if (got < 0 || error != Z_OK)
        fail("%s: the compressed file is %s", input->path,
             error == Z_BUF_ERROR ? "cut short" : "damaged");
    const char *zero = memchr(input->memory + size, '\0', (size_t)got);
    if (zero)
        refuse_other_formats(input, size + (size_t)got);
    if (zero)
        fail("%s: byte %zu is zero, so this is no profile: it may be binary, damaged or UTF-16",
             input->path, (size_t)(zero - input->memory) + 1);
    return (size_t)got;
}

/* Returns the size of the text. A compressed file's size on disk is only the first guess at it. */
static size_t read_all(struct input *input, gzFile file, size_t size_on_disk)
{
    size_t capacity = 0;
    size_t size = 0;
    for (size_t got = 1; got != 0; size += got) {
        if (size > LARGEST_FILE || size_on_disk > LARGEST_FILE)
            fail("%s: the file is over 4 GiB, which is the limit", input->path);
        if (size + BLOCK_BYTES >= capacity) {
            capacity = stint_max(2 * size, size_on_disk) + BLOCK_BYTES + 1;
            input->memory = realloc(input->memory, capacity);
            need_memory(input->memory != NULL);
        }
        got = read_block(input, file, size);
    }
    return size;
}

static void unify_line_ends(struct input *input)
{
    char *to = memchr(input->bytes, '\r', (size_t)(input->end - input->bytes));
    if (!to)
        return;
    for (const char *from = to; *from; from++) {
        if (*from != '\r')
            *to++ = *from;
        else if (from[1] != '\n')
            *to++ = '\n';
    }
    *to = '\0';
    input->end = to;
}

static void take_text(struct input *input, size_t size)
{
    input->bytes = input->memory;
    input->end = input->memory + size;
    *input->end = '\0';
    input->bytes += strncmp(input->bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    input->first_line = input->bytes;
    unify_line_ends(input);
}

struct input input_read(const char *path)
{
    const bool is_stdin = strcmp(path, "-") == 0;
    struct input input = {is_stdin ? "standard input" : path, NULL, NULL, NULL, NULL};
    const int descriptor = is_stdin ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0)
        fail("%s: %s", path, strerror(errno));
    gzFile file = gzdopen(descriptor, "r");
    need_memory(file != NULL);
    take_text(&input, read_all(&input, file, (size_t)status.st_size));
    gzclose(file);
    return input;
}

struct input input_peek(const char *path, unsigned most_bytes)
{
    struct input input = {.path = path, .memory = allocate(most_bytes + 1, 1)};
    struct stat status;
    /* Opening a pipe could wait for ever. */
    gzFile file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? gzopen(path, "re") : NULL;
    if (file) {
        gzread(file, input.memory, most_bytes);
        gzclose(file);
    }
    take_text(&input, strlen(input.memory));
    return input;
}

char *without_gz(const char *path)
{
    const char *dot = strrchr(path, '.');
    return text_of("%.*s", (int)(dot && strcmp(dot, ".gz") == 0 ? dot - path : (long)strlen(path)),
                   path);
}

void input_free(struct input *input)
{
    free(input->memory);
}

void fail_at(const struct input *input, const char *place, const char *format, ...)
{
    char cause[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    size_t number = 1;
    const char *line = input->first_line;
    for (const char *end = NULL; (end = memchr(line, '\n', (size_t)(place - line))); line = end + 1)
        number++;
    fail("%s, line %zu, column %zu: %s", input->path, number, (size_t)(place - line) + 1, cause);
}

char *next_line(const struct input *input, const char *line)
{
    char *end = memchr(line, '\n', (size_t)(input->end - line));
    return end ? end + 1 : input->end;
}

static char *search_lines(const struct input *input, const char *from, const char *beginning,
                          bool may_be_indented)
{
    for (char *found = NULL;
         (found = memmem(from, (size_t)(input->end - from), beginning, strlen(beginning)));
         from = found + 1) {
        char *line = found;
        while (may_be_indented && line > input->bytes && (line[-1] == ' ' || line[-1] == '\t'))
            line--;
        if (line == input->bytes || line[-1] == '\n')
            return line;
    }
    return NULL;
}

char *find_line(const struct input *input, const char *from, const char *beginning)
{
    return search_lines(input, from, beginning, false);
}

char *find_indented_line(const struct input *input, const char *from, const char *beginning)
{
    return search_lines(input, from, beginning, true);
}

size_t indent_of(const char *line)
{
    return strspn(line, " \t");
}

bool is_blank_line(const char *line)
{
    return strchr("\n", line[indent_of(line)]) != NULL;
}
