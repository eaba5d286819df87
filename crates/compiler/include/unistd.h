#pragma once

#define STDIN_FILENO 0
#define STDOUT_FILENO 1
#define STDERR_FILENO 2

typedef unsigned useconds_t;

inline unsigned sleep(unsigned __seconds) {
    __wg_sleep(__seconds * 1e9);
    return 0;
}

inline int usleep(useconds_t __microseconds) {
    __wg_sleep(__microseconds * 1e3);
    return 0;
}

inline int getpagesize() { return 4096; }
void _exit(int __status) __attribute__((symbol("_Exit")));
pid_t getpid();
pid_t fork();
long sysconf(int __name);
int gethostname(char* __name, size_t __size);
int access(const char* __path, int __mode);
ssize_t read(int __file, void* __bytes, size_t __size);
ssize_t write(int __file, const void* __bytes, size_t __size);
int close(int __file);
