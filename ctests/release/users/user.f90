program user
  use gptl
  use mpi_f08
  implicit none
  call MPI_Init()
  if (gptlinitialize() /= 0) error stop
  if (gptlstart('work') /= 0) error stop
  if (gptlstop('work') /= 0) error stop
  if (gptlstep() /= 0) error stop
  if (gptlpr_summary(MPI_COMM_WORLD) /= 0) error stop
  call MPI_Finalize()
end program
