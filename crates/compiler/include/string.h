#pragma once

void* __wg_host_memcpy(void* to, const void* from, size_t size) __attribute__((symbol("memcpy")));
void* __wg_host_memset(void* to, int byte, size_t size) __attribute__((symbol("memset")));

// On the device these are loops, so that their accesses are counted.
__WG_BOTH inline void* memcpy(void* to, const void* from, size_t size) {
    if (!__wg_on_device()) return __wg_host_memcpy(to, from, size);
    for (size_t i = 0; i < size; i++) ((char*)to)[i] = ((const char*)from)[i];
    return to;
}

__WG_BOTH inline void* memset(void* to, int byte, size_t size) {
    if (!__wg_on_device()) return __wg_host_memset(to, byte, size);
    for (size_t i = 0; i < size; i++) ((char*)to)[i] = (char)byte;
    return to;
}

inline void bzero(void* to, size_t size) { memset(to, 0, size); }
int memcmp(const void* left, const void* right, size_t size);
void* memchr(const void* bytes, int byte, size_t size);
size_t strlen(const char* text);
size_t strnlen(const char* text, size_t most);
char* strcpy(char* to, const char* from);
char* strncpy(char* to, const char* from, size_t size);
char* strcat(char* to, const char* from);
char* strncat(char* to, const char* from, size_t most);
char* strdup(const char* text);
int strcmp(const char* left, const char* right);
int strncmp(const char* left, const char* right, size_t most);
int strcasecmp(const char* left, const char* right);
int strncasecmp(const char* left, const char* right, size_t most);
char* strchr(const char* text, int character);
char* strrchr(const char* text, int character);
char* strstr(const char* text, const char* part);
char* strpbrk(const char* text, const char* characters);
size_t strspn(const char* text, const char* characters);
size_t strcspn(const char* text, const char* characters);
char* strtok(char* text, const char* separators);
char* strerror(int code);
