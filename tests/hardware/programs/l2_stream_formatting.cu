// cout's alignment, signs, bases and float notations, and printf through a va_list.
#include <cstdarg>
#include <cstdio>
#include <iostream>

void log_line(const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
}

template <typename T>
void field(T value) {
    std::cout.width(10);
    std::cout << value << '|';
}

void row() {
    field(-42); field(42u); field((short)-2); field(0L); field(true); field('c'); field("text"); field(-1.5); field(1e10f); field((void*)0);
    std::cout << std::endl;
}

int main() {
    std::cout.fill('_');
    row();
    std::cout << std::left << std::showpos << std::showpoint;
    row();
    std::cout << std::internal << std::hex << std::showbase << std::hexfloat << std::boolalpha;
    row();
    std::cout << std::right << std::oct << std::uppercase << std::scientific << std::noshowpos;
    std::cout.precision(0);
    row();
    std::cout.unsetf(std::ios::floatfield | std::ios::showpoint);
    std::cout.setf(std::ios::hex, std::ios::basefield);
    row();
    log_line("%s %d %.2f %lld %c\n", "list", -3, 2.5f, 1LL << 40, 'z');
    return 0;
}
