//! Features are plugins: each has its own entities, and the rest go on without it.

use bevy::app::{Plugin, PluginGroup, PluginGroupBuilder};
use bevy_egui::egui::Key;
use sandtable::app::battle::game::BeginBattle;
use sandtable::app::battle::mines::Mine;
use sandtable::app::battle::playback::{Playback, PlaybackStep};
use sandtable::app::frame::{GoTo, Screen};
use sandtable::app::table::{Flash, Overlay, TablePiece, ZoneOutline};
use sandtable::app::{self, Features, battle, tools};
use sandtable::engine::{BattleSpec, Cue, Figure, Input, Player, SeededRng, TokenView, View};

use super::desk::Desk;
use crate::nebula::scenario::{MineKind, table, to, unit};

fn without<P: Plugin>(_: P) -> PluginGroupBuilder {
    Features.build().disable::<P>()
}

/// Every plugin that the list of features says can be left out.
fn each_without_one() -> Vec<(&'static str, PluginGroupBuilder)> {
    macro_rules! cases {
        ($($plugin:path),*) => { vec![$((stringify!($plugin), without($plugin))),*] };
    }
    cases![
        app::lettering::plugin,
        app::sound::plugin,
        app::help::plugin,
        app::settings::plugin,
        tools::measuring::plugin,
        tools::sight::plugin,
        tools::who_sees::plugin,
        battle::menu::plugin,
        battle::undo::plugin,
        battle::header::plugin,
        battle::director::plugin,
        battle::threats::plugin,
        battle::states::plugin,
        battle::squads::plugin,
        battle::recap::plugin,
        battle::details::plugin,
        battle::order_of_play::plugin,
        battle::clock::plugin,
        battle::rings::plugin,
        battle::tool_links::plugin,
        battle::movement::plugin,
        battle::mines::plugin,
        battle::smoke::plugin,
        battle::turrets::plugin,
        battle::objective::plugin,
        battle::tokens::plugin,
        battle::orders::plugin,
        battle::dice::plugin,
        battle::referee::plugin,
        battle::sounds::plugin,
        battle::bots::plugin,
        battle::lesson::plugin,
        battle::replay::plugin,
        battle::victory::plugin,
        battle::autosave::plugin,
        app::free_table::plugin,
        app::setup::plugin,
        app::load::plugin,
        app::title::plugin,
        app::apart::plugin,
        app::lab::plugin,
        app::balance::plugin,
        app::generator::plugin,
        app::editor::plugin,
        app::builder::plugin,
        app::tour::plugin,
        app::report::plugin,
        app::narration::plugin,
        app::drops::plugin,
        app::recent::plugin
    ]
}

fn begin_battle(desk: &mut Desk) {
    let spec = BattleSpec {
        seed: 3,
        ..BattleSpec::default()
    };
    desk.send(BeginBattle::quick(desk.rulebooks().start(&spec).unwrap()));
}

#[test]
fn without_any_one_feature_a_battle_is_played_and_every_screen_is_shown() {
    for (name, features) in each_without_one() {
        println!("without {name}");
        let mut desk = Desk::with_features(features);
        for screen in [
            Screen::Setup,
            Screen::Load,
            Screen::Lab,
            Screen::Editor,
            Screen::Builder,
        ] {
            desk.send(GoTo(screen));
            assert_eq!(desk.screen(), screen);
        }
        begin_battle(&mut desk);
        let is_moving = |desk: &Desk| matches!(desk.prompt().input(), Some(Input::Move { .. }));
        let mut presses = 0..20;
        while !is_moving(&desk) {
            presses.next().expect("Enter does not lead to a move");
            desk.press(Key::Enter);
        }
        let played = desk.game().commands();
        desk.press(Key::Enter);
        assert!(desk.game().commands() > played);

        let mut rng = SeededRng::for_bot(1, 0);
        for _ in 0..10 {
            desk.monkey(&mut rng);
        }
    }
}

#[test]
fn a_feature_that_is_left_out_takes_its_button_with_it() {
    let cases = [
        ("Measure", without(tools::measuring::plugin)),
        ("Sight", without(tools::sight::plugin)),
        ("Referee", without(battle::referee::plugin)),
    ];
    for (gone, features) in cases {
        let mut desk = Desk::with_features(features);
        begin_battle(&mut desk);
        for button in ["Measure", "Sight", "Referee"] {
            assert_eq!(
                desk.has_button(button),
                button != gone,
                "{button} without {gone}"
            );
        }
    }
}

#[test]
fn a_feature_that_is_left_out_takes_its_title_buttons_with_it() {
    let cases = [
        (
            &["Quick battle", "New battle"][..],
            without(app::setup::plugin),
        ),
        (&["Learn to play"], without(battle::lesson::plugin)),
        (&["Free table"], without(app::free_table::plugin)),
        (&["Sight lab"], without(app::lab::plugin)),
        (&["Map editor"], without(app::editor::plugin)),
        (&["Squads and cards"], without(app::builder::plugin)),
        (&["Balance lab"], without(app::balance::plugin)),
        (&["Load"], without(app::load::plugin)),
        (&["Rules and keys"], without(app::help::plugin)),
        (&["Settings"], without(app::settings::plugin)),
    ];
    let all: Vec<&str> = cases.iter().flat_map(|(own, _)| *own).copied().collect();
    for (gone, features) in cases {
        let desk = Desk::with_features(features);
        for button in &all {
            let is_expected = !gone.contains(button);
            assert_eq!(
                desk.has_button(button),
                is_expected,
                "{button} without {gone:?}"
            );
        }
    }
}

#[test]
fn a_blast_is_drawn_only_while_the_mines_are_there() {
    for (features, is_drawn) in [
        (Features.build(), true),
        (without(battle::mines::plugin), false),
    ] {
        let play = table()
            .mine(MineKind::Stun, 9, 5)
            .blue(unit("Ann", 5, 5).moves(6))
            .begin();
        let mut desk = Desk::with_features(features);
        desk.send(BeginBattle::new(Box::new(play.game)));
        desk.hurry(to(10, 5));

        let mut blasts = 0;
        let mut flashes = 0;
        while desk.is_acting_out() {
            let step = desk.get::<Playback>().current_step();
            blasts += usize::from(matches!(
                step,
                Some((PlaybackStep::Cue(Cue::Blast { .. }), _))
            ));
            flashes += usize::from(matches!(
                desk.get::<Overlay>().flash,
                Some(Flash::Blast { .. })
            ));
            desk.frame(0.2);
        }
        assert!(blasts > 0);
        assert_eq!(flashes, if is_drawn { blasts } else { 0 });
    }
}

#[test]
fn a_mine_is_an_entity_only_while_its_plugin_is_there() {
    for (features, count) in [(Features.build(), 1), (without(battle::mines::plugin), 0)] {
        let play = table()
            .mine(MineKind::Stun, 15, 10)
            .blue(unit("Ann", 5, 5).moves(6))
            .begin();
        let mut desk = Desk::with_features(features);
        desk.send(BeginBattle::new(Box::new(play.game)));
        let pieces = desk.all::<TablePiece>();
        assert!(
            pieces
                .iter()
                .any(|piece| matches!(piece.figure, Figure::Mine(_)))
        );
        assert_eq!(desk.all::<Mine>().len(), count);

        desk.send(GoTo(Screen::Builder));
        assert!(desk.all::<Mine>().is_empty());
    }
}

#[test]
fn an_idle_battle_asks_for_no_frame_and_keeps_its_zone_outlines() {
    let mut desk = Desk::in_battle(3, false);
    let outlines = desk.entities::<ZoneOutline>();
    assert!(!outlines.is_empty());
    desk.press(Key::Enter);
    assert_eq!(desk.entities::<ZoneOutline>(), outlines);
    assert!(!desk.is_awake());
}

#[test]
fn no_frame_of_a_hand_over_shows_a_secret() {
    let face_up = |view: &View, player| {
        let own = view
            .pieces
            .iter()
            .filter(|piece| piece.owner == Some(player));
        own.filter(|piece| matches!(piece.token, Some(TokenView::FaceUp(..))))
            .count()
    };
    let mut desk = Desk::in_battle(3, true);
    for label in ["I am Blue", "Done", "I am Orange"] {
        desk.click(label);
    }
    desk.hurry(
        desk.question().choices[desk.question().suggested]
            .command
            .clone(),
    );
    for _ in 0..10 {
        assert!(desk.hand_over().is_some() && !desk.shows("YOUR TOKENS"));
        assert_eq!(
            Player::BOTH.map(|player| face_up(desk.shown().unwrap(), player)),
            [0, 0]
        );
        desk.frame(0.1);
    }
}
