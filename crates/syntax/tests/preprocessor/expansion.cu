#define SELF SELF + 1
#define PING PONG ping
#define PONG PING pong
SELF; PING; PONG;
#define ID(x) x
#define CALL ID
CALL(1) CALL (2) CALL; ID(ID)(3); ID(ID(ID(SELF)));
#define OPEN(x) x * NEXT
#define NEXT(x) OPEN(x)
OPEN(2)(9);
#define STR(x) #x
#define XSTR(x) STR(x)
#define N 4
STR(N) XSTR(N) STR(  a   +b /* c */ d  ) STR("a\n" '"' '\\') STR() XSTR(ID( a )b) XSTR(-N) STR(a
b) STR(x >> 1 and y);
#define CAT(a, b) a ## b
#define XCAT(a, b) CAT(a, b)
CAT(N, N) XCAT(N, N) CAT(, N) CAT(N, ) CAT(,) CAT(+, =) CAT(1, e3) CAT(I, D)(5) CAT(L, "x") CAT(a b, c d);
#define THREE(a, b, c) [a ## b ## c]
THREE(1,,3) THREE(,,) THREE(,2,) THREE(,,3);
#define EMPTY
#define DEFER(f) f EMPTY
#define NOTHING() nothing
DEFER(NOTHING)() ID(DEFER(NOTHING)()) NOTHING( );
#define FIRST(a, b) a
FIRST((1, 2), 3) FIRST(, 1) FIRST(k<<<1, 2);
#define LEFT ID(
LEFT 7);
#define NOT_FUNCTION (x) x
NOT_FUNCTION;
#define LONG(a) \
    do { \
        a; \
    } wh\
ile (0)
LONG(go); // a comment \
that goes on
#define int long
int x;
#undef int
int y;
#define UNIQUE XCAT(name_, __COUNTER__)
#define TWICE(x) x x
UNIQUE UNIQUE TWICE(__COUNTER__);
#define HASH # not
a HASH;
1'000 0x1p-3 1.e+5 a+++b a...b 0xe+1 R"x(raw "N"
// N)x" "N" u8"N";
#define WHERE(x) x __LINE__
WHERE(
    __LINE__
);
FIRST(
#ifdef N
    yes
#else
    no
#endif
    , 0);
#pragma push_macro("N")
#undef N
#define N 5
N
#pragma pop_macro("N")
N;
