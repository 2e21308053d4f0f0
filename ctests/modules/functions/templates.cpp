/* Templates of the standard library, and one of the program's own that returns one of those. */
#include <algorithm>
#include <vector>

namespace mesh
{

template <typename T> std::vector<T> make(int count)
{
    std::vector<T> cells(count);
    for (int i = 0; i < count; i++)
        cells[i] = i * 7919 % 1009;
    return cells;
}

bool before(int a, int b)
{
    return a < b;
}

} // namespace mesh

int main()
{
    std::vector<int> cells = mesh::make<int>(40);
    std::sort(cells.begin(), cells.end(), mesh::before);
    return mesh::make<long>(1)[0];
}
