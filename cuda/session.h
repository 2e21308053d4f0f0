/* Turning CUPTI's records on and off, and flushing them. */
#ifndef STINT_CUDA_SESSION_H
#define STINT_CUDA_SESSION_H

#include "backend.h"

/* As in struct gpu_backend. */
bool stint_session_begin(void);
void stint_session_end(void);
uint64_t stint_session_flush(bool is_last);
uint64_t stint_session_now_ns(void);

bool stint_session_is_on(void);
/* After a launch, by when CUDA is running. */
void stint_session_note_work(void);

#endif
