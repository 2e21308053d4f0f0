/* This file reads the matrix of which rank sends to which, from the files beside a run's
 * profiles. */
#include "io/runs/load.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "format/file_names.h"
#include "format/stamp.h"
#include "io/input.h"
#include "profile/notes.h"

enum { SOURCE, DESTINATION, MESSAGES, BYTES, FIELDS };

/* A spreadsheet may have quoted the numbers, or changed the separator. */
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

/* Returns whether a matrix lies beside a profile, compressed or not, and gives its path. */
static bool has_matrix_beside(const char *profile_path, char path[PATH_MAX])
{
    if (!stint_matrix_path(profile_path, path, PATH_MAX - strlen(".gz")))
        return false;
    if (access(path, F_OK) != 0)
        memcpy(path + strlen(path), ".gz", sizeof ".gz");
    return access(path, F_OK) == 0;
}

/* A matrix has no room for a stamp, so its profile's stamp says whether the run wrote one. A
 * profile without a stamp takes whichever matrix lies beside it. */
static bool find_matrix(const char *profile_path, const struct stamp *stamp, char path[PATH_MAX])
{
    if (stamp && !stamp->has_matrix)
        return false;
    char *profile = without_gz(profile_path);
    struct stamp other;
    /* The wrappers' profile may have been renamed to make way for the program's own, while the
     * matrix kept the plain name. */
    const bool is_there =
        has_matrix_beside(profile, path) ||
        (stint_drop_wrappers_qualifier(profile) && has_matrix_beside(profile, path) &&
         !(stamp && stint_stamp_peek(profile, &other) && other.run != stamp->run));
    free(profile);
    return is_there;
}

struct matrix matrix_read(const struct loaded_run *run)
{
    const uint64_t *total = run->profile.total;
    const uint64_t ranks = stint_min(run->profile.lowest_rank + total[TOTAL_RANKS] +
                                         stint_min(total[TOTAL_MISSING_RANKS], UINT32_MAX),
                                     UINT32_MAX);
    struct matrix matrix = {.ranks = ranks,
                            .ranks_per_cell = (ranks + MOST_MATRIX_SIDE - 1) / MOST_MATRIX_SIDE};
    struct stamp own;
    const char *note = stint_notes_get(&run->profile, NOTE_RUN, STAMP_NOTE);
    const struct stamp *stamp = note && stint_stamp_parse(note, &own) ? &own : NULL;
    for (size_t i = 0; total[TOTAL_RANKS_WITH_WRAPPERS] && i < run->files.count; i++) {
        char path[PATH_MAX];
        if (!find_matrix(run->files.all[i], stamp, path))
            continue;
        if (!matrix.side) {
            matrix.side = (ranks + matrix.ranks_per_cell - 1) / matrix.ranks_per_cell;
            matrix.bytes = allocate(matrix.side * matrix.side, sizeof *matrix.bytes);
            matrix.messages = allocate(matrix.side * matrix.side, sizeof *matrix.messages);
        }
        read_file(path, &matrix);
    }
    return matrix;
}

void matrix_free(struct matrix *matrix)
{
    free(matrix->bytes);
    free(matrix->messages);
}
