! The loops that fortran.c times.
subroutine literal_pairs(pairs) bind(C)
  use, intrinsic :: iso_c_binding, only: c_int
  use gptl
  implicit none
  integer(c_int), value :: pairs
  integer :: i, status
  do i = 1, pairs
    status = gptlstart('phys_column_step')
    status = gptlstop('phys_column_step')
  end do
end subroutine

subroutine literal_switches(switches) bind(C)
  use, intrinsic :: iso_c_binding, only: c_int
  use gptl
  implicit none
  integer(c_int), value :: switches
  integer :: i, status
  status = gptlstart('dyn')
  do i = 1, switches / 2
    status = gptlswitch('dyn', 'phys_column_step')
    status = gptlswitch('phys_column_step', 'dyn')
  end do
  status = gptlstop('dyn')
end subroutine

subroutine padded_pairs(pairs, width) bind(C)
  use, intrinsic :: iso_c_binding, only: c_int
  use gptl
  implicit none
  integer(c_int), value :: pairs, width
  character(len=width) :: name
  integer :: i, status
  name = 'phys_column_step'
  do i = 1, pairs
    status = gptlstart(name)
    status = gptlstop(name)
  end do
end subroutine
