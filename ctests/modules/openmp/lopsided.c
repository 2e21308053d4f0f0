/* A serial region, and then a team whose last member sleeps eight times as long as the others. */
#include <gptl.h>
#include <omp.h>
#include <unistd.h>

int main(void)
{
    GPTLinitialize();
    GPTLstart("run");
    GPTLstart("setup");
    usleep(60000);
    GPTLstop("setup");
    GPTLstart("solve");
#pragma omp parallel
    {
        GPTLstart("rows");
        usleep(omp_get_thread_num() + 1 == omp_get_num_threads() ? 160000 : 20000);
        GPTLstop("rows");
    }
    GPTLstop("solve");
    return GPTLstop("run");
}
