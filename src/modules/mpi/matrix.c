/* Writes the matrix of messages as CSV. Rank 0 asks for each piece, so it is never flooded, and can
 * start again if its file fails. */
#include "modules/mpi/job.h"

#include <inttypes.h>

#include "modules/mpi/world.h"

enum { CELLS_PER_PIECE = 256, TAG = 1, NO_MORE = -1 };

/* A piece holds the cells of a row that are not empty, from some destination on. */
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
    while (stint_mpi()->receive(own->world, 0, TAG, &destination, sizeof destination) &&
           destination != NO_MORE) {
        struct piece piece;
        fill(own, destination, &piece);
        stint_mpi()->send(own->world, 0, TAG, &piece,
                          (size_t)((char *)&piece.cells[piece.count] - (char *)&piece));
    }
}

static void put_row(FILE *out, const struct matrix_row *own, int source)
{
    struct piece piece = {0};
    while (piece.next_destination < own->size) {
        if (source == own->rank)
            fill(own, piece.next_destination, &piece);
        else if (!stint_mpi()->send(own->world, source, TAG, &piece.next_destination,
                                    sizeof(int)) ||
                 !stint_mpi()->receive(own->world, source, TAG, &piece, sizeof piece))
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
    for (int source = 1; own->world && source < own->size; source++)
        put_row(out, own, source);
    return true;
}

void stint_matrix_write(struct target target, const struct matrix_row *own)
{
    const int no_more = NO_MORE;
    stint_print(target, (struct document){write_csv, own, false});
    for (int rank = 1; own->world && rank < own->size; rank++)
        stint_mpi()->send(own->world, rank, TAG, &no_more, sizeof no_more);
}
