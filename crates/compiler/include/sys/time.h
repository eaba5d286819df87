#pragma once

struct timezone {
    int tz_minuteswest, tz_dsttime;
};

inline int gettimeofday(timeval* __out, void*) {
    long __now = __wg_now();
    __out->tv_sec = __now / 1000000000;
    __out->tv_usec = __now % 1000000000 / 1000;
    return 0;
}

inline void timersub(const timeval* __later, const timeval* __earlier, timeval* __out) {
    long __apart = (__later->tv_sec - __earlier->tv_sec) * 1000000 + __later->tv_usec - __earlier->tv_usec;
    __out->tv_usec = (__apart % 1000000 + 1000000) % 1000000;
    __out->tv_sec = (__apart - __out->tv_usec) / 1000000;
}
