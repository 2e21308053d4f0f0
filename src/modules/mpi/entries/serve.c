/* Chooses the wrapper for an entry, or says why the entry's calls cannot be timed. */
#include "modules/mpi/entries/entry.h"

#include <dlfcn.h>
#include <string.h>

#include "modules/mpi/job.h"
#include "modules/mpi/world.h"
#include "modules/mpi/wrappers/binding.h"

bool stint_mentions(const struct loaded_file *file, const char *text)
{
    return memmem(file->strings, file->string_bytes, text, strlen(text)) != NULL;
}

/* An MPI defines the profiling names, and a tool that stands in front of one uses them. A stub has
 * none. */
static bool knows_profiling_interface(const struct loaded_file *file)
{
    return stint_mentions(file, "PMPI_") || stint_mentions(file, "pmpi_") ||
           stint_mentions(file, "pmpir_");
}

/* Intel MPI has this layer for programs that are compiled with -i8. */
static bool has_8_byte_layer(void)
{
    struct loaded_file file;
    for (int position = 0; stint_loaded_at(position, &file); position++)
        if (strstr(file.path, "libmpi_ilp64"))
            return true;
    return false;
}

/* Returns the wrapper, or null with the reason. */
static void *wrapper_for(const struct entry *entry, void *definition,
                         const struct loaded_file *definer, const struct loaded_file *caller,
                         const char **reason)
{
    if (has_8_byte_layer()) {
        *reason = "Stint cannot read the 8-byte integers of libmpi_ilp64";
        return NULL;
    }
    const struct loaded_file *scope = definer;
    const void *comm_rank = stint_loaded_symbol(definer, "PMPI_Comm_rank");
    if (!comm_rank) {
        scope = caller ? caller : definer;
        comm_rank = stint_mpi_symbol("PMPI_Comm_rank", scope);
    }
    if (!comm_rank || !knows_profiling_interface(definer)) {
        *reason = "it has no profiling interface, and so is a stub or no MPI";
        return NULL;
    }
    const struct mpi_family *family = stint_mpi_adopt(comm_rank, reason);
    __typeof__(stint_bind_wrapper) *bind =
        family ? (__typeof__(bind))stint_job_load(family->wrappers, "stint_bind_wrapper", reason)
               : NULL;
    if (!bind)
        return NULL;
    *reason =
        /* Binding fails only for a call that is newer than Stint's mpi.h, which needs no
         * warning. */
        NULL;
    return bind(entry->wrapper, definition, (struct symbol_source){stint_mpi_symbol, scope});
}

void *stint_serve(const struct entry *entry, void *definition, const struct loaded_file *caller)
{
    struct loaded_file definer;
    const char *reason = NULL;
    const bool is_profiling_entry = entry->name[0] == 'P';
    if (!stint_loaded_around(definition, &definer) ||
        (is_profiling_entry && stint_job_has_static_copy()))
        return definition;
    /* The definition must outlast a dlclose, since the entry keeps its address. */
    if (*definer.path)
        dlopen(definer.path, RTLD_LAZY | RTLD_NOLOAD);
    void *wrapper = wrapper_for(entry, definition, &definer, caller, &reason);
    if (!wrapper && reason)
        stint_job_step_aside(definer.path, reason);
    dlerror();
    return wrapper ? wrapper : definition;
}
