//! Crash reports, and recovery from a panic in work that nothing else depends on.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::{Home, Problem, write_whole};

impl Problem {
    /// Does some work, and gives a panic in it as a problem. Whatever the work was changing may be
    /// left half done.
    pub(crate) fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Self> {
        catch_unwind(AssertUnwindSafe(work)).map_err(Self::of_panic)
    }

    /// The problem for a panic's payload, such as joining a panicked thread returns.
    pub(crate) fn of_panic(panic: Box<dyn Any + Send>) -> Self {
        let message = panic
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(panic.downcast_ref::<&str>().copied());
        Self::new(format!(
            "a fault in Sandtable ({})",
            message.unwrap_or("of no known kind")
        ))
    }
}

/// From now on a panic, in any thread, leaves a short report in the user's folder, and says where.
pub fn report_panics(home: Home) {
    let usual_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        usual_hook(panic);
        let autosave = home.autosave();
        let save = if autosave.exists() {
            format!(
                "Your last battle is in {}, and Continue goes on with it.",
                autosave.display()
            )
        } else {
            "There is no autosaved battle.".into()
        };
        let report = format!(
            "Sandtable {} on {} has {panic}\n{save}\n",
            env!("CARGO_PKG_VERSION"),
            std::env::consts::OS
        );
        if write_whole(&home.crash_report(), report).is_ok() {
            eprintln!(
                "{save}\nThere is a report in {}.",
                home.crash_report().display()
            );
        }
    }));
}
