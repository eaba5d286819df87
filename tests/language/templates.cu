// Deduction, specialisation, packs and substitution failure. The output is g++'s.
#include <cstdio>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

template <class T> int kind(T) { return 1; }
template <class T> int kind(T*) { return 2; }
template <class T> int kind(const std::vector<T>&) { return 3; }
template <> int kind(char) { return 4; }
int kind(double) { return 5; }
template <class T, int N> constexpr int length(T (&)[N]) { return N; }
template <class T = int> T later(T x = 3);

template <class T, int N = 2> class Stack;
template <class T, int N> class Stack {
    T items[N];
    int size = 0;
public:
    static int made;
    struct Cursor { T* at; T& get(); };
    Stack();
    void push(const T& item);
    template <class U> U top() const;
    Cursor cursor() { return {items}; }
    template <class U, int M> friend int size_of(const Stack<U, M>&);
};
template <class T, int N> int Stack<T, N>::made = N * 10;
template <class U, int M> Stack<U, M>::Stack() { made++; }
template <class T, int N> void Stack<T, N>::push(const T& item) { items[size++] = item; }
template <> void Stack<char>::push(const char& item) { items[size++] = item + 1; }
template <class T, int N> template <class U> U Stack<T, N>::top() const { return U(items[size - 1]); }
template <class T, int N> T& Stack<T, N>::Cursor::get() { return *at; }
template <class U, int M> int size_of(const Stack<U, M>& stack) { return stack.size; }

template <class A, class B> struct Match { static const int value = 0; };
template <class A> struct Match<A, A> { static const int value = 1; };
template <class A, class B> struct Match<A*, B> { static const int value = 2; };
template <class A> struct Match<A*, A*> { static const int value = 3; };
template <class R, class... A> struct Match<R(A...), void> { enum { value = 10 + sizeof...(A) }; };
template <class T, class = void> struct HasSize : std::false_type {};
template <class T> struct HasSize<T, std::void_t<decltype(std::declval<T>().size())>> : std::true_type {};
template <class T, std::enable_if_t<std::is_integral_v<T>, int> = 0> char sort_of(T) { return 'i'; }
template <class T, std::enable_if_t<!std::is_integral_v<T>, int> = 0> char sort_of(T) { return 'f'; }
template <class T> auto begins(const T& t, int) -> decltype(t.begin(), 1) { return 1; }
template <class T> int begins(const T&, long) { return 0; }

int total() { return 0; }
template <class First, class... Rest> int total(First first, Rest... rest) { return first + total(rest...); }
template <class... T> auto differences(T... x) { return (x - ...) * 100 + (0 - ... - x); }
template <class... T> void show(T&&... x) { (printf("%d ", std::is_lvalue_reference_v<T> + 2 * int(x)), ...); }
template <class Tuple, size_t... I> int product(const Tuple& t, std::index_sequence<I...>) { return (1 * ... * std::get<I>(t)); }
template <class... F> struct Together : F... { Together(F... f) : F(f)... {} int sum() { return (F::operator()(1) + ...); } };
template <template <class...> class Container, class T> Container<T> two(T x) { return {x, x}; }
template <class T> using Pointer = T*;
template <class T> T target(Pointer<T> p) { return *p; }
template <class T> constexpr T pi = T(3.14159);
template <> constexpr int pi<int> = 4;
int halve(double x) { return x / 2; }
template <int (*F)(double), auto V> int apply() { return F(V); }
template <int N> int unrolled() { if constexpr (N == 0) return 0; else return N + unrolled<N - 1>(); }
template <class Derived> struct Shape { int twice() { return 2 * static_cast<Derived*>(this)->area(); } };
struct Square : Shape<Square> { int area() { return 9; } };
template <class T> int twice(Shape<T>& shape) { return shape.twice(); }
template <class T> struct Box { T value; Box(T value) : value(value) {} };
template <class T> decltype(auto) first(T& items) { return items[0]; }
template <class T> struct Outer { struct Inner; };
template <class T> struct Outer<T>::Inner { T value = 6; };

int main() {
    int numbers[] = {1, 2, 3};
    printf("%d %d %d %d %d %d %d\n", kind(1), kind(numbers), kind(two<std::vector>(1)), kind('c'), kind(1.0), length(numbers), later());
    Stack<float, 3> floats;
    Stack<char> chars;
    floats.push(2.5f), chars.push('a');
    printf("%d %c %d %g %d\n", floats.top<int>(), chars.top<char>(), Stack<float, 3>::made, floats.cursor().get(), size_of(chars));
    printf("%d %d %d %d %d\n", Match<int, char>::value, Match<int, int>::value, Match<int*, int>::value, Match<int*, int*>::value, Match<int(char, int), void>::value);
    printf("%d %d %c %c %d %d\n", HasSize<int>::value, HasSize<std::vector<int>>()(), sort_of(1), sort_of(1.0), begins(1, 0), begins(two<std::vector>(1), 0));
    show(numbers[0], 2);
    printf("%d %d %d\n", total(1, 2.5, 'a'), differences(9, 4, 2), product(std::tuple(2, 3L, 4.0), std::make_index_sequence<3>()));
    Together both([](int) { return 1; }, [](long) { return 2; });
    Square square;
    Box box(1.5);
    first(numbers) = 7;
    printf("%d %d %d %.2f %d %d %d %d %g %d\n", both.sum(), (int)sizeof both, target(numbers), pi<float>, pi<int>, apply<halve, 8>(), unrolled<100>(), twice(square), box.value, Outer<int>::Inner().value);
    auto [a, b, c] = numbers;
    auto& [value] = box;
    value = a + b + c;
    printf("%g\n", box.value);
}
template <class T> T later(T x) { return x + 1; }
