/* An account stands for one call path of the thread that started MPI, or for one site of an MPI
 * call there. Accounts outlast runs, and have identities that are the same on all ranks.
 *
 * A scan takes what the accounts have gained since the scan before, and adds it to each open
 * mark. It looks only at the paths that are awake: one that has long been idle gets a slow reason,
 * by which its next stop wakes it. Only that one thread calls these functions. */
#pragma once

#include "modules/mpi/traffic.h"
#include "modules/waiting/marks.h"

struct account {
    struct node *node; /* This and the site are null unless they are in the present tree. */
    const struct site *site;
    uint64_t seen;      /* The ticks that earlier scans have taken. */
    uint16_t next_site; /* This links a path's sites, the latest used first. */
    uint16_t idle_scans;

    uint16_t parent; /* A site's parent is its path. */
    uint16_t payer;  /* The nearest scanned account above, whose time includes this one's. */
    bool is_mpi, is_site;
    bool is_scanned;
    bool synchronises;       /* Some call there has ended an interval for all of a group. */
    const struct name *name; /* A site has that of its path. */
    uint64_t site_key, identity;
};

/* Parents come first. Account 0 stands for the time outside any region. */
extern HIDDEN struct account *stint_accounts;
extern HIDDEN uint32_t stint_account_count;

/* Returns false when memory has run out. */
bool stint_accounts_open(void);
void stint_accounts_close(void);
/* Returns false if some time in MPI has found no account. */
bool stint_accounts_are_whole(void);

/* Leaves the present tree, if any, and follows this one from `now` on. It may be null. */
void stint_accounts_follow(struct thread *self, uint64_t now);
void stint_accounts_scan(struct thread *self, uint64_t now);

/* Returns the account of a site that has been scanned, or else that of its path, or 0. */
uint16_t stint_account_of_site(const struct site *site);
/* Returns the account that has a node's time, or 0. */
uint16_t stint_account_of_node(const struct node *node);
void stint_account_wake(struct node *node);
void stint_account_reset(const struct node *node);
