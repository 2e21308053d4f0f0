/* Hosts that are hard on a library. This one loads it itself, from the path in its second argument.
 */
#include <dlfcn.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

static void *library;
static sem_t has_timed, may_exit;

static int call(const char *function, const char *argument)
{
    int (*found)(const char *) = NULL;
    *(void **)&found = dlsym(library, function);
    return found(argument);
}

static int act(const char *function)
{
    int (*found)(void) = NULL;
    *(void **)&found = dlsym(library, function);
    return found();
}

static void *time_once(void *waits)
{
    call("GPTLstart", "task");
    call("GPTLstop", "task");
    if (waits) {
        sem_post(&has_timed);
        sem_wait(&may_exit);
    }
    return NULL;
}

static long peak_kib_after(int threads)
{
    struct rusage usage;
    pthread_t thread;
    for (int i = 0; i < threads; i++)
        if (pthread_create(&thread, NULL, time_once, NULL) == 0)
            pthread_join(thread, NULL);
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

int main(int argc, char **argv)
{
    pthread_t thread;
    sem_init(&has_timed, 0, 0);
    sem_init(&may_exit, 0, 0);
    if (strcmp(argv[1], "threads") == 0) {
        library = dlopen(argv[2], RTLD_NOW);
        act("GPTLinitialize");
        const long early = peak_kib_after(1000);
        printf("%ld\n", peak_kib_after(99000) - early);
        return call("GPTLpr_profile", "timing.json");
    }
    /* A thread exits, and at last a signal comes, after the library has been closed. */
    for (int round = 0; round < 20; round++) {
        library = dlopen(argv[2], RTLD_NOW);
        if (act("GPTLinitialize") != 0)
            return 1;
        pthread_create(&thread, NULL, time_once, &thread);
        sem_wait(&has_timed);
        if (round < 19)
            act("GPTLfinalize");
        dlclose(library);
        sem_post(&may_exit);
        pthread_join(thread, NULL);
    }
    return raise(SIGTERM);
}
