/* Makes the names of Kokkos's rows, and remembers those that differ from their labels. */
#include "modules/kokkos/labels.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"
#include "core/names.h"
#include "core/tree.h"
#include "format/demangle.h"

const struct name *stint_label_name(const char *label, const char *kind)
{
    const char *text = label && *label ? label : "(no label)";
    const struct key key = stint_key(text, stint_name_length(text));
    const struct name *known = stint_name_find(&key);
    return known ? known : stint_name_make("", text, stint_kind_from_word(kind));
}

/* Tells whether the text begins as the mangled name of a class or a lambda does. A class with a
 * very short name is passed over, since a label such as "1D" reads like one. */
static bool may_be_type(const char *text)
{
    const bool has_length = *text >= '1' && *text <= '9';
    return *text == 'N' || *text == 'Z' ||
           (has_length && (*text > '2' || (text[1] >= '0' && text[1] <= '9')));
}

/* Appends a type's name in the form of the source, or else the text as it is. */
static void append_type(char *whole, size_t size, const char *text, size_t length)
{
    static const char preface[] = "typeinfo name for ";
    char symbol[MAX_NAME_BYTES + sizeof "_ZTS"];
    snprintf(symbol, sizeof symbol, "_ZTS%.*s", (int)length, text);
    char *demangled = may_be_type(text) ? stint_demangle_cxx(symbol) : NULL;
    const bool is_type = demangled && stint_begins_with(demangled, preface);
    const size_t used = strlen(whole);
    snprintf(whole + used, size - used, "%s%s", used ? "/" : "",
             is_type ? demangled + strlen(preface) : symbol + strlen("_ZTS"));
    free(demangled);
}

/* Kokkos labels a kernel that has no label with its functor's type, and a slash and its tag's. */
static const struct name *demangled(const struct name *label)
{
    char whole[2 * MAX_NAME_BYTES] = "";
    const char *slash = strchr(label->text, '/');
    append_type(whole, sizeof whole, label->text,
                slash ? (size_t)(slash - label->text) : label->length);
    if (slash)
        append_type(whole, sizeof whole, slash + 1, strlen(slash + 1));
    return stint_label_name(whole, "kernel");
}

static const struct name *set_apart(const struct name *label)
{
    char whole[MAX_NAME_BYTES + sizeof NAMESAKE_ENDING];
    snprintf(whole, sizeof whole, "%s" NAMESAKE_ENDING, label->text);
    return stint_label_name(whole, "kernel");
}

/* An entry of such a cache holds two ids: that of a name, and above it that of its other form. */
enum { CACHE_ENTRIES = 4096, ID_BITS = 32 };

static const struct name *cached(uint64_t *cache, const struct name *name,
                                 const struct name *(*convert)(const struct name *))
{
    const uint64_t entry = ACQUIRE(cache[name->id % CACHE_ENTRIES]);
    if ((uint32_t)entry == name->id)
        return stint_name_by_id((int)(entry >> ID_BITS));
    const struct name *converted = convert(name);
    if (converted)
        PUBLISH(cache[name->id % CACHE_ENTRIES], (uint64_t)converted->id << ID_BITS | name->id);
    return converted;
}

/* Programs often give a kernel the name of the region around it. No name occurs twice on a path, so
 * that kernel needs another, or it would count as a recursive call of the region. */
const struct name *stint_label_of_kernel(const struct thread *self, const char *label)
{
    static uint64_t types[CACHE_ENTRIES];
    static uint64_t namesakes[CACHE_ENTRIES];
    const struct name *name = stint_label_name(label, "kernel");
    if (name && may_be_type(name->text))
        name = cached(types, name, demangled);
    const struct region *region = name ? stint_tree_region(self, name) : NULL;
    const bool is_open = region && stint_phase(region->current->state) == PHASE_OPEN;
    return is_open ? cached(namesakes, name, set_apart) : name;
}
