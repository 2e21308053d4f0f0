/* Keeps NVTX's strings in a search tree, and makes the names of ranges from them. */
#include "nvtx_names.h"

#include <pthread.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int compare(const void *a, const void *b)
{
    return strcmp(a, b);
}

const char *stint_nvtx_keep(const char *text)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static void *kept;
    char *copy = strdup(text ? text : "");
    pthread_mutex_lock(&lock);
    char *const *node = copy ? tsearch(copy, &kept, compare) : NULL;
    const char *only_copy = node ? *node : NULL;
    pthread_mutex_unlock(&lock);
    if (only_copy != copy)
        free(copy);
    return only_copy;
}

/* Converts wide text to UTF-8, whatever the locale. */
static const char *narrow(const wchar_t *wide, char text[MAX_NAME_BYTES])
{
    static const unsigned char leads[] = {0, 0xc0, 0xe0, 0xf0};
    size_t length = 0;
    for (; wide && *wide && length < MAX_NAME_BYTES - 4; wide++) {
        const uint32_t character = (uint32_t)*wide <= 0x10ffff ? (uint32_t)*wide : 0xfffd;
        int more = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
        text[length++] = (char)(leads[more] | character >> 6 * more);
        while (more-- > 0)
            text[length++] = (char)(0x80 | (character >> 6 * more & 0x3f));
    }
    text[length] = '\0';
    return text;
}

const char *stint_nvtx_keep_wide(const wchar_t *text)
{
    char narrowed[MAX_NAME_BYTES];
    return stint_nvtx_keep(narrow(text, narrowed));
}

uint32_t stint_nvtx_name(const char *domain, const nvtxEventAttributes_t *attributes)
{
    char narrowed[MAX_NAME_BYTES];
    char joined[2 * MAX_NAME_BYTES];
    const bool has_message =
        attributes &&
        attributes->size >= offsetof(nvtxEventAttributes_t, message) + sizeof attributes->message;
    const int type = has_message ? attributes->messageType : NVTX_MESSAGE_UNKNOWN;
    const char *message = NULL;
    if (type == NVTX_MESSAGE_TYPE_ASCII)
        message = attributes->message.ascii;
    else if (type == NVTX_MESSAGE_TYPE_UNICODE)
        message = narrow(attributes->message.unicode, narrowed);
    else if (type == NVTX_MESSAGE_TYPE_REGISTERED)
        message = (const char *)attributes->message.registered;
    if (!message || !*message)
        message = "(unnamed)";
    if (domain && *domain) {
        snprintf(joined, sizeof joined, "%s:%s", domain, message);
        message = joined;
    }
    return stint_host->name(message, NAME_OF_RANGE);
}
