// Forks a team as GCC did before 4.9, and runs more kinds of task than the library can tell apart.
#include <cstdio>
#include <utility>

extern "C" void GOMP_parallel_start(void (*body)(void *), void *data, unsigned threads);
extern "C" void GOMP_parallel_end();

namespace
{

void count_member(void *members)
{
#pragma omp atomic
    ++*static_cast<int *>(members);
#pragma omp barrier
}

template <int number> void add_in_task(int *sum)
{
#pragma omp task
#pragma omp atomic
    *sum += number;
}

template <int... numbers> void add_all(int *sum, std::integer_sequence<int, numbers...> /*all*/)
{
    (add_in_task<numbers>(sum), ...);
}

} // namespace

int main()
{
    int members = 0;
    GOMP_parallel_start(count_member, &members, 3);
    count_member(&members);
    GOMP_parallel_end();

    int sum = 0;
#pragma omp parallel num_threads(2)
#pragma omp single
    add_all(&sum, std::make_integer_sequence<int, 260>());
    std::printf("%d members, and the sum %d\n", members, sum);
}
