// Captures of every kind. The output is g++'s.
#include <cstdio>
#include <functional>
#include <memory>

struct Account {
    int balance = 10;
    int doubled() const { return 2 * balance; }
    auto adder() { return [=](int amount) { balance += amount; return [&] { return doubled(); }(); }; }
    auto snapshot() { return [*this] { return this->balance; }; }
};
template <class... T> auto later(T... x) { return [=] { return (x + ...); }; }
auto negate = [](auto x) { return -x; };
int call(int (*function)(int)) { return function(4); }

int main() {
    Account account;
    auto before = account.snapshot();
    int doubled = account.adder()(5);
    printf("%d %d %g %d %d\n", doubled, before(), later(1, 2.5)(), negate(3), call([](int x) { return x * x; }));
    int numbers[] = {1, 2, 3}, shadowed = 1;
    auto unique = std::make_unique<int>(8);
    auto copy = [=]() mutable { int unique = 1; return ++numbers[0] + unique; };
    copy();
    auto nested = [&](auto by) { return [=, &shadowed](auto... more) { return shadowed += by * (numbers[1] + ... + more); }; };
    nested(2)(10, 20);
    auto owner = [held = std::move(unique), &alias = shadowed] { return *held + alias; };
    printf("%d %d %d %d\n", copy(), numbers[0], owner(), !unique);
    std::function<int(int)> factorial = [&](int n) { return n ? n * factorial(n - 1) : 1; };
    auto power = [](auto self, int n) -> int { return n ? 2 * self(self, n - 1) : 1; };
    auto reference = [&]() -> int& { return numbers[2]; };
    reference() = 9;
    printf("%d %d %d %d\n", factorial(5), power(power, 6), numbers[2], (+[] { return 7; })());
}
