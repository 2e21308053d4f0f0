#include "fuzz.h"

#include <setjmp.h>

#include "io/writers.h"
#include "profile/merge.h"
#include "report/findings.h"

uint64_t injected_ns = 1000, injected_ticks = 77;
uint64_t injected_ticks_per_read, injected_ordered_reads;
bool injected_counter_is_steady = true;

static jmp_buf *on_exit_call;

// NOLINTBEGIN(bugprone-reserved-identifier)
_Noreturn void __real_exit(int status);
_Noreturn void __wrap_exit(int status);
void __wrap_exit(int status)
{
    if (on_exit_call)
        longjmp(*on_exit_call, 1);
    __real_exit(status);
}
// NOLINTEND(bugprone-reserved-identifier)

void survive_exit(void (*action)(void))
{
    static jmp_buf place;
    on_exit_call = &place;
    if (setjmp(place) == 0)
        action();
    on_exit_call = NULL;
}

void write_input(const char *path, const void *data, size_t size)
{
    remove(path);
    FILE *file = fopen(path, "w");
    REQUIRE(file && fwrite(data, 1, size, file) == size && fclose(file) == 0);
}

void exercise(const struct profile *profile)
{
    struct profile twice = {0};
    for (int i = 0; i < 2; i++)
        REQUIRE(stint_profile_merge(&twice, profile));
    REQUIRE(stint_write_json(stdout, &twice) && stint_write_summary_text(stdout, profile));
    stint_put_findings(stdout, profile, "");
    stint_profile_free(&twice);
}
