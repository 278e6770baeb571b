//! The card editor's form reaches every effect, and leaves a finished card as it is.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use sandtable::content::{Kind, Library, Source, from_inline_ron};
use sandtable::engine::Fields;
use sandtable::geometry::{Base, Length};
use sandtable::library::{CardForm, FactionFile};
use sandtable::rules::nebula::Card;

/// Does one thing in each frame: types or chooses in the last field of a label, or presses the last
/// button of a name.
#[derive(Default)]
struct Hand {
    label: &'static str,
    answer: &'static str,
    /// For each field of that label in the form's order, whether it is the one to touch.
    turns: VecDeque<bool>,
    seen: usize,
}

impl Hand {
    fn touches(&mut self, label: &str) -> bool {
        self.seen += usize::from(label == self.label);
        label == self.label && self.turns.pop_front().unwrap_or(false)
    }

    fn fill_in(card: &mut Card, label: &'static str, answer: &'static str) {
        let mut hand = Self {
            label,
            answer,
            ..Self::default()
        };
        card.fill_in(&mut hand);
        assert!(hand.seen > 0, "the form has no “{label}”");
        hand.turns = (1..=hand.seen).map(|turn| turn == hand.seen).collect();
        card.fill_in(&mut hand);
    }
}

impl Fields for Hand {
    fn heading(&mut self, _: &str) {}
    fn row(&mut self, contents: &mut dyn FnMut(&mut dyn Fields)) {
        contents(self);
    }
    fn item(&mut self, contents: &mut dyn FnMut(&mut dyn Fields)) -> bool {
        contents(self);
        true
    }
    fn words(&mut self, _: &str) {}
    fn text(&mut self, label: &str, value: &mut String, _: u8) {
        if self.touches(label) {
            *value = self.answer.into();
        }
    }
    fn number(
        &mut self,
        label: &str,
        value: i32,
        range: RangeInclusive<i32>,
        _: fn(i32) -> String,
    ) -> i32 {
        let typed = self.touches(label).then(|| self.answer.parse().unwrap());
        typed.unwrap_or(value).clamp(*range.start(), *range.end())
    }
    fn length(&mut self, label: &str, value: &mut Length, _: RangeInclusive<Length>) {
        if self.touches(label) {
            *value = Length::inches(self.answer.parse().unwrap());
        }
    }
    fn base(&mut self, _: &str, _: &mut Base, _: RangeInclusive<Length>) {}
    fn millimetres(&mut self, _: &str, _: &mut Length, _: RangeInclusive<Length>) {}
    fn choice(&mut self, label: &str, chosen: usize, names: &[&str]) -> usize {
        if !self.touches(label) {
            return chosen;
        }
        names
            .iter()
            .position(|&name| name == self.answer)
            .expect(self.answer)
    }
    fn button(&mut self, words: &str) -> bool {
        self.touches(words)
    }
}

#[test]
fn a_card_with_the_rarer_effects_is_made_in_the_form() {
    let mut card = Card::blank();
    let steps = [
        ("Name", "Ann"),
        ("Add a keyword", ""),
        ("Keyword", "Machine"),
        ("Area", "in a cone as wide as"),
        ("The area's size", "5"),
        ("Most uses", "2"),
        ("In what time", "per round"),
        ("Add a trait", ""),
        ("Add an effect", ""),
        ("What", "summons"),
        ("Which card", "Imp"),
        ("Add an ability", ""),
        ("When", "After a Hit Die shows"),
        ("Lowest face", "5"),
        ("On what condition", "against the keyword"),
        ("The foe's keyword", "Beast"),
        ("Add an effect", ""),
        ("To whom", "One enemy within"),
        ("What", "is pulled"),
        ("Area", "in a line as wide as"),
        ("Which of them", "only without the keyword"),
        ("Their keyword", "Large"),
    ];
    for (label, answer) in steps {
        Hand::fill_in(&mut card, label, answer);
    }
    let expected = r#"(name: "Ann", points: 10, base: "25mm", height: "32mm", initiative: 3, defense: 4, hit_points: 1,
        keywords: ["Machine"],
        tokens: [(name: "Move", does: [(effect: Move(6)), (effect: Summon("Imp", 6))])],
        attacks: [(name: "Weapon", range: 12, dice: 2, area: Cone(5), traits: [Pierce(1)], uses: 2, per: Round)],
        abilities: [(name: "Ability", when: DieShows("5+"), only_if: Against("Beast"),
            does: [(to: Enemy(6), area: Line(1), only: Without("Large"), effect: Pull(3))])])"#;
    assert_eq!(card, from_inline_ron::<Card>(expected).unwrap());
    assert_eq!(card.validate_unit(), Ok(()));
}

#[test]
fn opening_a_built_in_card_in_the_form_changes_nothing() {
    let is_a_faction = |source: &&Source| source.kind().ok() == Some(Kind::Faction);
    let library = Library::built_in();
    let factions = library.sources.iter().filter(is_a_faction);
    let factions = factions.filter_map(|source| FactionFile::<Card>::load(source).ok());
    let cards: Vec<Card> = factions.flat_map(|file| file.cards).collect();
    assert!(cards.iter().any(|card| !card.keywords.is_empty()));
    for card in cards {
        let mut shown = card.clone();
        shown.fill_in(&mut Hand::default());
        assert_eq!(shown, card);
    }
}
