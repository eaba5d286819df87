// Stands in for the CUDA samples' header of this name: a stopwatch that counts milliseconds.
#pragma once

class StopWatchInterface {
public:
    void start() {
        __started = __wg_now();
        __is_running = true;
    }

    void stop() {
        __total = getTime();
        __is_running = false;
        __sessions++;
    }

    void reset() {
        __total = __sessions = 0;
        if (__is_running) start();
    }

    float getTime() { return __is_running ? __total + (__wg_now() - __started) / 1e6 : __total; }
    float getAverageTime() { return __sessions ? __total / __sessions : 0; }

private:
    long __started = 0;
    float __total = 0;
    int __sessions = 0;
    bool __is_running = false;
};

inline bool sdkCreateTimer(StopWatchInterface** timer) { return (*timer = new StopWatchInterface()); }

inline bool sdkDeleteTimer(StopWatchInterface** timer) {
    delete *timer;
    *timer = nullptr;
    return true;
}

inline bool sdkStartTimer(StopWatchInterface** timer) { return *timer ? ((*timer)->start(), true) : true; }
inline bool sdkStopTimer(StopWatchInterface** timer) { return *timer ? ((*timer)->stop(), true) : true; }
inline bool sdkResetTimer(StopWatchInterface** timer) { return *timer ? ((*timer)->reset(), true) : true; }
inline float sdkGetTimerValue(StopWatchInterface** timer) { return *timer ? (*timer)->getTime() : 0; }
inline float sdkGetAverageTimerValue(StopWatchInterface** timer) { return *timer ? (*timer)->getAverageTime() : 0; }
