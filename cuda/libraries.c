/* Loads the driver and CUPTI with dlopen, and checks CUPTI's version. */
#include "libraries.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>

enum { CUDA_MAJOR = CUDA_VERSION / 1000, FIRST_API_OF_CUDA_12 = 18, API_MAJOR_UNIT = 10000 };

struct cupti stint_cupti;
static __typeof__(cuPointerGetAttributes) *get_attributes;

/* Returns CUDA's major release. Within one, records keep their layout and only grow at the end. */
static unsigned major_of(uint32_t api_version)
{
    if (api_version >= API_MAJOR_UNIT)
        return api_version / API_MAJOR_UNIT;
    return api_version >= FIRST_API_OF_CUDA_12 ? 12 : 11;
}

/* Opens the CUPTI that the loader finds, which may be the program's own, or else the one that the
 * build found. */
static void *open_cupti(void)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "libcupti.so.%d", CUDA_MAJOR);
    void *library = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
    snprintf(path, sizeof path, "%s/libcupti.so.%d", STINT_CUPTI_LIBDIR, CUDA_MAJOR);
    return library ? library : dlopen(path, RTLD_LAZY | RTLD_LOCAL);
}

static bool load_cupti(void)
{
    void *library = open_cupti();
    bool is_whole = library != NULL;
#define FIND(function) \
    is_whole = is_whole && (*(void **)&stint_cupti.function = dlsym(library, #function));
    FOR_CUPTI_FUNCTIONS(FIND)
    if (!is_whole) {
        stint_host->remark(
            "GPU time is not measured: the CUPTI of CUDA %d cannot be loaded (%s). Put "
            "its folder in LD_LIBRARY_PATH, or build Stint with this machine's CUDA",
            CUDA_MAJOR, dlerror());
        return false;
    }
    uint32_t version = 0;
    stint_cupti.cuptiGetVersion(&version);
    if (major_of(version) != CUDA_MAJOR)
        stint_host->remark(
            "GPU time is not measured: this CUPTI (API version %u) is not of CUDA %d, "
            "for which Stint was built",
            version, CUDA_MAJOR);
    return major_of(version) == CUDA_MAJOR;
}

static bool load_driver(void)
{
    void *library = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_LOCAL);
    if (library)
        *(void **)&get_attributes = dlsym(library, "cuPointerGetAttributes");
    if (!get_attributes)
        stint_host->remark("GPU time is not measured: there is no NVIDIA driver (%s)", dlerror());
    return get_attributes != NULL;
}

bool stint_libraries_load(void)
{
    return load_driver() && load_cupti();
}

const char *stint_cupti_error(CUptiResult result)
{
    const char *text = NULL;
    stint_cupti.cuptiGetResultString(result, &text);
    return text ? text : "an unknown error";
}

/* This uses cuPointerGetAttributes, since cuPointerGetAttribute gives an error for an ordinary host
 * address. */
bool stint_driver_owns(const void *address)
{
    CUpointer_attribute attribute = CU_POINTER_ATTRIBUTE_MEMORY_TYPE;
    unsigned type = 0;
    void *answer = &type;
    return get_attributes(1, &attribute, &answer, (CUdeviceptr)(uintptr_t)address) ==
               CUDA_SUCCESS &&
           (type == CU_MEMORYTYPE_DEVICE || type == CU_MEMORYTYPE_UNIFIED);
}
