/* One of several programs that share a folder. Its arguments are things to do, in order:
 * time:REGION, text, summary, raise:SIGNAL, touch:FILE and await:FILE. */
#include <fcntl.h>
#include <gptl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef WITH_MPI
#include <gptlmpi.h>
#endif

static int await(const char *path)
{
    for (int tries = 0; tries < 20000 && access(path, F_OK) != 0; tries++)
        usleep(5000);
    return access(path, F_OK);
}

static int perform(const char *action)
{
    const char *colon = strchr(action, ':');
    const char *value = colon ? colon + 1 : "";
    if (strncmp(action, "time:", 5) == 0)
        return GPTLstartstop_val(value, 2);
    if (strcmp(action, "text") == 0)
        return GPTLpr(0);
#ifdef WITH_MPI
    if (strcmp(action, "summary") == 0)
        return GPTLpr_summary(MPI_COMM_WORLD);
#endif
    if (strncmp(action, "raise:", 6) == 0)
        return raise((int)strtol(value, NULL, 10));
    if (strncmp(action, "touch:", 6) == 0)
        return close(open(value, O_WRONLY | O_CREAT, 0600));
    return strncmp(action, "await:", 6) == 0 ? await(value) : -1;
}

int main(int argc, char **argv)
{
#ifdef WITH_MPI
    MPI_Init(&argc, &argv);
#endif
    int result = GPTLinitialize();
    for (int i = 1; i < argc && result == 0; i++)
        result = perform(argv[i]);
#ifdef WITH_MPI
    MPI_Finalize();
#endif
    return result != 0;
}
