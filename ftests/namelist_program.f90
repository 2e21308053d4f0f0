! Run by namelist.sh: applies the namelist in a file, and prints a report that shows its effects.
program namelist_program
  use checks
  use gptl
  implicit none
  character(len=1000) :: path
  logical :: is_open
  integer :: outret

  call get_command_argument(1, path)
  call gptlprocess_namelist(path, 17, outret)
  inquire (unit=17, opened=is_open)
  call check(.not. is_open, 'the unit is closed again')
  if (outret /= 0) stop 3
  call ok(gptlinitialize(), 'initialize')
  call ok(gptlstart('outer'), 'start')
  call ok(gptlstart('inner'), 'start')
  call ok(gptlstop('inner'), 'stop')
  call ok(gptlstop('outer'), 'stop')
  call ok(gptlpr_file('/dev/stdout'), 'pr_file')
end program
