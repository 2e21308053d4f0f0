! Reads the group &gptlnl, for gptlprocess_namelist.
subroutine stint_read_namelist(path_bytes, length, unitno, has_papi, outret) bind(C)
  use, intrinsic :: iso_c_binding, only: c_char, c_int
  use, intrinsic :: iso_fortran_env, only: error_unit, iostat_end
  use gptl
  implicit none
  integer(c_int), value :: length, unitno, has_papi
  character(kind=c_char), intent(in) :: path_bytes(length)
  integer(c_int), intent(out) :: outret

  integer, parameter :: UNSET = -huge(0), LARGEST_FILE = 64 * 1024 * 1024
  character, parameter :: LF = achar(10), CR = achar(13)
  integer, parameter :: SWITCHES(15) = [GPTLabort_on_error, GPTLonlyprint_rank0, GPTLwall, &
      GPTLoverhead, GPTLpersec, GPTLdopr_preamble, GPTLdopr_threadsort, GPTLdopr_multparent, &
      GPTLdopr_collision, GPTLsync_mpi, GPTLcpu, GPTLverbose, GPTLpercent, GPTLmultiplex, &
      GPTLdopr_memusage]

  logical :: abort_on_error, onlyprint_rank0, wall, overhead, persec, dopr_preamble, &
      dopr_threadsort, dopr_multparent, dopr_collision, sync_mpi, cpu, verbose, percent, &
      multiplex, dopr_memusage
  integer :: depthlimit, tablesize, maxthreads, mem_growth
  character(len=64) :: print_method, utr, eventlist(99)
  namelist /gptlnl/ abort_on_error, onlyprint_rank0, wall, overhead, persec, dopr_preamble, &
      dopr_threadsort, dopr_multparent, dopr_collision, sync_mpi, cpu, verbose, percent, &
      multiplex, dopr_memusage, depthlimit, tablesize, maxthreads, mem_growth, print_method, utr, &
      eventlist

  character(len=length) :: path
  character(len=:), allocatable :: text
  character(len=256) :: cause
  logical :: over_false(size(SWITCHES)), over_true(size(SWITCHES))
  integer :: status

  path = transfer(path_bytes, path)
  call load_file()
  if (status == 0) call find_group()
  ! A switch that the file sets reads the same whatever it was before.
  if (status == 0) call read_group(.false., over_false)
  if (status == 0) call read_group(.true., over_true)
  if (status == 0) then
    call apply()
    outret = 0
  else
    write (error_unit, '(4a)', iostat=status) &
        'GPTL error: cannot read the namelist &gptlnl from "', path, '": ', trim(cause)
    outret = -1
  end if

contains

  subroutine fail(why)
    character(len=*), intent(in) :: why
    status = 1
    cause = why
  end subroutine

  ! Whole, since run-time libraries differ on a last line that has no newline.
  subroutine load_file()
    logical :: is_in_use
    integer :: bytes, ignored
    inquire (unit=unitno, opened=is_in_use, iostat=status)
    if (status /= 0 .or. is_in_use) then
      call fail('the unit is in use, or is no valid number')
      return
    end if
    open (unit=unitno, file=path, status='old', action='read', access='stream', &
        form='unformatted', iostat=status, iomsg=cause)
    if (status /= 0) return
    inquire (unit=unitno, size=bytes)
    if (bytes < 0 .or. bytes > LARGEST_FILE) then
      call fail('it is no regular file of at most 64 MiB')
    else
      allocate (character(len=bytes + 1) :: text, stat=status, errmsg=cause)
      if (status == 0) read (unitno, iostat=status, iomsg=cause) text(:bytes)
      if (status == 0) text(bytes + 1:) = LF
    end if
    close (unitno, iostat=ignored)
  end subroutine

  ! Blanks what precedes the group. Reading alone would pass over a missing group in silence.
  subroutine find_group()
    logical :: in_comment
    integer :: i
    in_comment = .false.
    do i = 1, len(text)
      if (text(i:i) == CR) text(i:i) = LF
    end do
    do i = 1, len(text) - 7
      if (text(i:i) == LF) in_comment = .false.
      if (text(i:i) == '!') in_comment = .true.
      if (in_comment .or. scan(text(i:i), '&$') == 0) cycle
      if (lower_case(text(i + 1:i + 6)) /= 'gptlnl') cycle
      if (scan(text(i + 7:i + 7), ' /!,' // LF // achar(9)) == 0) cycle
      text(:i - 1) = ' '
      call join_lines(i + 7)
      return
    end do
    call fail('the file has no such group, or is not ASCII or UTF-8 text')
  end subroutine

  ! The text is read as one record, in which only gfortran knows line ends. So those and the
  ! comments become blanks, and an old-style &end becomes a slash.
  subroutine join_lines(first)
    integer, intent(in) :: first
    character :: quote
    integer :: i
    quote = ' '
    do i = first, len(text)
      if (quote /= ' ') then
        if (text(i:i) == quote) quote = ' '
      else if (scan(text(i:i), '"''') > 0) then
        quote = text(i:i)
      else if (text(i:i) == '!') then
        text(i:i + index(text(i:), LF) - 1) = ' '
      else if (text(i:i) == LF) then
        text(i:i) = ' '
      else if (text(i:i) == '/') then
        return
      else if (scan(text(i:i), '&$') > 0) then
        if (lower_case(text(i + 1:min(i + 3, len(text)))) /= 'end') cycle
        text(i:) = '/'
        return
      end if
    end do
    call fail('the group has an unclosed quotation, or no closing slash')
  end subroutine

  subroutine read_group(preset, found)
    logical, intent(in) :: preset
    logical, intent(out) :: found(size(SWITCHES))
    abort_on_error = preset; onlyprint_rank0 = preset; wall = preset; overhead = preset
    persec = preset; dopr_preamble = preset; dopr_threadsort = preset; dopr_multparent = preset
    dopr_collision = preset; sync_mpi = preset; cpu = preset; verbose = preset; percent = preset
    multiplex = preset; dopr_memusage = preset
    depthlimit = UNSET; tablesize = UNSET; maxthreads = UNSET; mem_growth = UNSET
    print_method = ''; utr = ''; eventlist = ''
    read (text, nml=gptlnl, iostat=status, iomsg=cause)
    if (status == iostat_end) cause = 'the group has a malformed value, or no closing slash'
    found = [abort_on_error, onlyprint_rank0, wall, overhead, persec, dopr_preamble, &
        dopr_threadsort, dopr_multparent, dopr_collision, sync_mpi, cpu, verbose, percent, &
        multiplex, dopr_memusage]
  end subroutine

  ! A setting that is refused raises its own error, and the others go on.
  subroutine apply()
    integer :: i, code
    do i = 1, size(SWITCHES)
      if (over_false(i) .neqv. over_true(i)) cycle
      ! Files that spell out these two defaults must work without PAPI.
      if (SWITCHES(i) == GPTLpersec .and. over_true(i)) cycle
      if (SWITCHES(i) == GPTLmultiplex .and. .not. over_true(i)) cycle
      status = gptlsetoption(SWITCHES(i), merge(1, 0, over_true(i)))
    end do
    if (depthlimit /= UNSET) status = gptlsetoption(GPTLdepthlimit, depthlimit)
    if (tablesize /= UNSET) status = gptlsetoption(GPTLtablesize, tablesize)
    if (mem_growth /= UNSET) status = gptlsetoption(GPTLmem_growth, mem_growth)
    if (maxthreads /= UNSET .and. maxthreads /= -1) &
        status = gptlsetoption(GPTLmaxthreads, maxthreads)

    i = choice('print_method', print_method, [character(len=16) :: &
        'first_parent', 'last_parent', 'most_frequent', 'full_tree', 'full_tree_totals'], &
        [GPTLfirst_parent, GPTLlast_parent, GPTLmost_frequent, GPTLfull_tree, &
        GPTLfull_tree_totals])
    if (i /= UNSET) status = gptlsetoption(GPTLprint_method, i)
    i = choice('utr', utr, [character(len=16) :: &
        'gettimeofday', 'nanotime', 'read_real_time', 'mpiwtime', 'clockgettime', 'placebo', &
        'ordered'], &
        [GPTLgettimeofday, GPTLnanotime, GPTLread_real_time, GPTLmpiwtime, GPTLclockgettime, &
        GPTLplacebo, GPTLordered])
    if (i /= UNSET) status = gptlsetutr(i)

    do i = 1, size(eventlist)
      if (has_papi == 0 .or. eventlist(i) == '') cycle
      code = 0
      if (gptlevent_name_to_code(adjustl(eventlist(i)), code) == 0) status = gptlsetoption(code, 1)
    end do
  end subroutine

  integer function choice(variable, given, words, values)
    character(len=*), intent(in) :: variable, given, words(:)
    integer, intent(in) :: values(:)
    integer :: i
    choice = UNSET
    do i = 1, size(words)
      if (lower_case(adjustl(given)) == words(i)) choice = values(i)
    end do
    if (choice == UNSET .and. given /= '') write (error_unit, '(7a, *(1x, a))', iostat=status) &
        'GPTL warning: ', variable, '="', trim(given), '" in "', path, &
        '" is ignored; it takes one of', (trim(words(i)), i=1, size(words))
  end function

  function lower_case(word) result(lowered)
    character(len=*), intent(in) :: word
    character(len=len(word)) :: lowered
    integer :: i
    lowered = word
    do i = 1, len(word)
      if (lge(word(i:i), 'A') .and. lle(word(i:i), 'Z')) lowered(i:i) = achar(iachar(word(i:i)) + 32)
    end do
  end function
end subroutine
