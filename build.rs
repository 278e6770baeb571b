//! Tells Cargo which folders are built in, and gives the program for Windows its icon.

use std::{env, io};

/// The size of the main thread's stack on Linux and macOS, which our limits on nesting assume.
const STACK: usize = 8 << 20;

fn main() -> io::Result<()> {
    // `include_dir!` does not notice changed files.
    println!("cargo:rerun-if-changed=maps");
    println!("cargo:rerun-if-changed=units");

    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let icon = "packaging/sandtable.ico";
        println!("cargo:rerun-if-changed={icon}");
        winresource::WindowsResource::new()
            .set_icon(icon)
            .set("ProductName", "Sandtable")
            .set("FileDescription", "Sandtable")
            .compile()?;
        if env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|tools| tools == "msvc") {
            println!("cargo:rustc-link-arg-bins=/STACK:{STACK}");
        } else {
            println!("cargo:rustc-link-arg-bins=-Wl,--stack,{STACK}");
        }
    }
    Ok(())
}
