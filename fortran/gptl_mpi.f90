! The functions of gptlmpi.h. A module apart, so that a serial program links none of it.
module gptl_mpi
  use, intrinsic :: iso_c_binding, only: c_char, c_int
  implicit none
  private

  public :: gptlpr_summary, gptlpr_summary_file, gptlpr_summary_profile, gptlbarrier

  ! Interoperable types with the same name and components are the same type. So this is mpi_f08's,
  ! and yet the library needs no MPI module, whichever compiler that was built with.
  type, bind(C) :: MPI_Comm
    integer(c_int) :: MPI_VAL
  end type

  interface gptlpr_summary
    module procedure pr_summary_by_integer, pr_summary_by_type
  end interface

  interface gptlpr_summary_file
    module procedure pr_summary_file_by_integer, pr_summary_file_by_type
  end interface

  interface gptlpr_summary_profile
    module procedure pr_summary_profile_by_integer, pr_summary_profile_by_type
  end interface

  interface gptlbarrier
    module procedure barrier_by_integer, barrier_by_type
  end interface

  ! One by one: gfortran 12 loses the value attribute of a procedure(interface) declaration.
  interface
    integer(c_int) function c_pr_summary_file(fcomm, name, width) &
        bind(C, name="gptlpr_summary_file_")
      import
      integer(c_int), intent(in) :: fcomm
      character(kind=c_char), intent(in) :: name(*)
      integer(c_int), value :: width
    end function

    integer(c_int) function c_pr_summary_profile(fcomm, name, width) &
        bind(C, name="gptlpr_summary_profile_")
      import
      integer(c_int), intent(in) :: fcomm
      character(kind=c_char), intent(in) :: name(*)
      integer(c_int), value :: width
    end function

    integer(c_int) function c_barrier(fcomm, name, width) &
        bind(C, name="gptlbarrier_")
      import
      integer(c_int), intent(in) :: fcomm
      character(kind=c_char), intent(in) :: name(*)
      integer(c_int), value :: width
    end function

    integer(c_int) function c_pr_summary(fcomm) bind(C, name="gptlpr_summary_")
      import
      integer(c_int), intent(in) :: fcomm
    end function
  end interface

contains

  integer(c_int) function pr_summary_by_integer(fcomm) result(status)
    integer(c_int), intent(in) :: fcomm
    status = c_pr_summary(fcomm)
  end function

  integer(c_int) function pr_summary_by_type(fcomm) result(status)
    type(MPI_Comm), intent(in) :: fcomm
    status = c_pr_summary(fcomm%MPI_VAL)
  end function

  integer(c_int) function pr_summary_file_by_integer(fcomm, name) result(status)
    integer(c_int), intent(in) :: fcomm
    character(len=*), intent(in) :: name
    status = c_pr_summary_file(fcomm, name, len(name, c_int))
  end function

  integer(c_int) function pr_summary_file_by_type(fcomm, name) result(status)
    type(MPI_Comm), intent(in) :: fcomm
    character(len=*), intent(in) :: name
    status = c_pr_summary_file(fcomm%MPI_VAL, name, len(name, c_int))
  end function

  integer(c_int) function pr_summary_profile_by_integer(fcomm, name) result(status)
    integer(c_int), intent(in) :: fcomm
    character(len=*), intent(in) :: name
    status = c_pr_summary_profile(fcomm, name, len(name, c_int))
  end function

  integer(c_int) function pr_summary_profile_by_type(fcomm, name) result(status)
    type(MPI_Comm), intent(in) :: fcomm
    character(len=*), intent(in) :: name
    status = c_pr_summary_profile(fcomm%MPI_VAL, name, len(name, c_int))
  end function

  integer(c_int) function barrier_by_integer(fcomm, name) result(status)
    integer(c_int), intent(in) :: fcomm
    character(len=*), intent(in) :: name
    status = c_barrier(fcomm, name, len(name, c_int))
  end function

  integer(c_int) function barrier_by_type(fcomm, name) result(status)
    type(MPI_Comm), intent(in) :: fcomm
    character(len=*), intent(in) :: name
    status = c_barrier(fcomm%MPI_VAL, name, len(name, c_int))
  end function
end module
