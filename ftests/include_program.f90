!     Run by include.sh: the include file and no module. Valid in both forms.
      program old_style
      implicit none
      include 'gptl.inc'
      integer handle, calls, failures, i
      integer, external :: gptlget_count_
      character*32 name
      handle = 0
      name = 'old'
      failures = gptlsetoption(GPTLpercent, 1)
      failures = failures + gptlinitialize()
      do i = 1, 3
        failures = failures + gptlstart(name)
        failures = failures + gptlstart_handle('inner', handle)
        failures = failures + gptlstop_handle('inner ', handle)
        failures = failures + gptlstop('old')
      end do
      failures = failures + gptlstart('first')
      failures = failures + gptlswitch('first ', 'second')
      failures = failures + gptlstop('second')
!     As a compiler that adds two underscores calls it.
      failures = failures + gptlget_count_('inner', 0, calls)
      failures = failures + gptlpr(0)
      if (failures .ne. 0 .or. calls .ne. 3) stop 1
      end
