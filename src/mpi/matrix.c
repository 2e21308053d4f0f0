/* Rank 0 asks for each piece, so it is never flooded, and can start again if its file fails. */
#include "mpi/matrix.h"

#include <inttypes.h>

enum { CELLS_PER_PIECE = 256, TAG = 1, NO_MORE = -1 };

/* The cells that are not empty, from some destination on. */
struct piece {
    int count;
    int next_destination;
    struct cell {
        int destination;
        struct peer_total total;
    } cells[CELLS_PER_PIECE];
};

static void fill(const struct matrix_row *row, int destination, struct piece *piece)
{
    *piece = (struct piece){0};
    for (; destination < row->size && piece->count < CELLS_PER_PIECE; destination++)
        if (row->peers && row->peers[destination].messages)
            piece->cells[piece->count++] = (struct cell){destination, row->peers[destination]};
    piece->next_destination = destination;
}

void stint_matrix_serve(const struct matrix_row *own)
{
    int destination = NO_MORE;
    while (PMPI_Recv(&destination, sizeof destination, MPI_BYTE, 0, TAG, own->world,
                     MPI_STATUS_IGNORE) == MPI_SUCCESS &&
           destination != NO_MORE) {
        struct piece piece;
        fill(own, destination, &piece);
        PMPI_Send(&piece, (int)((char *)&piece.cells[piece.count] - (char *)&piece), MPI_BYTE, 0,
                  TAG, own->world);
    }
}

static void put_row(FILE *out, const struct matrix_row *own, int source)
{
    struct piece piece = {0};
    while (piece.next_destination < own->size) {
        if (source == own->rank)
            fill(own, piece.next_destination, &piece);
        else if (PMPI_Send(&piece.next_destination, sizeof(int), MPI_BYTE, source, TAG,
                           own->world) != MPI_SUCCESS ||
                 PMPI_Recv(&piece, sizeof piece, MPI_BYTE, source, TAG, own->world,
                           MPI_STATUS_IGNORE) != MPI_SUCCESS)
            return;
        for (const struct cell *cell = piece.cells; cell < piece.cells + piece.count; cell++)
            fprintf(out, "%d,%d,%" PRIu64 ",%" PRIu64 "\n", source, cell->destination,
                    cell->total.messages, cell->total.bytes);
    }
}

static bool write_csv(FILE *out, const void *content)
{
    const struct matrix_row *own = content;
    fputs("source,destination,messages,bytes\n", out);
    put_row(out, own, own->rank);
    for (int source = 1; own->world != MPI_COMM_NULL && source < own->size; source++)
        put_row(out, own, source);
    return true;
}

void stint_matrix_write(struct target target, const struct matrix_row *own)
{
    const int no_more = NO_MORE;
    stint_print(target, (struct document){write_csv, own, false});
    for (int rank = 1; own->world != MPI_COMM_NULL && rank < own->size; rank++)
        PMPI_Send(&no_more, sizeof no_more, MPI_BYTE, rank, TAG, own->world);
}
