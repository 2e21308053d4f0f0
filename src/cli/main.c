/* The gptl program hands its arguments to the command that the first of them names. */
#include <errno.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <string.h>

#include "cli/cli.h"

static const char help[] =
    "usage: gptl COMMAND [OPTION...] ...\n"
    "\n"
    "  run      profile a program, as in: mpirun -n 4 gptl run ./app\n"
    "  report   show where the time went, or export it\n"
    "  top      show where a running job is now\n"
    "  diff     compare a run with earlier ones, or gate on it\n"
    "  scale    compare runs on several numbers of ranks or threads\n"
    "  history  find when, and where, stored runs got slower\n"
    "\n"
    "For a command's options: gptl COMMAND --help. For the version: gptl --version.\n";

#ifdef STINT_WITHOUT_YAJL
static int explain_absence(int argc, char **argv)
{
    (void)argc;
    fail("%s needs the JSON library YAJL, and Stint was built without it. Install YAJL (on Debian, "
         "libyajl-dev) and build again, or read the profile on a machine that has it",
         argv[0]);
}
#define WITH_YAJL(command) explain_absence
#else
#define WITH_YAJL(command) command
#endif

static int dispatch(int argc, char **argv)
{
    static const struct {
        const char *name;
        int (*run)(int argc, char **argv);
    } commands[] = {{"run", command_run},
                    {"report", WITH_YAJL(command_report)},
                    {"top", WITH_YAJL(command_top)},
                    {"diff", WITH_YAJL(command_diff)},
                    {"scale", WITH_YAJL(command_scale)},
                    {"history", WITH_YAJL(command_history)}};
    if (argc < 2) {
        fputs(help, stderr);
        return STATUS_TROUBLE;
    }
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (strcmp(argv[1], commands[i].name) == 0)
            return commands[i].run(argc - 1, argv + 1);
    if (strcmp(argv[1], "--version") == 0)
        puts("gptl (Stint) " PACKAGE_VERSION);
    else if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0 ||
             strcmp(argv[1], "help") == 0)
        fputs(help, stdout);
    else
        fail("there is no command \"%s\"; see gptl --help", argv[1]);
    return 0;
}

int main(int argc, char **argv)
{
    __fsetlocking(stdout, FSETLOCKING_BYCALLER);
    const int status = dispatch(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout))
        fail("cannot write the output: %s", strerror(errno));
    return status;
}
