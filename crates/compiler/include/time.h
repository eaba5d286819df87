// Every clock reads the simulated one.
#pragma once

#define CLOCKS_PER_SEC 1000000L
#define CLOCK_REALTIME 0
#define CLOCK_MONOTONIC 1
#define CLOCK_PROCESS_CPUTIME_ID 2
#define CLOCK_THREAD_CPUTIME_ID 3
#define CLOCK_MONOTONIC_RAW 4
#define TIME_UTC 1

struct tm {
    int tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year, tm_wday, tm_yday, tm_isdst;
};

// Nanoseconds since 1970.
long __wg_now();
void __wg_sleep(double nanoseconds);

__WG_BOTH clock_t clock();
time_t time(time_t* also);
inline double difftime(time_t later, time_t earlier) { return later - earlier; }

inline int clock_gettime(clockid_t, timespec* out) {
    long now = __wg_now();
    out->tv_sec = now / 1000000000;
    out->tv_nsec = now % 1000000000;
    return 0;
}

inline int timespec_get(timespec* out, int base) { return clock_gettime(CLOCK_REALTIME, out) + base; }

inline int nanosleep(const timespec* length, timespec*) {
    __wg_sleep(length->tv_sec * 1e9 + length->tv_nsec);
    return 0;
}

tm* localtime(const time_t* when);
tm* gmtime(const time_t* when);
time_t mktime(tm* parts);
char* ctime(const time_t* when);
char* asctime(const tm* parts);
size_t strftime(char* out, size_t size, const char* format, const tm* parts);
