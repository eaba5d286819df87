#pragma once

typedef long ssize_t, off_t, time_t, clock_t, suseconds_t;
typedef int clockid_t, pid_t;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;
typedef signed char int8_t;
typedef short int16_t;
typedef int int32_t;
typedef long int64_t;
typedef unsigned char u_char, u_int8_t;
typedef unsigned short u_int16_t;
typedef unsigned int u_int, u_int32_t;
typedef unsigned long u_int64_t;

struct timeval {
    time_t tv_sec;
    suseconds_t tv_usec;
};

struct timespec {
    time_t tv_sec;
    long tv_nsec;
};
