//! The guided battle.

use sandtable::content::Library;
use sandtable::engine::{Contents, Launcher, Viewer};
use sandtable::geometry::LengthUnit;
use sandtable::rules::nebula::GameLibrary;

#[test]
fn no_card_of_the_lesson_has_the_name_of_a_real_one() {
    let rulebook = GameLibrary::open(Library::built_in().sources.iter());
    let real: Vec<String> = rulebook
        .miniatures()
        .into_iter()
        .map(|model| model.name)
        .collect();
    assert!(real.iter().any(|name| name == "Harpooner"));

    let (game, _) = rulebook.lesson().unwrap();
    let mut taught = game.view(Viewer::Both, LengthUnit::Inches).pieces;
    taught.retain(|piece| piece.owner.is_some());
    assert_eq!(taught.len(), 4);
    for piece in taught {
        assert!(
            !real.contains(&piece.name),
            "{} is also a card of a faction",
            piece.name
        );
    }
}
