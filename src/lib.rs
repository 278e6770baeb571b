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

mod api;

pub use api::{Choice, Game, Map, Model, Path, Sight, odds};
pub use content::Problem as Error;
pub use geometry::sight::Verdict;
pub use geometry::{Length, Point};

// The program's own parts. They are public only for its binary, tests and benchmarks, and may
// change in any release.
#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod app;
#[doc(hidden)]
pub mod bot;
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod content;
#[doc(hidden)]
pub mod dispute;
#[doc(hidden)]
pub mod editor;
#[doc(hidden)]
pub mod engine;
#[doc(hidden)]
pub mod geometry;
#[doc(hidden)]
pub mod import;
#[doc(hidden)]
pub mod library;
#[doc(hidden)]
pub mod print;
#[doc(hidden)]
pub mod rules;
