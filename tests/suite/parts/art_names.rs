//! Renaming the pictures and miniatures that a file names.

use sandtable::content::rename_art;

#[test]
fn only_the_names_of_art_change() {
    let text = r#"(name:"picture",picture:"a",miniature:(paint:Mixed((shade:(1,2,3))),file:"b"),
            text:"c",more:(miniature:None),last:"d",picture:Some(r"e"))"#;
    let expected = text
        .replace(r#""a""#, r#""A""#)
        .replace(r#""b""#, r#""B""#)
        .replace(r#"r"e""#, r#""E""#);
    assert_eq!(
        rename_art(text, |name| Ok(name.to_uppercase())),
        Ok(expected)
    );
}
