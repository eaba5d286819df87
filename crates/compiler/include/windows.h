// The timers that programs from Windows use, and nothing else of it.
#pragma once

typedef int BOOL;
typedef unsigned DWORD;
typedef long long LONGLONG;

struct LARGE_INTEGER {
    LONGLONG QuadPart;
};

inline void Sleep(DWORD milliseconds) { __wg_sleep(milliseconds * 1e6); }
inline DWORD GetTickCount() { return clock() / 1000; }

inline BOOL QueryPerformanceFrequency(LARGE_INTEGER* out) {
    out->QuadPart = CLOCKS_PER_SEC;
    return 1;
}

inline BOOL QueryPerformanceCounter(LARGE_INTEGER* out) {
    out->QuadPart = clock();
    return 1;
}
