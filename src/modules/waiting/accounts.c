/* Gives paths and sites their accounts, and scans those that are awake. */
#include "modules/waiting/accounts.h"

#include "base/key.h"
#include "base/word_table.h"
#include "core/names.h"

/* Waking a path costs about as much as so many looks at it. */
enum { IDLE_SCANS_BEFORE_SLEEP = 32 };
/* Function hooks can make more paths than there are accounts. In a tree of over PLENTY paths, a
 * new one needs a share of its interval to get an account. The last accounts are kept for MPI. */
enum { PLENTY = MOST_ACCOUNTS / 2, LEAST_SHARE_BITS = 10, KEPT_FOR_MPI = MOST_ACCOUNTS / 4 };

struct account *stint_accounts;
uint32_t stint_account_count;

static struct books {
    struct account accounts[MOST_ACCOUNTS];
    uint16_t awake[MOST_ACCOUNTS];
    /* By a node's number: its own account, or else that of the nearest node above with one. */
    uint16_t of_node[MAX_PATHS + 1];
} * books;

static struct word_table by_identity;
static uint32_t awake_count, known_nodes;
static uint64_t scanned_at;
static bool has_lost_mpi;

bool stint_accounts_open(void)
{
    books = stint_pages_map(sizeof *books);
    if (!books)
        return false;
    stint_accounts = books->accounts;
    stint_accounts[0].is_scanned = true;
    stint_account_count = 1;
    awake_count = known_nodes = 0;
    has_lost_mpi = false;
    return true;
}

void stint_accounts_close(void)
{
    stint_pages_unmap(books, sizeof *books);
    stint_word_table_release(&by_identity);
    books = NULL;
}

bool stint_accounts_are_whole(void)
{
    return !has_lost_mpi;
}

static uint64_t identity_under(uint16_t parent, uint64_t hash)
{
    return stint_mix(stint_accounts[parent].identity, hash) | 1;
}

/* Finds the account with the identity of this one, or adds it. Returns 0 if there is no room. */
static uint16_t find_or_add(const struct account *wanted, uint32_t room)
{
    uint64_t number = stint_word_get(&by_identity, wanted->identity);
    uint64_t *place = number || stint_account_count >= room
                          ? NULL
                          : stint_word_at(&by_identity, wanted->identity);
    if (place) {
        number = *place = stint_account_count++;
        stint_accounts[number] = *wanted;
    }
    return (uint16_t)number;
}

static const struct name *name_of(const struct node *node)
{
    return stint_name_by_id((int)node->region->name_id);
}

static bool has_account(const struct node *node)
{
    return !node->number || stint_accounts[books->of_node[node->number]].node == node;
}

static struct account *account_of(const struct node *node)
{
    const bool is_known = node->number && node->number <= known_nodes && has_account(node);
    return is_known ? &stint_accounts[books->of_node[node->number]] : NULL;
}

/* The node's parent must have an account. */
static bool add_path(struct node *node, uint32_t room)
{
    const uint16_t parent = books->of_node[node->parent->number];
    const struct account *above = &stint_accounts[parent];
    const struct name *name = name_of(node);
    const uint16_t number = find_or_add(
        &(struct account){.parent = parent,
                          .is_mpi = stint_kind(LOAD(name->kind))->is_mpi,
                          .name = name,
                          .identity = identity_under(parent, stint_hash(name->text, name->length))},
        room);
    if (!number)
        return false;
    stint_accounts[number].node = node;
    stint_accounts[number].payer = above->is_scanned ? parent : above->payer;
    books->of_node[node->number] = number;
    return true;
}

/* The nodes above that were passed over get accounts that only give the path its name. */
static bool add_whole_path(struct node *node, uint32_t room)
{
    while (!has_account(node)) {
        struct node *highest = node;
        while (!has_account(highest->parent))
            highest = highest->parent;
        if (!add_path(highest, room))
            return false;
    }
    return true;
}

static ALWAYS_INLINE uint64_t ticks_by(const struct node *node, uint64_t now)
{
    const bool is_timed = stint_phase(node->state) == PHASE_OPEN && node->started != UNTIMED;
    return node->total + (is_timed ? stint_elapsed(node->started, now) : 0);
}

static void wake(struct account *account)
{
    account->idle_scans = 0;
    books->awake[awake_count++] = (uint16_t)(account - stint_accounts);
}

/* What runs within an MPI call, such as a callback, counts as that call. */
static void adopt(const struct thread *self, struct node *node, uint64_t now)
{
    const uint16_t above = books->of_node[node->number] = books->of_node[node->parent->number];
    const bool is_mpi = stint_kind(LOAD(name_of(node)->kind))->is_mpi;
    const bool is_slight = self->tree.node_count > PLENTY &&
                           ticks_by(node, now) < stint_elapsed(scanned_at, now) >> LEAST_SHARE_BITS;
    if (stint_accounts[above].is_mpi || (is_slight && !is_mpi))
        return;
    if (add_whole_path(node, is_mpi ? MOST_ACCOUNTS : MOST_ACCOUNTS - KEPT_FOR_MPI)) {
        struct account *account = &stint_accounts[books->of_node[node->number]];
        account->is_scanned = true;
        wake(account);
    } else {
        has_lost_mpi |= is_mpi;
    }
}

static NOINLINE void adopt_new_nodes(const struct thread *self, uint64_t now)
{
    for (; known_nodes < self->tree.node_count; known_nodes++)
        adopt(self, stint_table_get(stint_own_arena(), &self->tree.nodes, known_nodes), now);
}

uint16_t stint_account_of_node(const struct node *node)
{
    return node->number <= known_nodes ? books->of_node[node->number] : 0;
}

static uint64_t site_identity(const struct account *path, const struct site *site)
{
    return identity_under((uint16_t)(path - stint_accounts), site->key);
}

uint16_t stint_account_of_site(const struct site *site)
{
    const struct account *path = account_of(site->node);
    if (!path)
        return 0;
    const uint64_t number = stint_word_get(&by_identity, site_identity(path, site));
    return (uint16_t)(number ? number : (uint64_t)(path - stint_accounts));
}

/* Takes a site's gain, and returns what is left of its path's. */
static ALWAYS_INLINE uint64_t take_from_site(uint16_t number, uint64_t left)
{
    struct account *account = &stint_accounts[number];
    const uint64_t ticks = stint_min(account->site->ticks - account->seen, left);
    account->seen = account->site->ticks;
    if (ticks)
        stint_marks_add(number, ticks);
    return left - ticks;
}

/* The time of a site that finds no room stays with its path. */
static NOINLINE uint64_t adopt_new_sites(struct account *path, uint64_t left)
{
    for (const struct traffic *traffic = stint_node_record(path->node, SLOT_OF_mpi); traffic;
         traffic = stint_at(traffic->site.next_of_path)) {
        const uint16_t number =
            find_or_add(&(struct account){.parent = (uint16_t)(path - stint_accounts),
                                          .is_mpi = true,
                                          .is_site = true,
                                          .name = path->name,
                                          .site_key = traffic->site.key,
                                          .identity = site_identity(path, &traffic->site)},
                        MOST_ACCOUNTS - KEPT_FOR_MPI / 2);
        struct account *account = &stint_accounts[number];
        if (!number || account->site)
            continue;
        account->site = &traffic->site;
        account->payer = path->payer;
        account->next_site = path->next_site;
        path->next_site = number;
        left = take_from_site(number, left);
    }
    return left;
}

/* Looks at a path's other sites until they explain its gain, and moves those that do to the
 * front. */
static NOINLINE uint64_t take_from_other_sites(struct account *path, uint64_t left)
{
    for (struct account *before = &stint_accounts[path->next_site]; left && before->next_site;) {
        const uint16_t number = before->next_site;
        const uint64_t left_before = left;
        left = take_from_site(number, left);
        if (left == left_before) {
            before = &stint_accounts[number];
            continue;
        }
        before->next_site = stint_accounts[number].next_site;
        stint_accounts[number].next_site = path->next_site;
        path->next_site = number;
    }
    return left ? adopt_new_sites(path, left) : 0;
}

/* Returns false if the path has gained nothing. */
static ALWAYS_INLINE bool take_gain(uint16_t number, uint64_t now)
{
    struct account *account = &stint_accounts[number];
    uint64_t ticks = stint_elapsed(account->seen, account->is_mpi ? account->node->total
                                                                  : ticks_by(account->node, now));
    if (!ticks)
        return false;
    account->seen += ticks;
    if (account->next_site)
        ticks = take_from_site(account->next_site, ticks);
    if (ticks && account->is_mpi)
        ticks = take_from_other_sites(account, ticks);
    if (ticks)
        stint_marks_add(number, ticks);
    return true;
}

void stint_account_wake(struct node *node)
{
    wake(account_of(node));
}

void stint_accounts_scan(struct thread *self, uint64_t now)
{
    if (UNLIKELY(known_nodes < self->tree.node_count))
        adopt_new_nodes(self, now);
    for (struct node *node = self->top; node->parent; node = node->parent) {
        if (UNLIKELY(node->slow_reasons & SLOW_RESTING)) {
            node->slow_reasons &= (uint8_t)~SLOW_RESTING;
            stint_account_wake(node);
        }
    }
    for (uint32_t i = awake_count; i-- > 0;) {
        struct account *account = &stint_accounts[books->awake[i]];
        if (take_gain(books->awake[i], now)) {
            account->idle_scans = 0;
        } else if (++account->idle_scans > IDLE_SCANS_BEFORE_SLEEP) {
            account->node->slow_reasons |= SLOW_RESTING;
            books->awake[i] = books->awake[--awake_count];
        }
    }
    scanned_at = now;
}

void stint_accounts_follow(struct thread *self, uint64_t now)
{
    for (struct account *account = stint_accounts + 1;
         account < stint_accounts + stint_account_count; account++) {
        account->node = NULL;
        account->site = NULL;
        account->seen = account->next_site = 0;
        account->is_scanned = false;
    }
    awake_count = known_nodes = 0;
    scanned_at = now;
    if (!self)
        return;
    /* No mark is to have the time that the tree holds already. */
    const uint32_t open_count = stint_open_marks.count;
    stint_open_marks.count = 0;
    stint_accounts_scan(self, now);
    stint_open_marks.count = open_count;
}

void stint_account_reset(const struct node *node)
{
    for (struct account *account = account_of(node); account;
         account = account->next_site ? &stint_accounts[account->next_site] : NULL)
        account->seen = 0;
}
