/* Says on standard error why a process is ending and where its threads are, without stdio or
 * malloc. */
#include "modules/rescue/saving.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "base/messages.h"
#include "base/signal_names.h"
#include "base/text.h"
#include "core/names.h"
#include "core/threads.h"
#include "format/header.h"
#include "session/launch.h"

enum { REGIONS_SHOWN = 24, NAME_BYTES_SHOWN = 120, SAID_AT_MOST = 3, READER_WAIT_MS = 200 };

/* A pipe never mixes one write of this size with another rank's. */
static char line[PIPE_BUF];
static size_t length;
static bool is_stuck;

static void add_bytes(const char *bytes, size_t count)
{
    for (size_t i = 0; i < count && length + 1 < sizeof line; i++)
        line[length++] = bytes[i];
}

static void add(const char *text)
{
    add_bytes(text, strlen(text));
}

static void add_escaped(const char *text, size_t most)
{
    for (const size_t start = length; *text && length - start < most && length + 1 < sizeof line;) {
        const struct glyph glyph = stint_next_glyph(&text);
        add_bytes(glyph.bytes, glyph.length);
    }
    add(*text ? "..." : "");
}

static void add_number(long long number)
{
    char digits[24];
    size_t at = sizeof digits;
    add(number < 0 ? "-" : "");
    for (long long rest = number < 0 ? -number : number; rest || at == sizeof digits; rest /= 10)
        digits[--at] = (char)('0' + rest % 10);
    add_bytes(digits + at, sizeof digits - at);
}

static void begin_line(void)
{
    length = 0;
    add("GPTL: rank ");
    add_number(LOAD(stint_header()->process.rank));
}

/* A pipe that nobody empties must not keep the process from dying. */
static void end_line(void)
{
    line[length++] = '\n';
    is_stuck = is_stuck ||
               poll(&(struct pollfd){STDERR_FILENO, POLLOUT, 0}, 1, READER_WAIT_MS) != 1 ||
               write(STDERR_FILENO, line, length) < 0;
}

/* Naming a function takes malloc, so a function is shown as a file and an offset for addr2line. */
static void add_name(const struct name *name)
{
    if (!name)
        return;
    const char *offset = stint_name_more(name);
    if (!stint_kind(LOAD(name->kind))->is_address || !*offset) {
        add_escaped(name->text, NAME_BYTES_SHOWN);
        return;
    }
    add_escaped(stint_base_name(name->text), NAME_BYTES_SHOWN);
    add("+0x");
    add_bytes(offset, strcspn(offset, " "));
}

static void say_where(const struct thread *thread)
{
    const struct node *open[REGIONS_SHOWN];
    size_t count = 0;
    const struct node *node = LOAD(thread->top);
    for (; node->parent && count < REGIONS_SHOWN; node = node->parent)
        open[count++] = node;
    if (count == 0)
        return;
    begin_line();
    add(" thread ");
    add_number(thread->number);
    add(node->parent ? " is in: ... > " : " is in: ");
    while (count-- > 0) {
        add_name(stint_at(open[count]->region->name));
        add(count ? " > " : "");
    }
    end_line();
}

/* This describes the error itself, since strerror is not safe in a signal handler. */
static void add_cause(int error)
{
    if (error == ENOSPC || error == EDQUOT || error == EFBIG)
        add("there is no room for it");
    else if (error == EACCES || error == EROFS || error == EPERM)
        add("the folder may not be written");
    else if (error == ENOENT || error == ENOTDIR)
        add("the folder cannot be made");
    else
        add("the system refuses");
    add(" (errno ");
    add_number(error);
    add(")");
}

static void say_fate(const struct process *process, const char *path, int error)
{
    begin_line();
    if (process->fate == FATE_SIGNAL) {
        add(" got ");
        add(stint_fatal_signal(process->code)->name);
    } else if (process->fate == FATE_MPI_ABORT) {
        add(" called MPI_Abort with code ");
        add_number(process->code);
    } else if (process->fate == FATE_MPI_ERROR) {
        add(" met a fatal MPI error of class ");
        add_number(process->code);
    } else if (process->fate == FATE_SANITIZER) {
        add(" is being ended by a sanitizer");
    } else {
        add(" is exiting without MPI_Finalize");
    }
    add(error ? ", and cannot write " : ". Its profile so far, for gptl report, is ");
    add_escaped(path, sizeof line / 2);
    if (error) {
        add(": ");
        add_cause(error);
    }
    end_line();
}

void stint_say_last_words(const char *path, int error)
{
    static int times_said;
    static struct process latest;
    const struct arena_header *header = stint_header();
    const struct process *process = &header->process;
    const bool is_own_fault =
        process->fate != FATE_SIGNAL || stint_fatal_signal(process->code)->kind == SIGNAL_OF_CRASH;
    /* One signal may pass through several handlers. */
    const bool is_repeat = process->code == latest.code && process->fate == latest.fate &&
                           LOAD(process->seen_ns) - latest.seen_ns < 2000000000;
    latest = (struct process){
        .code = process->code, .fate = process->fate, .seen_ns = LOAD(process->seen_ns)};
    /* A pool ends its idle workers in this way, as a matter of course. */
    if (stint_is_worker() && process->fate == FATE_SIGNAL && process->code == SIGTERM && !error)
        return;
    if (is_repeat || (!is_own_fault && (times_said++ >= SAID_AT_MOST ||
                                        (process->rank > 0 && stint_only_rank0_prints()))))
        return;
    is_stuck = !stint_has_first_stderr();
    say_fate(process, path, error);
    for (uint32_t number = 0; number < LOAD(header->thread_count); number++) {
        const struct thread *thread = stint_thread_numbered((int)number);
        if (thread)
            say_where(thread);
    }
}
