/* gptl run preloads the library and then becomes the program, so arguments, streams, signals and
 * the exit status need no passing on. The library does the rest (session/launch.h). */
#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/system.h"
#include "cli/cli.h"
#include "modules/kokkos/kokkos.h"
#include "session/launch.h"
#include "session/output_folder.h"
#include "settings/options.h"

enum { STATUS_OWN_FAILURE = 125, STATUS_CANNOT_RUN = 126, STATUS_NOT_FOUND = 127 };

#define CORE_LIBRARY "libgptl.so.0"
#define WRAPPER_LIBRARY "libgptl_pmpi.so.0"

static const char usage[] =
    "usage: gptl run [OPTION...] [--] PROGRAM [ARGUMENT...]\n"
    "Runs a program, leaves its profile in timing.json, and sums that up on standard error.\n"
    "MPI calls, GPTL regions and functions compiled with -finstrument-functions are timed,\n"
    "and so are Kokkos's kernels.\n"
    "\n";

/* These flags choose the libraries to preload, and so are no setting of the library. */
static const struct setting wrappers = {
    .flag = {.name = "no-mpi",
             .opposite = "mpi",
             .help = "insist on timing MPI calls, or leave them out",
             .place = 30}};

/* For a flag with no letter, getopt returns one of these plus the setting's position. */
enum { FLAG = 256, OPPOSITE_FLAG = FLAG + MAX_SETTINGS };

struct flags {
    const struct setting *settings[MAX_SETTINGS]; /* They are in the order of the help. */
    int count;
};

struct choices {
    bool with_mpi, without_mpi;
    const char *live; /* The folder for --live; empty for the output folder. */
};

static struct flags gather_flags(void)
{
    struct flags flags = {{&wrappers}, 1};
    for (size_t i = 0; stint_setting_at(i); i++) {
        const struct setting *setting = stint_setting_at(i);
        if (!setting->flag.name)
            continue;
        int at = flags.count++;
        for (; at > 0 && flags.settings[at - 1]->flag.place > setting->flag.place; at--)
            flags.settings[at] = flags.settings[at - 1];
        flags.settings[at] = setting;
    }
    return flags;
}

static bool has_optional_argument(const struct flag *flag)
{
    return flag->argument && flag->argument[0] == '[';
}

static char *help_text(const struct flags *flags)
{
    enum { HELP_COLUMN = 26 };
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    need_memory(out != NULL);
    fputs(usage, out);
    int column = 0;
    for (int i = 0; i < flags->count; i++) {
        const struct flag *flag = &flags->settings[i]->flag;
        if (column == 0 && flag->letter)
            column = fprintf(out, "  -%c, ", flag->letter);
        else
            column += fprintf(out, "%s", column ? ", " : "      ");
        if (flag->opposite)
            column += fprintf(out, "--%s, ", flag->opposite);
        column += fprintf(out, "--%s", flag->name);
        if (flag->argument)
            column += fprintf(out, "%s%s", has_optional_argument(flag) ? "" : " ", flag->argument);
        if (!flag->help)
            continue;
        if (column + 2 > HELP_COLUMN) {
            fputc('\n', out);
            column = 0;
        }
        fprintf(out, "%*s%s\n", HELP_COLUMN - column, "", flag->help);
        column = 0;
    }
    fputs("  -h, --help\n", out);
    need_memory(fclose(out) == 0);
    return text;
}

/* Fills in getopt's long options, and appends to its letters. */
static void describe_to_getopt(const struct flags *flags, struct option *options, char *letters)
{
    letters += strlen(letters);
    *options++ = (struct option){"help", no_argument, NULL, 'h'};
    for (int i = 0; i < flags->count; i++) {
        const struct flag *flag = &flags->settings[i]->flag;
        *options = (struct option){flag->name, no_argument, NULL, FLAG + i};
        if (flag->argument)
            options->has_arg = has_optional_argument(flag) ? optional_argument : required_argument;
        options++;
        if (flag->opposite)
            *options++ = (struct option){flag->opposite, no_argument, NULL, OPPOSITE_FLAG + i};
        if (flag->letter)
            *letters++ = flag->letter;
        if (flag->letter && flag->argument)
            *letters++ = ':';
    }
}

static const struct setting *setting_of(const struct flags *flags, int option)
{
    if (option >= FLAG)
        return flags->settings[(option - FLAG) % MAX_SETTINGS];
    int i = 0;
    while (i + 1 < flags->count && flags->settings[i]->flag.letter != option)
        i++;
    return flags->settings[i];
}

static void set(const char *variable, const char *value, bool overrides)
{
    need_memory(setenv(variable, value, overrides) == 0);
}

/* Commas separate the facts in the variable, so those within a fact get a backslash. */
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

/* Tells whether the word after --live is its folder rather than the program. */
static bool is_followed_by_folder(int argc, char **argv)
{
    struct stat status;
    if (optind + 1 >= argc || argv[optind][0] == '-')
        return false;
    if (stat(argv[optind], &status) == 0)
        return S_ISDIR(status.st_mode);
    return strchr(argv[optind], '/') || strcmp(argv[optind + 1], "--") == 0;
}

static void apply_flag(const struct setting *setting, const char *argument, bool is_opposite)
{
    const struct flag *flag = &setting->flag;
    const char *old = getenv(setting->variable);
    const bool has_argument = flag->argument && (*argument || !flag->value);
    if (!is_opposite)
        set(setting->variable, has_argument ? argument : flag->value, true);
    else if (flag->opposite_value)
        set(setting->variable, flag->opposite_value, true);
    else if (old && flag->value && strcmp(old, flag->value) == 0)
        unsetenv(setting->variable);
    if (flag->turns_on)
        set(flag->turns_on, "1", true);
}

static struct choices apply_options(int argc, char **argv)
{
    const struct flags flags = gather_flags();
    struct option options[2 * MAX_SETTINGS + 2] = {0};
    char letters[2 * MAX_SETTINGS + 4] = "+:h";
    describe_to_getopt(&flags, options, letters);
    char *help = help_text(&flags);

    struct choices choices = {0};
    for (int option = 0; (option = next_option(argc, argv, letters, options, help)) != -1;) {
        const char *argument = optarg ? optarg : "";
        const bool is_opposite = option >= OPPOSITE_FLAG;
        const struct setting *setting = setting_of(&flags, option);
        if (setting == &wrappers) {
            choices.with_mpi = is_opposite;
            choices.without_mpi = !is_opposite;
        } else if (strcmp(setting->variable, "GPTL_FACTS") == 0) {
            add_fact(argument);
        } else if (strcmp(setting->variable, "GPTL_LIVE") == 0) {
            choices.live = !optarg && is_followed_by_folder(argc, argv) ? argv[optind++] : argument;
        } else {
            apply_flag(setting, argument, is_opposite);
        }
    }
    free(help);
    return choices;
}

static bool holds(const char *folder, const char *file)
{
    char *path = text_of("%s/%s", folder, file);
    const bool is_there = access(path, R_OK) == 0;
    free(path);
    return is_there;
}

/* The search starts from where this program is now, so that an installation may be moved. */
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

/* Stint's libraries go before those that the user preloads, since another MPI tool would not pass
 * its calls on to Stint. */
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

/* The tool is preloaded too, for the reason that modules/kokkos/variables.c gives. Kokkos cuts the
 * variable at a semicolon, so in such a folder the tool goes by its name alone. */
static void offer_kokkos_tool(const char *folder)
{
    if (getenv(KOKKOS_TOOL_VARIABLE) || getenv(KOKKOS_OLD_TOOL_VARIABLE) ||
        !holds(folder, KOKKOS_TOOL_FILE))
        return;
    preload(folder, KOKKOS_TOOL_FILE);
    char *path = text_of("%s/" KOKKOS_TOOL_FILE, folder);
    set(KOKKOS_TOOL_VARIABLE, strchr(path, ';') ? KOKKOS_TOOL_FILE : path, true);
    free(path);
}

/* The folder is made absolute now, since a script may change its own before it starts the
 * program. */
static void fix_folder(const char *variable, const char *wanted)
{
    char folder[2 * PATH_MAX];
    stint_folder_fix(wanted ? wanted : "", folder, sizeof folder);
    set(variable, folder, true);
}

static void note_launch(void)
{
    char *launch = text_of("%d:%lld", (int)getpid(), (long long)stint_calendar_ns());
    set(LAUNCH_VARIABLE, launch, true);
    free(launch);
}

int command_run(int argc, char **argv)
{
    const struct choices choices = apply_options(argc, argv);
    if (optind == argc)
        fail("there is no program to run; see gptl run --help");
    char folder[PATH_MAX];
    find_libraries(folder);
    if (choices.with_mpi && !holds(folder, WRAPPER_LIBRARY))
        fail_with(STATUS_OWN_FAILURE,
                  "--mpi needs " WRAPPER_LIBRARY ", and Stint was built without MPI");
    offer_kokkos_tool(folder);
    preload(folder, CORE_LIBRARY);
    if (!choices.without_mpi && holds(folder, WRAPPER_LIBRARY))
        preload(folder, WRAPPER_LIBRARY);
    /* AddressSanitizer insists on being loaded first, in case another library replaces malloc.
     * Stint does not, so the check can be turned off. */
    put_first("ASAN_OPTIONS", "verify_asan_link_order=0");
    for (size_t i = 0; stint_setting_at(i); i++)
        if (stint_setting_at(i)->default_under_run)
            set(stint_setting_at(i)->variable, stint_setting_at(i)->default_under_run, false);
    fix_folder("GPTL_OUTPUT_DIR", getenv("GPTL_OUTPUT_DIR"));
    const char *live = choices.live && *choices.live ? choices.live : getenv("GPTL_LIVE");
    if (choices.live || (live && *live))
        fix_folder("GPTL_LIVE", live && *live ? live : getenv("GPTL_OUTPUT_DIR"));
    note_launch();
    execvp(argv[optind], argv + optind);
    fail_with(errno == ENOENT ? STATUS_NOT_FOUND : STATUS_CANNOT_RUN, "cannot run %s: %s",
              argv[optind], strerror(errno));
}
