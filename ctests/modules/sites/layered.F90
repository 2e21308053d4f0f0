! Calls MPI directly and through a layer of its own, in the binding that BINDING chooses.
module layer
#if BINDING == 2
  use mpi
#elif BINDING == 3
  use mpi_f08
#endif
  implicit none
#if BINDING == 1
  include 'mpif.h'
#endif
contains
  subroutine mp_sum(values)
    real(8), intent(inout) :: values(2)
    integer :: error
    call MPI_Allreduce(MPI_IN_PLACE, values, 2, MPI_DOUBLE_PRECISION, MPI_SUM, MPI_COMM_WORLD, error)
  end subroutine

  subroutine solve(rounds)
    integer, intent(in) :: rounds
    real(8) :: values(2)
    integer :: round, error
    values = 0
    do round = 1, rounds
      call mp_sum(values) ! INNER
    end do
    call mp_sum(values) ! OUTER
    call MPI_Barrier(MPI_COMM_WORLD, error) ! BARRIER
  end subroutine
end module

program layered
  use layer
  implicit none
  integer :: error
  call MPI_Init(error)
  call solve(3)
  call MPI_Finalize(error)
end program
