/* This file reads a file into memory, unifies its line ends, and finds lines in it. */
#include "io/input.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define LARGEST_FILE ((size_t)4 << 30)

static void read_all(struct input *input, int file)
{
    struct stat status = {0};
    fstat(file, &status);
    size_t capacity = (size_t)status.st_size + 65536;
    size_t size = 0;
    for (ssize_t got = 1; got != 0;) {
        if (size > LARGEST_FILE || (size_t)status.st_size > LARGEST_FILE)
            fail("%s: the file is over 4 GiB, which is the limit", input->path);
        if (!input->memory || size + 1 == capacity) {
            capacity *= input->memory ? 2 : 1;
            input->memory = realloc(input->memory, capacity);
            need_memory(input->memory != NULL);
        }
        got = read(file, input->memory + size, capacity - size - 1);
        if (got < 0 && errno != EINTR)
            fail("%s: %s", input->path, strerror(errno));
        /* Each block is checked as it arrives, so that a device of endless zeros is refused at
         * once. */
        const char *zero = got > 0 ? memchr(input->memory + size, '\0', (size_t)got) : NULL;
        if (zero)
            fail("%s: byte %zu is zero, so this is no profile: it may be compressed, damaged or "
                 "UTF-16",
                 input->path, (size_t)(zero - input->memory) + 1);
        size += got > 0 ? (size_t)got : 0;
    }
    input->bytes = input->memory;
    input->end = input->memory + size;
    *input->end = '\0';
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

struct input input_read(const char *path)
{
    const bool is_stdin = strcmp(path, "-") == 0;
    struct input input = {is_stdin ? "standard input" : path, NULL, NULL, NULL, NULL};
    const int file = is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        fail("%s: %s", path, strerror(errno));
    read_all(&input, file);
    if (!is_stdin)
        close(file);
    input.bytes += strncmp(input.bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    input.first_line = input.bytes;
    unify_line_ends(&input);
    return input;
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

char *find_line(const struct input *input, const char *from, const char *beginning)
{
    for (char *found = NULL;
         (found = memmem(from, (size_t)(input->end - from), beginning, strlen(beginning)));
         from = found + 1)
        if (found == input->bytes || found[-1] == '\n')
            return found;
    return NULL;
}
