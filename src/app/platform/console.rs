//! The console on Windows.
//!
//! `sandtable.exe` is a console program, because a terminal neither waits for any other kind nor
//! shares its input with it. A double click therefore opens a console, which the window closes.

use std::io::{IsTerminal, stderr, stdin, stdout};

use windows_sys::Win32::System::Console::{
    FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE,
    SetStdHandle,
};

/// Closes the console if it was opened for this program alone. Returns whether that leaves nowhere
/// to print an error.
pub fn close_if_ours() -> bool {
    let mut processes = [0; 2];
    // SAFETY: the list has room for as many ids as the call is told.
    let count = unsafe { GetConsoleProcessList(processes.as_mut_ptr(), processes.len() as u32) };
    if count != 1 {
        return false;
    }
    let loses_errors = stderr().is_terminal();
    let streams = [
        (STD_INPUT_HANDLE, stdin().is_terminal()),
        (STD_OUTPUT_HANDLE, stdout().is_terminal()),
        (STD_ERROR_HANDLE, loses_errors),
    ];
    for (stream, is_console) in streams {
        // The number of a closed handle is used again, and a warning could then land in a save.
        if is_console {
            // SAFETY: a null handle is how Windows says that a program has no such stream.
            unsafe { SetStdHandle(stream, std::ptr::null_mut()) };
        }
    }
    // SAFETY: no stream refers to the console any more.
    unsafe { FreeConsole() };
    loses_errors
}

/// Says why the window cannot open, when there is no console to say it in.
pub fn show_failure(cause: &str) {
    rfd::MessageDialog::new()
        .set_level(rfd::MessageLevel::Error)
        .set_title("Sandtable")
        .set_description(format!("The window cannot open, because {cause}."))
        .show();
}
