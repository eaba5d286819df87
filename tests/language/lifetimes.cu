// When objects are made, copied, moved and destroyed. The output is g++'s.
#include <cstdio>
#include <new>
#include <utility>

struct T {
    int id;
    T(int id = 0) : id(id) { printf("+%d ", id); }
    T(const T& other) : id(other.id + 100) { printf("c%d ", id); }
    T(T&& other) : id(other.id + 1000) { printf("m%d ", id); }
    T& operator=(const T& other) { printf("%d=%d ", id, other.id); return *this; }
    T& operator=(T&& other) { printf("%d<-%d ", id, other.id); return *this; }
    ~T() { printf("-%d ", id); }
};
struct Pair { T first{1}, rest[2]; };
struct Derived : T {
    T member;
    Derived() : Derived(5) { printf("delegated "); }
    explicit Derived(int id) : T(id), member(id + 1) {}
};
struct Inherits : Derived { using Derived::Derived; int extra = 3; };
struct Sized { int count = 2, bytes = count * 4; };

T global(70);
const T& bound = T(71);
T& lazy() { static T once(72); return once; }
T fresh() { return T(1); }
T named() { T local(2); local.id++; return local; }
T either(bool first) { T a(3), b(4); if (first) return a; return b; }
T through(T value) { return value; }
int id(const T& value) { return value.id; }

int main() {
    puts("");
    { T a = fresh(), b = named(), c = either(false), d = through(a); } puts("");
    id(5) > 9 && id(6); id(7) > 0 ? id(8) : id(9); puts("");
    { const T& kept = fresh(); int&& part = T(2).id; printf("%d %d ", kept.id, part); } puts("");
    { Pair a; Pair b = a, c = std::move(a); b = c; b = Pair(); } puts("");
    { Derived a; T sliced = a; Inherits b(8); printf("%d ", b.extra); } puts("");
    { T* many = new T[3]{1, 2}; delete[] many; delete new T(4); delete (T*)nullptr; } puts("");
    { alignas(T) char room[sizeof(T)]; T* placed = new (room) T(6); placed->~T(); } puts("");
    { T a(1); T b = a.id ? a : T(2); auto hold = [a, &b, c = T(3)] { return a.id + b.id + c.id; }; printf("%d ", hold()); } puts("");
    for (const T& each : {T(1), T(2)}) printf("%d ", each.id);
    Sized sized{5};
    printf("%d %d ", sized.bytes, Sized().bytes);
    lazy(), lazy();
    puts("");
}
