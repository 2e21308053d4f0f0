#include "session/output.h"

#include <errno.h>
#include <locale.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "base/destination.h"
#include "base/float_state.h"
#include "base/messages.h"
#include "base/standard_error.h"
#include "base/system.h"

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
    ISOLATE_FLOATS;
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
    const int error = stint_destination_open(path, document.appends, &destination);
    if (error)
        return error;
    return stint_destination_close(&destination, write_document(destination.file, document));
}

static int output(const char *path, struct document document, bool may_divert)
{
    const int saved_errno = errno;
    struct write_guard write_guard;
    stint_write_guard_raise(&write_guard);
    const int error = write_to(path, document);
    /* The report before the error, which may end the process. */
    const bool was_diverted = error && may_divert && strcmp(path, "stderr") != 0 &&
                              stint_has_first_stderr() && !write_to("stderr", document);
    if (error)
        stint_output_error("cannot write \"%s\": %s%s", path, strerror(error),
                           was_diverted ? "; the report is above, on standard error" : "");
    stint_write_guard_lower(&write_guard);
    errno = saved_errno;
    return error ? -1 : 0;
}

int stint_output(const char *path, struct document document)
{
    return output(path, document, true);
}

int stint_output_or_fail(const char *path, struct document document)
{
    return output(path, document, false);
}
