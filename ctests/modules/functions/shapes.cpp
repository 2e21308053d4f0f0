/* Overloads, templates, virtual destructors and exceptions. */
namespace shapes
{

struct Shape {
    virtual ~Shape();
};

Shape::~Shape() = default;

template <typename T> __attribute__((noinline)) T area(T side)
{
    if (side < 0)
        throw 1;
    return side * side;
}

__attribute__((noinline)) int middle(int side)
{
    return area(side) + 1;
}

__attribute__((noinline)) double after()
{
    return area(2.0);
}

} // namespace shapes

int main(int argc, char **)
{
    double sum = 0;
    for (int i = 0; i < 20000; i++) {
        try {
            sum += shapes::middle(i % 100 ? argc : -argc);
        } catch (int) {
            sum += shapes::after();
        }
    }
    shapes::Shape *volatile shape = new shapes::Shape;
    delete shape;
    return sum != 19800 * 2 + 200 * 4;
}
