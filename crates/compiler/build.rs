fn main() {
    // `include_dir!` alone does not notice a header that is added or changed.
    println!("cargo::rerun-if-changed=include");
}
