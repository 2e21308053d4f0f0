/* Writes and parses the text of a stamp. */
#include "format/stamp.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/system.h"

#define BEGINNING "Stint run "
/* Writing and reading share this format. A later release may add words at the end. */
#define FORM(hex, decimal) \
    BEGINNING "%016" hex " rank=%u/%u began=%" decimal " written=%" decimal " command=%" hex \
              " launch=%" hex " writer=%u-%" hex " owner=%u-%" hex

struct stamp_text stint_stamp_text(const struct stamp *stamp)
{
    struct stamp_text line;
    snprintf(line.text, sizeof line.text, FORM(PRIx64, PRIu64) "%s%s%s%s", stamp->run, stamp->rank,
             stamp->ranks, stamp->began_ns, stamp->written_ns, stamp->command, stamp->launch,
             stamp->writer.pid, stamp->writer.token, stamp->owner.pid, stamp->owner.token,
             stamp->is_child ? " guest" : "", stamp->is_unmarked ? " unmarked" : "",
             stamp->is_final ? " final" : "", stamp->has_matrix ? " matrix" : "");
    return line;
}

bool stint_stamp_parse(const char *text, struct stamp *stamp)
{
    enum { NUMBERS = 11 };
    struct stamp_text line;
    struct stamp read = {0};
    const char *start = strstr(text, BEGINNING);
    if (!start)
        return false;
    snprintf(line.text, sizeof line.text, "%.*s", (int)strcspn(start, "\"\r\n"), start);
    // NOLINTNEXTLINE(cert-err34-c): a number out of range only puts a file in a run of its own.
    if (sscanf(line.text, FORM(SCNx64, SCNu64), &read.run, &read.rank, &read.ranks, &read.began_ns,
               &read.written_ns, &read.command, &read.launch, &read.writer.pid, &read.writer.token,
               &read.owner.pid, &read.owner.token) != NUMBERS)
        return false;
    read.is_child = strstr(line.text, " guest") != NULL;
    read.is_unmarked = strstr(line.text, " unmarked") != NULL;
    read.is_final = strstr(line.text, " final") != NULL;
    read.has_matrix = strstr(line.text, " matrix") != NULL;
    *stamp = read;
    return true;
}

bool stint_stamp_peek(const char *path, struct stamp *stamp)
{
    char head[4096];
    struct stat status;
    /* Opening a pipe could wait for ever. */
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
           stint_read_small_file(path, head, sizeof head) && stint_stamp_parse(head, stamp);
}

bool stint_stamps_fit_one_job(const struct stamp *one, const struct stamp *other)
{
    return one->run == other->run && one->is_child == other->is_child && one->ranks != 1 &&
           other->ranks != 1 && (one->ranks == other->ranks || !one->ranks || !other->ranks);
}
