//! The `sandtable` program.

fn main() -> std::process::ExitCode {
    sandtable::run_program()
}
