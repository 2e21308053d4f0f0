! Run by wrappers.sh on two ranks, once for each of MPI's three Fortran bindings. It makes a call of
! each kind that the wrappers treat apart, and names nothing of the library.
#if BINDING == 3
#define HANDLE(kind) type(kind)
#define ERR
#else
#define HANDLE(kind) integer
#define ERR , ierror
#endif
program wrapped_program
  use, intrinsic :: iso_c_binding, only: c_ptr
#if BINDING == 3
  use mpi_f08
#elif BINDING == 2
  use mpi
#endif
  implicit none
#if BINDING == 1
  include 'mpif.h'
#endif
#if BINDING == 3
  type(MPI_Status) :: status
#else
  integer :: status(MPI_STATUS_SIZE)
#endif
  HANDLE(MPI_Comm) :: comm, line
  HANDLE(MPI_Request) :: requests(3)
  HANDLE(MPI_Datatype) :: types(2)
  HANDLE(MPI_File) :: file
  HANDLE(MPI_Win) :: win
  type(c_ptr) :: memory
  integer :: in(20), counts(2) = 3, places(2) = [0, 3]
#if BINDING > 1
  asynchronous :: in, counts, places ! flang allows this only where the calls have interfaces.
#endif
  integer :: out(20), indices(3), rank, other, ierror, count, i
  logical :: flag

  call MPI_Init(ierror)
  call MPI_Comm_dup(MPI_COMM_WORLD, comm ERR)
  call MPI_Comm_rank(comm, rank ERR)
  other = 1 - rank
  out = rank + 1

  call MPI_Sendrecv(out, 3, MPI_INTEGER, other, 7, in, 20, MPI_INTEGER, other, 7, comm, status ERR)
  call MPI_Get_count(status, MPI_INTEGER, count ERR)
  if (count /= 3 .or. in(3) /= other + 1) error stop 'Sendrecv'
  if (rank == 0) call MPI_Send(out, 5, MPI_INTEGER, other, 0, comm ERR)
  if (rank == 1) call MPI_Recv(in, 20, MPI_INTEGER, other, 0, comm, MPI_STATUS_IGNORE ERR)

  ! Each round receives 4 and 8 bytes, in requests 2 and 3.
  call post()
  call MPI_Waitall(3, requests, MPI_STATUSES_IGNORE ERR)
  call post()
  call MPI_Waitany(3, requests, i, MPI_STATUS_IGNORE ERR)
  call MPI_Waitany(3, requests, i, status ERR)
  call post()
  count = 0
  do while (count /= MPI_UNDEFINED)
    call MPI_Waitsome(3, requests, count, indices, MPI_STATUSES_IGNORE ERR)
  end do
  call post()
  call MPI_Wait(requests(2), MPI_STATUS_IGNORE ERR)
  flag = .false.
  do while (.not. flag)
    call MPI_Test(requests(3), flag, MPI_STATUS_IGNORE ERR)
  end do
  call MPI_Recv_init(in, 20, MPI_INTEGER, other, 0, comm, requests(1) ERR)
  call MPI_Send_init(out, 6, MPI_INTEGER, other, 0, comm, requests(2) ERR)
  call MPI_Startall(2, requests ERR)
  call MPI_Waitall(2, requests, MPI_STATUSES_IGNORE ERR)
  call MPI_Request_free(requests(1) ERR)
  call MPI_Request_free(requests(2) ERR)

  in = rank + 1
  call MPI_Allreduce(MPI_IN_PLACE, in, 2, MPI_INTEGER, MPI_SUM, comm ERR)
  if (in(2) /= 3) error stop 'Allreduce'
  in = rank + 1
  call MPI_Allgather(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, in, 2, MPI_INTEGER, comm ERR)
  if (any(in(1:4) /= [1, 1, 2, 2])) error stop 'Allgather'
  call MPI_Gatherv(out, 1 + 2 * rank, MPI_INTEGER, in, [1, 3], [0, 1], MPI_INTEGER, 0, comm ERR)
  types = MPI_INTEGER
  call MPI_Alltoallw(out, [2, 2], [0, 8], types, in, [2, 2], [0, 8], types, comm ERR)
  call MPI_Cart_create(comm, 1, [2], [.false.], .false., line ERR)
  call MPI_Ineighbor_alltoallv(out, counts, places, MPI_INTEGER, in, counts, places, MPI_INTEGER, &
      line, requests(1) ERR)
  call MPI_Wait(requests(1), MPI_STATUS_IGNORE ERR)
  call MPI_Pcontrol(0)
  call MPI_Barrier(comm ERR)
  call MPI_Pcontrol(1)
  call MPI_Barrier(comm ERR)

  call MPI_File_open(comm, 'fortran data', MPI_MODE_CREATE + MPI_MODE_RDWR, MPI_INFO_NULL, file ERR)
  call MPI_File_write_at_all(file, 16_MPI_OFFSET_KIND * rank, out, 4, MPI_INTEGER, status ERR)
  call MPI_File_read_at(file, 16_MPI_OFFSET_KIND * rank, in, 3, MPI_INTEGER, MPI_STATUS_IGNORE ERR)
  call MPI_File_close(file ERR)
  call MPI_Win_allocate(64_MPI_ADDRESS_KIND, 4, MPI_INFO_NULL, comm, memory, win ERR)
  call MPI_Win_fence(0, win ERR)
  call MPI_Put(out, 2, MPI_INTEGER, other, 0_MPI_ADDRESS_KIND, 2, MPI_INTEGER, win ERR)
  call MPI_Win_fence(0, win ERR)
  call MPI_Win_free(win ERR)

  call MPI_Comm_set_errhandler(comm, MPI_ERRORS_RETURN ERR)
  call MPI_Ssend(out, 1, MPI_INTEGER, 2, 0, comm, ierror)
  if (ierror == MPI_SUCCESS) error stop 'an error was lost'
  call MPI_Finalize(ierror)

contains

  subroutine post()
    requests(1) = MPI_REQUEST_NULL
    call MPI_Irecv(in(1:10), 10, MPI_INTEGER, other, 1, comm, requests(2) ERR)
    call MPI_Irecv(in(11:20), 10, MPI_INTEGER, other, 2, comm, requests(3) ERR)
    call MPI_Send(out, 1, MPI_INTEGER, other, 1, comm ERR)
    call MPI_Send(out, 2, MPI_INTEGER, other, 2, comm ERR)
  end subroutine
end program
