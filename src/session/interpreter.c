/* Starts the library for an interpreter, and makes its workers processes of their own. */
#include "session/interpreter.h"

#include <signal.h>
#include <unistd.h>

#include "base/messages.h"
#include "core/names.h"
#include "core/nesting.h"
#include "core/run.h"
#include "session/launch.h"
#include "session/life.h"

void stint_interpreter_attach(bool is_worker)
{
    const bool is_forked =
        stint_session.implicit_starter && stint_session.implicit_starter != getpid();
    if (is_forked || (is_worker && !stint_is_worker())) {
        stint_identity_become_worker();
        stint_session.implicit_starter = 0; /* Its files need other names. */
    }
    if (is_forked)
        stint_life_leave_parent();
    stint_session.wants_last_report = true;
    stint_start_implicitly();
}

void stint_interpreter_note_summary(void)
{
    stint_session.wants_last_report = false;
}

/* A pool tells its workers to end, and sends them SIGTERM right after. The signal has to wait, or
 * it would cut the reports short. */
void stint_interpreter_finish(void)
{
    sigset_t held;
    sigset_t old;
    sigemptyset(&held);
    sigaddset(&held, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &held, &old);
    stint_life_finish();
    pthread_sigmask(SIG_SETMASK, &old, NULL);
}

const struct name *stint_interpreter_name(const char *text, size_t length)
{
    struct key key;
    if (stint_require_run("add a region") != 0 || !stint_name_check("add", text, length, &key))
        return NULL;
    return stint_at(stint_name_intern(&key));
}

void stint_interpreter_begin_span(uint64_t beginning[2])
{
    const struct moment now = stint_range_now();
    beginning[0] = now.run;
    beginning[1] = now.ticks;
}

void stint_interpreter_end_span(const struct name *name, const uint64_t beginning[2])
{
    stint_range_add_span(name ? name->id : 0, (struct moment){beginning[0], beginning[1]});
}
