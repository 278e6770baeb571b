//! A whole battle of each game, looked at in perspective at every question.

use std::collections::BTreeSet;

use bevy_egui::egui::{Key, Rect};
use sandtable::app::table::{LabelKind, Labels, Pointer, TableArea};
use sandtable::content::Library;
use sandtable::engine::{BattleSpec, Bot, Input, Question};
use sandtable::geometry::DVec3;
use sandtable::rules::Rulebooks;

use crate::window::desk::{Desk, spot};

fn begin(rules: &str, size: (f32, f32)) -> Desk {
    let spec = BattleSpec {
        rules: Some(rules.into()),
        seed: 5,
        ..BattleSpec::default()
    };
    let mut desk = Desk::playing(Rulebooks::open(&Library::built_in()).start(&spec).unwrap());
    desk.film();
    desk.resize(size.0 + 2.0, size.1);
    desk.resize(size.0, size.1);
    desk.wait();
    desk
}

/// Labels that cover something or are missing, and words that are cut off.
fn faults_of_layout(desk: &Desk) -> Vec<String> {
    let mut faults = Vec::new();
    let area = desk.get::<TableArea>();
    let mut covered: Vec<(String, Rect)> = Vec::new();
    for piece in &desk.shown().unwrap().pieces {
        let Some(model) = piece.model() else { continue };
        // A line up the model's middle, worked out apart from the outline that the layout uses.
        let ends = [0.0, model.body.height.as_inches()]
            .map(|up| area.project(model.at.vec() + DVec3::Z * up).unwrap());
        covered.push((piece.name.clone(), Rect::from_points(&ends).expand(2.0)));
        covered.push((piece.name.clone(), area.outline(model).unwrap()));
    }
    for (label, place) in desk.get::<Labels>().placed() {
        let name = format!("{:?}", label.content);
        let Some(place) = place else {
            if label.kind < LabelKind::Place {
                faults.push(format!("there is no room for {name}"));
            }
            continue;
        };
        if !area.rect.contains_rect(*place) {
            faults.push(format!("{name} is off the table"));
        }
        for (other, _) in covered.iter().filter(|(_, rect)| rect.intersects(*place)) {
            faults.push(format!("{name} covers {other}"));
        }
        covered.push((name, *place));
    }

    // The log scrolls, so its oldest line in view may be half gone.
    let is_logged = |words: &str| desk.log().iter().any(|report| report.text == words);
    for words in desk.cut_off_words().iter().filter(|it| !is_logged(it)) {
        faults.push(format!("{words:?} is cut off"));
    }
    faults
}

fn faults_of_framing(desk: &Desk, question: &Question) -> Vec<String> {
    let area = desk.get::<TableArea>();
    let targets = question.choices.iter().filter_map(|choice| choice.piece);
    let mut needed: Vec<_> = targets.chain(question.subject).collect();
    if let Input::Form(form) = &question.input {
        needed.extend(form.rows.iter().map(|row| row.piece));
    }
    let mut faults = Vec::new();
    for piece in needed.iter().filter_map(|&id| desk.view().piece(id)) {
        let outline = piece.model().and_then(|model| area.outline(model));
        if outline.is_some_and(|outline| !area.rect.contains_rect(outline)) {
            faults.push(format!("{} is out of the picture", piece.name));
        }
    }
    faults
}

/// The bot's answers are given at the monitor, and each is pointed at first.
fn look_at_every_question(rules: &str, size: (f32, f32)) {
    let mut desk = begin(rules, size);
    let mut faults = BTreeSet::new();
    let mut questions = 0;
    while desk.view().status.outcome.is_none() {
        if desk.hand_over().is_some() {
            faults.extend(faults_of_layout(&desk));
            desk.press(Key::Enter);
            continue;
        }
        questions += 1;
        let question = desk.question().clone();
        faults.extend(faults_of_framing(&desk, &question));
        faults.extend(faults_of_layout(&desk));

        let suggested = question.choices.get(question.suggested);
        let place = desk.prompt().considered().and_then(|it| it.at());
        let pointer = match suggested.and_then(|choice| choice.piece) {
            Some(piece) => Some(Pointer::on_row(piece)),
            None => place.map(spot),
        };
        if let Some(pointer) = pointer {
            desk.point(pointer);
            faults.extend(faults_of_layout(&desk));
        }
        desk.hurry(desk.game().advise(Bot::Quick).unwrap());
        desk.wait();
    }
    assert!(questions > 30, "only {questions} questions");
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn nebula() {
    look_at_every_question("nebula", (1280.0, 720.0));
}

#[test]
fn nebula_in_a_large_window() {
    look_at_every_question("nebula", (1920.0, 1080.0));
}

#[test]
fn timeline() {
    look_at_every_question("timeline", (1280.0, 720.0));
}

#[test]
fn fireteam() {
    look_at_every_question("fireteam", (1280.0, 720.0));
}

#[test]
fn outpost() {
    look_at_every_question("outpost", (1280.0, 720.0));
}

#[test]
fn a_battle_opens_close_enough_to_tell_the_models_apart() {
    let mut desk = Desk::in_battle(3, true);
    desk.film();
    desk.click("I am Blue");
    let area = desk.get::<TableArea>();
    for row in 0..6 {
        let Input::Form(form) = &desk.question().input else {
            panic!("tokens come first");
        };
        let at = desk.view().piece(form.rows[row].piece).unwrap().at.unwrap();
        let [left, right] = [-0.5, 0.5].map(|y| area.project(at.vec() + DVec3::Y * y).unwrap());
        assert!(area.rect.contains(left) && area.rect.contains(right));
        assert!(left.distance(right) > 26.0, "{}", left.distance(right));
    }
}
