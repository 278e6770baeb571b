//! The `sandtable` program.

fn main() -> std::process::ExitCode {
    #[cfg(feature = "gui")]
    let window = sandtable::app::run;
    #[cfg(not(feature = "gui"))]
    let window = |_, _, _| Err("this Sandtable was built without its `gui` feature".into());
    sandtable::cli::main(window)
}
