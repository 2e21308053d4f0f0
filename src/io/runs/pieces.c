/* This file finds out what each file in a folder says about the run that wrote it. */
#include "io/runs/runs.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/text.h"
#include "io/input.h"

/* A live file's sign of life may be this much older than its process's death. */
#define BEAT_NS UINT64_C(100000000)

uint64_t date_to_ns(const char *date)
{
    struct tm parts = {0};
    const time_t seconds = strptime(date, "%Y-%m-%dT%H:%M:%SZ", &parts) ? timegm(&parts) : 0;
    return seconds > 0 ? (uint64_t)seconds * 1000000000U : 0;
}

struct stamp stamp_of_raw(const struct raw_file *file)
{
    const struct process *process = &file->process;
    const uint64_t lag_ns = process->fate == FATE_RUNNING ? BEAT_NS : 0;
    return (struct stamp){.run = process->job,
                          .rank = process->rank,
                          .ranks = process->ranks,
                          .began_ns = process->began_ns,
                          .written_ns = file->is_alive ? STILL_RUNNING : process->seen_ns + lag_ns,
                          .is_child = process->is_child != 0,
                          .is_unmarked = process->is_unmarked != 0};
}

static bool read_scratch_file(struct piece *piece)
{
    struct raw_file file;
    const enum raw_kind kind = raw_file_peek(piece->path, &file);
    if (kind != RAW)
        caution("%s is left out: %s", piece->path,
                strcmp(strrchr(piece->path, '.'), ".gz") == 0
                    ? "a scratch file must be unpacked first"
                    : raw_obstacle(kind));
    piece->stamp = stamp_of_raw(&file);
    piece->number = file.process.rank;
    return kind == RAW && file.process.fate != FATE_REPORTED;
}

/* Returns the start of the string that is the value of a key, however the JSON is laid out. */
static const char *string_at(const char *json, const char *quoted_key)
{
    for (const char *key = json; (key = strstr(key, quoted_key)); key++) {
        const char *colon = key + strlen(quoted_key);
        colon += strspn(colon, " \t\n");
        const char *value = *colon == ':' ? colon + 1 + strspn(colon + 1, " \t\n") : "";
        if (*value == '"')
            return value + 1;
    }
    return "";
}

/* A profile that has been reformatted may have its stamp anywhere, and an old one has none. One
 * that cannot be read counts as the oldest, and its fault is reported if it is chosen. */
static void search_profile(struct piece *piece, const struct name_parts *name)
{
    struct stat status;
    piece->has_date_only = true;
    piece->stamp = (struct stamp){.rank = name->rank,
                                  .is_child = name->has[OF_PROCESS] || name->has[OF_SPAWNED],
                                  .is_final = name->has[BY_WRAPPERS] || name->has[BY_EXIT]};
    if (stat(piece->path, &status) != 0 || !S_ISREG(status.st_mode) ||
        access(piece->path, R_OK) != 0)
        return;
    struct input input = input_read(piece->path);
    if (stint_stamp_parse(string_at(input.bytes, "\"" STAMP_NOTE "\""), &piece->stamp)) {
        piece->has_date_only = false;
    } else {
        const char *command = string_at(input.bytes, "\"command\"");
        piece->stamp.command = stint_hash(command, strcspn(command, "\""));
        piece->stamp.began_ns = date_to_ns(string_at(input.bytes, "\"date\""));
        piece->stamp.written_ns = piece->stamp.began_ns;
    }
    input_free(&input);
}

static bool peek_at_stamp(struct piece *piece)
{
    struct input head = input_peek(piece->path, 4096);
    const bool has_stamp = stint_stamp_parse(head.bytes, &piece->stamp);
    input_free(&head);
    return has_stamp;
}

static bool identify(struct piece *piece, const struct name_parts *name)
{
    switch (name->kind) {
    case FILE_RAW:
    case FILE_LIVE:
        return read_scratch_file(piece);
    case FILE_RANK_TEXT:
    case FILE_SUMMARY:
        return peek_at_stamp(piece);
    case FILE_RANK_PROFILE:
    case FILE_SNAPSHOT:
    case FILE_PROFILE:
        if (!peek_at_stamp(piece))
            search_profile(piece, name);
        return true;
    default:
        return false;
    }
}

bool parse_stored_name(const char *path, struct name_parts *name)
{
    char *plain = without_gz(stint_base_name(path));
    const bool is_known = stint_file_name_parse(plain, name);
    free(plain);
    return is_known;
}

size_t runs_find_pieces(struct runs *runs)
{
    size_t count = 0;
    runs->pieces = allocate(runs->files.count, sizeof *runs->pieces);
    for (size_t i = 0; i < runs->files.count; i++) {
        const char *file_name = strrchr(runs->files.all[i], '/') + 1;
        struct name_parts name;
        if (!parse_stored_name(runs->files.all[i], &name))
            continue;
        struct piece piece = {.path = runs->files.all[i], .kind = name.kind, .number = name.rank};
        if (identify(&piece, &name))
            runs->pieces[count++] = piece;
        else if (!runs->unstamped_text &&
                 strcmp(file_name, stint_file_name(FILE_RANK_TEXT, name.rank).text) == 0)
            runs->unstamped_text = piece.path;
    }
    return count;
}
