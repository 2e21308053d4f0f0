! Run by module.sh: the timing, query and memory functions of module gptl.
program module_program
  use, intrinsic :: iso_c_binding, only: c_char, c_int, c_long, c_null_char
  use checks
  use gptl
  implicit none

  interface
    integer(c_int) function c_start(name) bind(C, name="GPTLstart")
      import
      character(kind=c_char), intent(in) :: name(*)
    end function
    integer(c_long) function allocations() bind(C)
      import
    end function
  end interface

  call check(gptlstart('early') == -1, 'start before initialise')
  call ok(gptlsetoption(option=GPTLmaxthreads, val=2), 'setoption')
  call ok(gptlsetutr(option=GPTLnanotime), 'setutr')
  call ok(gptlinitialize(), 'initialize')
  call check(gptlis_initialized() == 1, 'is_initialized')
  call names_ignore_padding()
  call calls_allocate_nothing()
  call queries()
  call thread_overhead()
  call ok(gptlset_fact('grid  ', 'ne30   '), 'set_fact')
  call ok(gptlpr(procid=7), 'pr')
  call ok(gptlpr_file(file='padded.txt      '), 'pr_file')
  call ok(gptlpr_profile('profile.json   '), 'pr_profile')
  call the_rest()
  call ok(gptlfinalize(), 'finalize')

contains

  integer function count_of(name)
    character(len=*), intent(in) :: name
    count_of = -1
    call ok(gptlget_count(name, 0, count_of), 'get_count of ' // trim(name))
  end function

  subroutine names_ignore_padding()
    character(len=256) :: padded
    character(len=5000) :: long
    character(len=*), parameter :: PHASES = 'dyn core'
    integer :: turn
    integer :: handle, other
    padded = 'two words'
    handle = 0
    other = 0
    call ok(gptlstart(padded), 'start')
    call ok(gptlstop('two words'), 'stop')
    call ok(c_start('two words' // c_null_char), 'start from C')
    call ok(gptlstop('two words ' // achar(0) // 'junk'), 'stop with a NUL')
    call ok(gptlinit_handle(padded, other), 'init_handle')
    call ok(gptlstart_handle('two words', handle), 'start_handle')
    call ok(gptlstop_handle(padded, other), 'stop_handle')
    call check(count_of(padded) == 3, 'one region, however padded')

    ! The parts of this constant share an address, and are called often enough to be known by it.
    call ok(gptlstart(PHASES(:3)), 'start of a phase')
    do turn = 1, 600
      call ok(gptlswitch(PHASES(:3), PHASES), 'switch')
      call ok(gptlswitch(from=PHASES, to=PHASES(:4)), 'switch back')
    end do
    call ok(gptlstop('dyn'), 'stop of a phase')
    call check(all([count_of('dyn'), count_of('dyn core')] == [601, 600]), 'phases')

    long = repeat('x', 4096)
    call ok(gptlstart(long), 'start of the longest name')
    call ok(gptlstop(long), 'stop of the longest name')
    call check(count_of(long) == 1, 'the longest name')
    long = repeat('x', 4500)
    call check(gptlstart(long) == -1, 'start of too long a name')
    call check(gptlget_count(long, 0, other) == -1, 'a long name is not cut to fit')
    call check(gptlstart('   ') == -1, 'a blank name')
  end subroutine

  subroutine calls_allocate_nothing()
    character(len=40) :: name
    character(len=:), allocatable :: block
    integer(c_long) :: before
    integer :: i, count, failures
    name = 'loop'
    failures = 0
    before = allocations()
    do i = 1, 100
      failures = failures - gptlstart(name)
      failures = failures - gptlstartstop_val(name(2:), 1d0)
      failures = failures - gptlstop(name)
      failures = failures - gptlget_count(name, 0, count)
    end do
    call check(allocations() == before .and. failures == 0, 'no allocation')
    block = repeat('y', 1000 + count)
    call check(gptlstart(block) == 0, 'start of an allocated name')
    call check(gptlstop(block) == 0, 'stop of an allocated name')
    if (before >= 0) call check(allocations() > before, 'allocations are noticed')
  end subroutine

  subroutine queries()
    character(len=12) :: name
    double precision :: wall, usr, sys, imbalance
    integer(8) :: wide, counters(2)
    integer :: count, on
    call ok(gptlstartstop_val('given', value=1.5d0), 'startstop_val')
    call ok(gptlstartstop_val('given ', 0.5d0), 'startstop_val')
    call ok(gptlquery('given', 0, count, on, wall, usr, sys, wide, 0), 'query with a scalar')
    call check(count == 2 .and. on == 0 .and. same(wall, 2d0), 'query')
    call ok(gptlquery('given', -1, count, onflg=on, wallclock=wall, usr=usr, sys=sys, &
        papicounters_out=counters, maxcounters=2), 'query with an array')
    call ok(gptlget_wallclock_latest('given', 0, wall), 'get_wallclock_latest')
    call check(same(wall, 0.5d0), 'latest')
    call ok(gptlget_wallclock('given', 0, wall), 'get_wallclock')
    call check(same(wall, 2d0), 'wallclock')
    call ok(gptlget_count64('given', 0, wide), 'get_count64')
    call check(wide == 2, 'count64')
    call ok(gptlget_threadwork('given', wall, imbalance), 'get_threadwork')
    call check(same(wall, 2d0) .and. same(imbalance, 1d0), 'threadwork')
    call ok(gptlget_nregions(0, nregions=count), 'get_nregions')
    name = repeat('?', 12)
    call ok(gptlget_regionname(0, count - 1, name), 'get_regionname')
    call check(name == 'given', 'a name is filled with blanks')
    call ok(gptlreset_timer('given   '), 'reset_timer')
    call check(count_of('given') == 0, 'reset of one')
  end subroutine

  subroutine thread_overhead()
    integer :: loop, i
    do loop = 1, 3
      call ok(gptlstart_threadohd_outer('par '), 'start outer')
      do i = 1, 4
        call ok(gptlstart_threadohd_inner('par'), 'start inner')
        call ok(gptlstop_threadohd_inner('par  '), 'stop inner')
      end do
      call ok(gptlstop_threadohd_outer('par'), 'stop outer')
    end do
    call check(all([count_of('par_OUT'), count_of('par_INN'), count_of('par_FNL'), &
        count_of('par_imbal'), count_of('par_thdovr')] == [3, 12, 4, 3, 3]), 'threadohd')
  end subroutine

  subroutine the_rest()
    character(len=128) :: event
    double precision :: wall, usr, sys
    real :: virtual, resident
    integer :: code, errors
    call ok(gptlstamp(wall, usr, sys), 'stamp')
    call ok(gptlget_procsiz(procsiz=virtual, rss=resident), 'get_procsiz')
    call ok(gptlget_memusage(resident), 'get_memusage')
    call check(wall > 0 .and. resident > 0, 'stamp and memory')
    call ok(gptlprint_memusage(str='here  '), 'print_memusage')
    call ok(gptldisable(), 'disable')
    call ok(gptlstop('never'), 'stop while disabled')
    call ok(gptlenable(), 'enable')
    call ok(gptlreset(), 'reset')
    call check(count_of('loop') == 0, 'reset of all')
    errors = gptlnum_errors()
    call check(gptlevent_name_to_code('GPTL_IPC  ', code) == 0, 'code of an event')
    call check(gptlevent_code_to_name(code, event) == 0, 'name of an event')
    call check(code == GPTL_IPC .and. event == 'GPTL_IPC', 'the event that was named')
    call check(gptlget_eventvalue('loop', 'GPTL_IPC', 0, wall) == -1, 'an event that is not counted')
    call check(all([gptlnum_errors(), gptlnum_warn()] == [errors + 1, 0]), 'counts of messages')
  end subroutine
end program
