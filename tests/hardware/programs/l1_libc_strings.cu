// Number parsing, string searches, sorting and character classes of the C library, on the host.
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int descending(const void* a, const void* b) { return *(const int*)b - *(const int*)a; }

void goodbye() { puts("goodbye"); }

int main() {
    atexit(goodbye);
    char* end;
    long hex = strtol("  -0x1Fzz", &end, 0);
    printf("%ld [%s] %ld %lu %ld\n", hex, end, strtol("0755", NULL, 0), strtoul("-1", NULL, 10), strtol("99999999999999999999", NULL, 10));
    double real = strtod(" 1.5e3x", &end);
    printf("%g [%s] %g %g %g %lld\n", real, end, atof(".5e"), atof("-inf"), atof("none"), atoll("123456789012"));
    char line[] = "a,bb;;ccc", copy[16];
    for (char* word = strtok(line, ",;"); word; word = strtok(NULL, ",;")) printf("<%s>", word);
    strncpy(copy, "warp", sizeof(copy));
    strncat(copy, "glassware", 5);
    printf(" %s %s %s %s\n", copy, strchr(copy, 'a'), strrchr(copy, 'a'), strstr(copy, "pg"));
    printf("%d %d %d %d\n", strcmp(copy, "wax") < 0, strncmp(copy, "wax", 2), memcmp(copy, "war", 3), strcasecmp(copy, "WarpGlass"));
    memmove(copy + 1, copy, 6);
    printf("%s %zu %zu %c%c %d\n", copy, strspn(copy, "aw"), strcspn(copy, "g"), toupper('a'), tolower('Q'), !!isdigit('7') + !!isspace('x'));
    int values[] = {3, 9, -1, 4, 4, 12, 0}, key = 4;
    qsort(values, 7, sizeof(int), descending);
    for (int i = 0; i < 7; i++) printf("%d ", values[i]);
    printf("%d\n", *(int*)bsearch(&key, values, 7, sizeof(int), descending));
    int* grown = (int*)calloc(2, sizeof(int));
    grown[1] = 7;
    grown = (int*)realloc(grown, 100 * sizeof(int));
    printf("%d %d\n", grown[0], grown[1]);
    free(grown);
    int width, height;
    float scale;
    char name[8];
    int found = sscanf("640x480 0.25 tile", "%dx%d %f %7s", &width, &height, &scale, name);
    printf("%d: %d %d %g %s\n", found, width, height, scale, name);
    unsigned state = 5;
    srand48(7);
    double uniform = drand48();
    long whole = lrand48();
    printf("%.17g %ld %d %ld\n", uniform, whole, rand_r(&state), random());
    printf("[%p] [%10s] [%#.3g] [%+.0e] [%-+6d] [%#x] [%.0d] [%A] [%.2a]\n", (void*)0, "", 100.0, 25.0, 3, 0, 0, 255.5, 1.999);
    return 0;
}
