/* The kinds of row that a tree or a profile may have. */
#ifndef STINT_FORMAT_KINDS_H
#define STINT_FORMAT_KINDS_H

enum name_kind {
    NAME_REGION,
    NAME_MPI_CALL,
    NAME_IMPLICIT_ROOT, /* The region that the library itself holds open (umbrella.h). */
    NAME_CUDA_CALL,
    NAME_GPU_WORK, /* It ran on a device, and has no wall time. */
    NAME_FUNCTION,
    NAME_ADDRESS, /* A function that has yet to be named (modules/functions/address.h). No profile
                     has these. */
    NAME_KINDS
};

#endif
