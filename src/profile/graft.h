/* A snapshot keeps each thread's paths under its anchors (core/anchors.h). The path that an anchor
 * stands for is marked, in its own thread's snapshot, by a child with the anchor's name. These
 * functions make snapshots without either, which is what reports show. */
#pragma once

#include "profile/snapshot.h"

/* These two return false when memory has run out. The caller releases `shown` either way. */

/* Puts what lies under each anchor under the path that it stands for, which gives one tree. The
 * thread gets that path and its callers as rows without figures. */
bool stint_snapshot_graft(const struct snapshot *whole, struct snapshot *shown);
/* Puts it at the top level, so that each thread has only the paths that it started itself. */
bool stint_snapshot_by_thread(const struct snapshot *whole, struct snapshot *shown);

/* `shown` shares with `whole` all that has not changed. */
void stint_snapshot_release_shown(const struct snapshot *whole, struct snapshot *shown);
