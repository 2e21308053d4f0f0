/* NVTX's domains, registered strings and messages, as names of regions. */
#ifndef STINT_CUDA_NVTX_NAMES_H
#define STINT_CUDA_NVTX_NAMES_H

#include "nvtx.h"

/* These return the one lasting copy of a text, or null if memory has run out. The copy's address
 * serves as the handle of a domain or a registered string. */
const char *stint_nvtx_keep(const char *text);
const char *stint_nvtx_keep_wide(const wchar_t *text);

/* Returns the number of the name "domain:message", or in the default domain of the message alone.
 * Returns 0 on failure. */
uint32_t stint_nvtx_name(const char *domain, const nvtxEventAttributes_t *attributes);

#endif
