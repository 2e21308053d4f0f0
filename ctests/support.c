#include "support.h"

#include <fcntl.h>
#include <ftw.h>
#include <unistd.h>

#include "base/messages.h"
#include "modules/mpi/traffic.h"

uint64_t injected_ns = 1000, injected_ticks = 77;
uint64_t injected_ticks_per_read, injected_ordered_reads;
bool injected_counter_is_steady = true;

static char sandbox[32];
static int home, real_stderr;
static FILE *captured;
static char *texts[256];
static size_t text_count;

static void forget_settings(void)
{
    for (char **entry = environ; *entry;) {
        char name[64];
        if (sscanf(*entry, "%63[A-Z0-9_]", name) == 1 && strncmp(name, "GPTL_", 5) == 0) {
            unsetenv(name);
            entry = environ;
        } else {
            entry++;
        }
    }
    /* These outlive a run. */
    const int off[] = {GPTLabort_on_error, GPTLcpu,      GPTLdopr_memusage,
                       GPTLmem_growth,     GPTLsync_mpi, GPTLonlyprint_rank0};
    GPTLfinalize();
    for (size_t i = 0; i < sizeof off / sizeof *off; i++)
        GPTLsetoption(off[i], 0);
    GPTLsetoption(GPTLwall, 1);
    GPTLsetoption(GPTLoverhead, 1);
    GPTLsetoption(GPTLprint_method, GPTLmost_frequent);
    GPTLinitialize();
    GPTLfinalize();
    injected_counter_is_steady = true;
    injected_ticks_per_read = injected_ordered_reads = 0;
}

int enter_sandbox(void **state)
{
    snprintf(sandbox, sizeof sandbox, "scratch-XXXXXX");
    home = open(".", O_RDONLY);
    real_stderr = dup(STDERR_FILENO);
    captured = tmpfile();
    if (!captured || !mkdtemp(sandbox) || chdir(sandbox) != 0)
        return -1;
    fcntl(fileno(captured), F_SETFL, O_APPEND);
    dup2(fileno(captured), STDERR_FILENO);
    stint_adopt_stderr();
    forget_settings();
    return ftruncate(STDERR_FILENO, 0);
}

int enter_run(void **state)
{
    return enter_sandbox(state) != 0 ? -1 : GPTLinitialize();
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    return remove(path);
}

int leave_sandbox(void **state)
{
    GPTLfinalize();
    while (text_count > 0)
        free(texts[--text_count]);
    dup2(real_stderr, STDERR_FILENO);
    close(real_stderr);
    fclose(captured);
    const int result = fchdir(home);
    close(home);
    return result != 0 ? -1 : nftw(sandbox, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

void check_exactly(double got, double wanted, const char *file, int line)
{
    char problem[128];
    snprintf(problem, sizeof problem, "got %.17g, wanted %.17g", got, wanted);
    _assert_true(got == wanted, problem, file, line);
}

void check_contains(const char *text, const char *part, bool is_wanted, const char *file, int line)
{
    const bool is_right = (strstr(text, part) != NULL) == is_wanted;
    if (!is_right)
        printf("--- %s:\n%s\n--- in:\n%.5000s\n", is_wanted ? "missing" : "unwanted", part, text);
    _assert_true(is_right, "the text printed above", file, line);
}

void pass(uint64_t ns)
{
    __atomic_fetch_add(&injected_ns, ns, __ATOMIC_RELAXED);
    __atomic_fetch_add(&injected_ticks, 2 * ns, __ATOMIC_RELAXED);
}

void spend(const char *name, uint64_t ns)
{
    OK(GPTLstart(name));
    pass(ns);
    OK(GPTLstop(name));
}

void call_mpi(uint64_t ns, uint64_t bytes)
{
    static struct mpi_function function = {"MPI_Send", 0};
    struct traffic *entered = stint_call_enter(&function, NO_ORIGIN);
    pass(ns);
    struct traffic *traffic = entered ? stint_call_leave(&function, entered) : NULL;
    if (traffic)
        stint_traffic_add(traffic, SENT, bytes);
}

long long count_of(const char *name, int thread)
{
    long long count = -1;
    GPTLget_count64(name, thread, &count);
    return count;
}

double wall_of(const char *name, int thread)
{
    double seconds = -1;
    GPTLget_wallclock(name, thread, &seconds);
    return seconds;
}

bool is_on(const char *name)
{
    int count = 0, on = -1;
    double wall = 0, user = 0, system = 0;
    OK(GPTLquery(name, -1, &count, &on, &wall, &user, &system, NULL, 0));
    return on;
}

static char *new_text(size_t length)
{
    assert_true(text_count < sizeof texts / sizeof *texts);
    texts[text_count] = calloc(length + 1, 1);
    return texts[text_count++];
}

static const char *descriptor_text(int file)
{
    const off_t size = lseek(file, 0, SEEK_END);
    assert_true(size >= 0);
    char *text = new_text((size_t)size);
    assert_int_equal(pread(file, text, (size_t)size, 0), size);
    return text;
}

const char *file_text(const char *path)
{
    const int file = open(path, O_RDONLY);
    const char *text = descriptor_text(file);
    close(file);
    return text;
}

const char *messages(void)
{
    return descriptor_text(fileno(captured));
}

const char *report_text(void)
{
    OK(GPTLpr_file("report"));
    return file_text("report");
}

const char *profile_text(void)
{
    OK(GPTLpr_profile("profile"));
    return file_text("profile");
}

const char *tree_text(void)
{
    const char *line = strstr(report_text(), "Stats for thread 0:\n");
    char *tree = new_text(strlen(line));
    line = strchr(strchr(line, '\n') + 1, '\n') + 1;
    for (char *end = tree; *line != '\n'; line = strchr(line, '\n') + 1) {
        const size_t indent = 1 + strspn(line + 1, " ");
        end += sprintf(end, "%.*s\n", (int)(indent + strcspn(line + indent, " ")), line);
    }
    return tree;
}

int occurrences(const char *text, const char *part)
{
    const char *end = text + strlen(text);
    int count = 0;
    for (; (text = memmem(text, (size_t)(end - text), part, strlen(part))); text++)
        count++;
    return count;
}

uint32_t draw(uint64_t *seed, uint32_t bound)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*seed >> 33) % bound;
}

uint32_t cases_to_try(uint32_t all)
{
    const char *other_build = getenv("STINT_ALREADY_RUN_BY");
    return other_build && *other_build ? all / 10 : all;
}

void leave_out_of_race_check(void)
{
    const char *compiler = getenv("CC");
    if (compiler && strstr(compiler, "-fsanitize=thread")) {
        puts("SKIP: no threads run side by side here, and ThreadSanitizer would take minutes");
        exit(77);
    }
}
