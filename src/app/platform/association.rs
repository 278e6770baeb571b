//! Makes a double click on one of our files open it, on Windows. The zip has no installer to do that.

use std::path::Path;

use windows_registry::{CURRENT_USER, Key};
use windows_sys::Win32::UI::Shell::{SHCNE_ASSOCCHANGED, SHCNF_IDLIST, SHChangeNotify};

use crate::content::Problem;

/// Our name among the registry's kinds of file.
const KIND: &str = "Sandtable.File";

/// Registers this program for the present user.
pub fn register() -> Result<(), Problem> {
    let program = std::env::current_exe().map_err(Problem::new)?;
    let classes = CURRENT_USER.create(r"Software\Classes");
    classes
        .and_then(|classes| register_in(&classes, &program))
        .map_err(|error| Problem::new(format!("Windows refused: {error}")))?;
    let nothing = std::ptr::null();
    // SAFETY: this event takes no items.
    unsafe { SHChangeNotify(SHCNE_ASSOCCHANGED as _, SHCNF_IDLIST as _, nothing, nothing) };
    Ok(())
}

/// Another program that has `.ron` files keeps them, and ours is then offered under Open with.
pub fn register_in(classes: &Key, program: &Path) -> windows_registry::Result<()> {
    let program = program.display();
    let kind = classes.create(KIND)?;
    kind.set_string("", "Sandtable file")?;
    kind.create("DefaultIcon")?
        .set_string("", format!("{program},0"))?;
    kind.create(r"shell\open\command")?
        .set_string("", format!(r#""{program}" "%1""#))?;

    let extension = classes.create(".ron")?;
    extension.create("OpenWithProgids")?.set_string(KIND, "")?;
    if extension.get_string("").unwrap_or_default().is_empty() {
        extension.set_string("", KIND)?;
    }
    Ok(())
}
