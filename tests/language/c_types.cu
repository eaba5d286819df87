// C's declarations, conversions and layout. The output is g++'s.
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef struct Node { int value; struct Node* next; } Node;
typedef struct { char tag; union { int i; float f; }; struct { short x, y; } at; } Tagged;
struct Bits { unsigned a : 3; int b : 5; unsigned : 0; bool on : 1, off : 1; long wide : 40; };
#pragma pack(push, 1)
struct Packed { char c; int i; short s; };
#pragma pack(pop)
struct alignas(32) Wide { char c; alignas(8) char d; };
struct Message { int length; char text[]; };
enum Colour { RED, GREEN = 5, BLUE, LAST = BLUE * 2 };
enum class Small : unsigned char { A = 200, B };
enum Huge { TOP = 0xffffffffu };

int table[][3] = {1, 2, 3, {4}, 7, 8};
int* middle = &table[1][0] + 1;
const char* names[] = {"zero", "one"};
char word[8] = "abc";
Node tail = {2, 0}, head = {1, &tail};
extern int later[];
int later[] = {9, 8, 7};
static int next_id() { static int id = 40; return id++; }
int first_id = next_id(), second_id = next_id();
int twice(int x) { return 2 * x; }
int (*pick(int))(int) { return twice; }

int main() {
    printf("%zu %zu %zu %zu %zu\n", sizeof(Tagged), sizeof(Bits), sizeof(Packed), sizeof(Wide), sizeof(Message));
    printf("%zu %zu %zu\n", offsetof(Tagged, at.y), offsetof(Packed, s), offsetof(Wide, d));
    printf("%zu %d %d %d %s %s %d\n", sizeof table, table[1][1], table[2][1], *middle, names[1], word, head.next->value);
    printf("%d %d %d %zu %zu %d\n", LAST, (int)Small::B, TOP > 0, sizeof(Small), sizeof later, pick(0)(later[1]));
    printf("%d %d %d\n", first_id, second_id, next_id());

    Bits bits = {9, -3, true, false, -5};
    bits.a += 6;
    int old = bits.b--;
    bits.off = 7;
    bits.wide <<= 33;
    printf("%u %d %d %d %d %ld %d\n", bits.a, bits.b, old, bits.on, bits.off, (long)bits.wide, bits.a - 8 < 0);

    Tagged tagged = {.tag = 't', .f = 1.0f, .at = {3, 4}};
    printf("%c %x %d\n", tagged.tag, tagged.i, tagged.at.y);
    unsigned char small = 250;
    small += 10;
    short narrow = 70000 * 1L;
    bool flag = 0.5;
    printf("%d %d %d %d %d %ld\n", small, narrow, flag + flag, -1 < 0u, -1L < 0u, 1L << 40 >> 38);
    int a = 1, b = 2;
    (a < b ? a : b) = 10;
    (a += 2) *= 2;
    ++ ++b;
    a = b = (a++, a + b);
    printf("%d %d %g %zu\n", a, b, true ? 1 : 2.5, sizeof(true ? 'a' : 'b'));

    int rows = 2, columns = a - 26;
    int grid[rows][columns];
    memset(grid, 0, sizeof grid);
    int (*row)[columns] = grid;
    (++row)[0][2] = 5;
    printf("%zu %d %td\n", sizeof grid, grid[1][2], row - grid);
    Node* node = (Node*)memset(new char[sizeof *node], 0, sizeof *node);
    printf("%d %d\n", node->next == NULL, ({ int t = 3; t * t; }));
    delete[] (char*)node;
    union { uint32_t whole; uint8_t bytes[4]; };
    whole = 0x01020304;
    printf("%d %s\n", bytes[0], __func__);
}
