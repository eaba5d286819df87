/* The work of irregular_walk.cu as scalar loops. Prints the same line. */
#include <stdio.h>
#include <stdlib.h>

enum { N = 1 << 18, BINS = 32 };

int main(void) {
    unsigned *next = malloc(N * sizeof(unsigned)), bins[BINS] = {0};
    for (unsigned i = 0; i < N; i++) {
        unsigned mixed = i * 2654435761u;
        next[i] = ((mixed ^ mixed >> 15) * 2246822519u >> 8) % N;
    }
    for (unsigned start = 0; start < N; start++) {
        unsigned at = start, sum = 0;
        int steps = 0;
        do {
            at = next[at];
            if (at & 16) sum += at;
            else sum ^= at >> 3;
            steps++;
        } while (at % 8 != 0 && steps < BINS - 1);
        bins[steps] += sum;
    }

    unsigned checksum = 0;
    for (int i = 0; i < BINS; i++) checksum = checksum * 31u + bins[i];
    printf("irregular_walk checksum %u\n", checksum);

    free(next);
    return 0;
}
