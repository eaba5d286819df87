#include <bitset>
#include <chrono>
#include <complex>
#include <functional>
#include <iostream>
#include <limits>
#include <memory>
#include <optional>
#include <stdexcept>
#include <thread>
#include <tuple>
#include <type_traits>
using namespace std;

static_assert(is_same<decay_t<const int (&)[3]>, const int*>::value && is_same_v<common_type_t<char, long, float>, float>, "");
static_assert(is_unsigned_v<size_t> && !is_signed_v<int*> && is_same_v<make_unsigned_t<long long>, unsigned long long>, "");
static_assert(is_lvalue_reference_v<int&> && is_rvalue_reference_v<int&&> && !is_reference_v<void>, "");

struct Shape {
    virtual ~Shape() { cout << "~Shape "; }
    virtual int sides() const = 0;
};
struct Square : Shape {
    int sides() const override { return 4; }
};

int subtract(int a, int b) { return a - b; }

template <class T> void limits() {
    using Limits = numeric_limits<T>;
    cout << +Limits::lowest() << ' ' << +Limits::min() << ' ' << +Limits::max() << ' ' << +Limits::epsilon() << ' '
         << Limits::digits << ' ' << Limits::digits10 << '\n';
}

void pointers() {
    unique_ptr<Shape> sole = make_unique<Square>();
    shared_ptr<Shape> shared = move(sole), other = shared;
    weak_ptr<Shape> watcher = shared;
    cout << (sole == nullptr) << shared.use_count() << watcher.lock()->sides() << '\n';
    shared.reset();
    other = nullptr;
    auto zeros = make_unique<float[]>(3);
    unique_ptr<void, void (*)(void*)> raw(malloc(1), [](void* block) { cout << "freed\n", free(block); });
    cout << watcher.expired() << zeros[2] << *make_shared<int>(5) << '\n';
}

void callables() {
    int calls = 0;
    function<int(int, int)> f = subtract, none;
    function<void()> counter = [&calls, own = 0]() mutable { calls += ++own; };
    auto copy = counter;
    counter(), counter(), copy();
    function<long(int)> factorial = [&](int n) { return n ? n * factorial(n - 1) : 1; };
    cout << f(5, 3) << bool(none) << calls << ' ' << factorial(5) << ' ' << bind(f, placeholders::_2, ref(calls))(0, 9) << '\n';
}

void tuples() {
    auto all = make_tuple(1, 2.5, string("three"));
    auto& [one, two, three] = all;
    one += 4;
    int first;
    string last;
    tie(first, ignore, last) = all;
    pair<int, string> entry = make_pair(2, "b");
    cout << first << last << get<1>(all) << (all < make_tuple(5, 3.0, string())) << apply(subtract, make_tuple(9, 2))
         << (entry != pair<int, string>(2, "a")) << entry.second << '\n';
}

void times() {
    using namespace chrono;
    duration<double, milli> fractional = 1500us + 2ms;
    cout << fractional.count() << ' ' << duration_cast<seconds>(2min - 1ms).count() << ' ' << 1h / 1min << ' '
         << (3s * 1.5).count() << (999ms < 1s) << '\n';
    auto start = steady_clock::now();
    this_thread::sleep_for(2ms);
    cout << (steady_clock::now() - start >= 2ms) << (start + 1s > start) << '\n';
}

void bits_and_options() {
    bitset<70> wide(0xf0f0);
    wide[69] = wide[4];
    cout << bitset<8>(300) << ' ' << (~wide >> 60 | wide << 1).count() << ' ' << bitset<4>("101").flip(1).to_ulong();
    optional<string> name, other = "warp";
    cout << name.value_or("none") << (name == nullopt) << (name != other);
    name = other;
    other = nullopt;
    cout << name->size() << other.has_value() << '\n';
}

int main() {
    limits<signed char>(), limits<unsigned>(), limits<long>(), limits<float>(), limits<double>();
    pointers(), callables(), tuples(), times(), bits_and_options();
    complex<double> z(3, -4), w = polar(2.0, 0.5);
    z *= 2.0;
    cout << abs(z) << z * w << z / w << sqrt(-z) << exp(w) + 1.0 << conj(z) << '\n';
    cout << static_cast<const exception&>(out_of_range("late")).what() << endl;
}
