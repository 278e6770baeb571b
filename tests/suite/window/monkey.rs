//! Seeded clicks and keys over every screen. `SANDTABLE_MONKEYS` says how many runs each gets, and
//! `SANDTABLE_SEED` the seed of the first.

use sandtable::app::battle::replay::WatchReplay;
use sandtable::app::editor::EditorRequest;
use sandtable::app::frame::{Dialog, GoTo, Screen};
use sandtable::app::load::LoadBattle;
use sandtable::engine::{BattleSpec, SeededRng};

use super::desk::Desk;

const OUT_OF_DIALOGS: [&str; 6] = [
    "Cancel",
    "Play on",
    "Play this battle on",
    "See the result",
    "I am Blue",
    "I am Orange",
];
const OUT_OF_SCREENS: [&str; 4] = [
    "Back to the editor",
    "Back to the squad",
    "Title screen",
    "Back",
];

/// Every button on the way must have a name for a screen reader. Afterwards, the usual ways out must still lead to the title screen.
fn let_loose(enter: impl Fn(&mut Desk)) {
    let number = |name, usual| std::env::var(name).map_or(usual, |it| it.parse::<u64>().unwrap());
    let first = number("SANDTABLE_SEED", 0);
    for seed in first..first + number("SANDTABLE_MONKEYS", 1) {
        println!("seed {seed}");
        let mut desk = Desk::at_title();
        let mut rng = SeededRng::for_bot(seed, 0);
        enter(&mut desk);
        for _ in 0..120 {
            desk.monkey(&mut rng);
            assert_eq!(desk.nameless_buttons(), [""; 0]);
        }
        let mut tries = 0..24;
        while desk.screen() != Screen::Title || !desk.all::<Dialog>().is_empty() {
            let Some(attempt) = tries.next() else {
                panic!(
                    "there is no way back to the title from {:?}",
                    desk.buttons()
                );
            };
            desk.try_to_leave(&match (attempt % 3, attempt % 2) {
                (2, _) => Vec::new(),
                (_, 0) => [&OUT_OF_DIALOGS[..], &OUT_OF_SCREENS].concat(),
                _ => OUT_OF_SCREENS.to_vec(),
            });
        }
    }
}

#[test]
fn the_menus() {
    for label in [
        "New battle",
        "Learn to play",
        "Free table",
        "Load",
        "Rules and keys",
        "Settings",
    ] {
        let_loose(|desk| desk.click(label));
    }
}

/// An app without a real window stays on loopback, whatever is chosen on the form.
#[test]
fn hosting_and_joining() {
    let_loose(|desk| desk.click("Join"));
    let_loose(|desk| {
        for label in ["Host", "A new battle", "Start the battle", "Host"] {
            desk.click(label);
        }
    });
}

#[test]
fn the_labs() {
    let_loose(|desk| desk.click("Sight lab"));
    let_loose(|desk| {
        desk.click("Squads and cards");
        desk.click("Balance lab");
    });
}

#[test]
fn each_rule_sets_battle_replay_builder_and_editor() {
    let rulebooks: Vec<_> = Desk::at_title()
        .rulebooks()
        .all()
        .map(|rulebook| (rulebook.name(), rulebook.title()))
        .collect();
    for (name, title) in rulebooks {
        let spec = BattleSpec {
            rules: Some(name.into()),
            ..BattleSpec::default()
        };
        let fixture = format!(
            "tests/fixtures/format-1/{}.ron",
            if name == "nebula" { "mid-battle" } else { name }
        );
        let_loose(|desk| desk.send(LoadBattle(fixture.clone().into())));
        let_loose(|desk| desk.send(WatchReplay::Save(fixture.clone().into())));
        let_loose(|desk| {
            desk.send(GoTo(Screen::Builder));
            desk.choose("Rule set", title);
        });
        let_loose(|desk| {
            let map = desk
                .rulebooks()
                .for_battle(&spec)
                .unwrap()
                .complete(&spec)
                .unwrap()
                .map
                .unwrap();
            desk.send(EditorRequest::Open(map));
        });
    }
}
