! The functions of gptl.h, which has their contracts. Outputs are intent(inout), since an error
! leaves them as they were.
module gptl_functions
  use, intrinsic :: iso_c_binding, only: c_double, c_float, c_int, c_long_long
  use gptl_c_binding
  implicit none
  private

  public :: gptlsetoption, gptlsetutr, gptlinitialize, gptlfinalize, gptlis_initialized, &
      gptlenable, gptldisable, gptlreset, gptlnum_errors, gptlnum_warn, gptl_papilibraryinit, &
      gptlget_nregions, gptlstamp, gptlpr, gptlget_memusage, gptlget_procsiz, gptlstep
  public :: gptlstart, gptlstop, gptlstart_handle, gptlstop_handle, gptlinit_handle, &
      gptlstartstop_val, gptlreset_timer, gptlset_fact, gptlpr_file, gptlpr_profile, &
      gptlprint_memusage, gptlget_wallclock, gptlget_wallclock_latest, gptlget_count, &
      gptlget_count64, gptlget_threadwork, gptlget_regionname, gptlevent_name_to_code, &
      gptlevent_code_to_name, gptlget_eventvalue, gptlquery, gptlswitch

  ! GPTL's module takes the counters as a scalar; an array is what a caller of several has.
  interface gptlquery
    module procedure query_with_scalar, query_with_array
  end interface

  interface
    integer(c_int) function gptlsetoption(option, val) bind(C, name="gptlsetoption_")
      import
      integer(c_int), intent(in) :: option, val
    end function

    integer(c_int) function gptlsetutr(option) bind(C, name="gptlsetutr_")
      import
      integer(c_int), intent(in) :: option
    end function

    integer(c_int) function gptlinitialize() bind(C, name="gptlinitialize_")
      import
    end function

    integer(c_int) function gptlfinalize() bind(C, name="gptlfinalize_")
      import
    end function

    integer(c_int) function gptlis_initialized() bind(C, name="gptlis_initialized_")
      import
    end function

    integer(c_int) function gptlenable() bind(C, name="gptlenable_")
      import
    end function

    integer(c_int) function gptldisable() bind(C, name="gptldisable_")
      import
    end function

    integer(c_int) function gptlstep() bind(C, name="gptlstep_")
      import
    end function

    integer(c_int) function gptlreset() bind(C, name="gptlreset_")
      import
    end function

    integer(c_int) function gptlnum_errors() bind(C, name="gptlnum_errors_")
      import
    end function

    integer(c_int) function gptlnum_warn() bind(C, name="gptlnum_warn_")
      import
    end function

    integer(c_int) function gptl_papilibraryinit() bind(C, name="gptl_papilibraryinit_")
      import
    end function

    integer(c_int) function gptlget_nregions(t, nregions) bind(C, name="gptlget_nregions_")
      import
      integer(c_int), intent(in) :: t
      integer(c_int), intent(inout) :: nregions
    end function

    integer(c_int) function gptlstamp(wall, usr, sys) bind(C, name="gptlstamp_")
      import
      real(c_double), intent(inout) :: wall, usr, sys
    end function

    integer(c_int) function gptlpr(procid) bind(C, name="gptlpr_")
      import
      integer(c_int), intent(in) :: procid
    end function

    integer(c_int) function gptlget_memusage(rss) bind(C, name="gptlget_memusage_")
      import
      real(c_float), intent(inout) :: rss
    end function

    integer(c_int) function gptlget_procsiz(procsiz, rss) bind(C, name="gptlget_procsiz_")
      import
      real(c_float), intent(inout) :: procsiz, rss
    end function
  end interface

contains

  integer(c_int) function gptlstart(name) result(status)
    character(len=*), intent(in) :: name
    status = c_start(name, len(name, c_int))
  end function

  integer(c_int) function gptlstop(name) result(status)
    character(len=*), intent(in) :: name
    status = c_stop(name, len(name, c_int))
  end function

  integer(c_int) function gptlswitch(from, to) result(status)
    character(len=*), intent(in) :: from, to
    status = c_switch(from, to, len(from, c_int), len(to, c_int))
  end function

  integer(c_int) function gptlstart_handle(name, handle) result(status)
    character(len=*), intent(in) :: name
    integer(c_int), intent(inout) :: handle
    status = c_start_handle(name, handle, len(name, c_int))
  end function

  integer(c_int) function gptlstop_handle(name, handle) result(status)
    character(len=*), intent(in) :: name
    integer(c_int), intent(in) :: handle
    status = c_stop_handle(name, handle, len(name, c_int))
  end function

  integer(c_int) function gptlinit_handle(name, handle) result(status)
    character(len=*), intent(in) :: name
    integer(c_int), intent(inout) :: handle
    status = c_init_handle(name, handle, len(name, c_int))
  end function

  integer(c_int) function gptlstartstop_val(name, value) result(status)
    character(len=*), intent(in) :: name
    real(c_double), intent(in) :: value
    status = c_startstop_val(name, value, len(name, c_int))
  end function

  integer(c_int) function gptlreset_timer(name) result(status)
    character(len=*), intent(in) :: name
    status = c_reset_timer(name, len(name, c_int))
  end function

  integer(c_int) function gptlset_fact(key, value) result(status)
    character(len=*), intent(in) :: key, value
    status = c_set_fact(key, value, len(key, c_int), len(value, c_int))
  end function

  integer(c_int) function gptlpr_file(file) result(status)
    character(len=*), intent(in) :: file
    status = c_pr_file(file, len(file, c_int))
  end function

  integer(c_int) function gptlpr_profile(file) result(status)
    character(len=*), intent(in) :: file
    status = c_pr_profile(file, len(file, c_int))
  end function

  integer(c_int) function gptlprint_memusage(str) result(status)
    character(len=*), intent(in) :: str
    status = c_print_memusage(str, len(str, c_int))
  end function

  integer(c_int) function gptlget_wallclock(name, t, value) result(status)
    character(len=*), intent(in) :: name
    integer(c_int), intent(in) :: t
    real(c_double), intent(inout) :: value
    status = c_get_wallclock(name, t, value, len(name, c_int))
  end function

  integer(c_int) function gptlget_wallclock_latest(name, t, value) result(status)
    character(len=*), intent(in) :: name
    integer(c_int), intent(in) :: t
    real(c_double), intent(inout) :: value
    status = c_get_wallclock_latest(name, t, value, len(name, c_int))
  end function

  integer(c_int) function gptlget_count(name, t, count) result(status)
    character(len=*), intent(in) :: name
    integer(c_int), intent(in) :: t
    integer(c_int), intent(inout) :: count
    status = c_get_count(name, t, count, len(name, c_int))
  end function

  integer(c_int) function gptlget_count64(name, t, count) result(status)
    character(len=*), intent(in) :: name
    integer(c_int), intent(in) :: t
    integer(c_long_long), intent(inout) :: count
    status = c_get_count64(name, t, count, len(name, c_int))
  end function

  integer(c_int) function gptlget_threadwork(name, maxwork, imbal) result(status)
    character(len=*), intent(in) :: name
    real(c_double), intent(inout) :: maxwork, imbal
    status = c_get_threadwork(name, maxwork, imbal, len(name, c_int))
  end function

  integer(c_int) function gptlget_regionname(t, region, name) result(status)
    integer(c_int), intent(in) :: t, region
    character(len=*), intent(inout) :: name
    status = c_get_regionname(t, region, name, len(name, c_int))
  end function

  integer(c_int) function gptlevent_name_to_code(str, code) result(status)
    character(len=*), intent(in) :: str
    integer(c_int), intent(inout) :: code
    status = c_event_name_to_code(str, code, len(str, c_int))
  end function

  integer(c_int) function gptlevent_code_to_name(code, str) result(status)
    integer(c_int), intent(in) :: code
    character(len=*), intent(inout) :: str
    status = c_event_code_to_name(code, str, len(str, c_int))
  end function

  integer(c_int) function gptlget_eventvalue(timername, eventname, t, value) result(status)
    character(len=*), intent(in) :: timername, eventname
    integer(c_int), intent(in) :: t
    real(c_double), intent(inout) :: value
    status = c_get_eventvalue(timername, eventname, t, value, len(timername, c_int), &
        len(eventname, c_int))
  end function

  integer(c_int) function query_with_array(name, t, count, onflg, wallclock, usr, sys, &
      papicounters_out, maxcounters) result(status)
    character(len=*), intent(in) :: name
    integer(c_int), intent(in) :: t
    integer(c_int), intent(inout) :: count, onflg
    real(c_double), intent(inout) :: wallclock, usr, sys
    integer(c_long_long), intent(inout) :: papicounters_out(*)
    integer(c_int), intent(in) :: maxcounters
    status = c_query(name, t, count, onflg, wallclock, usr, sys, papicounters_out, maxcounters, &
        len(name, c_int))
  end function

  integer(c_int) function query_with_scalar(name, t, count, onflg, wallclock, usr, sys, &
      papicounters_out, maxcounters) result(status)
    character(len=*), intent(in) :: name
    integer(c_int), intent(in) :: t
    integer(c_int), intent(inout) :: count, onflg
    real(c_double), intent(inout) :: wallclock, usr, sys
    integer(c_long_long), intent(inout) :: papicounters_out
    integer(c_int), intent(in) :: maxcounters
    integer(c_long_long) :: counters(1)
    counters(1) = papicounters_out
    status = query_with_array(name, t, count, onflg, wallclock, usr, sys, counters, &
        min(maxcounters, 1_c_int))
    papicounters_out = counters(1)
  end function
end module
