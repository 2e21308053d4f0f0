/* Attaches to CUPTI when the program starts CUDA, and flushes its records. */
#ifndef STINT_CUDA_SESSION_H
#define STINT_CUDA_SESSION_H

#include "backend.h"

/* These four are the members of struct gpu_backend that have like names. */
bool stint_session_begin(void);
void stint_session_end(void);
bool stint_session_flush(enum gpu_flush occasion);
uint64_t stint_session_now_ns(void);

/* The rest are for CUPTI's callbacks. */

/* Tells whether a run wants the GPUs watched. */
bool stint_session_is_on(void);
/* Call this after each launch. It returns false, after a warning, if no record will come of it. */
bool stint_session_note_work(void);
/* Takes in the finished work, around a call that ends a context. */
void stint_session_flush_in_callback(void);
/* Notes that the callback of stint_driver_call_idly has come. */
void stint_session_hear_echo(void);
/* Notes that CUPTI has shut itself down, after which any call would start it again. */
void stint_session_abandon(const char *reason);

#endif
