/* The library's own threads, which work beside the program's. They take none of its signals, get no
 * tree, and do not keep the process alive once the program's last thread has gone. */
#pragma once

#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/* This wish is among those of the thread's last call. The other bits are the owner's to define. */
#define WISH_STOP (UINT32_C(1) << 31)

/* The owner defines one of these statically, and sets the first two members. */
struct background {
    const char *name; /* It has 15 bytes at most. */
    /* This is called when the thread starts, when it is woken, and when its sleep is over. It gets
     * the wishes since its last call, and returns the most nanoseconds to sleep. */
    uint64_t (*work)(uint32_t wishes);

    pthread_t thread;
    pid_t runs_in; /* A forked child has no such thread. */
    uint32_t wishes;
    sigset_t programs_mask;
};

/* Starts the thread, unless it is running. Returns 0 or an errno value. The owner must keep this
 * from running beside another start or a stop of the same thread. */
int stint_background_start(struct background *background);
/* Stops the thread, and waits for it to finish. The caller must hold no lock that `work` takes. */
void stint_background_stop(struct background *background);
/* Wakes the thread with some wishes, which must not be 0. It is safe in a signal handler. */
void stint_background_wake(struct background *background, uint32_t wishes);

/* Tells whether the thread with this id of the kernel's is one of the library's. */
bool stint_is_background_thread(pid_t id);

/* If the caller is the program's only thread, this stops the library's, waits until the kernel has
 * forgotten them, and returns true. The second function then starts them again. */
bool stint_background_pause_all(void);
void stint_background_resume_all(void);
