//! No input makes the compiler panic, overflow its stack or run for ever.

use crate::{compile, programs};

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

/// Swaps words and signs for others from the same program, which mostly parses and rarely makes sense.
#[test]
fn damaged_programs_get_a_module_or_an_error() {
    on_a_large_stack(|| {
        let seeds: u64 = std::env::var("WARPGLASS_FUZZ_ROUNDS").map_or(2, |rounds| rounds.parse().unwrap());
        for (path, text) in programs("../../tests/language").into_iter().chain(programs("tests/compile/err")) {
            let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
            let letters: Vec<_> = text.chars().collect();
            let pieces: Vec<String> =
                letters.chunk_by(|&a, &b| is_word(a) && is_word(b)).map(String::from_iter).collect();
            for seed in 0..seeds {
                let mut random = fastrand::Rng::with_seed(seed);
                let mut damaged = pieces.clone();
                for class in
                    [|piece: &str| piece.starts_with(char::is_alphanumeric), |piece: &str| "*&+-.".contains(piece)]
                {
                    let places: Vec<_> = (pieces.len() / 8..pieces.len()).filter(|&at| class(&pieces[at])).collect();
                    for _ in 0..random.usize(..3) {
                        if let (Some(&to), Some(&from)) = (random.choice(&places), random.choice(&places)) {
                            damaged[to] = pieces[from].clone();
                        }
                    }
                }
                let text = damaged.concat();
                let outcome = std::panic::catch_unwind(|| compile(&[&text]))
                    .unwrap_or_else(|_| panic!("{}, seed {seed}", path.display()));
                let has_error = outcome.problems.iter().any(|problem| problem.severity == base::Severity::Error);
                assert_ne!(outcome.module.is_some(), has_error, "{}, seed {seed}", path.display());
                let points_at_user = |problem: &base::Problem| {
                    problem.spans.first().is_some_and(|&span| !outcome.sources.is_built_in(span))
                };
                assert!(outcome.problems.iter().all(points_at_user), "{}, seed {seed}", path.display());
                let mut bodies = outcome.module.iter().flat_map(|module| module.functions.iter());
                assert!(
                    bodies.all(|(_, function)| function.is_library || function.body.is_some()),
                    "{}, seed {seed}",
                    path.display()
                );
            }
        }
    });
}
