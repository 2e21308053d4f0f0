/* These functions keep a tree's records (records.h). Only the tree's owner calls them. Those that
 * return a record return null when memory has run out. */
#pragma once

#include "base/word_table.h"
#include "core/thread.h"
#include "modules/openmp/records.h"

/* This says where a team is forked. The body is null if the runtime does not tell. */
struct fork_point {
    const void *body, *return_address;
};

/* This is the whole of the tree's slot. */
struct own_teams {
    struct tree_teams shared;
    struct word_table sites; /* It leads from a path and a fork point to the site's reference. */
    uint64_t parallel_ticks; /* The thread's wall time in teams that are not nested. */
};

static inline struct own_teams *stint_own_teams(const struct thread *self)
{
    _Static_assert(sizeof(struct own_teams) <= sizeof(struct tree_slot), "it fits its slot");
    return stint_tree_slot(&self->tree, SLOT_OF_openmp);
}

struct team_path *stint_team_path(struct thread *self, struct node *node);
/* Returns the reference of the site on the top node, or 0. */
stint_ref stint_team_site(struct thread *self, struct fork_point point);
/* Returns the site's array of members, with room for so many. */
uint64_t *stint_site_members(struct thread *self, struct team_site *site, uint32_t count);
/* Marks the children that a path has gained since the tree had so many nodes. */
void stint_mark_as_inside(struct thread *self, const struct node *path, uint32_t nodes_before);

void stint_team_sites_reset(struct thread *self, struct node *node);
void stint_team_sites_release(struct thread *thread);
/* Gives the teams that were forked outside any region to this node. */
void stint_team_sites_move_up(struct thread *self, struct node *node);
