// goto in both directions, switch, and the destructors that a jump runs. The output is g++'s.
#include <stdarg.h>
#include <stdio.h>

struct Scope {
    const char* name;
    Scope(const char* name) : name(name) { printf("+%s ", name); }
    ~Scope() { printf("-%s ", name); }
    explicit operator bool() const { return *name != 'z'; }
};

int machine(int n) {
    int steps = 0;
start:
    if (n == 1) goto done;
    steps++;
    if (n % 2) goto odd;
    n /= 2;
    goto start;
odd:
    n = 3 * n + 1;
    for (;;) goto start;
done:
    return steps;
}

int cases(int n) {
    int sum = 0;
    switch (n) {
    case 0: sum += 1;
    again:
    case 1: sum += 10; if (sum < 30) goto again; break;
    default: goto last;
    case 2: sum = 2;
    last: sum += 100;
    }
    return sum;
}

int leave(int how) {
    Scope outer("o");
    for (int i = 0; i < 2; i++) {
        Scope inner("i");
        if (how == 0) continue;
        if (how == 1) break;
        if (how == 2) return printf("r ");
        goto out;
    }
out:
    return 0;
}

double sum(const char* kinds, ...) {
    va_list list;
    va_start(list, kinds);
    double total = 0;
    for (; *kinds; kinds++) total += *kinds == 'i' ? va_arg(list, int) : *kinds == 'd' ? va_arg(list, double) : *va_arg(list, char*);
    va_end(list);
    return total;
}

int main() {
    printf("%d %d %d %d %d %g\n", machine(27), cases(0), cases(1), cases(2), cases(9), sum("ids", -4, 0.5f, "A"));
    for (int how = 0; how < 4; how++) leave(how), puts("");
    const char* names[] = {"a", "b", "z"};
    int turn = 0;
    while (Scope scope = names[turn++]) printf("%d ", turn);
    if (Scope scope("z"); scope) puts("never"); else printf("else ");
    do { if (--turn == 1) continue; printf("%d ", turn); } while (turn);
retry:
    Scope again("t");
    if (turn++ < 1) goto retry;
    switch (long wide = 1L << 40; wide) { case 0: puts("low"); break; case 1L << 40: puts("high"); }
}
