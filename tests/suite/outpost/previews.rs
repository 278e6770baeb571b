//! What a preview promises is what then happens, dice aside.

use sandtable::engine::{
    Awaiting, Bot, Bots, Command, Cue, PieceId, Player, Presentation, Preview, Roll, Rules,
    SeededRng,
};
use sandtable::rules::outpost::{Battle, Deed, Event, Step, Stock};

use super::camp::*;
use crate::conformance::previewing::*;

#[test]
fn every_preview_in_seeded_battles_comes_true() {
    let mut tally = Tally::default();
    for seed in seeds(4) {
        let movement = ["hex", "free"][seed as usize / 2 % 2];
        let battle = seeded_battle::<Battle>(seed, &[("movement", movement), ("table", "30x30")]);
        play_out(battle, seed, 8, |battle, command| {
            if matches!(battle.awaiting(), Awaiting::Decision(_)) {
                comes_true(battle, command, &mut tally);
            }
        });
    }
    tally.has_all(&[
        "move",
        "standings",
        "place",
        "price",
        "attack",
        "lost harvest",
        "carbon",
        "crystals",
    ]);
}

fn comes_true(battle: &Battle, command: &Command, tally: &mut Tally) {
    let shown = preview(battle, command);
    let mut after = battle.clone();
    let events = play(&mut after, command);
    for event in &events {
        match *event {
            Event::Moved { unit, .. } => {
                the_move_is_as_drawn(battle, &shown, after.clone(), unit, event, tally)
            }
            Event::Attacked { target, .. } => {
                the_odds_are_those_of_the_dice(&shown, after.clone(), target);
                tally.count("attack");
            }
            Event::Placed { piece, .. } | Event::Began { piece, .. } => {
                assert_eq!(
                    shown.newcomer.map(|(_, _, model)| model.at),
                    after.at(piece)
                );
                tally.count("place");
            }
            Event::Repaired { by, amount, .. } => {
                assert_eq!(
                    shown.notes[0].text,
                    format!("{} repairs {amount}", battle.name(by))
                );
            }
            _ => {}
        }
        if let Event::Ordered { unit: piece, .. } | Event::Began { piece, .. } = *event {
            the_price_is_what_is_paid(battle, &shown, &after, piece, &events);
            tally.count("price");
        }
    }
    if let Step::Act(_) | Step::Remind = battle.step() {
        the_harvest_is_as_shown(battle, command, &shown, tally);
    }
    if *command == Command::Pass && matches!(battle.step(), Step::Order { .. }) {
        the_extraction_is_as_shown(battle, battle.active.other(), tally);
    }
}

fn has_effect(battle: &Battle, piece: PieceId, word: &str) -> bool {
    battle
        .view(UNIT)
        .piece(piece)
        .is_some_and(|piece| piece.effects.iter().any(|effect| effect.word == word))
}

fn the_move_is_as_drawn(
    battle: &Battle,
    shown: &Preview,
    mut after: Battle,
    unit: PieceId,
    moved: &Event,
    tally: &mut Tally,
) {
    let said = sentences(&shown.notes);
    let report = after.report(moved, UNIT);
    let Some(Cue::Travel { points, .. }) = report.cue else {
        panic!("no way is acted out")
    };
    assert_eq!(shown.ghost, after.at(unit).map(|at| (unit, at)));
    let drawn: Vec<_> = shown
        .track
        .iter()
        .take(1)
        .map(|leg| leg.from)
        .chain(shown.track.iter().map(|leg| leg.to))
        .collect();
    // The log keeps a way's corners to a tenth of a micrometre, which may put a bend one step
    // along.
    for (one, other) in [(&drawn, &points), (&points, &drawn)] {
        let on_the_other = |at: &sandtable::geometry::Point| {
            other.iter().any(|to| to.plan().distance(at.plan()) < 0.45)
        };
        assert!(one.iter().all(on_the_other), "{drawn:?} is not {points:?}");
    }
    assert_eq!(
        number_after(&said, ""),
        number_after(&report.text, "moves "),
        "{said}"
    );

    let mut rolls = 0.0;
    while let Step::Hazard(_) = after.step() {
        play(&mut after, &Command::Roll(vec![6]));
        rolls += 1.0;
    }
    assert_eq!(
        number_before(&said, " roll").unwrap_or(0.0),
        rolls,
        "{said}"
    );
    let harvests = has_effect(&after, unit, "Harvesting");
    assert_eq!(said.contains("harvests here"), harvests, "{said}");
    assert_eq!(
        said.contains("stops harvesting"),
        has_effect(battle, unit, "Harvesting") && !harvests,
        "{said}"
    );
    assert_eq!(
        said.contains("engaged"),
        has_effect(&after, unit, "Engaged"),
        "{said}"
    );
    tally.count("move");

    if !shown.standings.is_empty() {
        while !matches!(after.step(), Step::Act(_)) {
            play(&mut after, &Command::Pass);
        }
        play(&mut after, &Command::piece(unit));
        for (target, note) in &shown.standings {
            match after.check(&attack(*target)) {
                Ok(plan) => assert!(
                    note.text
                        .starts_with(&after.preview(&plan, UNIT).notes[0].text),
                    "{}",
                    note.text
                ),
                Err(why) => assert_eq!(note.text, why.explain(UNIT)),
            }
        }
        tally.count("standings");
    }
}

fn gathered(events: &[Event]) -> Stock {
    let amount = |event: &Event| {
        if let Event::Gathered { amount, .. } = *event {
            amount
        } else {
            Stock::default()
        }
    };
    events
        .iter()
        .map(amount)
        .fold(Stock::default(), |sum, more| sum + more)
}

fn the_price_is_what_is_paid(
    battle: &Battle,
    shown: &Preview,
    after: &Battle,
    piece: PieceId,
    events: &[Event],
) {
    let owner = battle.owner(piece);
    let paid = (battle.sides[owner].stock + gathered(events))
        .less(after.sides[owner].stock)
        .unwrap();
    let price = &shown.notes[0].text;
    assert!(
        price.starts_with(&format!("{paid}, ")),
        "{price} is not {paid}"
    );
    assert_eq!(
        number_after(price, "done in "),
        Some(after[piece].counters.into())
    );
}

fn the_odds_are_those_of_the_dice(shown: &Preview, after: Battle, target: PieceId) {
    let sheet = shown.odds.as_ref().expect("odds");
    let shots = number_before(&sheet.title, " shot").unwrap() as u8;
    let hits_on = number_after(&sheet.title, "hitting on ").unwrap() as u8;
    let saves_on = number_after(&sheet.reasons.join("; "), "saves each hit on ");
    assert_eq!(
        after.awaiting(),
        Awaiting::Roll(Roll::d6(shots)),
        "{}",
        sheet.title
    );
    assert_eq!(shown.involved, [target]);

    let futures = futures(after, |future| {
        match (future.battle.awaiting(), future.battle.step()) {
            (Awaiting::Roll(roll), Step::Hit(_)) => throws(roll, &[hits_on], Order::Irrelevant),
            (Awaiting::Roll(roll), Step::Save(_)) => {
                throws(roll, &[saves_on.expect("a save") as u8], Order::Irrelevant)
            }
            _ => Vec::new(),
        }
    });
    let dealt = |event: &Event| match *event {
        Event::Harmed { piece, amount, .. } if piece == target => amount.into(),
        _ => 0,
    };
    assert_damage(shown, &futures, |future| {
        future.events.iter().map(dealt).sum()
    });
    let kills = futures
        .iter()
        .filter(|future| future.battle.at(target).is_none());
    assert_percentage(
        &sentences(&shown.notes),
        "to destroy",
        kills.map(|future| future.chance).sum(),
    );
}

/// What the bracket beside a player's Carbon says, and the one beside their Crystals.
fn income_shown(battle: &Battle, player: Player) -> Stock {
    let counters = &battle.view(UNIT).status.counters[player];
    let bracket = |index: usize| number_after(&counters[index].amount, "(+").unwrap() as u16;
    Stock::new(bracket(0), bracket(1))
}

/// Ends the present turn with no more said, every shot missing.
fn end_turn(battle: &mut Battle) -> Vec<Event> {
    let active = battle.active;
    let mut events = Vec::new();
    while battle.active == active {
        let command = match (battle.awaiting(), battle.step()) {
            (Awaiting::Nothing { .. }, _) => break,
            (Awaiting::Roll(roll), Step::Hit(_)) => Command::Roll(vec![1; roll.dice.into()]),
            (Awaiting::Roll(roll), _) => Command::Roll(vec![6; roll.dice.into()]),
            _ if battle.check(&Command::Pass).is_ok() => Command::Pass,
            _ => battle.advise(Bot::Quick, &mut SeededRng::for_bot(0, 0)),
        };
        events.extend(play(battle, &command));
    }
    events
}

fn harvesters(events: &[Event]) -> Vec<PieceId> {
    let worker = |event: &Event| match *event {
        Event::Gathered { by, amount } if amount.carbon > 0 => Some(by),
        _ => None,
    };
    events.iter().filter_map(worker).collect()
}

/// The Workers that are marked as harvesting do so, for what the bracket says, unless a preview
/// says that one will not.
fn the_harvest_is_as_shown(battle: &Battle, command: &Command, shown: &Preview, tally: &mut Tally) {
    let view = battle.view(UNIT);
    let own = view
        .pieces
        .iter()
        .filter(|piece| piece.owner == Some(battle.active));
    let marked = own.filter(|piece| {
        piece
            .effects
            .iter()
            .any(|effect| effect.word == "Harvesting")
    });
    let marked: Vec<PieceId> = marked.map(|piece| piece.id).collect();
    let left_alone = end_turn(&mut battle.clone());
    let promised = income_shown(battle, battle.active).carbon;
    assert_eq!(marked, harvesters(&left_alone));
    assert_eq!(promised, gathered(&left_alone).carbon);
    tally.count("carbon");

    let said = sentences(&shown.notes);
    let mut after = battle.clone();
    let mut events = play(&mut after, command);
    if after.active == battle.active {
        events.extend(end_turn(&mut after));
    }
    let given_up = number_after(&said, "gives up its ").unwrap_or(0.0) as u16;
    assert_eq!(promised - given_up, gathered(&events).carbon, "{said}");
    if given_up > 0 {
        tally.count("lost harvest");
    }
    if *command == Command::Pass {
        assert_eq!(
            number_after(&said, "Workers harvest ").unwrap_or(0.0),
            f64::from(promised),
            "{said}"
        );
    }
}

/// For the player whose turn is next.
fn the_extraction_is_as_shown(battle: &Battle, player: Player, tally: &mut Tally) {
    let promised = income_shown(battle, player).crystals;
    let mut after = battle.clone();
    let mut events = end_turn(&mut after);
    if after.active == player {
        events.extend(end_turn(&mut after));
        let own = |event: &Event| matches!(*event, Event::Gathered { by, .. } if battle.owner(by) == player);
        events.retain(own);
        assert_eq!(promised, gathered(&events).crystals);
        if promised > 0 {
            tally.count("crystals");
        }
    }
}

#[test]
fn a_worker_that_attacks_is_no_longer_shown_as_harvesting_nor_counted_in_the_income() {
    both(|table| {
        let mut camp = table.start();
        let worker = camp.put(BLUE, "Worker", camp.east_of(spot(DEPOSIT), 1.0));
        let enemy = camp.put(ORANGE, "Trooper", camp.beside(worker, 1.0));
        let shown = |camp: &Camp| {
            (
                has_effect(&camp.battle, worker, "Harvesting"),
                income_shown(&camp.battle, BLUE).carbon,
            )
        };
        assert_eq!(shown(camp.acting(worker)), (true, 25));
        for deed in [attack(enemy), Deed::Wait.command(None)] {
            assert!(
                sentences(&preview(&camp.battle, &deed).notes).contains("gives up its 25 Carbon")
            );
        }
        assert_eq!(shown(camp.play(attack(enemy)).roll(&[1])), (false, 0));
        // It harvests again in its next turn.
        assert_eq!(shown(camp.end_turn()), (true, 25));
        assert_eq!(camp.stock(), (50, 0));
    });
}
