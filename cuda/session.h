/* Turns CUPTI's records on and off, and flushes them. */
#ifndef STINT_CUDA_SESSION_H
#define STINT_CUDA_SESSION_H

#include "backend.h"

/* These four are the members of struct gpu_backend that have like names. */
bool stint_session_begin(void);
void stint_session_end(void);
uint64_t stint_session_flush(bool is_last);
uint64_t stint_session_now_ns(void);

bool stint_session_is_on(void);
/* Arranges a flush at exit. Call it after a launch, by when CUDA is running. */
void stint_session_note_work(void);

#endif
