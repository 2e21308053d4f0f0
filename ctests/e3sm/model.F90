! Drives the dialect as the models' timing module does: a banner from Fortran, then an appended
! report.
program model
  use mpi
  use omp_lib
  implicit none
#include "gptl.inc"
  integer :: rank, status, step, unit, kib(5)
  integer(8) :: handle = 0
  character(len=40) :: padded = 'column', path

  call mpi_init(status)
  call mpi_comm_rank(mpi_comm_world, rank, status)
  call check(gptlsetoption(GPTLdopr_quotes, 1) + gptlsetoption(GPTLmaxthreads, 2))
  call check(gptlsetutr(GPTLmpiwtime))
  call check(gptlinitialize())
  do step = 1, 10
    call check(gptlstartstop_vals('CPL:RUN ', 0.5d0 * (rank + 1), 1))
    call check(gptlprefix_set('a: '))
    !$omp parallel num_threads(2)
    if (omp_get_thread_num() == 1) call check(gptlprefix_set('t:'))
    call check(gptlstart(padded))
    call check(gptlstop('column'))
    call check(gptlprefix_unset())
    !$omp end parallel
    call check(gptlstart('after'))
    call check(gptlstop('after'))
    call check(gptlprefix_unset())
    call check(gptlstart_handle('handled', handle))
    call check(gptlstop_handle('handled', handle))
  end do
  if (handle == 0) error stop 'the handle is not set'
  if (rank == 2) call check(gptlstartstop_vals('CPL:OCN', 7d0, 2))
  call check(gptlbarrier(mpi_comm_world, 'wait'))
  call check(gptlget_memusage(kib(1), kib(2), kib(3), kib(4), kib(5)))

  call check(gptlstart('t_prf'))
  call check(gptlprint_mode_set(GPTLprint_append))
  call check(gptlprint_mode_query() - GPTLprint_append)
  if (rank == 0) then
    open (newunit=unit, file='model_timing_stats')
    write (unit, '(/,a,i6,a,/)') '***** GLOBAL STATISTICS (', 3, ' MPI TASKS) *****'
    close (unit)
  end if
  call check(gptlpr_summary_file(mpi_comm_world, 'model_timing_stats'))
  write (path, '(a,i0)') 'model_timing.', rank
  open (newunit=unit, file=path)
  write (unit, '(/,a,i6,a,i6,a,/)') '************ PROCESS ', rank, ' (', rank, ') ************'
  close (unit)
  call check(gptlpr_file(path))
  call check(gptlfinalize())
  call mpi_finalize(status)
contains
  subroutine check(result)
    integer, intent(in) :: result
    if (result /= 0) error stop 'a call failed'
  end subroutine
end program
