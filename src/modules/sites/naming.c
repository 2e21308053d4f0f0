/* Brings sites into a snapshot by their addresses, and names those when a profile is made. */
#include "modules/sites/list.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/text.h"
#include "core/names.h"
#include "symbols/places.h"

bool stint_sites_add(struct section_list **sections, const struct new_site *sites, size_t count)
{
    if (count == 0)
        return true;
    struct listed_site *all = calloc(count, sizeof *all);
    for (size_t i = 0; all && i < count; i++) {
        const struct new_site *site = &sites[i];
        all[i] = (struct listed_site){
            .call = site->call ? site->call : "", .key = site->key, .figures = site->figures};
        for (size_t k = 0; k < MAX_CALLERS && site->callers[k]; k++)
            all[i].frames[all[i].frame_count++] =
                (struct site_frame){site->callers[k]->text, stint_name_more(site->callers[k]), ""};
    }
    struct site_list *list = all ? stint_site_list_of(all, count) : NULL;
    const bool ok = list && stint_section_add(sections, SITES_SECTION, list);
    free(list);
    free(all);
    return ok;
}

bool stint_site_add_waiting(struct snapshot_path *path, uint64_t key, uint64_t ns)
{
    struct site_list *list = stint_section_data(path->sections, SITES_SECTION);
    for (size_t i = 0; list && i < list->count; i++) {
        struct site_figures *figures = &list->all[i].figures;
        if (list->all[i].key != key)
            continue;
        figures->wait_ns += ns;
        figures->wait_ns =
            figures->wait_ns < figures->total_ns ? figures->wait_ns : figures->total_ns;
        return true;
    }
    return false;
}

/* This holds the texts of one site's addresses until the list has copied them. */
struct address_texts {
    char of[MAX_CALLERS][128];
};

static bool has_symbol(const struct code_place *place)
{
    const char *function = place->frames[0].function;
    return !stint_begins_with(function, "(code in ") && !strstr(function, "+0x");
}

/* Stripping takes the symbol of a parallel region's body, and may leave that of its caller. */
const struct code_place *stint_better_place(const struct code_place *place,
                                            const struct code_place *fall_back)
{
    if (!place || !fall_back)
        return place ? place : fall_back;
    return !has_symbol(place) && has_symbol(fall_back) && place->library == fall_back->library
               ? fall_back
               : place;
}

static const struct code_place *place_of(const struct site_frame *unnamed, struct address *address)
{
    stint_address_read(unnamed->function, unnamed->source, address);
    return stint_place_of(address);
}

/* Returns the position of the one address that names a site with a call of its own. */
static size_t chosen_address(const struct listed_site *site)
{
    struct address address;
    const struct code_place *first = place_of(&site->frames[0], &address);
    return stint_better_place(first, place_of(&site->frames[1], &address)) != first;
}

/* Appends the frames at one address. Returns false when memory has run out. */
static bool name_address(const struct site_frame *unnamed, struct listed_site *site, char *text,
                         size_t text_size)
{
    struct address address;
    const struct code_place *place = place_of(unnamed, &address);
    if (!place)
        return false;
    snprintf(text, text_size, "%.100s+0x%" PRIx64, place->library, address.offset);
    for (size_t i = place->frame_count; i-- > 0 && site->frame_count < MAX_SITE_FRAMES;) {
        const struct code_frame *frame = &place->frames[i];
        site->frames[site->frame_count++] =
            (struct site_frame){frame->function, frame->source, *frame->source ? "" : text};
    }
    return true;
}

bool stint_name_sites(const struct section_holder *holder, const void *own, void **data)
{
    (void)holder;
    const struct site_list *unnamed = own;
    if (!unnamed || unnamed->count == 0)
        return true;
    struct listed_site *all = calloc(unnamed->count, sizeof *all);
    struct address_texts *texts = calloc(unnamed->count, sizeof *texts);
    bool ok = all && texts;
    for (size_t i = 0; ok && i < unnamed->count; i++) {
        const struct listed_site *site = &unnamed->all[i];
        all[i] = (struct listed_site){.call = site->call, .figures = site->figures};
        const bool has_choice = *site->call && site->frame_count == 2;
        const size_t first = has_choice ? chosen_address(site) : 0;
        const size_t end = has_choice ? first + 1 : stint_min(site->frame_count, MAX_CALLERS);
        for (size_t k = first; ok && k < end; k++)
            ok = name_address(&site->frames[k], &all[i], texts[i].of[k], sizeof texts[i].of[k]);
        /* A region's body may begin with a call that was inlined, which is not what forks. */
        if (ok && has_choice && first == 0) {
            all[i].frames[0] = all[i].frames[all[i].frame_count - 1];
            all[i].frame_count = 1;
        }
    }
    *data = ok ? stint_site_list_of(all, unnamed->count) : NULL;
    free(texts);
    free(all);
    return *data != NULL;
}
