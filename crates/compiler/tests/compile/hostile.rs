//! What would never end, or never fit, meets a limit.

use crate::compile;

/// Unoptimised code needs more than the 8 MiB that the product has.
fn on_a_large_stack(test: fn()) {
    std::thread::Builder::new().stack_size(64 << 20).spawn(test).unwrap().join().unwrap();
}

#[test]
fn what_never_ends_meets_a_limit() {
    on_a_large_stack(|| {
        let depth = "compiler-depth-limit";
        let cases = [
            ("template <int N> struct A { enum { v = A<N + 1>::v }; }; int x = A<0>::v;", depth),
            ("template <int N> struct A : A<N + 1> {}; A<0> a;", depth),
            ("template <int N> constexpr int v = v<N + 1>; int x = v<0>;", depth),
            ("template <int N> auto f() { return f<N + 1>(); } int x = f<0>();", depth),
            (
                "template <class T> auto f(T t) -> decltype(g(t)); struct S {}; template <class T> auto g(T t) -> decltype(f(t)); int x = f(S());",
                depth,
            ),
            ("struct A { A operator->(); }; int f(A a) { return a->x; }", depth),
            ("struct A { int x = A{}.x; }; A a{};", depth),
            ("template <class T> void f() { f<T*>(); } int main() { f<int>(); }", "type-depth-limit"),
            (
                "template <class A, class B> struct P {}; template <class T> void f() { f<P<T, T>>(); } int main() { f<int>(); }",
                "compiler-step-limit",
            ),
            ("constexpr int f(int n) { return f(n + 1); } constexpr int x = f(0);", "constant-limit"),
            ("constexpr int f() { for (;;); return 0; } int x[f()];", "constant-limit"),
            ("char x[1 << 30][1 << 30][1 << 30];", "type-size-limit"),
            ("char x[1ull << 40];", "array-length-limit"),
            (
                "template <int N> struct B : B<N - 1> {}; template <> struct B<0> {}; struct C : B<90>, B<89>, B<88> {};",
                "base-class-limit",
            ),
        ];
        for (program, code) in cases {
            assert_eq!(compile(&[program]).codes(), [code], "{program}");
        }
    });
}
