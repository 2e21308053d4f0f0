/* Finds the driver and a CUPTI that suits it, and asks the driver about devices and addresses. */
#include "libraries.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

#define DRIVER_FILE "libcuda.so.1"

/* The members of the records that are read lie at the same places in these major releases. */
enum { OLDEST_MAJOR = 12, NEWEST_MAJOR = 13 };
enum { FIRST_API_OF_CUDA_12 = 18, API_MAJOR_UNIT = 10000, DRIVER_MAJOR_UNIT = 1000 };
/* A program may have loaded a CUPTI of any of these releases, which a second one would disturb. */
enum { OLDEST_LOADED_MAJOR = 11, NEWEST_LOADED_MAJOR = 19 };

struct cupti stint_cupti;

static struct {
    __typeof__(cuDriverGetVersion) *get_version;
    __typeof__(cuDeviceGetCount) *get_count;
    __typeof__(cuDeviceGetName) *get_name;
    __typeof__(cuDeviceGetUuid) *get_uuid;
    __typeof__(cuPointerGetAttributes) *get_attributes;
} driver;

/* Only a driver that the program has loaded is used. The last member is set last. */
static bool has_driver(void)
{
    void *library =
        ACQUIRE(driver.get_attributes) ? NULL : dlopen(DRIVER_FILE, RTLD_LAZY | RTLD_NOLOAD);
    if (library) {
        STORE(*(void **)&driver.get_version, dlsym(library, "cuDriverGetVersion"));
        STORE(*(void **)&driver.get_count, dlsym(library, "cuDeviceGetCount"));
        STORE(*(void **)&driver.get_name, dlsym(library, "cuDeviceGetName"));
        /* The second form tells apart the instances of a partitioned GPU. */
        STORE(*(void **)&driver.get_uuid, dlsym(library, "cuDeviceGetUuid_v2"));
        if (driver.get_version && driver.get_count && driver.get_name && driver.get_uuid)
            PUBLISH(*(void **)&driver.get_attributes, dlsym(library, "cuPointerGetAttributes"));
    }
    return ACQUIRE(driver.get_attributes) != NULL;
}

enum cuda_state stint_driver_state(void)
{
    int count = 0;
    switch (has_driver() ? driver.get_count(&count) : CUDA_ERROR_NOT_INITIALIZED) {
    case CUDA_SUCCESS:
        return count ? CUDA_RUNNING : CUDA_WITHOUT_DEVICE;
    case CUDA_ERROR_NO_DEVICE:
        return CUDA_WITHOUT_DEVICE;
    case CUDA_ERROR_DEINITIALIZED:
        return CUDA_SHUT_DOWN;
    default:
        return CUDA_NOT_STARTED;
    }
}

/* Where a driver runs, its library is left for the program to choose. */
void stint_driver_look_for(void)
{
    if (access("/dev/nvidiactl", F_OK) == 0)
        return;
    void *library = dlopen(DRIVER_FILE, RTLD_LAZY | RTLD_LOCAL);
    if (library)
        dlclose(library);
    else
        stint_host->remark(NOT_MEASURED_SINCE "there is no NVIDIA driver (%s)", dlerror());
}

void stint_driver_describe_devices(void)
{
    int count = 0;
    if (!has_driver() || driver.get_count(&count) != CUDA_SUCCESS)
        return;
    for (int device = 0; device < count; device++) {
        char model[GPU_TEXT_BYTES] = "", uuid[GPU_TEXT_BYTES] = "";
        CUuuid id;
        driver.get_name(model, sizeof model, device);
        const size_t bytes = driver.get_uuid(&id, device) == CUDA_SUCCESS ? sizeof id.bytes : 0;
        for (size_t i = 0, at = 0; i < bytes; i++) {
            const bool begins_group = i == 4 || i == 6 || i == 8 || i == 10;
            at += (size_t)snprintf(uuid + at, sizeof uuid - at, "%s%02x", begins_group ? "-" : "",
                                   (unsigned char)id.bytes[i]);
        }
        stint_host->describe((uint32_t)device, model, uuid);
    }
}

void stint_driver_call_idly(void)
{
    int version = 0;
    if (has_driver())
        driver.get_version(&version);
}

/* This uses cuPointerGetAttributes, since cuPointerGetAttribute gives an error for an ordinary host
 * address. Before CUDA has started, no address is a device's. */
bool stint_driver_owns(const void *address)
{
    __typeof__(driver.get_attributes) get_attributes = ACQUIRE(driver.get_attributes);
    CUpointer_attribute attribute = CU_POINTER_ATTRIBUTE_MEMORY_TYPE;
    unsigned type = 0;
    void *answer = &type;
    return get_attributes &&
           get_attributes(1, &attribute, &answer, (CUdeviceptr)(uintptr_t)address) ==
               CUDA_SUCCESS &&
           (type == CU_MEMORYTYPE_DEVICE || type == CU_MEMORYTYPE_UNIFIED);
}

static unsigned major_of(uint32_t api_version)
{
    if (api_version >= API_MAJOR_UNIT)
        return api_version / API_MAJOR_UNIT;
    return api_version >= FIRST_API_OF_CUDA_12 ? 12 : 11;
}

static void *open_cupti(const char *folder, int major, int flags)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s%slibcupti.so.%d", folder, *folder ? "/" : "", major);
    return dlopen(path, RTLD_LAZY | RTLD_LOCAL | flags);
}

/* A CUPTI does not work with a driver of an older major release. */
static void *find_cupti(int driver_major)
{
    void *library = NULL;
    for (int major = NEWEST_LOADED_MAJOR; !library && major >= OLDEST_LOADED_MAJOR; major--)
        library = open_cupti("", major, RTLD_NOLOAD);
    for (int major = driver_major < NEWEST_MAJOR ? driver_major : NEWEST_MAJOR;
         !library && major >= OLDEST_MAJOR; major--) {
        library = open_cupti("", major, 0);
        library = library ? library : open_cupti(STINT_CUPTI_LIBDIR, major, 0);
    }
    return library;
}

bool stint_cupti_load(void)
{
    int driver_version = 0;
    if (has_driver())
        driver.get_version(&driver_version);
    const int driver_major = driver_version / DRIVER_MAJOR_UNIT;
    if (driver_major < OLDEST_MAJOR) {
        stint_give_up(NOT_MEASURED_SINCE "the driver is older than CUDA %d", OLDEST_MAJOR);
        return false;
    }
    void *library = find_cupti(driver_major);
    bool is_whole = library != NULL;
#define FIND(function) \
    is_whole = is_whole && (*(void **)&stint_cupti.function = dlsym(library, #function));
    FOR_CUPTI_FUNCTIONS(FIND)
    if (!is_whole) {
        stint_give_up(NOT_MEASURED_SINCE "no CUPTI for a driver of CUDA %d can be loaded "
                                         "(%s). Put its folder in LD_LIBRARY_PATH",
                      driver_major, dlerror());
        return false;
    }
    stint_cupti.cuptiGetVersion(&stint_cupti.version);
    const unsigned major = major_of(stint_cupti.version);
    if (major >= OLDEST_MAJOR && major <= NEWEST_MAJOR)
        return true;
    stint_give_up(NOT_MEASURED_SINCE "this CUPTI (API version %u) is not of CUDA %d or %d",
                  stint_cupti.version, OLDEST_MAJOR, NEWEST_MAJOR);
    return false;
}

const char *stint_cupti_error(CUptiResult result)
{
    const char *text = NULL;
    stint_cupti.cuptiGetResultString(result, &text);
    return text ? text : "an unknown error";
}
