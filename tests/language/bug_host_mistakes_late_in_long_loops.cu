// The host runs a long loop by a quicker way than a short one. That must change no value and miss no mistake.
#include <cassert>
#include <cstdlib>
#include <cstring>

constexpr int N = 40000;

struct __attribute__((packed)) Unaligned {
    char tag;
    int value;
};

// More constants than the quick way has registers.
#define TEN(add, n) add(n##0) add(n##1) add(n##2) add(n##3) add(n##4) add(n##5) add(n##6) add(n##7) add(n##8) add(n##9)
#define ADD(n) sum += n;
#define TENS(n) ADD(n##0) ADD(n##1) ADD(n##2) ADD(n##3) ADD(n##4) ADD(n##5) ADD(n##6) ADD(n##7) ADD(n##8) ADD(n##9)
#define HUNDREDS(n) TENS(n##0) TENS(n##1) TENS(n##2) TENS(n##3) TENS(n##4) TENS(n##5) TENS(n##6) TENS(n##7) TENS(n##8) TENS(n##9)

int sum_of_1000_to_3999(int sum) {
    TEN(HUNDREDS, 1) TEN(HUNDREDS, 2) TEN(HUNDREDS, 3)
    return sum;
}

int main() {
    int* original = (int*)malloc(N * sizeof(int));
    int* copy = (int*)malloc(N * sizeof(int));
    for (int i = 0; i < N; i++) original[i] = i;
    // The two share their pages until one is written.
    memcpy(copy, original, N * sizeof(int));
    for (int i = 0; i < N; i++) copy[i] += original[N - 1 - i];
    int wrong = 0;
    for (int i = 0; i < N; i++) wrong += (copy[i] ^ (N - 1)) | (original[i] ^ i);

    // Some of these lie across two pages.
    Unaligned* records = (Unaligned*)malloc(N * sizeof(Unaligned));
    for (int i = 0; i < N; i++) records[i].value = i;
    for (int i = 0; i < N; i++) wrong += records[i].value ^ i;

    // More arrays than are kept at hand.
    unsigned char* rows[100];
    for (int row = 0; row < 100; row++) rows[row] = (unsigned char*)malloc(50);
    for (int column = 0; column < 50; column++)
        for (int row = 0; row < 100; row++) rows[row][column] = row + column;
    for (int row = 0; row < 100; row++) {
        for (int column = 0; column < 50; column++) wrong += rows[row][column] ^ (row + column);
        free(rows[row]);
    }
    assert(wrong == 0 && sum_of_1000_to_3999(0) == 7498500);

    int* gappy = (int*)malloc(1000 * sizeof(int));
    for (int i = 0; i < 999; i++) gappy[i] = i;
    for (int i = 0; i < 1000; i++) wrong += gappy[i];  // expect: uninitialized
    for (int i = 0; i <= N; i++) original[i] = 0;      // expect: out-of-bounds

    free(original);
    free(copy);
    free(records);
    free(gappy);
}
