// Which function, operator or conversion is chosen. The output is g++'s.
#include <cstdio>
#include <initializer_list>

enum Plain { ONE = 1 };
enum Narrow : char { LETTER = 'x' };
enum class Flags { A = 1, B = 2 };
constexpr Flags operator|(Flags a, Flags b) { return Flags(int(a) | int(b)); }
const char* f(int) { return "int"; }
const char* f(char) { return "char"; }
const char* f(long) { return "long"; }
const char* f(double) { return "double"; }
const char* f(const char*) { return "text"; }
const char* f(...) { return "any"; }
const char* r(int&) { return "&"; }
const char* r(const int&) { return "const&"; }
const char* r(int&&) { return "&&"; }
int scaled(int x, int by = 2);
int scaled(int x = 5, int by) { return x * by; }

namespace geometry {
inline namespace v1 {
struct Vector {
    float x, y;
    Vector operator-() const { return {-x, -y}; }
    Vector& operator+=(Vector other) { x += other.x, y += other.y; return *this; }
    float& operator[](int i) { return i ? y : x; }
    friend Vector operator+(Vector a, Vector b) { return a += b; }
    friend bool operator==(const Vector& a, const Vector& b) { return a.x == b.x && a.y == b.y; }
};
}
Vector operator*(float by, Vector v) { return {by * v.x, by * v.y}; }
float sum(Vector v) { return v.x + v.y; }
}
namespace g = geometry;
namespace { int count = 1; }

struct Metres {
    double value;
    Metres(double value) : value(value) {}
    operator double() const { return value; }
};
struct Anything { template <class T> operator T*() const { return nullptr; } };
struct Counter {
    int n = 0;
    Counter& operator++() { return ++n, *this; }
    Counter operator++(int) { return {n++}; }
    int operator()(int a, int b = 1) const { return n * a + b; }
    const Counter* operator->() const { return this; }
};
struct Bag {
    int how;
    Bag() : how(0) {}
    Bag(int, int) : how(1) {}
    Bag(std::initializer_list<int> items) : how(10 + items.size()) {}
    Bag(const char*, const char*) : how(2) {}
};
int how(Bag bag) { return bag.how; }
constexpr long operator""_k(unsigned long long n) { return n * 1000; }

int main() {
    printf("%s %s %s %s %s %s %s\n", f((short)1), f(1.0f), f(ONE), f(LETTER), f(true), f("a"), f(&count));
    int variable = 0;
    const int constant = 0;
    printf("%s %s %s %s %s\n", r(variable), r(constant), r(1), r(1.5), r(static_cast<int&&>(variable)));
    g::Vector v = 2 * -g::Vector{1, 2} + g::Vector{10, 10};
    v[1] += 1;
    printf("%g %d %d %d\n", sum(v), v == g::Vector{8, 7}, scaled(), int(Flags::A | Flags::B));
    Metres length = 2.5;
    int whole = length;
    float* none = Anything();
    printf("%g %d %s %d %ld\n", length * 2 + -length, whole, f(length + 1), none == nullptr, 3_k);
    Counter counter;
    ++counter;
    int before = counter++.n;
    printf("%d %d %d\n", before, counter(10), counter->n);
    printf("%d %d %d %d %d\n", Bag{}.how, Bag(1, 2).how, Bag{1, 2}.how, how({"a", "b"}), how({1, 2, 3}));
    const char* (*chosen)(long) = f;
    int count = 5;
    printf("%s %s %d\n", chosen(0), static_cast<const char* (*)(char)>(f)(0), count + ::count);
}
