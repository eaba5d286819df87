#define A 3
#define F(x) x * 2
#define HAS defined(A)
#if 1 + 2 * 3 == 7
yes 0;
#else
no 0;
#endif
#if -1 < 0u
yes 1;
#else
no 1;
#endif
#if -1 < 0
yes 2;
#else
no 2;
#endif
#if (1 ? -1 : 0u) > 0
yes 3;
#else
no 3;
#endif
#if 0 && 1 / 0
yes 4;
#else
no 4;
#endif
#if 1 || 1 % 0
yes 5;
#else
no 5;
#endif
#if 0 ? 1 / 0 : 2
yes 6;
#else
no 6;
#endif
#if defined A && defined(A) && !defined B
yes 7;
#else
no 7;
#endif
#if A > 2 and not B
yes 8;
#else
no 8;
#endif
#if UNKNOWN == 0
yes 9;
#else
no 9;
#endif
#if true
yes 10;
#else
no 10;
#endif
#if 'a' == 97 && '\377' < 0
yes 11;
#else
no 11;
#endif
#if -7 / 2 == -3 && -7 % 2 == -1
yes 12;
#else
no 12;
#endif
#if -8 >> 1 == -4
yes 13;
#else
no 13;
#endif
#if 1 << 40 > 0xffffffff
yes 14;
#else
no 14;
#endif
#if 0xffffffff > -1
yes 15;
#else
no 15;
#endif
#if 0xffffffffffffffff > 0
yes 16;
#else
no 16;
#endif
#if ~0 == -1 && (5 ^ 1 | 8 & 12) == 12
yes 17;
#else
no 17;
#endif
#if F(A) == 6
yes 18;
#else
no 18;
#endif
#if HAS
yes 19;
#else
no 19;
#endif
#if __cplusplus >= 201703L
yes 20;
#else
no 20;
#endif
#if 010 == 8 && 0b11 == 3 && 1'0 == 10
yes 21;
#else
no 21;
#endif
#if defined(__has_include) && __has_include("once.h") && !__has_include(<no/such.h>)
yes 22;
#else
no 22;
#endif
#if 0
it's not code，“really” @
#if 1 / 0
#bogus
#else
#endif
/*
#endif
*/
#elif A == 3
second;
#elif 1 / 0
#else
never;
#endif // comment
  #  ifndef A
never;
  #  endif
#
