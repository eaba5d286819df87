// What the compiler can compute by itself. Each check is a static_assert.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

constexpr int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
constexpr int depth(int n) { return n ? 1 + depth(n - 1) : 0; }
constexpr size_t length(const char* text) {
    const char* end = text;
    while (*end) ++end;
    return end - text;
}
struct Table {
    int squares[8] = {};
    constexpr Table() { for (int i = 0; i < 8; i++) squares[i] = i * i; }
    constexpr int operator[](int i) const { return squares[i]; }
};
constexpr Table table;
constexpr const int* third = &table.squares[3];
constexpr int choose(int n) {
    switch (n) {
    case 1: n += 10; [[fallthrough]];
    case 2: return n;
    default: return n > 0 ? -1 : throw 0;
    }
}
template <int N> struct Sum { static constexpr long value = N + Sum<N - 1>::value; };
template <> struct Sum<0> { static constexpr long value = 0; };

static_assert(fibonacci(15) == 610 && depth(250) == 250 && length("four") == 4);
static_assert(table[7] == 49 && third[1] == 16 && choose(1) == 11 && choose(5) == -1);
static_assert(Sum<90>::value == 4095 && int(sqrt(81.0)) == 9);
static_assert(std::numeric_limits<int>::max() == 0x7fffffff && [](int x) { return x + 1; }(1) == 2);

int main() {
    constexpr int sizes[] = {2, 3};
    const int rows = sizes[1], columns = std::max(rows, 5);
    std::array<char, rows * columns> cells{};
    static_assert(cells.size() == 15 && sizeof(int[fibonacci(5)]) == 20);
    auto inner = [] { return sizeof(char[rows]) + columns; };
    return inner() == 8 && third[0] == 9 ? 0 : 1;
}
