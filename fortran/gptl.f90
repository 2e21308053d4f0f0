! What a Fortran program uses. The procedures below must stay in this module: objects compiled
! against GPTL know them by its name.
module gptl
  use, intrinsic :: iso_c_binding, only: c_double
  use gptl_functions
  use gptl_mpi
  implicit none
  private :: c_double, LONGEST_NAME, SUFFIX_BYTES, suffixed

  include 'constants.inc'

  integer, parameter :: LONGEST_NAME = 4096, SUFFIX_BYTES = 8

  interface
    ! Before gptlinitialize: reads the group &gptlnl from a file, on that unit, and applies it.
    ! outret is -1 if the file cannot be opened or read, and else 0.
    subroutine gptlprocess_namelist(filename, unitno, outret)
      character(len=*), intent(in) :: filename
      integer, intent(in) :: unitno
      integer, intent(out) :: outret
    end subroutine
  end interface

contains

  ! Of fixed length and ended by a NUL, so that nothing is allocated or padded.
  function suffixed(name, suffix) result(joined)
    character(len=*), intent(in) :: name, suffix
    character(len=LONGEST_NAME + SUFFIX_BYTES) :: joined
    integer :: length
    length = index(name, achar(0)) - 1
    if (length < 0) length = len(name)
    length = min(len_trim(name(:length)), LONGEST_NAME)
    joined(:length) = name(:length)
    joined(length + 1:length + len(suffix)) = suffix
    joined(length + len(suffix) + 1:length + len(suffix) + 1) = achar(0)
  end function

  ! The outer pair goes around a parallel loop, and the inner pair around its body.

  integer function gptlstart_threadohd_outer(name) result(status)
    character(len=*), intent(in) :: name
    status = gptlreset_timer(suffixed(name, '_FNL'))
    status = min(status, gptlstart(suffixed(name, '_OUT')))
  end function

  integer function gptlstart_threadohd_inner(name) result(status)
    character(len=*), intent(in) :: name
    status = gptlstart(suffixed(name, '_INN'))
    status = min(status, gptlstart(suffixed(name, '_FNL')))
  end function

  integer function gptlstop_threadohd_inner(name) result(status)
    character(len=*), intent(in) :: name
    status = gptlstop(suffixed(name, '_FNL'))
    status = min(status, gptlstop(suffixed(name, '_INN')))
  end function

  integer function gptlstop_threadohd_outer(name) result(status)
    character(len=*), intent(in) :: name
    real(c_double) :: loop, maxwork, imbalance
    status = gptlstop(suffixed(name, '_OUT'))
    if (status /= 0) return
    maxwork = -1
    imbalance = 0
    status = gptlget_threadwork(suffixed(name, '_FNL'), maxwork, imbalance)
    if (status /= 0 .or. maxwork < 0) return ! While timing is disabled there is no answer.
    loop = 0
    status = gptlget_wallclock_latest(suffixed(name, '_OUT'), -1, loop)
    status = min(status, gptlstartstop_val(suffixed(name, '_imbal'), imbalance))
    status = min(status, gptlstartstop_val(suffixed(name, '_thdovr'), max(loop - maxwork, 0d0)))
  end function
end module
