// A variadic function gets its extra arguments as slots of 8 bytes.
#pragma once

typedef unsigned long long* va_list;

#define va_start(list, last) __builtin_va_start(list, last)
#define va_arg(list, type) __builtin_va_arg(list, type)
#define va_copy(to, from) ((void)((to) = (from)))
#define va_end(list) ((void)0)

namespace std {
using ::va_list;
}
