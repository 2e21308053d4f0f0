/* Gives each setting its value, from its default, the program's wish and the environment. */
#include "settings/options.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/environment.h"
#include "base/locks.h"
#include "base/messages.h"
#include "base/text.h"

/* This holds a value for each position in the table of settings. */
struct choices {
    int value[MAX_SETTINGS];
    bool is_made[MAX_SETTINGS]; /* A setting that was not chosen has its default. */
};

static struct choices requested; /* LOCK_RUN protects this. */
static int in_force[MAX_SETTINGS];

static struct choices requested_choices(void)
{
    stint_lock(LOCK_RUN);
    struct choices choices = requested;
    stint_unlock(LOCK_RUN);
    for (size_t i = 0; stint_setting_at(i); i++)
        if (!choices.is_made[i])
            choices.value[i] = stint_setting_at(i)->default_value;
    return choices;
}

static void apply_message_policy(struct choices choices)
{
    stint_set_message_policy(choices.value[OPTION_ABORT_ON_ERROR],
                             choices.value[OPTION_ONLY_RANK0]);
}

static const char *missing_for(const struct setting *setting, int value)
{
    return setting->missing ? setting->missing(value) : NULL;
}

int stint_setting_request(size_t position, int value)
{
    const struct setting *setting = stint_setting_at(position);
    const char *missing = missing_for(setting, value);
    if (missing)
        return stint_error("cannot set %s: this build has no %s", setting->variable, missing);
    if (value < setting->domain->lowest || value > setting->domain->highest)
        return stint_error("cannot set %s to %d: it takes %s", setting->variable, value,
                           setting->domain->description);

    stint_lock(LOCK_RUN);
    requested.value[position] = value;
    requested.is_made[position] = true;
    stint_unlock(LOCK_RUN);
    apply_message_policy(requested_choices());
    return 0;
}

bool stint_setting_is_programs(size_t position)
{
    const char *text = stint_getenv(stint_setting_at(position)->variable);
    return requested_choices().is_made[position] && !(text && *text);
}

static bool parse(const struct domain *domain, const char *text, int *value)
{
    for (const struct word *word = domain->words; word && word->text; word++) {
        if (strcasecmp(text, word->text) == 0) {
            *value = word->value;
            return true;
        }
    }
    const int saved_errno = errno;
    const bool is_valid = domain->read ? domain->read(domain, text, value)
                                       : !domain->words && stint_read_number(domain, text, value);
    errno = saved_errno;
    return is_valid;
}

static void refuse(const struct setting *setting, const char *text)
{
    struct spelling spelling = {.given = text, .length = strlen(text)};
    for (const struct word *word = setting->domain->words; word && word->text; word++)
        stint_spelling_try(&spelling, word->text);
    const bool is_near = spelling.nearest && 2 * spelling.distance <= spelling.length;
    stint_warn("%s=\"%s\" is ignored: it takes %s%s%s", setting->variable, text,
               setting->domain->description, is_near ? "; the nearest is " : "",
               is_near ? spelling.nearest : "");
}

static void override_from_environment(size_t position, struct choices *choices)
{
    const struct setting *setting = stint_setting_at(position);
    const char *text = stint_getenv(setting->variable);
    int value = 0;
    if (!setting->domain || !text || !*text)
        return;
    if (!parse(setting->domain, text, &value)) {
        refuse(setting, text);
    } else if (missing_for(setting, value)) {
        stint_warn("%s=\"%s\" is ignored: this build has no %s", setting->variable, text,
                   missing_for(setting, value));
    } else {
        choices->value[position] = value;
        choices->is_made[position] = true;
    }
}

static void apply_implied_defaults(const struct setting *setting, struct choices *choices)
{
    for (size_t i = 0; i < COUNT_OF(setting->implies) && setting->implies[i].variable; i++) {
        const size_t other = stint_setting_position(setting->implies[i].variable);
        if (!choices->is_made[other])
            choices->value[other] = setting->implies[i].value;
    }
}

struct options stint_options_resolve(void)
{
    struct choices choices = requested_choices();
    /* This one comes first, so that it covers the warnings about the others. */
    override_from_environment(OPTION_ONLY_RANK0, &choices);
    apply_message_policy(choices);
    for (size_t i = 0; stint_setting_at(i); i++)
        if (i != OPTION_ONLY_RANK0)
            override_from_environment(i, &choices);
    apply_message_policy(choices);
    for (size_t i = 0; stint_setting_at(i); i++)
        if (choices.value[i])
            apply_implied_defaults(stint_setting_at(i), &choices);

    for (size_t i = 0; i < MAX_SETTINGS; i++)
        STORE(in_force[i], choices.value[i]);
    struct options options;
    memcpy(options.value, choices.value, sizeof options.value);
    return options;
}

void stint_options_restore_defaults(void)
{
    stint_lock(LOCK_RUN);
    for (size_t i = 0; stint_setting_at(i); i++)
        if (!stint_setting_at(i)->outlives_run)
            requested.is_made[i] = false;
    stint_unlock(LOCK_RUN);
    apply_message_policy(requested_choices());
}

int stint_option(enum option_id option)
{
    return LOAD(in_force[option]);
}

int stint_setting(const char *variable)
{
    return LOAD(in_force[stint_setting_position(variable)]);
}

bool stint_is_on_in_environment(const char *variable)
{
    const char *text = stint_getenv(variable);
    int value = 0;
    return text && parse(&stint_a_switch, text, &value) && value;
}

static bool is_named(const struct spelling *spelling, const char *name)
{
    return strlen(name) == spelling->length && memcmp(name, spelling->given, spelling->length) == 0;
}

static void check_variable(const char *entry)
{
    /* gptl run sets the first for the library. Module systems and build scripts set the rest. */
    static const char *const not_settings[] = {
        "GPTL_RUN",  "GPTL_DIR",  "GPTL_HOME",    "GPTL_INC",  "GPTL_LIB",
        "GPTL_LIBS", "GPTL_PATH", "GPTL_VERSION", "GPTL_ROOT", "GPTL_PREFIX",
    };
    struct spelling spelling = {.given = entry, .length = strcspn(entry, "=")};
    for (size_t i = 0; i < COUNT_OF(not_settings); i++)
        if (is_named(&spelling, not_settings[i]))
            return;
    for (size_t i = 0; stint_setting_at(i); i++)
        stint_spelling_try(&spelling, stint_setting_at(i)->variable);
    if (!is_named(&spelling, spelling.nearest))
        stint_warn("%.*s is no setting, and is ignored; the nearest is %s", (int)spelling.length,
                   entry, spelling.nearest);
}

void stint_variables_check(void)
{
    static bool is_checked;
    if (__atomic_exchange_n(&is_checked, true, __ATOMIC_RELAXED))
        return;
    for (char **entry = environ; entry && *entry; entry++)
        if (strncasecmp(*entry, "GPTL_", strlen("GPTL_")) == 0)
            check_variable(*entry);
}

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
    /* The value is bad, but whoever set it wanted fewer files, so only rank 0 writes one. */
    if (rank == 0)
        stint_warn("GPTL_RANK_FILES=\"%s\" is taken as \"0\": it takes all, none, or a list such "
                   "as 0,8-15,64-1023:64",
                   ranks);
    return rank == 0;
}
