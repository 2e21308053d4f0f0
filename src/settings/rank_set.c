/* Reads the settings whose value is a set of ranks. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/environment.h"
#include "base/messages.h"
#include "settings/options.h"

/* Takes a number, and any blanks around it, off the text. */
static bool take_number(const char **text, long *number)
{
    const char *at = *text + strspn(*text, " ");
    const char *digits = at;
    for (*number = 0; *at >= '0' && *at <= '9' && *number <= INT_MAX; at++)
        *number = 10 * *number + (*at - '0');
    *text = at + strspn(at, " ");
    return at > digits && *number <= INT_MAX;
}

static bool take(const char **text, char wanted)
{
    const bool is_there = **text == wanted;
    *text += is_there;
    return is_there;
}

bool stint_rank_set_holds(const char *text, int rank, bool *is_member)
{
    if (strcasecmp(text, "all") == 0 || strcasecmp(text, "none") == 0) {
        *is_member = strcasecmp(text, "all") == 0;
        return true;
    }
    bool is_found = false;
    do {
        long first = 0;
        long stride = 1;
        if (!take_number(&text, &first))
            return false;
        long last = first;
        if (take(&text, '-') &&
            (!take_number(&text, &last) || (take(&text, ':') && !take_number(&text, &stride))))
            return false;
        if (last < first || stride < 1)
            return false;
        is_found |= rank >= first && rank <= last && (rank - first) % stride == 0;
    } while (take(&text, ','));
    if (*text == '\0')
        *is_member = is_found;
    return *text == '\0';
}

bool stint_rank_writes_text(int rank)
{
    const char *ranks = stint_getenv("GPTL_RANK_FILES");
    bool writes = true;
    if (!ranks || !*ranks || stint_rank_set_holds(ranks, rank, &writes))
        return writes;
    /* Whoever set this wanted fewer files. */
    if (rank == 0)
        stint_warn("GPTL_RANK_FILES=\"%s\" is taken as \"0\": it takes all, none, or a list such "
                   "as 0,8-15,64-1023:64",
                   ranks);
    return rank == 0;
}
