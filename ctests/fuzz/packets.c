/* The readers of packed profiles and snapshots. */
#include "format/header.h"
#include "fuzz.h"
#include "profile/merge.h"
#include "profile/pack.h"
#include "profile/snapshot.h"

#include "modules/functions/naming.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const struct packet packet = {(unsigned char *)data, size};
    struct profile profile;
    struct snapshot snapshot;
    struct snapshot whole = {0};
    if (stint_profile_unpack(packet, &profile))
        free(stint_profile_pack(&profile).bytes);
    stint_profile_free(&profile);
    if (stint_header_create() && stint_snapshot_unpack(packet, &snapshot)) {
        REQUIRE(stint_snapshot_append(&whole, &snapshot) &&
                stint_snapshot_rename(&whole, stint_name_functions) &&
                stint_profile_of_rank(&whole, 0, &profile));
        exercise(&profile);
        stint_profile_free(&profile);
        stint_snapshot_free(&snapshot);
        stint_snapshot_free(&whole);
    }
    return 0;
}
