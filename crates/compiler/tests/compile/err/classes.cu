#include <algorithm>
#include <memory>
#include <vector>
class Point {
    int hidden;
public:
    int x;
    void move() {}
    void turn(int);
    static int get() { return x; } //!
};
void Point::turn(float) {} //!
struct Shape { virtual int area() const = 0; };
struct Square : Shape { int area() override { return 1; } }; //!
template <class T> T larger(T a, T b) { return a.size(); } //!
void take(long);
void take(float);
int main() {
    Point point, *pointer = &point;
    const Point fixed{};
    point.hidden = 1; //!
    pointer.x = 1; //!
    point->x = 1; //!
    fixed.move(); //!
    point + point; //!
    Shape shape; //!
    take(1); //!
    larger(1, 2.0); //!
    larger(1, 2);
    std::vector<Point> points;
    std::sort(points.begin(), points.end()); //!
    std::unique_ptr<int> one, two = one; //!
    auto lambda = [] { return point.x; }; //!
    lambda();
    static_assert(sizeof(Point) == 1, "one byte"); //!
}
