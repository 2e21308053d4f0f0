/* gptl run. It becomes the program, so arguments, streams, signals and the exit status need no
 * passing on. The library does the rest (session/launch.h). */
#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "cli/cli.h"
#include "session/launch.h"
#include "session/output_folder.h"

enum { STATUS_OWN_FAILURE = 125, STATUS_CANNOT_RUN = 126, STATUS_NOT_FOUND = 127 };

#define CORE_LIBRARY "libgptl.so.0"
#define WRAPPER_LIBRARY "libgptl_pmpi.so.0"

static const char help[] =
    "usage: gptl run [OPTION...] [--] PROGRAM [ARGUMENT...]\n"
    "Runs a program, leaves its profile in timing.json, and sums that up on standard error.\n"
    "MPI calls, GPTL regions and functions compiled with -finstrument-functions are timed.\n"
    "\n"
    "  -o, --output FOLDER     where the reports go (the current folder)\n"
    "      --fact KEY=VALUE    label the run, as in commit=abc; it may be given several times\n"
    "      --mpi, --no-mpi     insist on timing MPI calls, or leave them out\n"
    "      --matrix            record who sends to whom\n"
    "      --sync              time the waiting in collectives apart\n"
    "      --rank-files RANKS  write timing.NNNNNN too: all, or a list such as 0,8-15\n"
    "      --gpu               time CUDA kernels, copies and NVTX ranges\n"
    "  -e, --events NAMES      count PAPI events, as in cache,PAPI_TOT_INS\n"
    "      --multiplex         let events take turns on the counters\n"
    "      --functions, --no-functions\n"
    "                          time instrumented functions (the default), or not\n"
    "      --include GLOBS, --exclude GLOBS\n"
    "                          choose functions by name, file:GLOB or library:GLOB\n"
    "      --no-sample         time every call of every function\n"
    "      --live[=FOLDER]     keep the trees in files, for gptl top and to outlast SIGKILL\n"
    "      --snapshot-every SECONDS, --snapshot-on SIGNAL\n"
    "                          write timing.snapshot.NNNNNN.json, and go on\n"
    "      --step-region NAME  end a model step whenever this region stops\n"
    "      --step-length TIME  the simulated time of a step, such as 30min\n"
    "      --trace             write a timeline for Perfetto, timing.trace.json\n"
    "      --trace-ranks RANKS, --trace-steps FIRST-LAST, --trace-calls NUMBER\n"
    "                          the same, of some ranks or steps, or with another limit per thread\n"
    "      --no-signals        leave no profile when a signal ends the run\n"
    "  -q, --quiet             print no summary\n"
    "  -h, --help\n";

/* An option with no value of its own sets the variable to its argument. */
static const struct setting {
    const char *option, *variable, *value;
    char letter;
} settings[] = {
    {"output", "GPTL_OUTPUT_DIR", NULL, 'o'},
    {"matrix", "GPTL_MPI_MATRIX", "1", 0},
    {"sync", "GPTL_SYNC_MPI", "1", 0},
    {"rank-files", "GPTL_RANK_FILES", NULL, 0},
    {"gpu", "GPTL_GPU", "1", 0},
    {"events", "GPTL_EVENTS", NULL, 'e'},
    {"multiplex", "GPTL_MULTIPLEX", "1", 0},
    {"no-functions", "GPTL_FUNCTION_DEPTH", "0", 0},
    {"include", "GPTL_INCLUDE", NULL, 0},
    {"exclude", "GPTL_EXCLUDE", NULL, 0},
    {"no-sample", "GPTL_SAMPLE", "0", 0},
    {"snapshot-every", "GPTL_SNAPSHOT_INTERVAL", NULL, 0},
    {"snapshot-on", "GPTL_SNAPSHOT_SIGNAL", NULL, 0},
    {"step-region", "GPTL_STEP_REGION", NULL, 0},
    {"step-length", "GPTL_STEP_LENGTH", NULL, 0},
    {"trace", "GPTL_TRACE", "1", 0},
    {"trace-ranks", "GPTL_TRACE_RANKS", NULL, 0},
    {"trace-steps", "GPTL_TRACE_STEPS", NULL, 0},
    {"trace-calls", "GPTL_TRACE_CALLS", NULL, 0},
    {"no-signals", "GPTL_SIGNALS", "0", 0},
    {"quiet", "GPTL_BRIEF", "0", 'q'},
};

enum { WITH_MPI = 256, WITHOUT_MPI, WITH_FUNCTIONS, LIVE, FACT, FIRST_SETTING };

static void set(const char *variable, const char *value, bool overrides)
{
    need_memory(setenv(variable, value, overrides) == 0);
}

/* Commas part the facts in the variable, so those within one get a backslash. */
static void add_fact(const char *fact)
{
    if (*fact == '=' || !strchr(fact, '='))
        fail("--fact cannot be \"%s\": it is KEY=VALUE, such as commit=abc", fact);
    const char *old = getenv("GPTL_FACTS");
    char *list = allocate((old ? strlen(old) : 0) + 1 + 2 * strlen(fact), 1);
    char *end = old && *old ? stpcpy(stpcpy(list, old), ",") : list;
    for (; *fact; fact++) {
        if (*fact == ',' || *fact == '\\')
            *end++ = '\\';
        *end++ = *fact;
    }
    set("GPTL_FACTS", list, true);
    free(list);
}

/* In "--live WORD", whether the word is the folder and not the program. */
static bool is_followed_by_folder(int argc, char **argv)
{
    struct stat status;
    if (optind + 1 >= argc || argv[optind][0] == '-')
        return false;
    if (stat(argv[optind], &status) == 0)
        return S_ISDIR(status.st_mode);
    return strchr(argv[optind], '/') || strcmp(argv[optind + 1], "--") == 0;
}

struct choices {
    int mpi;          /* The last one, or 0. */
    const char *live; /* Empty for the output folder. */
};

static struct choices apply_options(int argc, char **argv)
{
    enum { OWN = 6 };
    struct option options[OWN + COUNT_OF(settings) + 1] = {
        {"help", no_argument, NULL, 'h'},
        {"mpi", no_argument, NULL, WITH_MPI},
        {"no-mpi", no_argument, NULL, WITHOUT_MPI},
        {"functions", no_argument, NULL, WITH_FUNCTIONS},
        {"fact", required_argument, NULL, FACT},
        {"live", optional_argument, NULL, LIVE}};
    for (int i = 0; i < (int)COUNT_OF(settings); i++)
        options[OWN + i] =
            (struct option){settings[i].option, settings[i].value ? no_argument : required_argument,
                            NULL, settings[i].letter ? settings[i].letter : FIRST_SETTING + i};
    struct choices choices = {0, NULL};
    for (int option = 0; (option = next_option(argc, argv, "+:ho:e:q", options, help)) != -1;) {
        choices.mpi = option == WITH_MPI || option == WITHOUT_MPI ? option : choices.mpi;
        const char *depth = getenv("GPTL_FUNCTION_DEPTH");
        if (option == WITH_FUNCTIONS && depth && strcmp(depth, "0") == 0)
            unsetenv("GPTL_FUNCTION_DEPTH");
        if (option == FACT)
            add_fact(optarg);
        if (option == LIVE)
            choices.live = optarg                              ? optarg
                           : is_followed_by_folder(argc, argv) ? argv[optind++]
                                                               : "";
        for (size_t i = 0; i < COUNT_OF(settings); i++) {
            if (options[OWN + i].val != option)
                continue;
            set(settings[i].variable, settings[i].value ? settings[i].value : optarg, true);
            if (strncmp(settings[i].option, "trace-", strlen("trace-")) == 0)
                set("GPTL_TRACE", "1", true);
        }
    }
    return choices;
}

static bool holds(const char *folder, const char *file)
{
    char *path = text_of("%s/%s", folder, file);
    const bool is_there = access(path, R_OK) == 0;
    free(path);
    return is_there;
}

/* From where this program is now, so that an installation may be moved. */
static void find_libraries(char folder[PATH_MAX])
{
    static const char *const places[] = {STINT_BINDIR_TO_LIBDIR, "../lib", "../lib64", ".libs"};
    char own[PATH_MAX] = "";
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel gives it as an integer.
    const char *started_as = (const char *)getauxval(AT_EXECFN);
    if (!(STINT_USE_PROC && realpath("/proc/self/exe", own)) && !realpath(started_as, own))
        own[0] = '\0';
    const char *home = dirname(own);
    for (size_t i = 0; i <= COUNT_OF(places); i++) {
        char *place =
            i < COUNT_OF(places) ? text_of("%s/%s", home, places[i]) : text_of("%s", STINT_LIBDIR);
        const bool is_there = holds(place, CORE_LIBRARY) && realpath(place, folder);
        free(place);
        if (is_there)
            return;
    }
    fail_with(STATUS_OWN_FAILURE,
              "cannot find " CORE_LIBRARY
              " near %s or in %s: gptl run needs Stint's shared libraries",
              home, STINT_LIBDIR);
}

static void put_first(const char *variable, const char *first)
{
    const char *old = getenv(variable);
    char *list = old && *old ? text_of("%s:%s", first, old) : text_of("%s", first);
    set(variable, list, true);
    free(list);
}

/* Before the user's own, since another MPI tool would not pass its calls on to Stint. */
static void preload(const char *folder, const char *library)
{
    const bool is_nameable = !strpbrk(folder, " :");
    char *path = text_of("%s%s%s", is_nameable ? folder : "", is_nameable ? "/" : "", library);
    if (strchr(folder, ':'))
        fail_with(STATUS_OWN_FAILURE,
                  "the loader cannot take a folder with a colon in its name: %s", folder);
    if (!is_nameable)
        put_first("LD_LIBRARY_PATH", folder);
    put_first("LD_PRELOAD", path);
    free(path);
}

/* A script may change its folder before it starts the program. */
static void fix_folder(const char *variable, const char *wanted)
{
    char folder[2 * PATH_MAX];
    stint_folder_fix(wanted ? wanted : "", folder, sizeof folder);
    set(variable, folder, true);
}

static void note_launch(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    char *launch = text_of("%d:%lld", (int)getpid(), now.tv_sec * 1000000000LL + now.tv_nsec);
    set(LAUNCH_VARIABLE, launch, true);
    free(launch);
}

int command_run(int argc, char **argv)
{
    const struct choices choices = apply_options(argc, argv);
    const int mpi = choices.mpi;
    if (optind == argc)
        fail("there is no program to run; see gptl run --help");
    char folder[PATH_MAX];
    find_libraries(folder);
    if (mpi == WITH_MPI && !holds(folder, WRAPPER_LIBRARY))
        fail_with(STATUS_OWN_FAILURE,
                  "--mpi needs " WRAPPER_LIBRARY ", and Stint was built without MPI");
    preload(folder, CORE_LIBRARY);
    if (mpi != WITHOUT_MPI && holds(folder, WRAPPER_LIBRARY))
        preload(folder, WRAPPER_LIBRARY);
    /* AddressSanitizer insists on coming first, lest malloc be replaced. Stint leaves malloc alone.
     */
    put_first("ASAN_OPTIONS", "verify_asan_link_order=0");
    set("GPTL_RANK_FILES", "none", false);
    set("GPTL_BRIEF", "1", false);
    fix_folder("GPTL_OUTPUT_DIR", getenv("GPTL_OUTPUT_DIR"));
    const char *live = choices.live && *choices.live ? choices.live : getenv("GPTL_LIVE");
    if (choices.live || (live && *live))
        fix_folder("GPTL_LIVE", live && *live ? live : getenv("GPTL_OUTPUT_DIR"));
    note_launch();
    execvp(argv[optind], argv + optind);
    fail_with(errno == ENOENT ? STATUS_NOT_FOUND : STATUS_CANNOT_RUN, "cannot run %s: %s",
              argv[optind], strerror(errno));
}
