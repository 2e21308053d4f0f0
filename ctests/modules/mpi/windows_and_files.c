/* Makes the calls on windows and files, and says how many bytes each should count. */
#include <stddef.h>

#include "ledger.h"

#define IGNORE MPI_STATUS_IGNORE

static int out[16] = {3, 4, 5}, in[16];

static void passive_target(MPI_Win win)
{
    MPI_Request requests[4];
    PLAIN(Win_lock_all, 0, win);
    SIZED(Rput, 8, 0, out, 2, MPI_INT, right, 0, 2, MPI_INT, win, &requests[0]);
    SIZED(Rget, 0, 12, in, 3, MPI_INT, right, 2, 3, MPI_INT, win, &requests[1]);
    SIZED(Raccumulate, 4, 0, out, 1, MPI_INT, right, 5, 1, MPI_INT, MPI_SUM, win, &requests[2]);
    SIZED(Rget_accumulate, 4, 4, out, 1, MPI_INT, in + 4, 1, MPI_INT, right, 6, 1, MPI_INT, MPI_SUM,
          win, &requests[3]);
    PLAIN(Waitall, 4, requests, MPI_STATUSES_IGNORE);
    PLAIN(Win_flush, right, win);
    PLAIN(Win_flush_local, right, win);
    PLAIN(Win_flush_all, win);
    PLAIN(Win_flush_local_all, win);
    PLAIN(Win_sync, win);
    PLAIN(Win_unlock_all, win);
    PLAIN(Win_lock, MPI_LOCK_SHARED, right, 0, win);
    CALL(Fetch_and_op, 4, 4, out, in, MPI_INT, right, 7, MPI_SUM, win);
    CALL(Fetch_and_op, 0, 4, NULL, in + 1, MPI_INT, right, 8, MPI_NO_OP, win);
    PLAIN(Win_unlock, right, win);
}

static void active_target(MPI_Win win)
{
    MPI_Group all;
    PLAIN(Win_fence, 0, win);
    SIZED(Put, 12, 0, out, 3, MPI_INT, right, 0, 3, MPI_INT, win);
    SIZED(Put, 0, 0, out, 3, MPI_INT, MPI_PROC_NULL, 0, 3, MPI_INT, win);
    SIZED(Accumulate, 8, 0, out, 2, MPI_INT, right, 4, 2, MPI_INT, MPI_SUM, win);
    PLAIN(Win_fence, 0, win);
    SIZED(Get, 0, 8, in, 2, MPI_INT, left, 1, 2, MPI_INT, win);
    SIZED(Get_accumulate, 0, 8, NULL, 0, MPI_DATATYPE_NULL, in + 4, 2, MPI_INT, left, 4, 2, MPI_INT,
          MPI_NO_OP, win);
    PLAIN(Win_fence, MPI_MODE_NOSUCCEED, win);
    CHECK(in[0] == 4 && in[1] == 5);

    PMPI_Comm_group(MPI_COMM_WORLD, &all);
    for (int round = 0; round < 2; round++) {
        PLAIN(Win_post, all, 0, win);
        PLAIN(Win_start, all, 0, win);
        PLAIN(Win_complete, win);
        if (round == 0)
            PLAIN(Win_wait, win);
        for (int is_done = round == 0; !is_done;)
            PLAIN(Win_test, win, &is_done);
    }
    PMPI_Group_free(&all);
}

static void windows(void)
{
    static int exposed[16];
    int *memory = NULL;
    MPI_Win win;
    SIZED(Win_allocate, 0, 0, sizeof exposed, sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &memory,
          &win);
    active_target(win);
    passive_target(win);
    PLAIN(Win_free, &win);
    SIZED(Win_allocate_shared, 0, 0, sizeof exposed, sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD,
          &memory, &win);
    PLAIN(Win_lock, MPI_LOCK_SHARED, right, 0, win);
    CALL(Compare_and_swap, 8, 4, out, out + 1, in, MPI_INT, right, 0, win);
    PLAIN(Win_unlock, right, win);
    PLAIN(Win_free, &win);
    SIZED(Win_create, 0, 0, exposed, sizeof exposed, sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD,
          &win);
    PLAIN(Win_free, &win);
    PLAIN(Win_create_dynamic, MPI_INFO_NULL, MPI_COMM_WORLD, &win);
    PLAIN(Win_attach, win, exposed, sizeof exposed);
    PLAIN(Win_detach, win, exposed);
    PLAIN(Win_free, &win);
}

/* Every form of reading or of writing, three ints at a time. */
#define TRANSFER(verb, buffer, sent, received) \
    SIZED(File_##verb, sent, received, file, buffer, 3, MPI_INT, IGNORE); \
    SIZED(File_##verb##_all, sent, received, file, buffer, 3, MPI_INT, IGNORE); \
    SIZED(File_##verb##_shared, sent, received, file, buffer, 3, MPI_INT, IGNORE); \
    SIZED(File_##verb##_ordered, sent, received, file, buffer, 3, MPI_INT, IGNORE); \
    SIZED(File_##verb##_at, sent, received, file, own, buffer, 3, MPI_INT, &status); \
    SIZED(File_##verb##_at_all, sent, received, file, own, buffer, 3, MPI_INT, IGNORE); \
    SIZED(File_i##verb, sent, received, file, buffer, 3, MPI_INT, &request); \
    PLAIN(Wait, &request, IGNORE); \
    SIZED(File_i##verb##_all, sent, received, file, buffer, 3, MPI_INT, &request); \
    PLAIN(Wait, &request, IGNORE); \
    SIZED(File_i##verb##_shared, sent, received, file, buffer, 3, MPI_INT, &request); \
    PLAIN(Wait, &request, IGNORE); \
    SIZED(File_i##verb##_at, sent, received, file, own, buffer, 3, MPI_INT, &request); \
    PLAIN(Wait, &request, IGNORE); \
    SIZED(File_i##verb##_at_all, sent, received, file, own, buffer, 3, MPI_INT, &request); \
    PLAIN(Wait, &request, IGNORE); \
    SIZED(File_##verb##_all_begin, sent, 0, file, buffer, 3, MPI_INT); \
    CALL(File_##verb##_all_end, 0, received, file, buffer, IGNORE); \
    SIZED(File_##verb##_ordered_begin, sent, 0, file, buffer, 3, MPI_INT); \
    CALL(File_##verb##_ordered_end, 0, received, file, buffer, IGNORE); \
    SIZED(File_##verb##_at_all_begin, sent, 0, file, own, buffer, 3, MPI_INT); \
    CALL(File_##verb##_at_all_end, 0, received, file, buffer, IGNORE)

static void files(void)
{
    const MPI_Offset own = 100 + 100 * rank;
    MPI_File file;
    MPI_Info info;
    MPI_Request request;
    MPI_Status status;
    MPI_Offset size = 0;
    PMPI_Info_create(&info);
    PLAIN(File_open, MPI_COMM_WORLD, "data", MPI_MODE_CREATE | MPI_MODE_RDWR, info, &file);
    PLAIN(File_set_info, file, info);
    PLAIN(File_set_atomicity, file, 0);
    /* Open MPI's preallocation must not grow the file. A late rank would find it grown, skip a
     * broadcast, and fail in the next call. */
    PLAIN(File_set_size, file, 4000);
    PLAIN(File_preallocate, file, 1000);
    PLAIN(File_set_view, file, 0, MPI_INT, MPI_INT, "native", info);
    PLAIN(File_seek, file, own + 10, MPI_SEEK_SET);
    TRANSFER(write, out, 12, 0);
    PLAIN(File_sync, file);
    PLAIN(File_get_position_shared, file, &size);
    PLAIN(File_seek_shared, file, 0, MPI_SEEK_SET);
    TRANSFER(read, in, 0, 12);
    CHECK(in[0] == 3 && in[2] == 5);

    PLAIN(File_get_size, file, &size);
    SIZED(File_read_at, 0, 8, file, size / 4 - 2, in, 10, MPI_INT, IGNORE); /* Into the end. */
    PLAIN(File_close, &file);
    PMPI_Barrier(MPI_COMM_WORLD);
    if (rank == 0)
        PLAIN(File_delete, "data", info);
    PMPI_Info_free(&info);
}

void windows_and_files(void)
{
    windows();
    files();
}
