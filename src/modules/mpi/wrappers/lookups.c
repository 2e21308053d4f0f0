/* Fills the caches of datatypes' sizes and of communicators' shapes. */
#include "modules/mpi/wrappers/lookups.h"

struct known_types stint_known_types;

/* Only predefined types are cached, since their handles are never reused. Of two that hash to one
 * slot, the first keeps it. */
void stint_types_begin(void)
{
    const MPI_Datatype types[] = {
        MPI_DOUBLE,   MPI_DOUBLE_PRECISION,
        MPI_INT,      MPI_INTEGER,
        MPI_BYTE,     MPI_FLOAT,
        MPI_REAL,     MPI_CHAR,
        MPI_LONG,     MPI_LONG_LONG,
        MPI_UNSIGNED, MPI_UNSIGNED_LONG,
        MPI_INT64_T,  MPI_UINT64_T,
        MPI_LOGICAL,  MPI_CHARACTER,
#ifdef MPI_REAL8
        MPI_REAL8,
#endif
    };
    for (size_t i = 0; i < sizeof types / sizeof(MPI_Datatype); i++) {
        const size_t slot = stint_type_slot(types[i]);
        MPI_Count *size = &stint_known_types.sizes[slot];
        if (!*size && types[i] != MPI_DATATYPE_NULL &&
            PMPI_Type_size_x(types[i], size) == MPI_SUCCESS)
            stint_known_types.types[slot] = types[i];
    }
}

uint64_t stint_bytes_by_asking(MPI_Count count, MPI_Datatype type)
{
    MPI_Count size = 0;
    if (count > 0 && type != MPI_DATATYPE_NULL)
        PMPI_Type_size_x(type, &size);
    return size > 0 ? (uint64_t)count * (uint64_t)size : 0;
}

THREAD_LOCAL struct shape stint_shapes[SHAPES_REMEMBERED];
uint64_t stint_shape_era = 1;

/* This attribute has no content. MPI deletes it when its communicator is freed, even through
 * PMPI_Comm_free. */
static int watch = MPI_KEYVAL_INVALID;

static int on_free(MPI_Comm comm, int key, void *value, void *unused)
{
    (void)comm, (void)key, (void)value, (void)unused;
    __atomic_fetch_add(&stint_shape_era, 1, __ATOMIC_RELAXED);
    return MPI_SUCCESS;
}

void stint_shapes_begin(void)
{
    PMPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, on_free, &watch, NULL);
}

static bool will_tell_of_free(MPI_Comm comm)
{
    void *value = NULL;
    int is_set = comm == MPI_COMM_WORLD || comm == MPI_COMM_SELF; /* These are never freed. */
    if (!is_set && watch != MPI_KEYVAL_INVALID) {
        PMPI_Comm_get_attr(comm, watch, &value, &is_set);
        is_set = is_set || PMPI_Comm_set_attr(comm, watch, NULL) == MPI_SUCCESS;
    }
    return is_set;
}

static NOINLINE const struct shape *learn_shape(MPI_Comm comm)
{
    struct shape shape = {.comm = comm, .era = will_tell_of_free(comm) ? LOAD(stint_shape_era) : 0};
    int is_inter = 0;
    PMPI_Comm_rank(comm, &shape.rank);
    PMPI_Comm_size(comm, &shape.size);
    PMPI_Comm_test_inter(comm, &is_inter);
    if (is_inter)
        PMPI_Comm_remote_size(comm, &shape.remote_size);
    shape.own_root = is_inter ? MPI_ROOT : shape.rank;
    memmove(stint_shapes + 1, stint_shapes, (SHAPES_REMEMBERED - 1) * sizeof shape);
    stint_shapes[0] = shape;
    return stint_shapes;
}

const struct shape *stint_search_shape(MPI_Comm comm)
{
    for (size_t i = 1; i < SHAPES_REMEMBERED; i++)
        if (stint_is_shape_of(&stint_shapes[i], comm))
            return &stint_shapes[i];
    return learn_shape(comm);
}
