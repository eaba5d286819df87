// Several bases, virtual calls, casts and pointers to members. The output is g++'s.
#include <cstdio>

struct Empty {};
struct Named {
    const char* name = "named";
    Named() { printf("%s ", kind()); }
    virtual ~Named() { printf("~%s ", kind()); }
    virtual const char* kind() const { return "Named"; }
};
struct Extent { double low, high; };
struct Sized {
    int size = 4;
    virtual ~Sized() = default;
    virtual int bytes(int each = 1) const = 0;
    virtual Extent extent() const { return {0, 1}; }
};
class Both final : Empty, public Named, public Sized {
    friend int secret(const Both&);
    int hidden = 7;
public:
    static int made;
    static constexpr int LIMIT = 3;
    Both() { made++; }
    ~Both() override { printf("~Both "); }
    const char* kind() const override { return "Both"; }
    int bytes(int each) const override { return size * each + hidden; }
    Extent extent() const override { return {Sized::extent().high, 1.0 * hidden}; }
    struct Inner { int get(const Both& both) { return both.hidden; } };
};
int Both::made;
int secret(const Both& both) { return both.hidden; }

struct Base { int f(int) { return 1; } int g() & { return 1; } int g() && { return 2; } mutable int calls = 0; };
struct Hides : Base, Empty { using Base::f; int f(double) { return 2; } };
struct Plain : Extent, Base { int last; };
int which(Named*) { return 1; }
int which(void*) { return 2; }
int which(bool) { return 3; }

int main() {
    Both* both = new Both;
    Sized* sized = both;
    printf("%zu %zu %d %d %g %d\n", sizeof(Both), sizeof(Hides), (void*)sized != both, sized->bytes(), sized->extent().high, sized == both);
    Named plain;
    printf("%d %d ", static_cast<Both*>(sized) == both, dynamic_cast<Named*>(sized) == both);
    printf("%d %d\n", !dynamic_cast<Both*>(&plain), (Sized*)(Both*)nullptr == nullptr);
    Named& named = dynamic_cast<Named&>(*sized);
    int (Sized::*method)(int) const = &Sized::bytes;
    int Sized::*member = &Sized::size;
    both->*member = 10;
    printf("%s %d %d %d %d\n", named.kind(), (sized->*method)(2), secret(*both), Both::Inner().get(*both), which(both));
    delete sized;
    Hides hides;
    const Hides& fixed = hides;
    fixed.calls++;
    Plain aggregate{{1, 2}, {3}, 4};
    printf("%d %d %d %d %d %d\n", hides.f(1), hides.f(1.0), hides.g(), Hides().g(), Both::made + both->LIMIT, aggregate.calls + aggregate.last);
}
