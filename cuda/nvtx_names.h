/* NVTX's domains, registered strings and messages, as names of regions. */
#ifndef STINT_CUDA_NVTX_NAMES_H
#define STINT_CUDA_NVTX_NAMES_H

#include "nvtx.h"

/* A domain or a registered string is a text that is kept for good, one copy for each. Null without
 * memory. */
const char *stint_nvtx_keep(const char *text);
const char *stint_nvtx_keep_wide(const wchar_t *text);

/* "domain:message", or in the default domain the message alone. 0 if it can have no name. */
uint32_t stint_nvtx_name(const char *domain, const nvtxEventAttributes_t *attributes);

#endif
