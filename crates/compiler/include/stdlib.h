#pragma once

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 2147483647

__WG_BOTH void* malloc(size_t size);
__WG_BOTH void free(void* pointer);
void* calloc(size_t count, size_t size);
void* realloc(void* pointer, size_t size);
void* aligned_alloc(size_t alignment, size_t size);
int posix_memalign(void** pointer, size_t alignment, size_t size);
void* alloca(size_t size);

void exit(int status);
void _Exit(int status);
void abort();
int atexit(void (*handler)());
int __cxa_atexit(void (*handler)(void*), void* object, void* library);
int system(const char* command);
char* getenv(const char* name);
int setenv(const char* name, const char* value, int overwrite);

int rand();
void srand(unsigned seed);
long random();
void srandom(unsigned seed);
int rand_r(unsigned* state);
double drand48();
long lrand48();
void srand48(long seed);

long strtol(const char* text, char** end, int base);
long long strtoll(const char* text, char** end, int base);
unsigned long strtoul(const char* text, char** end, int base);
unsigned long long strtoull(const char* text, char** end, int base);
double strtod(const char* text, char** end);
float strtof(const char* text, char** end);
int atoi(const char* text);
long atol(const char* text);
long long atoll(const char* text);
double atof(const char* text);

constexpr int abs(int x) { return x < 0 ? -x : x; }
constexpr long abs(long x) { return x < 0 ? -x : x; }
constexpr long long abs(long long x) { return x < 0 ? -x : x; }
constexpr long labs(long x) { return abs(x); }
constexpr long long llabs(long long x) { return abs(x); }
__WG_BOTH float abs(float x) __attribute__((symbol("fabsf")));
__WG_BOTH double abs(double x) __attribute__((symbol("fabs")));

struct div_t {
    int quot, rem;
};
inline div_t div(int top, int bottom) { return div_t{top / bottom, top % bottom}; }

void* memmove(void* to, const void* from, size_t size);

// A merge sort, which keeps equal elements in order as glibc's does.
inline void qsort(void* base, size_t count, size_t size, int (*compare)(const void*, const void*)) {
    char* items = (char*)base;
    char* merged = (char*)malloc(count * size);
    for (size_t run = 1; run < count; run *= 2) {
        for (size_t first = 0; first + run < count; first += 2 * run) {
            size_t middle = first + run, last = middle + run < count ? middle + run : count;
            size_t left = first, right = middle;
            for (size_t to = first; to < last; to++) {
                bool takes_left =
                    right == last || (left < middle && compare(items + left * size, items + right * size) <= 0);
                memmove(merged + to * size, items + (takes_left ? left++ : right++) * size, size);
            }
            memmove(items + first * size, merged + first * size, (last - first) * size);
        }
    }
    free(merged);
}

inline void* bsearch(const void* key, const void* base, size_t count, size_t size,
                     int (*compare)(const void*, const void*)) {
    for (size_t low = 0, high = count; low < high;) {
        size_t middle = (low + high) / 2;
        char* item = (char*)base + middle * size;
        int order = compare(key, item);
        if (order == 0) return item;
        if (order < 0) high = middle;
        else low = middle + 1;
    }
    return nullptr;
}

namespace std {
using ::malloc; using ::free; using ::calloc; using ::realloc; using ::aligned_alloc; using ::exit; using ::_Exit;
using ::abort; using ::atexit; using ::system; using ::getenv; using ::rand; using ::srand; using ::strtol;
using ::strtoll; using ::strtoul; using ::strtoull; using ::strtod; using ::strtof; using ::atoi; using ::atol;
using ::atoll; using ::atof; using ::abs; using ::labs; using ::llabs; using ::div_t; using ::div; using ::qsort;
using ::bsearch;
}
