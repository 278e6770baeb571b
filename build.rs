//! `include_dir!` does not notice changed files, so Cargo is told which folders are built in.

fn main() {
    println!("cargo:rerun-if-changed=maps");
    println!("cargo:rerun-if-changed=units");
}
