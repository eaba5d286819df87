// Rules that few programs lean on, each in its own namespace. The output is g++'s.
#include <cstdio>
#include <type_traits>

namespace covariant_result {
struct Base { virtual Base* self() { return this; } };
struct First { virtual ~First() {} };
struct Derived : First, Base { int mark = 7; Derived* self() override { return this; } };
int run() { Derived d; Base& base = d; return (base.self() == &base) + d.self()->mark; }
}
namespace repeated_base {
struct Base { int x = 0; int get() { return x; } };
struct Left : Base {};
struct Right : Base {};
struct Both : Left, Right { int sum() { return 10 * Left::get() + Right::x; } };
int run() { Both both; both.Left::x = 1; both.Right::x = 2; return both.sum(); }
}
namespace specialised_member {
template <class T> struct Holder { static T value; };
template <class T> T Holder<T>::value = 2;
template <> int Holder<int>::value = 50;
int run() { return Holder<int>::value + Holder<char>::value; }
}
namespace opened_by_using {
struct Base { protected: int x = 3; int get() { return 4; } };
struct Derived : Base { using Base::x; using Base::get; };
int run() { return Derived().x + Derived().get(); }
}
namespace pure_destructor {
struct Base { virtual ~Base() = 0; };
Base::~Base() {}
struct Derived : Base {};
int run() { Derived d; return std::is_abstract<Base>::value - std::is_abstract<Derived>::value; }
}
namespace greedy_constructor {
struct Greedy { int how = 0; Greedy() {} template <class T> Greedy(T&) : how(1) {} };
int run() { Greedy a, b(a); const Greedy c, d(c); return 10 * b.how + d.how; }
}
namespace growing_pack {
template <class First, class... Rest> int sizes(Rest... rest) { return sizeof(First) + (sizeof rest + ...); }
int run() { return sizes<char, short>(1, 2.0); }
}
namespace declared_types {
enum class Mode : char {};
int run() { int i = 1; decltype(auto) copy = i; decltype(auto) alias = (i); copy += 10; alias += 1; return i + copy + int(Mode{100}); }
}

int main() {
    printf("%d %d %d %d\n", covariant_result::run(), repeated_base::run(), specialised_member::run(), opened_by_using::run());
    printf("%d %d %d %d\n", pure_destructor::run(), greedy_constructor::run(), growing_pack::run(), declared_types::run());
}
