/* The log of growth in peak resident memory. */
#include <errno.h>
#include <limits.h>
#include <stdio.h>

#include "base/float_state.h"
#include "base/key.h"
#include "base/messages.h"
#include "base/system.h"
#include "base/text.h"
#include "base/world.h"
#include "modules/events/events.h"
#include "modules/slots.h"
#include "session/output_folder.h"

/* Opens the rank's own file once MPI is running, and uses standard error before that. Returns null
 * if standard error is needed but has been closed or replaced. */
static FILE *open_log(void)
{
    static bool was_created, has_failed;
    const int rank = stint_world_rank();
    FILE *const fallback = stint_has_first_stderr() ? stderr : NULL;
    if (rank < 0 || has_failed)
        return fallback;
    char name[32];
    char path[PATH_MAX];
    snprintf(name, sizeof name, "procsiz.%06d", rank);
    stint_output_path(name, path, sizeof path);
    FILE *log = fopen(path, was_created ? "ae" : "we");
    was_created = true;
    has_failed = !log;
    if (!log)
        stint_output_error("cannot write \"%s\": %s; the memory log goes to standard error", path,
                           strerror(errno));
    return log ? log : fallback;
}

static NOINLINE void write_entry(const char *moment, const struct key *key, double peak_mib)
{
    char name[MAX_NAME_BYTES + 1];
    snprintf(name, sizeof name, "%.*s", KEY_TEXT(key));
    FILE *log = open_log();
    if (!log)
        return;
    const long hundredths = (long)(peak_mib * 100 + 0.5); /* "%f" would follow the locale. */
    struct write_guard write_guard;
    stint_write_guard_raise(&write_guard);
    flockfile(log);
    fprintf(log, "%s ", moment);
    stint_put_text(log, name);
    fprintf(log, " RSS grew to %5ld.%02ld MB\n", hundredths / 100, hundredths % 100);
    funlockfile(log);
    if (log != stderr)
        fclose(log);
    stint_write_guard_lower(&write_guard);
}

void stint_log_memory_growth(struct thread *self, bool is_start, const struct key *key)
{
    ISOLATE_FLOATS;
    if (self->number != 0)
        return;
    double *logged_mib = stint_tree_slot(&self->tree, SLOT_OF_events);
    const double peak_mib = stint_peak_resident_mib();
    if (peak_mib > *logged_mib * (1 + stint_option(OPTION_MEMORY_GROWTH) / 100.0)) {
        *logged_mib = peak_mib;
        const int saved_errno = errno;
        write_entry(is_start ? "Begin" : "End", key, peak_mib);
        errno = saved_errno;
    }
}
