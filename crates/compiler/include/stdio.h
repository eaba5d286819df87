// Output is complete. There is no keyboard and there are no files, so those functions are only declared.
#pragma once

typedef struct _IO_FILE FILE;
typedef unsigned long long* va_list;

#define stdin ((FILE*)1)
#define stdout ((FILE*)2)
#define stderr ((FILE*)3)
#define EOF (-1)
#define BUFSIZ 8192
#define FILENAME_MAX 4096
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
#define _IOFBF 0
#define _IOLBF 1
#define _IONBF 2

__WG_BOTH int printf(const char* __format, ...);
int fprintf(FILE* __file, const char* __format, ...);
int sprintf(char* __out, const char* __format, ...);
int snprintf(char* __out, size_t __size, const char* __format, ...);
int vprintf(const char* __format, va_list __arguments);
int vfprintf(FILE* __file, const char* __format, va_list __arguments);
int vsprintf(char* __out, const char* __format, va_list __arguments);
int vsnprintf(char* __out, size_t __size, const char* __format, va_list __arguments);
int puts(const char* __text);
int fputs(const char* __text, FILE* __file);
int putchar(int __character);
int putc(int __character, FILE* __file);
int fputc(int __character, FILE* __file);
size_t fwrite(const void* __items, size_t __size, size_t __count, FILE* __file);
void perror(const char* __text);
inline int fflush(FILE*) { return 0; }
inline void setbuf(FILE*, char*) {}
inline int setvbuf(FILE*, char*, int, size_t) { return 0; }
int sscanf(const char* __text, const char* __format, ...);

int getchar();
int getc(FILE* __file);
int fgetc(FILE* __file);
int scanf(const char* __format, ...);
int fscanf(FILE* __file, const char* __format, ...);
char* fgets(char* __out, int __size, FILE* __file);
size_t fread(void* __items, size_t __size, size_t __count, FILE* __file);
FILE* fopen(const char* __path, const char* __mode);
FILE* freopen(const char* __path, const char* __mode, FILE* __file);
int fclose(FILE* __file);
int fseek(FILE* __file, long __offset, int __origin);
long ftell(FILE* __file);
void rewind(FILE* __file);
int feof(FILE* __file);
int ferror(FILE* __file);
int remove(const char* __path);
int rename(const char* __from, const char* __to);
