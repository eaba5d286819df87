#pragma once

#define NULL 0L
#define offsetof(type, member) __builtin_offsetof(type, member)

typedef unsigned long size_t;
typedef long ptrdiff_t;
typedef decltype(nullptr) nullptr_t;

namespace std {
using ::size_t;
using ::ptrdiff_t;
using ::nullptr_t;
}
