#define ALL(...) f(__VA_ARGS__) #__VA_ARGS__
ALL() ALL(1) ALL(1,  (2, 3), 4);
#define GNU(format, ...) printf(format, ##__VA_ARGS__)
#define ONE 1
GNU("a") GNU("a", ) GNU("a", ONE, 2) GNU("a", GNU("b"));
#define ONLY(...) g(0, ## __VA_ARGS__)
ONLY() ONLY(1);
#define NAMED(first, rest...) h(first, ##rest)
NAMED(1) NAMED(1, 2, 3);
#define EMPTY
#define OPT(a, ...) k(a __VA_OPT__(, (a) ,) __VA_ARGS__)
OPT(1) OPT(1, ) OPT(1, EMPTY) OPT(ONE, 2, 3);
#define JOIN(a, ...) a ## __VA_OPT__(x y) ## z
JOIN(p) JOIN(p, 1);
#define PICK(a, b, c, n, ...) n
#define COUNT(...) PICK(__VA_ARGS__, 3, 2, 1, 0)
COUNT(a) COUNT(a, b) COUNT(a, b, c);
#define SUFFIX(a, ...) a ## __VA_ARGS__
SUFFIX(x) SUFFIX(x, y, z);
