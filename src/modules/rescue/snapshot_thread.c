/* The thread that takes snapshots and keeps the live file's time fresh. */
#include "modules/rescue/saving.h"

#include "base/messages.h"
#include "core/counter.h"
#include "format/header.h"
#include "session/background.h"

enum { BEAT_NS = 50000000, WISH_SNAPSHOT = 1 };

static void (*take_snapshot)(void);
static uint64_t interval_ns;
static uint64_t due; /* Only the thread uses this, and it is 0 at first. */

static uint64_t beat(uint32_t wishes)
{
    const uint64_t interval = LOAD(interval_ns);
    due = due ? due : stint_monotonic_ns() + interval;
    stint_note_sign_of_life();
    if (LOAD(stint_header()->process.lacks_chunks))
        stint_remark("the file in GPTL_LIVE could not grow, so it lacks the newest call paths");
    if (wishes & WISH_SNAPSHOT || (interval && !wishes && stint_monotonic_ns() >= due)) {
        LOAD(take_snapshot)();
        due = stint_monotonic_ns() + interval;
    }
    due = wishes & WISH_STOP ? 0 : due;
    return interval && interval < BEAT_NS ? interval : BEAT_NS;
}

static struct background thread = {.name = "stint-snapshots", .work = beat};

void stint_ask_for_snapshot(void)
{
    stint_background_wake(&thread, WISH_SNAPSHOT);
}

int stint_snapshot_thread_start(void (*snapshot)(void), int interval_ms)
{
    STORE(take_snapshot, snapshot);
    STORE(interval_ns, (uint64_t)interval_ms * 1000000);
    return stint_background_start(&thread);
}

void stint_snapshot_thread_stop(void)
{
    stint_background_stop(&thread);
}
