//! Reading the manual for the help.

use sandtable::app::help::manual::parse;

/// Each paragraph of a page, with its bold text in angle brackets.
fn lines(markdown: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for section in parse(markdown) {
        for paragraph in section.paragraphs {
            let mut line = String::new();
            for span in paragraph.spans {
                if span.is_bold {
                    line.push_str(&format!("<{}>", span.text));
                } else {
                    line.push_str(&span.text);
                }
            }
            lines.push(line);
        }
    }
    lines
}

#[test]
fn a_paragraph_keeps_its_bold_and_the_text_of_its_links_and_code() {
    let page = "A **bold** word,\n[a link](maps.md) and `[code]`.";
    assert_eq!(lines(page), ["A <bold> word, a link and [code]."]);
}

#[test]
fn each_item_and_each_row_is_one_line() {
    let lists = "- a\n  b\n  - c\n\n1. d\n2. e";
    assert_eq!(lines(lists), ["•  a b", "•  c", "1. d", "2. e"]);
    let table = "| Key | Does | When |\n|---|---|---|\n| F1 | help | always |";
    assert_eq!(lines(table), ["<F1:>  help | always"]);
}

#[test]
fn listings_and_pictures_are_left_out() {
    let page = "![A map](map.jpg)\n\n```\n# listing\n```\n\nKept.";
    assert_eq!(lines(page), ["Kept."]);
}

#[test]
fn a_search_also_looks_in_the_heading() {
    let sections = parse("## Mines\n\nSome are **sticky**.");
    let paragraph = &sections.last().unwrap().paragraphs[0];
    assert!(paragraph.has_all(&["mines".into(), "sticky".into()]));
    assert!(!paragraph.has_all(&["mines".into(), "smoke".into()]));
}
