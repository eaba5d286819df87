fn main() {
    // `include_dir!` alone does not notice a file that is added.
    println!("cargo::rerun-if-changed=en");
}
