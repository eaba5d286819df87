use crate::compile;

fn names(module: &ir::Module) -> Vec<&str> {
    let mut names: Vec<_> =
        module.functions.iter().filter(|(_, each)| !each.is_library).map(|(_, each)| &*each.name).collect();
    names.sort();
    names
}

#[test]
fn files_share_what_is_external_and_keep_what_is_not() {
    let common = "inline int shared() { return 1; }  static int own() { return 2; }  namespace { int hidden; }
                  extern int counter;  template <class T> __global__ void fill(T*);  int other(float);";
    let first = format!(
        "{common} int main() {{ fill<float><<<1, 1>>>(0); return shared() + own() + other(1) + counter + hidden; }}"
    );
    let second = format!(
        "{common} int counter = 3;  int other(float) {{ return shared() + own() + hidden; }}  int unused() {{ return 0; }}
         template <class T> __global__ void fill(T*) {{}}  template __global__ void fill(float*);"
    );
    let outcome = compile(&[&first, &second]);
    assert_eq!(names(outcome.module()), ["fill<float>", "main", "other", "own", "own", "shared"]);
    let bytes = |name| {
        outcome
            .module()
            .globals
            .iter()
            .filter(|(_, each)| each.name == name)
            .map(|(_, each)| each.bytes.clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(bytes("counter"), [[3]]);
    assert_eq!(bytes("hidden").len(), 2);
}

#[test]
fn a_missing_or_repeated_definition_is_an_error() {
    assert_eq!(
        compile(&["int f(int); int main() { return f(1); }", "int f(long) { return 0; }"]).codes(),
        ["never-defined"]
    );
    assert_eq!(compile(&["extern int n; int main() { return n; }"]).codes(), ["never-defined"]);
    assert_eq!(compile(&["int main() {}", "int main() {}"]).codes(), ["defined-in-two-files"]);
}

#[test]
fn a_function_that_the_user_declares_and_then_defines_replaces_the_librarys() {
    let outcome = compile(&["int rand(); int main() { return rand(); } int rand() { return 4; }"]);
    assert_eq!(names(outcome.module()), ["main", "rand"]);
}
