! What the Fortran tests share.
module checks
  implicit none
contains
  subroutine check(is_right, what)
    logical, intent(in) :: is_right
    character(len=*), intent(in) :: what
    if (is_right) return
    print '(2a)', 'FAIL: ', what
    error stop 1
  end subroutine

  subroutine ok(status, what)
    integer, intent(in) :: status
    character(len=*), intent(in) :: what
    call check(status == 0, what)
  end subroutine

  logical function same(a, b)
    double precision, intent(in) :: a, b
    same = abs(a - b) <= 0
  end function
end module
