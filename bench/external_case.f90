! Through the linker symbols, as gptl.inc and old objects call them.
subroutine external_pairs(pairs) bind(C)
  use, intrinsic :: iso_c_binding, only: c_int
  implicit none
  integer(c_int), value :: pairs
  integer, external :: gptlstart, gptlstop
  integer :: i, status
  do i = 1, pairs
    status = gptlstart('phys_column_step')
    status = gptlstop('phys_column_step')
  end do
end subroutine
