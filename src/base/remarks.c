#include "base/remarks.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "base/locks.h"
#include "base/messages.h"

enum { REMARK_BYTES = 768 };

static struct {
    char text[REMARK_BYTES];
    bool is_current;
} made[MAX_REMARKS];

void stint_remark(const char *format, ...)
{
    char text[REMARK_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    stint_lock(LOCK_FACTS);
    size_t i = 0;
    while (i < MAX_REMARKS && made[i].text[0] && strcmp(made[i].text, text) != 0)
        i++;
    const bool is_new = i < MAX_REMARKS && !made[i].text[0];
    if (is_new)
        memcpy(made[i].text, text, strlen(text));
    if (i < MAX_REMARKS)
        made[i].is_current = true;
    stint_unlock(LOCK_FACTS);
    if (is_new || i == MAX_REMARKS)
        stint_warn("%s", text);
}

struct remarks stint_remarks(void)
{
    struct remarks remarks = {.count = 0};
    stint_lock(LOCK_FACTS);
    for (size_t i = 0; i < MAX_REMARKS && made[i].text[0]; i++)
        if (made[i].is_current)
            remarks.texts[remarks.count++] = made[i].text;
    stint_unlock(LOCK_FACTS);
    return remarks;
}

void stint_remarks_forget(void)
{
    stint_lock(LOCK_FACTS);
    for (size_t i = 0; i < MAX_REMARKS && made[i].text[0]; i++)
        made[i].is_current = false;
    stint_unlock(LOCK_FACTS);
}
