! Run by mpi.sh: communicators as type(MPI_Comm) and as integers, by module and by include file.
program mpi_program
  use mpi_f08
  use checks
  use gptl
  implicit none
  type(MPI_Comm) :: half
  integer :: rank

  call ok(gptlinitialize(), 'initialize')
  call check(gptlpr_summary(MPI_COMM_WORLD) == -1, 'a summary before MPI starts')
  call MPI_Init()
  call MPI_Comm_rank(MPI_COMM_WORLD, rank)
  call MPI_Comm_split(MPI_COMM_WORLD, min(rank, 1), rank, half)
  call ok(gptlstartstop_val('work', 1d0 + rank), 'startstop_val')
  call ok(gptlbarrier(MPI_COMM_WORLD, 'wait  '), 'barrier by type')
  call ok(gptlbarrier(fcomm=half%MPI_VAL, name='wait'), 'barrier by integer')
  call ok(gptlpr_summary(fcomm=MPI_COMM_WORLD), 'summary')
  if (rank > 0) then
    call ok(gptlpr_summary_file(half, 'by_type   '), 'summary_file')
    call ok(gptlpr_summary_profile(half%MPI_VAL, 'by_integer.json'), 'summary_profile')
  end if
  call old_style()
  call MPI_Finalize()
end program

subroutine old_style()
  use mpi
  use checks
  implicit none
  include 'gptlmpi.inc'
  call ok(gptlpr_summary_file(MPI_COMM_WORLD, 'by_include'), 'summary_file by include file')
  call check(gptlpr_summary(MPI_COMM_NULL) == -1, 'a null communicator')
end subroutine
