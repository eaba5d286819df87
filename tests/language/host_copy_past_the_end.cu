// A copy that reaches past a variable is reported, and still gets the bytes that exist.
#include <stdio.h>

struct Pair { short low, high; };

int main() {
    short alone = 1234;
    Pair pair = *(Pair*)&alone;  // expect: out-of-bounds
    printf("%d %d\n", pair.low, pair.high);
}
