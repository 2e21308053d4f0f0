#include "api/output.h"

#include <errno.h>
#include <locale.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "api/destination.h"
#include "core/messages.h"

/* A closed pipe or a file size limit must fail the write, not end the program. */
static const int write_signals[] = {SIGPIPE, SIGXFSZ};

struct signal_shield {
    sigset_t old_mask, pending_before;
};

static void raise_shield(struct signal_shield *shield)
{
    sigset_t blocked;
    sigemptyset(&blocked);
    for (size_t i = 0; i < COUNT_OF(write_signals); i++)
        sigaddset(&blocked, write_signals[i]);
    pthread_sigmask(SIG_BLOCK, &blocked, &shield->old_mask);
    sigpending(&shield->pending_before);
}

static void lower_shield(const struct signal_shield *shield)
{
    const struct timespec no_wait = {0, 0};
    sigset_t ours;
    sigemptyset(&ours);
    for (size_t i = 0; i < COUNT_OF(write_signals); i++)
        if (!sigismember(&shield->pending_before, write_signals[i]))
            sigaddset(&ours, write_signals[i]);
    while (sigtimedwait(&ours, NULL, &no_wait) > 0)
        continue;
    pthread_sigmask(SIG_SETMASK, &shield->old_mask, NULL);
}

/* Unlike a plain stream, this outlasts a signal that interrupts it, and remembers its first error.
 */
struct sink {
    int file;
    int error;
};

static ssize_t write_all(void *cookie, const char *bytes, size_t size)
{
    struct sink *sink = cookie;
    for (size_t done = 0; done < size && !sink->error;) {
        const ssize_t written = write(sink->file, bytes + done, size - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno == EAGAIN)
            poll(&(struct pollfd){sink->file, POLLOUT, 0}, 1, -1);
        else if (errno != EINTR)
            sink->error = errno;
    }
    return (ssize_t)size;
}

/* Returns 0 or an errno value. */
static int write_document(int file, struct document document)
{
    struct sink sink = {file, 0};
    const locale_t c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    FILE *out =
        c_locale ? fopencookie(&sink, "w", (cookie_io_functions_t){.write = write_all}) : NULL;
    bool is_complete = false;
    if (out) {
        const locale_t own_locale = uselocale(c_locale);
        is_complete = document.write(out, document.content);
        uselocale(own_locale);
        fclose(out);
    }
    if (c_locale)
        freelocale(c_locale);
    return is_complete ? sink.error : ENOMEM;
}

static int write_to(const char *path, struct document document)
{
    struct destination destination;
    const int error = stint_destination_open(path, &destination);
    if (error)
        return error;
    return stint_destination_close(&destination, write_document(destination.file, document));
}

int stint_output(const char *path, struct document document)
{
    const int saved_errno = errno;
    struct signal_shield shield;
    raise_shield(&shield);
    const int error = write_to(path, document);
    /* The report before the error, which may end the process. */
    const bool was_diverted = error && strcmp(path, "stderr") != 0 && !write_to("stderr", document);
    if (error)
        stint_output_error("cannot write \"%s\": %s%s", path, strerror(error),
                           was_diverted ? "; the report is above, on standard error" : "");
    lower_shield(&shield);
    errno = saved_errno;
    return error ? -1 : 0;
}
