/* The sample module's part in a run: it records the row that description.c describes. */
#include "core/names.h"
#include "core/nesting.h"
#include "core/threads.h"
#include "session/module.h"

static void add_prelude(void)
{
    const int seconds = stint_setting("GPTL_PRELUDE");
    struct thread *self = stint_timing_thread();
    const struct name *name =
        seconds ? stint_name_make("", "before the run", stint_kind_from_word("prelude")) : NULL;
    if (self && name) {
        const struct key key = stint_key_of(name);
        stint_add_finished_calls(self, &key, (uint64_t)seconds * 1000000000, 1);
    }
}

const struct module stint_sample_module = {.initialised = add_prelude};
