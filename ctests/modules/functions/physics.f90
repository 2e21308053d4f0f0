module physics
  implicit none
contains
  subroutine radiate(heat)
    real, intent(inout) :: heat
    call absorb()
  contains
    subroutine absorb()
      heat = heat + 1
    end subroutine absorb
  end subroutine radiate
end module physics

program model
  use physics
  implicit none
  real :: heat = 0
  call radiate(heat)
  call radiate(heat)
  if (nint(heat) /= 2) error stop
end program model
