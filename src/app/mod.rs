//! The window.
pub fn run(_: crate::content::Home, _: crate::cli::Launch) -> Result<(), String> {
    Err("there is no window yet".into())
}
