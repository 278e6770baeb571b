//! Sandtable's geometry and rules, without the window.
//!
//! The items on this page are the whole of the library's promise: a program written against them
//! keeps working with every later release.
//!
//! ```
//! use sandtable::{Map, Model, Point, Verdict};
//!
//! let map = Map::parse(
//!     r#"Map(format: 1, name: "Wall", units: Inches, size: (25, 25), terrain: [
//!         (name: "low wall", shape: Box(size: (25, 1, 0.6)), at: (12.5, 18.5, 0)),
//!     ])"#,
//! )?;
//! let shooter = Model::standard(Point::inches(12.0, 4.0, 0.0));
//! let target = Model::standard(Point::inches(12.0, 20.0, 0.0));
//!
//! assert_eq!(shooter.distance(&target).as_inches(), 15.0);
//! let sight = map.sight(&shooter, &target);
//! assert_eq!(sight.verdict, Verdict::Cover);
//! assert_eq!(sight.blockers, ["low wall"]);
//! // 16" along, 0.6" up the wall and 0.6" down again.
//! let path = map.path(&shooter, target.position()).expect("the wall can be climbed");
//! assert!((path.cost.as_inches() - 17.2).abs() < 0.001);
//! # Ok::<(), sandtable::Error>(())
//! ```

#![cfg_attr(
    not(feature = "internals"),
    allow(
        dead_code,
        unused_imports,
        reason = "some items serve only the tests or the window"
    )
)]

mod api;

pub use api::{Choice, Game, Map, Model, Path, Sight, odds};
pub use content::Problem as Error;
pub use geometry::sight::Verdict;
pub use geometry::{Length, Point};

/// The whole `sandtable` program, for its binary.
#[doc(hidden)]
pub fn run_program() -> std::process::ExitCode {
    #[cfg(feature = "gui")]
    let window = app::run;
    #[cfg(not(feature = "gui"))]
    let window = |_, _, _| Err("this Sandtable was built without its `gui` feature".into());
    cli::main(window)
}

// The program's own parts, which may change in any release. The feature `internals` opens them to
// our tests and benchmarks.
#[cfg(all(feature = "gui", not(feature = "internals")))]
mod app;
#[cfg(all(feature = "gui", feature = "internals"))]
pub mod app;
#[cfg(not(feature = "internals"))]
mod bot;
#[cfg(feature = "internals")]
pub mod bot;
#[cfg(not(feature = "internals"))]
mod cli;
#[cfg(feature = "internals")]
pub mod cli;
#[cfg(not(feature = "internals"))]
mod content;
#[cfg(feature = "internals")]
pub mod content;
#[cfg(not(feature = "internals"))]
mod dispute;
#[cfg(feature = "internals")]
pub mod dispute;
#[cfg(not(feature = "internals"))]
mod editor;
#[cfg(feature = "internals")]
pub mod editor;
#[cfg(not(feature = "internals"))]
mod engine;
#[cfg(feature = "internals")]
pub mod engine;
#[cfg(not(feature = "internals"))]
mod generator;
#[cfg(feature = "internals")]
pub mod generator;
#[cfg(not(feature = "internals"))]
mod geometry;
#[cfg(feature = "internals")]
pub mod geometry;
#[cfg(not(feature = "internals"))]
mod import;
#[cfg(feature = "internals")]
pub mod import;
#[cfg(not(feature = "internals"))]
mod library;
#[cfg(feature = "internals")]
pub mod library;
#[cfg(not(feature = "internals"))]
mod miniature;
#[cfg(feature = "internals")]
pub mod miniature;
#[cfg(not(feature = "internals"))]
mod net;
#[cfg(feature = "internals")]
pub mod net;
#[cfg(not(feature = "internals"))]
mod print;
#[cfg(feature = "internals")]
pub mod print;
#[cfg(not(feature = "internals"))]
mod render;
#[cfg(feature = "internals")]
pub mod render;
#[cfg(not(feature = "internals"))]
mod rules;
#[cfg(feature = "internals")]
pub mod rules;
#[cfg(not(feature = "internals"))]
mod sight_rules;
#[cfg(feature = "internals")]
pub mod sight_rules;
