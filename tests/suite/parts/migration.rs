//! Rewriting a file's text for the next format.

use sandtable::content::{Migration, Stored};
use serde::Deserialize;

#[derive(Deserialize)]
struct Squad<'a> {
    #[serde(borrow)]
    size: &'a Stored,
    #[serde(borrow)]
    name: &'a Stored,
}

#[test]
fn only_the_named_parts_change_and_the_lines_keep_their_numbers() {
    let text = "Squad(name: \"Żuk\", kept: Far(1),\nsize: (1,\n2),\nlast: true)";
    let mut migration = Migration::new(text, 1);
    let old: Squad = migration.read().unwrap();
    migration.replace(old.size, "3");
    migration.replace(old.name, "None");
    assert_eq!(
        migration.finish(),
        "Squad(name: None, kept: Far(1),\nsize: 3\n,\nlast: true)"
    );
}
