//! The guided battle.

use sandtable::content::Library;
use sandtable::engine::{Rulebook, Viewer};
use sandtable::geometry::Unit;
use sandtable::rules::nebula::Book;

#[test]
fn no_card_of_the_lesson_has_the_name_of_a_real_one() {
    let book = Book::open(Library::built_in().sources.iter());
    let real: Vec<String> = book.miniatures().into_iter().map(|model| model.name).collect();
    assert!(real.iter().any(|name| name == "Harpooner"));

    let (game, _) = book.lesson().unwrap();
    let mut taught = game.view(Viewer::Both, Unit::Inches).pieces;
    taught.retain(|piece| piece.owner.is_some());
    assert_eq!(taught.len(), 4);
    for piece in taught {
        assert!(!real.contains(&piece.name), "{} is also a card of a faction", piece.name);
    }
}
