! Stands in for gptl_mpi.f90 in a build without MPI.
module gptl_mpi
  implicit none
end module
