! The heat equation on the unit square, with its edges held at zero. Each rank has a band of rows,
! and OpenMP threads share the band in heat_kernel.c.
!
! The last rank is given three times the rows of any other, as a poor decomposition might. In
! timing.summary it has the largest "diffuse", and the others lose the difference in "halo".
!
! usage: heat [points per side [steps]]
program heat
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  use mpi_f08
  use gptl
  implicit none

  interface
    subroutine diffuse(columns, rows, rate, old, new) bind(C)
      import
      integer(c_int), value :: columns, rows
      real(c_double), value :: rate
      real(c_double), intent(in) :: old(*)
      real(c_double), intent(inout) :: new(*)
    end subroutine
  end interface

  real(c_double), parameter :: PI = acos(-1d0), RATE = 0.2d0, TOLERANCE = 1d-11
  integer, parameter :: LAST_RANKS_SHARES = 3, WAVES = 5
  real(c_double), allocatable :: field(:, :), next(:, :)
  real(c_double) :: error
  character(len=32) :: text
  integer :: points, steps, rank, ranks, rows_before, rows, step, provided, status

  call MPI_Init_thread(MPI_THREAD_FUNNELED, provided)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank)
  call MPI_Comm_size(MPI_COMM_WORLD, ranks)
  points = argument(1, 2400)
  steps = argument(2, 200)
  if (points < ranks + LAST_RANKS_SHARES) error stop 'heat: too few points for so many ranks'

  status = gptlinitialize()
  write (text, '(i0, a, i0)') points, ' x ', points
  status = gptlset_fact('grid', text)
  status = gptlstart('heat')

  status = gptlstart('setup')
  rows = points / (ranks - 1 + LAST_RANKS_SHARES)
  rows_before = rank * rows
  if (rank == ranks - 1) rows = points - rows_before
  allocate (field(0:points + 1, 0:rows + 1), next(0:points + 1, 0:rows + 1), source=0d0)
  field(1:points, 1:rows) = solution(0)
  status = gptlstop('setup')

  do step = 1, steps
    status = gptlstart('step')
    call exchange_halos()
    call diffuse(points, rows, RATE, field, next)
    call swap(field, next)
    status = gptlstop('step')
    status = gptlstep()
  end do

  status = gptlstart('check')
  error = maxval(abs(field(1:points, 1:rows) - solution(steps)))
  call MPI_Allreduce(MPI_IN_PLACE, error, 1, MPI_DOUBLE_PRECISION, MPI_MAX, MPI_COMM_WORLD)
  status = gptlstop('check')

  status = gptlstop('heat')
  status = gptlpr(rank)
  status = gptlpr_summary(MPI_COMM_WORLD)
  status = gptlfinalize()
  call MPI_Finalize()

  if (.not. error < TOLERANCE) error stop 'heat: the answer is wrong'
  if (rank == 0) print '(a, es7.1)', 'heat: the answer is right, to within ', error

contains

  integer function argument(position, default)
    integer, intent(in) :: position, default
    character(len=32) :: word
    argument = default
    call get_command_argument(position, word)
    if (word /= '') read (word, *) argument
  end function

  ! A product of sines keeps its shape under this scheme, and shrinks by a known factor a step.
  function solution(after_steps) result(values)
    integer, intent(in) :: after_steps
    real(c_double), allocatable :: values(:, :), wave(:)
    real(c_double) :: angle, amplitude
    integer :: i
    angle = WAVES * PI / (points + 1)
    amplitude = (1 - 8 * RATE * sin(angle / 2)**2)**after_steps
    allocate (values(points, rows), wave(points))
    wave(:) = sin(angle * [(i, i=1, points)])
    do i = 1, rows
      values(:, i) = amplitude * wave(rows_before + i) * wave
    end do
  end function

  subroutine exchange_halos()
    integer :: below, above
    below = merge(rank - 1, MPI_PROC_NULL, rank > 0)
    above = merge(rank + 1, MPI_PROC_NULL, rank < ranks - 1)
    status = gptlstart('halo')
    call pass_row(rows, above, 0, below)
    call pass_row(1, below, rows + 1, above)
    status = gptlstop('halo')
  end subroutine

  subroutine pass_row(sent_row, destination, received_row, source)
    integer, intent(in) :: sent_row, destination, received_row, source
    call MPI_Sendrecv(field(1:points, sent_row), points, MPI_DOUBLE_PRECISION, destination, 0, &
        field(1:points, received_row), points, MPI_DOUBLE_PRECISION, source, 0, &
        MPI_COMM_WORLD, MPI_STATUS_IGNORE)
  end subroutine

  subroutine swap(a, b)
    real(c_double), allocatable, intent(inout) :: a(:, :), b(:, :)
    real(c_double), allocatable :: held(:, :)
    call move_alloc(a, held)
    call move_alloc(b, a)
    call move_alloc(held, b)
  end subroutine
end program
