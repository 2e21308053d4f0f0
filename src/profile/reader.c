/* This file finds the modules' readers, and helps them to follow references in an arena or in a
 * copy of one. */
#include "profile/reader.h"

#include "base/description.h"
#include "core/names.h"

/* No record can begin at this reference. */
#define BAD_REF UINT32_MAX

const struct reader *stint_reader(unsigned slot)
{
    static const struct reader none;
    for (unsigned i = 0; stint_descriptions[i]; i++)
        if (i == slot && stint_descriptions[i]->reader)
            return stint_descriptions[i]->reader;
    return &none;
}

const void *stint_read_record(const struct tree_reading *reading, uint32_t path, unsigned slot)
{
    const struct arena arena = reading->source->arena;
    const struct extras *extras = stint_read_extras(
        reading->source, reading->tree, stint_table_get(arena, &reading->tree->nodes, path));
    return extras ? stint_resolve(arena, ACQUIRE(extras->records[slot])) : NULL;
}

bool stint_add_to_row(struct thread_snapshot *thread, uint32_t path, unsigned metric,
                      uint64_t total)
{
    const struct thread_amount amount = {.total = total};
    return stint_amount_add(&thread->paths[path].amounts, metric, amount) &&
           stint_amount_add(&thread->regions[thread->paths[path].region].amounts, metric, amount);
}

const void *stint_copy_record(const struct raw_copy *copy, stint_ref ref, size_t bytes)
{
    return ref < copy->size / REF_UNIT && bytes <= copy->size - (size_t)ref * REF_UNIT
               ? stint_resolve(copy->source.arena, ref)
               : NULL;
}

stint_ref stint_copy_entry(const struct raw_copy *copy, struct ref_table table, uint32_t index)
{
    stint_ref ref = table.top;
    for (int shift = 2 * REF_TABLE_BITS; ref && shift >= 0; shift -= REF_TABLE_BITS) {
        const stint_ref *level = stint_copy_record(copy, ref, sizeof(stint_ref) << REF_TABLE_BITS);
        ref = level ? level[(index >> shift) % (1U << REF_TABLE_BITS)] : BAD_REF;
    }
    return ref;
}

bool stint_copy_spend(struct raw_copy *copy)
{
    return copy->budget && copy->budget--;
}

bool stint_copy_has_name(const struct raw_copy *copy, stint_ref ref)
{
    const struct name *name = stint_copy_record(copy, ref, sizeof *name);
    return name && name->id > 0 && name->id <= MAX_NAMES &&
           stint_copy_record(copy, ref, offsetof(struct name, text) + name->length + 1U) &&
           stint_name_is_sound(name->text, name->length, name->kind) &&
           (name->text + name->length)[0] == '\0';
}

stint_ref stint_copy_node_record(const struct raw_copy *copy, const struct node *node,
                                 unsigned slot)
{
    const struct extras *extras = stint_resolve(copy->source.arena, node->extras);
    return extras ? extras->records[slot] : 0;
}
