#include "cli/matrix.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/input.h"

enum { SOURCE, DESTINATION, MESSAGES, BYTES, FIELDS };

/* A spreadsheet may have quoted the numbers, or parted them otherwise. */
static void read_row(const struct input *input, const char *at, double *values)
{
    for (int i = 0; i < FIELDS; i++) {
        char *end = NULL;
        at += strspn(at, " \"");
        values[i] = *at >= '0' && *at <= '9' ? strtod(at, &end) : -1;
        const char *next = end ? end + strspn(end, " \"") : at;
        if (values[i] < 0 || values[i] > 1e30 || !strchr(i + 1 < FIELDS ? ",;\t" : "\n", *next) ||
            (!*next && i + 1 < FIELDS))
            fail_at(input, at, "a row should be four numbers: source,destination,messages,bytes");
        at = next + 1;
    }
}

static void read_file(const char *path, struct matrix *matrix)
{
    struct input input = input_read(path);
    const char *heading = strstr(input.bytes, "destination");
    if (!heading)
        fail_at(&input, input.bytes, "the heading source,destination,messages,bytes is missing");
    for (const char *line = next_line(&input, heading); line < input.end;
         line = next_line(&input, line)) {
        double values[FIELDS];
        if (strchr("\n", line[strspn(line, " ,;\t")]))
            continue;
        read_row(&input, line, values);
        if (values[SOURCE] >= (double)matrix->ranks || values[DESTINATION] >= (double)matrix->ranks)
            continue; /* The profile may be of a part of the job. */
        const uint64_t cell = (uint64_t)values[SOURCE] / matrix->ranks_per_cell * matrix->side +
                              (uint64_t)values[DESTINATION] / matrix->ranks_per_cell;
        matrix->messages[cell] += values[MESSAGES];
        matrix->bytes[cell] += values[BYTES];
    }
    input_free(&input);
}

struct matrix matrix_read(const struct loaded_run *run)
{
    const uint64_t *total = run->profile.total;
    const uint64_t ranks = stint_min(run->profile.lowest_rank + total[TOTAL_RANKS] +
                                         stint_min(total[TOTAL_MISSING_RANKS], UINT32_MAX),
                                     UINT32_MAX);
    struct matrix matrix = {.ranks = ranks,
                            .ranks_per_cell = (ranks + MOST_MATRIX_SIDE - 1) / MOST_MATRIX_SIDE};
    for (size_t i = 0; total[TOTAL_RANKS_WITH_WRAPPERS] && i < run->files.count; i++) {
        const char *profile_path = run->files.all[i];
        const char *ending = strrchr(profile_path, '.');
        char *path =
            text_of("%.*s.matrix.csv", (int)(ending ? ending - profile_path : 0), profile_path);
        /* The wrappers' profile has made way for the program's, but the matrix had no need to. */
        if (ending && ending - profile_path >= 4 && strncmp(ending - 4, ".mpi", 4) == 0 &&
            access(path, F_OK) != 0) {
            free(path);
            path = text_of("%.*s.matrix.csv", (int)(ending - 4 - profile_path), profile_path);
        }
        if (ending && access(path, F_OK) == 0) {
            if (!matrix.side) {
                matrix.side = (ranks + matrix.ranks_per_cell - 1) / matrix.ranks_per_cell;
                matrix.bytes = allocate(matrix.side * matrix.side, sizeof *matrix.bytes);
                matrix.messages = allocate(matrix.side * matrix.side, sizeof *matrix.messages);
            }
            read_file(path, &matrix);
        }
        free(path);
    }
    return matrix;
}

void matrix_free(struct matrix *matrix)
{
    free(matrix->bytes);
    free(matrix->messages);
}
