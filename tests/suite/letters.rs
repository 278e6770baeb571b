//! Names in other scripts, on paper. These tests go by whatever fonts the system has.

use std::collections::BTreeSet;

use sandtable::print::fonts_for;

use crate::terminal::Terminal;

/// A private letter, which Unicode will never assign.
const IN_NO_FONT: char = '\u{10FFFD}';

fn export(name: &str, file: &str) -> String {
    let terminal = Terminal::new();
    let map =
        format!(r#"Map(format: 1, name: "{name}", units: Inches, size: (24, 24), terrain: [])"#);
    terminal.write("map.ron", map);
    let said = terminal.run(&format!("export map.ron --page 1 --out {file}"));
    assert_eq!(said.code, Some(0), "{}", said.err);
    assert!(terminal.path(file).exists());
    said.err
}

#[test]
fn a_letter_that_no_font_has_is_named_and_the_file_is_still_written() {
    let name = format!("Yard {IN_NO_FONT}");
    for file in ["card.pdf", "card.png"] {
        let warnings = export(&name, file);
        assert!(warnings.contains("No font on this PC has") && warnings.contains("U+10FFFD"));
    }
    assert_eq!(export(&name, "card.svg"), "");
}

#[test]
fn a_name_is_printed_whole_unless_the_system_lacks_one_of_its_letters() {
    let names = [
        "Двор 2",
        "砂の庭 2",
        "水库 Yard",
        "모래밭 Yard",
        "ساحة السلام Yard (2)",
    ];
    for name in names {
        let (_, missing) = fonts_for(name.chars().collect());
        let expected = missing
            .warning()
            .map(|warning| format!("warning: {warning}\n"));
        assert_eq!(
            export(name, "card.pdf"),
            expected.unwrap_or_default(),
            "{name}"
        );
    }
}

#[test]
fn our_own_font_has_cyrillic_and_greek() {
    let (fonts, missing) = fonts_for(BTreeSet::from(['Ж', 'λ', IN_NO_FONT]));
    assert!(!fonts.is_empty());
    assert_eq!(missing.0, BTreeSet::from([IN_NO_FONT]));
}
