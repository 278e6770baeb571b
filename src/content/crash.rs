//! What a panic leaves behind.

use super::{Home, write_whole};

/// From now on a panic, in any thread, leaves a short report in the user's folder, and says where.
pub fn report_panics(home: Home) {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        usual(panic);
        let save = match home.autosave() {
            path if path.exists() => {
                format!("Your last battle is in {}, and Continue goes on with it.", path.display())
            }
            _ => "There is no autosaved battle.".into(),
        };
        let report =
            format!("Sandtable {} on {} has {panic}\n{save}\n", env!("CARGO_PKG_VERSION"), std::env::consts::OS);
        if write_whole(&home.crash_report(), report).is_ok() {
            eprintln!("{save}\nThere is a report in {}.", home.crash_report().display());
        }
    }));
}
