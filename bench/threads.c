/* A pair while another thread makes pairs of the same name, against a pair on one thread alone. */
#include <gptl.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdbool.h>

#include "harness.h"

enum { BATCH = 1000 };

static sem_t go;
static atomic_bool should_run, should_exit;
static _Alignas(128) atomic_long partner_pairs;

static void make_pairs(int count)
{
    for (int i = 0; i < count; i++) {
        GPTLstart("dyn");
        GPTLstop("dyn");
    }
}

static void one_round(void)
{
    make_pairs(PAIRS);
}

static void *partner(void *unused)
{
    while (sem_wait(&go) == 0 && !should_exit) {
        while (should_run) {
            make_pairs(BATCH);
            partner_pairs += BATCH;
        }
    }
    return unused;
}

int main(void)
{
    pthread_t thread;
    if (GPTLinitialize() != 0 || sem_init(&go, 0, 0) != 0 ||
        pthread_create(&thread, NULL, partner, NULL) != 0)
        return 2;
    double alone = 1e30;
    double together = 1e30;
    int overlapping_rounds = 0;
    for (int round = 0; round < 4 * ROUNDS; round++) {
        const bool with_partner = round / 10 % 2;
        if (with_partner && !atomic_exchange(&should_run, true))
            sem_post(&go);
        should_run = with_partner;
        const long before = partner_pairs;
        const double ns = ns_per_pair(one_round);
        const long beside = partner_pairs - before;
        /* A round counts only if the other thread really ran, or really rested, all through it. */
        if (beside == 0 && !with_partner)
            alone = lesser(alone, ns);
        if (beside > PAIRS * 3 / 4) {
            together = lesser(together, ns);
            overlapping_rounds++;
        }
    }
    should_run = false;
    should_exit = true;
    sem_post(&go);
    pthread_join(thread, NULL);
    if (overlapping_rounds > 0)
        print_result("two_threads", together, alone);
    return GPTLnum_errors() != 0;
}
