#include "session/claim.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/system.h"
#include "base/text.h"
#include "session/identity.h"

enum { PAUSE_MS = 5, MOST_PAUSES = 200 };

/* The clocks of a cluster's nodes differ by less than this. */
#define SKEW_NS UINT64_C(60000000000)

struct file_name stint_name_in(enum naming naming, const char *usual)
{
    struct file_name name;
    char detail[32];
    if (naming == USUAL_NAME) {
        snprintf(name.text, sizeof name.text, "%s", usual);
        return name;
    }
    /* Processes on different hosts, or in different containers, may have the same pid. */
    if (naming == UNIQUE_NAME)
        snprintf(detail, sizeof detail, "%d-%08x", (int)getpid(),
                 (uint32_t)(stint_own_stamp().writer.token >> 32));
    else
        snprintf(detail, sizeof detail, "%d", (int)getpid());
    return stint_qualified_name(usual, OF_PROCESS, detail);
}

static bool is_own_job(const struct stamp *file, const struct stamp *own)
{
    return file->writer.token == own->writer.token ||
           (file->rank != own->rank && stint_stamps_fit_one_job(file, own));
}

bool stint_is_of_own_run(const struct stamp *file)
{
    const struct stamp own = stint_own_stamp();
    return is_own_job(file, &own) && file->written_ns >= own.began_ns;
}

static bool is_in_progress(const struct stamp *file, uint64_t since_ns)
{
    const struct stamp own = stint_own_stamp();
    if (is_own_job(file, &own))
        return false;
    /* A date in the future comes from a wrong clock, and must not hold a name for good. */
    return (file->written_ns >= since_ns && file->written_ns < own.written_ns + SKEW_NS) ||
           stint_process_is_running(file->writer) ||
           (file->owner.token != own.owner.token && stint_process_is_running(file->owner));
}

bool stint_is_taken(const char *path, uint64_t since_ns)
{
    struct stamp file;
    return stint_stamp_peek(path, &file) && is_in_progress(&file, since_ns);
}

enum attempt { HELD, NEEDLESS, BUSY };

/* A symbolic link is made with its content in one step, on network file systems too. Where there
 * can be none, only runs that write at the same moment go unnoticed. */
static enum attempt try_to_link(const char *link)
{
    const struct stamp own = stint_own_stamp();
    struct stamp_text content = {""};
    struct stamp holder;
    if (symlink(stint_stamp_text(&own).text, link) == 0)
        return HELD;
    if (errno != EEXIST)
        return NEEDLESS;
    if (readlink(link, content.text, sizeof content.text - 1) < 0)
        return errno == ENOENT ? BUSY : NEEDLESS;
    if (!stint_stamp_parse(content.text, &holder) || stint_is_of_own_run(&holder))
        return NEEDLESS;
    /* A run that was killed while it wrote has left its link behind. */
    if (!is_in_progress(&holder, own.began_ns) && unlink(link) != 0 && errno != ENOENT)
        return NEEDLESS;
    return BUSY;
}

bool stint_claim(struct claim *claim, const char *path, uint64_t since_ns)
{
    const char *name = stint_base_name(path);
    const bool fits = (size_t)snprintf(claim->link, sizeof claim->link, "%.*s.%s.claim",
                                       (int)(name - path), path, name) < sizeof claim->link;
    enum attempt attempt = fits ? try_to_link(claim->link) : NEEDLESS;
    for (int pauses = 0; attempt == BUSY && pauses < MOST_PAUSES; pauses++) {
        stint_pause_ms(PAUSE_MS);
        attempt = try_to_link(claim->link);
    }
    if (attempt != HELD)
        claim->link[0] = '\0';
    if (attempt != BUSY && !stint_is_taken(path, since_ns))
        return true;
    stint_claim_release(claim);
    return false;
}

void stint_claim_release(struct claim *claim)
{
    if (claim->link[0])
        unlink(claim->link);
    claim->link[0] = '\0';
}
