! The C side of module gptl. A string goes with its length, so nothing is copied or allocated here.
module gptl_c_binding
  use, intrinsic :: iso_c_binding, only: c_char, c_double, c_int, c_long_long
  implicit none

  interface
    integer(c_int) function c_start(name, name_width) bind(C, name="GPTLstart_padded")
      import
      character(kind=c_char), intent(in) :: name(*)
      integer(c_int), value :: name_width
    end function

    integer(c_int) function c_stop(name, name_width) bind(C, name="GPTLstop_padded")
      import
      character(kind=c_char), intent(in) :: name(*)
      integer(c_int), value :: name_width
    end function

    integer(c_int) function c_switch(from, to, from_width, to_width) &
        bind(C, name="GPTLswitch_padded")
      import
      character(kind=c_char), intent(in) :: from(*), to(*)
      integer(c_int), value :: from_width, to_width
    end function

    integer(c_int) function c_start_handle(name, handle, name_width) &
        bind(C, name="GPTLstart_handle_padded")
      import
      character(kind=c_char), intent(in) :: name(*)
      integer(c_int), intent(inout) :: handle
      integer(c_int), value :: name_width
    end function

    integer(c_int) function c_stop_handle(name, handle, name_width) &
        bind(C, name="GPTLstop_handle_padded")
      import
      character(kind=c_char), intent(in) :: name(*)
      integer(c_int), intent(in) :: handle
      integer(c_int), value :: name_width
    end function

    integer(c_int) function c_init_handle(name, handle, name_width) bind(C, name="gptlinit_handle_")
      import
      character(kind=c_char), intent(in) :: name(*)
      integer(c_int), intent(inout) :: handle
      integer(c_int), value :: name_width
    end function

    integer(c_int) function c_startstop_val(name, value, name_width) &
        bind(C, name="gptlstartstop_val_")
      import
      character(kind=c_char), intent(in) :: name(*)
      real(c_double), intent(in) :: value
      integer(c_int), value :: name_width
    end function

    integer(c_int) function c_reset_timer(name, name_width) bind(C, name="gptlreset_timer_")
      import
      character(kind=c_char), intent(in) :: name(*)
      integer(c_int), value :: name_width
    end function

    integer(c_int) function c_set_fact(key, value, key_width, value_width) &
        bind(C, name="gptlset_fact_")
      import
      character(kind=c_char), intent(in) :: key(*), value(*)
      integer(c_int), value :: key_width, value_width
    end function

    integer(c_int) function c_pr_file(file, file_width) bind(C, name="gptlpr_file_")
      import
      character(kind=c_char), intent(in) :: file(*)
      integer(c_int), value :: file_width
    end function

    integer(c_int) function c_pr_profile(file, file_width) bind(C, name="gptlpr_profile_")
      import
      character(kind=c_char), intent(in) :: file(*)
      integer(c_int), value :: file_width
    end function

    integer(c_int) function c_print_memusage(str, str_width) bind(C, name="gptlprint_memusage_")
      import
      character(kind=c_char), intent(in) :: str(*)
      integer(c_int), value :: str_width
    end function

    integer(c_int) function c_get_wallclock(name, t, value, name_width) &
        bind(C, name="gptlget_wallclock_")
      import
      character(kind=c_char), intent(in) :: name(*)
      integer(c_int), intent(in) :: t
      real(c_double), intent(inout) :: value
      integer(c_int), value :: name_width
    end function

    integer(c_int) function c_get_wallclock_latest(name, t, value, name_width) &
        bind(C, name="gptlget_wallclock_latest_")
      import
      character(kind=c_char), intent(in) :: name(*)
      integer(c_int), intent(in) :: t
      real(c_double), intent(inout) :: value
      integer(c_int), value :: name_width
    end function

    integer(c_int) function c_get_count(name, t, count, name_width) bind(C, name="gptlget_count_")
      import
      character(kind=c_char), intent(in) :: name(*)
      integer(c_int), intent(in) :: t
      integer(c_int), intent(inout) :: count
      integer(c_int), value :: name_width
    end function

    integer(c_int) function c_get_count64(name, t, count, name_width) &
        bind(C, name="gptlget_count64_")
      import
      character(kind=c_char), intent(in) :: name(*)
      integer(c_int), intent(in) :: t
      integer(c_long_long), intent(inout) :: count
      integer(c_int), value :: name_width
    end function

    integer(c_int) function c_get_threadwork(name, maxwork, imbal, name_width) &
        bind(C, name="gptlget_threadwork_")
      import
      character(kind=c_char), intent(in) :: name(*)
      real(c_double), intent(inout) :: maxwork, imbal
      integer(c_int), value :: name_width
    end function

    integer(c_int) function c_get_regionname(t, region, name, name_width) &
        bind(C, name="gptlget_regionname_")
      import
      integer(c_int), intent(in) :: t, region
      character(kind=c_char), intent(inout) :: name(*)
      integer(c_int), value :: name_width
    end function

    integer(c_int) function c_event_name_to_code(str, code, str_width) &
        bind(C, name="gptlevent_name_to_code_")
      import
      character(kind=c_char), intent(in) :: str(*)
      integer(c_int), intent(inout) :: code
      integer(c_int), value :: str_width
    end function

    integer(c_int) function c_event_code_to_name(code, str, str_width) &
        bind(C, name="gptlevent_code_to_name_")
      import
      integer(c_int), intent(in) :: code
      character(kind=c_char), intent(inout) :: str(*)
      integer(c_int), value :: str_width
    end function

    integer(c_int) function c_get_eventvalue(timername, eventname, t, value, timername_width, &
        eventname_width) bind(C, name="gptlget_eventvalue_")
      import
      character(kind=c_char), intent(in) :: timername(*), eventname(*)
      integer(c_int), intent(in) :: t
      real(c_double), intent(inout) :: value
      integer(c_int), value :: timername_width, eventname_width
    end function

    integer(c_int) function c_query(name, t, count, onflg, wallclock, usr, sys, counters, &
        maxcounters, name_width) bind(C, name="gptlquery_")
      import
      character(kind=c_char), intent(in) :: name(*)
      integer(c_int), intent(in) :: t
      integer(c_int), intent(inout) :: count, onflg
      real(c_double), intent(inout) :: wallclock, usr, sys
      integer(c_long_long), intent(inout) :: counters(*)
      integer(c_int), intent(in) :: maxcounters
      integer(c_int), value :: name_width
    end function
  end interface
end module
