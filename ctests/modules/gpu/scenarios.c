/* Programs on the stand-in that need a process each.  usage: scenarios NAME [ARGUMENT] */
#include <cuda_runtime_api.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "gptl.h"
#include "stand_in.h"

static const char *argument;

static void require(bool holds, const char *claim)
{
    if (!holds) {
        fprintf(stderr, "it is not so that %s\n", claim);
        _exit(1);
    }
}

static void launch(int count)
{
    GPTLstart("work");
    for (int i = 0; i < count; i++)
        stand_in_run_kernel();
    GPTLstop("work");
}

static void without_cuda(void)
{
    GPTLstart("work");
    GPTLstop("work");
}

static void on_device(void)
{
    require(cudaSetDevice(argument ? (int)strtol(argument, NULL, 10) : 0) == cudaSuccess,
            "the device exists");
    launch(3);
}

static void with_own_cupti(void)
{
    require(dlopen(argument, RTLD_NOW) != NULL, "the program's CUPTI loads");
    launch(3);
}

static void in_child(void)
{
    int status = 0;
    if (fork() == 0) {
        launch(3);
        _exit(GPTLpr_profile("child.json"));
    }
    require(wait(&status) > 0 && status == 0, "the child ends well");
}

static void after_cuda(void)
{
    stand_in_run_kernel();
    GPTLsetoption(GPTLgpu, 1);
    GPTLinitialize();
    launch(3);
    GPTLpr_profile("timing.json");
}

static void without_variable(void)
{
    unsetenv("CUDA_INJECTION64_PATH");
    launch(3);
}

static void with_all_buffers_out(void)
{
    launch(1);
    stand_in.is_working = true;
    printf("%d\n", stand_in_borrow(600));
    launch(5);
    stand_in.is_working = false;
    GPTLpr_profile("early.json");
    launch(2);
    GPTLpr_profile("timing.json");
}

static void await_routine_flush(void)
{
    stand_in_borrow(300);
    for (int ms = 0; ms < 60000 && __atomic_load_n(&stand_in.borrowed, __ATOMIC_ACQUIRE); ms++)
        usleep(1000);
    require(!__atomic_load_n(&stand_in.borrowed, __ATOMIC_ACQUIRE), "buffers come back unasked");
}

static void with_many_threads(void)
{
    launch(1);
    await_routine_flush();
}

/* The second flush shows that the first is over. */
static void with_crash(void)
{
    with_many_threads();
    await_routine_flush();
    abort();
}

static void with_fatal_error(void)
{
    launch(3);
    stand_in_give_up("no memory");
    launch(2);
    GPTLpr_profile("timing.json");
    require(!stand_in.calls_after_end, "CUPTI is left alone once it has given up");
}

static void with_second_client(void)
{
    launch(1);
    stand_in_divert_records();
    launch(4);
    stand_in_call("cudaDeviceSynchronize_v3020");
    GPTLpr_file("early.txt");
    GPTLfinalize();
}

static void with_cupti_shut_down(void)
{
    launch(3);
    GPTLpr_profile("early.json");
    stand_in_finalise();
    launch(2);
    GPTLpr_profile("timing.json");
}

static void launch_two(void)
{
    launch(2);
}

static void during_exit(void)
{
    atexit(launch_two);
    launch(3);
}

int main(int argc, char **argv)
{
#define SCENARIO(function) \
    { \
#function, function \
    }
    static const struct {
        const char *name;
        void (*run)(void);
    } scenarios[] = {SCENARIO(without_cuda),
                     SCENARIO(on_device),
                     SCENARIO(with_own_cupti),
                     SCENARIO(in_child),
                     SCENARIO(after_cuda),
                     SCENARIO(without_variable),
                     SCENARIO(with_all_buffers_out),
                     SCENARIO(with_many_threads),
                     SCENARIO(with_fatal_error),
                     SCENARIO(with_second_client),
                     SCENARIO(with_cupti_shut_down),
                     SCENARIO(during_exit),
                     SCENARIO(with_crash)};
    argument = argc > 2 ? argv[2] : NULL;
    for (size_t i = 0; argc > 1 && i < sizeof scenarios / sizeof *scenarios; i++) {
        if (strcmp(argv[1], scenarios[i].name) == 0) {
            scenarios[i].run();
            return 0;
        }
    }
    return 2;
}
