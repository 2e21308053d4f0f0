! A second thread sleeps for much longer than the first, in a function that has no regions.
program uneven
  use, intrinsic :: iso_c_binding, only: c_int
  use omp_lib
  implicit none
  interface
    integer(c_int) function usleep(microseconds) bind(C)
      import
      integer(c_int), value :: microseconds
    end function
  end interface
  integer :: failures

  failures = 0
  !$omp parallel num_threads(2) reduction(+: failures)
  failures = failures + usleep(1000 + 400000 * omp_get_thread_num())
  !$omp end parallel
  print '(a, i0)', 'failures ', failures
end program
