struct Base {};
struct Derived : virtual Base {}; //!
int main(int count, char**) {
    typeid(count); //!
    goto inside; //!
    if (count) { inside:; }
    switch (count) {
    case 0: do {
    case 1:; //!
    } while (--count);
    }
}
int (*pointer)(int) = [](auto x) { return x; }; //!
