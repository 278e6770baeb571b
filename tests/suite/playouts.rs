//! Seeded battles between bots on every shipped map, with the invariants checked after each
//! command.

use sandtable::content::{Kind, Library, Source};
use sandtable::engine::{
    Actor, Awaiting, BattleSpec, Bot, Command, Contents, GameAdvice, GameDisplay, GamePlay,
    GameRecord, Launcher, Match, Player, Rules, Seat, Secrets, TokenView, Viewer,
};
use sandtable::geometry::{LengthUnit, Point};
use sandtable::rules::nebula::{Battle, Event, GameLibrary, Piece, TokenSlot};

use crate::nebula::outlines::gap;

const UNIT: LengthUnit = LengthUnit::Inches;
/// Touching is allowed, to within this many inches.
const TOUCH: f64 = 0.001;

fn models_stand_clear(battle: &Battle) {
    let terrain = &battle.setup().map.terrain;
    for (id, piece, model) in battle
        .on_table()
        .filter(|(_, piece, _)| piece.owner().is_some())
    {
        let name = piece.name();
        let at = model.at.vec();
        let radius = model.body.inner_radius();
        let head = at.z + model.body.height.as_inches();
        assert!(!piece.destroyed(), "{name} is destroyed but on the table");
        assert_eq!(
            terrain
                .ground(model.body)
                .stand_facing(model.at, model.facing),
            Ok(()),
            "{name} at {at}"
        );
        // Apart from the program's own test: nothing under the base rises faster than a step and a
        // 45° slope.
        for solid in terrain
            .solids()
            .iter()
            .filter(|solid| solid.bottom < head - TOUCH)
        {
            let nearest = solid.outline.closest(at.truncate());
            let away = solid.outline.distance(at.truncate());
            let inside =
                away < radius - TOUCH && solid.top.at(nearest) > at.z + 0.25 + away + TOUCH;
            assert!(
                !inside,
                "{name} at {at} is inside {}",
                terrain.name(solid.piece)
            );
        }
        for (_, other, there) in battle.on_table().filter(|(other_id, ..)| *other_id != id) {
            let foot = there.at.vec().z;
            let apart = there.at.plan().distance(at.truncate());
            let level = foot < head - TOUCH && at.z < foot + there.body.height.as_inches() - TOUCH;
            let are_round = model.body.is_round() && there.body.is_round();
            let is_clear = apart > model.body.radius() + there.body.radius() - TOUCH
                || (!are_round && gap(model, there) > -TOUCH);
            assert!(!level || is_clear, "{name} is on {}", other.name());
        }
    }
}

/// The line from the centre of a base to the top of its model never enters terrain on the way.
fn tracks_stay_clear(game: &Match<Battle>) {
    let terrain = &game.state().setup().map.terrain;
    for event in game.events() {
        let Event::Travelled { unit, points } = event else {
            continue;
        };
        let height = game.state()[*unit].card.height.as_inches();
        let along = |ends: &[Point]| {
            (0..=32)
                .map(|i| ends[0].vec().lerp(ends[1].vec(), f64::from(i) / 32.0))
                .collect::<Vec<_>>()
        };
        for at in points.windows(2).flat_map(along) {
            let mut over = terrain
                .solids()
                .iter()
                .filter(|solid| solid.outline.contains(at.truncate(), -TOUCH));
            let hit = over.find(|solid| {
                solid.top.at(at.truncate()) > at.z + 0.01 && solid.bottom < at.z + height - 0.01
            });
            assert_eq!(
                hit.map(|solid| terrain.name(solid.piece)),
                None,
                "at {at} on {points:?}"
            );
        }
    }
}

fn next_token(piece: &Piece, token: u8) -> u8 {
    piece
        .tokens_left()
        .find(|&other| other > token)
        .or(piece.tokens_left().next())
        .unwrap()
}

/// The same battle, but for the face-down tokens of everyone except the viewer.
fn with_other_secrets(battle: &Battle, viewer: Viewer) -> Battle {
    let mut twin = battle.clone();
    for (id, piece) in battle
        .pieces()
        .filter(|(_, piece)| piece.owner().map(Viewer::Player) != Some(viewer))
    {
        if let TokenSlot::FaceDown(token) = piece.token {
            twin[id].token = TokenSlot::FaceDown(next_token(piece, token));
        }
    }
    twin
}

/// Whatever is shown would be the same if the secrets were different.
fn secrets_are_kept(game: &Match<Battle>, next: &Command) {
    let battle = game.state();
    let fresh = |battle: Battle| Match::new(battle, game.seats(), 0);
    for viewer in [
        Viewer::Player(Player::One),
        Viewer::Player(Player::Two),
        Viewer::Everyone,
    ] {
        let view = game.view(viewer, UNIT);
        assert!(
            view == fresh(with_other_secrets(battle, viewer)).view(viewer, UNIT),
            "{viewer:?} sees a secret"
        );
        for (id, piece) in battle
            .pieces()
            .filter(|(_, piece)| matches!(piece.token, TokenSlot::FaceDown(_)))
        {
            let hidden = view.piece(id).unwrap().token == Some(TokenView::FaceDown);
            assert_eq!(hidden, piece.owner().map(Viewer::Player) != Some(viewer));
        }
    }
    let asked = if let Awaiting::Decision(player) = game.awaiting() {
        Viewer::Player(player)
    } else {
        Viewer::Everyone
    };
    let twin = with_other_secrets(battle, asked);
    if twin != *battle {
        let real = fresh(battle.clone());
        let twin = fresh(twin);
        assert_eq!(real.question(UNIT), twin.question(UNIT));
        assert_eq!(real.preview(next, UNIT), twin.preview(next, UNIT));
    }
}

/// Other tokens would have been reported in the same words, up to the first that is revealed.
fn reports_keep_tokens_secret(game: &Match<Battle>, tokens: &Command) {
    let Command::Fill(tokens) = tokens else {
        return;
    };
    let reports = |shift: bool| {
        let shifted = tokens.iter().map(|&(id, token)| {
            (
                id,
                if shift {
                    next_token(&game.state()[id], token)
                } else {
                    token
                },
            )
        });
        let mut twin = Match::new(game.state().clone(), game.seats(), 0);
        twin.play(Command::Fill(shifted.collect()), Actor::Bot)
            .unwrap();
        let secret = twin
            .events()
            .take_while(|event| !Battle::reveals(event))
            .count();
        twin.reports(0, UNIT)[..secret].to_vec()
    };
    assert_eq!(reports(false), reports(true));
}

fn save_reloads_equal(game: &Match<Battle>) {
    let text = game.save().unwrap();
    let loaded = Match::<Battle>::load(&Source::new("save", text.as_str())).unwrap();
    assert!(loaded.state() == game.state() && loaded.save().unwrap() == text);
    assert_eq!(loaded.advise(Bot::Random), game.advise(Bot::Random));
}

/// Plays one battle on each map, between squads that change with the map and the seed.
fn play_on_every_map(bots: [Bot; 2], options: &[(&str, &str)], seed: u64, save_every: usize) {
    play_from(&Library::built_in(), bots, options, seed, save_every);
}

fn play_from(
    library: &Library,
    bots: [Bot; 2],
    options: &[(&str, &str)],
    seed: u64,
    save_every: usize,
) {
    let rulebook = GameLibrary::open(library.sources.iter());
    assert!(rulebook.problems().is_empty(), "{:?}", rulebook.problems());
    let mut maps = rulebook.list(Kind::Map, None);
    maps.retain(|map| map.is_usual_for(2));
    assert!(maps.len() >= 3);
    for (seed, map) in (seed..).zip(maps) {
        let options = options
            .iter()
            .map(|&(key, value)| (key.into(), value.into()))
            .collect();
        let mut spec = rulebook
            .complete(&BattleSpec {
                map: Some(map.name),
                options,
                ..BattleSpec::default()
            })
            .unwrap();
        let squads = rulebook.list(Kind::Squad, Some(&spec));
        spec.squads = [0, 1]
            .map(|side| Some(squads[(seed as usize + side) % squads.len()].name.clone()))
            .into();
        play_one(&rulebook, &BattleSpec { seed, ..spec }, bots, save_every);
    }
}

fn play_one(rulebook: &GameLibrary, spec: &BattleSpec, bots: [Bot; 2], save_every: usize) {
    println!("{spec:?}");
    let seed = spec.seed;

    let mut game = Match::new(rulebook.battle(spec).unwrap(), bots.map(Seat::Bot), seed);
    let mut commands = Vec::new();
    while !game.is_over() {
        let bot = if let Awaiting::Decision(player) = game.awaiting() {
            bots[player]
        } else {
            Bot::Quick
        };
        let command = game.advise(bot).unwrap();
        secrets_are_kept(&game, &command);
        reports_keep_tokens_secret(&game, &command);
        game.play(command.clone(), Actor::Bot).unwrap();
        commands.push(command);

        assert_eq!(game.state().validate(), Ok(()));
        models_stand_clear(game.state());
        if game.commands().is_multiple_of(save_every) || game.is_over() {
            save_reloads_equal(&game);
        }
        assert!(game.round() <= 200, "the battle does not end");
    }

    tracks_stay_clear(&game);
    let mut again = game.rematch(seed);
    for command in commands {
        again.play(command, Actor::Bot).unwrap();
    }
    assert!(game.replays() && again.save().unwrap() == game.save().unwrap());
}

#[test]
fn every_pair_of_factions() {
    let rulebook = GameLibrary::open(Library::built_in().sources.iter());
    let large = rulebook
        .roster()
        .squads()
        .iter()
        .filter(|squad| squad.points(rulebook.roster()) > 100);
    let large: Vec<&String> = large.map(|squad| &squad.name).collect();
    let pairs = (0..4).flat_map(|one| (one..4).map(move |two| [one, two]));
    for (seed, pair) in (0..).zip(pairs) {
        let options = [("rounds".into(), "6".into())].into();
        let spec = BattleSpec {
            squads: pair.map(|index| Some(large[index].clone())).into(),
            options,
            seed,
            ..BattleSpec::default()
        };
        play_one(&rulebook, &spec, [Bot::Random, Bot::Quick], 41);
    }
}

#[test]
fn quick_against_quick_by_the_usual_rules() {
    play_on_every_map([Bot::Quick; 2], &[], 1, 1);
}

#[test]
fn quick_against_random_with_turrets_and_asking_before_strikes() {
    play_on_every_map(
        [Bot::Quick, Bot::Random],
        &[("turrets", "on"), ("strikes", "ask")],
        10,
        7,
    );
}

#[test]
fn random_against_quick_with_other_habits_of_sight() {
    let options = [
        ("six-hits", "on"),
        ("clear", "75"),
        ("blocked", "25"),
        ("eye", "60"),
        ("mixed", "on"),
    ];
    play_on_every_map([Bot::Random, Bot::Quick], &options, 20, 7);
}

#[test]
fn random_against_quick_with_every_house_rule_changed() {
    let options = [
        ("fall-height", "2"),
        ("fall-roll", "3"),
        ("mine-trigger", "3"),
        ("hand-to-hand", "2"),
        ("cover", "2"),
        ("hold", "3"),
    ];
    play_on_every_map([Bot::Random, Bot::Quick], &options, 40, 7);
}

#[test]
fn random_against_random_with_turrets_and_a_round_limit() {
    play_on_every_map(
        [Bot::Random; 2],
        &[("turrets", "on"), ("rounds", "8")],
        30,
        23,
    );
}

#[test]
fn random_against_random_to_the_end() {
    play_on_every_map([Bot::Random; 2], &[], 40, 101);
}

/// Cards that move, push and hinder each other far more than any that we ship.
const TROUBLEMAKERS: &str = r#"Faction(format: 1, name: "Troublemakers", cards: [
    (name: "Gale", points: 1, base: 1.5, height: 2, initiative: 3, defense: 3, hit_points: 4,
        tokens: [
            (name: "Gust", does: [(effect: Move(9)), (to: Enemies(12), effect: Push(4))]),
            (name: "Scatter", does: [(to: Allies(9), effect: Push(6)), (effect: Move(9))]),
        ],
        attacks: [(name: "Ram", range: 14, dice: 2, effects: [Push(5), Stuck])],
        abilities: [(name: "Drift", when: EndPhase, does: [(effect: Move(4)), (effect: Smoke(5))])]),
    (name: "Imp", points: 1, base: 0.5, height: 0.6, initiative: 3, defense: 5, resilience: 5, hit_points: 2,
        tokens: [
            (name: "Dart", does: [(effect: Move(12)), (effect: Attack), (effect: Move(3))]),
            (name: "Leap", does: [(effect: IgnoreTerrain), (effect: Move(12)), (to: Enemy(9), effect: Stun)]),
        ],
        attacks: [(name: "Nip", range: 1, dice: 3, effects: [Damage(1), Push(3)]), (name: "Spit", range: 9, dice: 1)],
        abilities: [(name: "Frenzy", when: Always, does: [(effect: ExtraAttack)])]),
    (name: "Herald", points: 1, base: 1, height: 1.25, initiative: 5, defense: 4, hit_points: 3,
        tokens: [
            (name: "Advance", does: [(to: Allies(10), effect: Move(5)), (effect: Move(8))]),
            (name: "Rally", does: [(to: Ally(12), effect: Heal(2)), (to: Ally(12), effect: Attack)]),
        ],
        abilities: [(name: "Dirge", when: EndPhase, does: [(to: Enemies(3), effect: Damage(1))])]),
])"#;

#[test]
fn cards_that_use_every_kind_of_effect() {
    play_troublemakers(TROUBLEMAKERS);
}

#[test]
fn cards_on_ovals_and_rectangles_and_with_no_base() {
    let cards = TROUBLEMAKERS
        .replace("base: 1.5,", r#"base: "none 60x35mm","#)
        .replace("base: 0.5,", r#"base: "25x12mm","#)
        .replace("base: 1,", r#"base: "50x25mm rectangle","#);
    play_troublemakers(&cards);
}

/// The same three names, with the effects that reach out of turn or put models elsewhere.
const TRICKSTERS: &str = r#"Faction(format: 1, name: "Troublemakers", cards: [
    (name: "Gale", points: 1, base: "50x25mm rectangle", height: 2, initiative: 3, defense: 3, hit_points: 4,
        keywords: ["Storm"],
        tokens: [
            (name: "Draw in", does: [(effect: Teleport(12)), (to: Enemy(12), area: Cone(9), effect: Pull(5))]),
            (name: "Trade", does: [(to: Enemy(20), effect: Swap), (to: Enemies(9), effect: Change(Initiative, 2))]),
        ],
        attacks: [(name: "Bolt", range: 16, dice: 2, area: Line(4), effects: [Pull(4), Keyword("Lit")], on: "4+")],
        abilities: [
            (name: "Watch", when: Always, does: [(to: Allies(12), only: Without("Storm"), effect: React(Move))]),
            (name: "Last egg", when: Destroyed, does: [(effect: Summon("Imp", 4))]),
        ]),
    (name: "Imp", points: 1, base: 0.5, height: 0.6, initiative: 3, defense: 5, resilience: 4, hit_points: 2,
        tokens: [(name: "Dart", does: [(effect: Move(9)), (effect: Teleport(4))])],
        attacks: [(name: "Spit", range: 12, dice: 3, area: Splash(3), uses: 1, per: Round, effects: [Swap],
            traits: [Critical("5+", ExtraHit), Critical("6", NoSave), RerollOn(Hits, "1-2")])],
        abilities: [
            (name: "Spite", when: Always, does: [(effect: React(Attack)), (effect: RerollOn(Saves, "1"))]),
            (name: "Moth", when: Always, only_if: Against("Lit"), does: [(effect: Pierce(2))]),
            (name: "Blink", when: Damaged, does: [(effect: Teleport(5))]),
        ]),
    (name: "Herald", points: 1, base: 1, height: 1.25, initiative: 5, defense: 4, hit_points: 3,
        tokens: [
            (name: "Call", uses: 2, does: [(effect: Move(6)), (effect: Summon("Gale", 5))]),
            (name: "Send", does: [(to: Allies(9), effect: Teleport(8)), (to: Ally(12), effect: Change(Range, 6))]),
        ],
        attacks: [(name: "Horn", range: 9, dice: 2, area: Cone(6))],
        abilities: [(name: "Encore", when: DieShows("5+"), uses: 2, per: Round, does: [(effect: Attack)])]),
])"#;

#[test]
fn cards_that_summon_teleport_react_and_catch_many() {
    play_troublemakers(TRICKSTERS);
}

fn play_troublemakers(cards: &str) {
    let squad = r#"Squad(format: 1, name: "Trouble", faction: "Troublemakers",
        units: [(card: "Gale"), (card: "Imp", count: 2), (card: "Herald")])"#;
    let mut library = Library::built_in();
    library
        .sources
        .retain(|source| source.kind().ok() != Some(Kind::Squad));
    library
        .sources
        .extend([cards, squad].map(|text| Source::new("test", text)));
    play_from(
        &library,
        [Bot::Random, Bot::Quick],
        &[("turrets", "on"), ("rounds", "8")],
        50,
        7,
    );
    play_from(
        &library,
        [Bot::Random; 2],
        &[("strikes", "ask"), ("rounds", "8")],
        60,
        23,
    );
}

#[test]
fn same_seed_gives_the_same_battle_and_another_seed_another() {
    let rulebook = GameLibrary::open(Library::built_in().sources.iter());
    let battle = |seed| {
        let mut game = rulebook
            .start(&BattleSpec {
                seed,
                ..BattleSpec::default()
            })
            .unwrap();
        sandtable::bot::play_out(game.as_mut()).unwrap();
        game.reports(0, UNIT)
    };
    let first = battle(5);
    assert!(first == battle(5) && first != battle(6));
}
