! Stands for a model's perf_mod. It makes the calls in which the models' generations differ.
module perf_mod
  implicit none
#include "gptl.inc"
contains
  subroutine t_prf()
    integer(SIZE_KIND) :: kib(5)
    integer :: status
    integer, allocatable, volatile :: memory(:)
    allocate (memory(8 * 1024 * 1024), source=1)
    deallocate (memory)
    kib = -1
    status = gptlinitialize() + gptlstartstop_vals('tide', 2d0, 4)
    status = status + gptlget_memusage(kib(1), kib(2), kib(3), kib(4), kib(5))
    print '(a,5(1x,i0))', 'sizes', kib
    call show_mode()
    status = status + gptlpr_set_append()
    call show_mode()
    status = status + gptlpr_file('twice')
    status = status + gptlpr_file('twice')
    status = status + gptlpr_set_write()
    call show_mode()
    if (status /= 0) error stop 'a call failed'
  end subroutine

  subroutine show_mode()
    print '(a,2(1x,i0))', 'mode', gptlpr_query_write(), gptlpr_query_append()
  end subroutine
end module
