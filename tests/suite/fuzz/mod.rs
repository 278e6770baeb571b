//! Every reader, on seeded mutations of good input. What a reader takes is then used, and nothing
//! may panic.
//!
//! Each test makes a few tries, or goes on for `SANDTABLE_FUZZ` seconds from the seed
//! `SANDTABLE_SEED`.

mod mutation;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::LazyLock;

use mutation::fuzz;
use sandtable::content::{Home, Kind, Library, Source, from_inline_ron, to_inline_ron};
use sandtable::dispute::Dispute;
use sandtable::engine::{
    Actor, BattleSpec, Bot, Command, Game, Player, RefereeAction, SquadList, Telling, Viewer,
};
use sandtable::geometry::LengthUnit;
use sandtable::import::{Art, Fit, Imported, Mesh, Photo, Progress};
use sandtable::net::{Occupant, Request, Wish};
use sandtable::rules::{self, Rulebooks};
use sandtable::sight_rules::{SightRule, presets};

use crate::apart::peer::{Peer, deployed, spec};
use crate::import::{colours, compressed, formats, three_mf};

const UNIT: LengthUnit = LengthUnit::Inches;

static RULEBOOKS: LazyLock<Rulebooks> = LazyLock::new(|| Rulebooks::open(&Library::built_in()));
static FIXTURES: LazyLock<Vec<Source>> = LazyLock::new(|| {
    let folders = ["tests/fixtures/format-1", "tests/fixtures/revision-4"];
    let files = |folder: &str| Library::of_folder(folder.as_ref()).sources;
    folders.into_iter().flat_map(files).collect()
});

/// Shows a game, and plays on for so many commands.
fn exercise(game: &mut dyn Game, commands: usize) {
    for bot in [Bot::Random, Bot::Quick].into_iter().cycle().take(commands) {
        game.view(Viewer::Everyone, UNIT);
        let Some(question) = game.question(UNIT) else {
            break;
        };
        for choice in question.choices.iter().take(3) {
            // A mutated battle may refuse its own choices. Only a panic is a fault.
            let _ = game.preview(&choice.command, UNIT);
        }
        if game.play_for(bot).is_err() {
            break;
        }
    }
    drop((game.reports(0, UNIT), game.summary(), game.undo()));
}

fn fixtures(kinds: &[Kind]) -> Vec<&'static Source> {
    FIXTURES
        .iter()
        .filter(|source| kinds.contains(&source.kind().unwrap()))
        .collect()
}

/// Each changed file takes its place among its rule set's others, and a battle is begun from them.
fn content(name: &str, kinds: &[Kind]) {
    let good = fixtures(kinds);
    let all = fixtures(&[Kind::Map, Kind::Faction, Kind::Squad, Kind::Turret]);
    fuzz(
        name,
        40,
        &good.iter().map(|source| &source.text).collect::<Vec<_>>(),
        |index, bytes| {
            let rules = good[index].rules();
            let changed = Source::decode("fuzz.ron".into(), bytes);
            let others = all
                .iter()
                .filter(|other| other.rules() == rules && other.file != good[index].file)
                .map(|&other| other.clone());
            let rulebooks = Rulebooks::open(&Library {
                sources: others.chain([changed]).collect(),
                ..Library::default()
            });
            let roster = rulebooks.named(Some(&rules)).unwrap().roster();
            for card in roster.entries() {
                roster.duel(card.id, card.id);
                roster.edit(card.id).fault();
            }
            let options = [("any-squad".into(), "on".into())].into();
            let game = rulebooks.start(&BattleSpec {
                rules: Some(rules),
                options,
                ..BattleSpec::default()
            });
            for mut game in game
                .into_iter()
                .filter(|_| rulebooks.problems().count() == 0)
            {
                exercise(game.as_mut(), 30);
            }
            rulebooks.problems().count() == 0
        },
    );
}

#[test]
fn maps() {
    content("maps", &[Kind::Map]);
}

#[test]
fn cards_and_squads() {
    content("cards", &[Kind::Faction, Kind::Squad, Kind::Turret]);
}

#[test]
fn saves() {
    let whole = fixtures(&[Kind::Save])
        .into_iter()
        .map(|source| source.text.clone());
    // With no log, every change falls on the position.
    let both = whole.flat_map(|text| {
        [
            format!("{}log: [])", &text[..text.rfind("log: [").unwrap()]),
            text,
        ]
    });
    fuzz("saves", 60, &both.collect::<Vec<_>>(), |_, bytes| {
        RULEBOOKS
            .load(&Source::decode("fuzz.ron".into(), bytes))
            .map(|mut game| exercise(game.as_mut(), 12))
            .is_ok()
    });
}

/// Two missions and a battle of four, each deployed.
fn missions_and_a_crowd() -> Vec<Box<dyn Game>> {
    let deploy_on = |(map, players): (&str, usize)| {
        let mut spec = BattleSpec {
            map: Some(map.into()),
            ..BattleSpec::default()
        };
        spec.seat(players);
        let mut game = RULEBOOKS.start(&spec).unwrap();
        game.deploy().unwrap();
        game
    };
    [("Breakers Yard", 2), ("Pilgrim Road", 2), ("Roundhouse", 4)]
        .map(deploy_on)
        .into()
}

#[test]
fn positions_from_a_host() {
    let mut games = missions_and_a_crowd();
    games.extend(["timeline", "fireteam", "outpost"].map(|rules| deployed(rules, 1)));
    let viewer = Viewer::Player(Player::Two);
    let tell = |game: &dyn Game| game.tell(viewer, 0).unwrap();
    let good: Vec<String> = games.iter().map(|game| tell(game.as_ref()).text).collect();
    fuzz("positions", 120, &good, |index, bytes| {
        let telling = Telling {
            text: String::from_utf8_lossy(bytes).into(),
            ..tell(games[index].as_ref())
        };
        let Ok(copy) = rules::hear(games[index].rules(), telling, 0) else {
            return false;
        };
        // A guest leaves a host whose events cannot be worded.
        if catch_unwind(AssertUnwindSafe(|| (copy.reports(0, UNIT), copy.summary()))).is_err() {
            return false;
        }
        copy.view(viewer, UNIT);
        let question = copy.question(UNIT);
        for choice in question.iter().flat_map(|it| it.choices.iter().take(3)) {
            let _ = copy.preview(&choice.command, UNIT);
        }
        true
    });
}

/// The host must settle every request that can be read, in its lobby and in a battle.
#[test]
fn requests_from_a_guest() {
    let seats = [Occupant::Host, Occupant::Remote].into();
    let lobby = Peer::host_new(spec("nebula", 1), seats);
    let mut in_lobby = lobby.invite(Wish::AnySeat);
    let (_host, mut in_battle) = Peer::pair(deployed("nebula", 1));
    let tokens = in_battle.game().advise(Bot::Quick).unwrap();
    let good = [
        Request::Bring(RULEBOOKS.main().pack_squad("Snare Line").unwrap()),
        Request::Sit(Some(Player::Two)),
        Request::Reseat(Player::Two, Occupant::Remote),
        in_battle.answer_with(tokens),
        Request::Interject(Command::Referee(RefereeAction::Note("3 hits".into()))),
        Request::Vote {
            proposal: 1,
            agrees: true,
        },
    ];
    let good = good.map(|request| to_inline_ron(&request).unwrap());
    fuzz("requests", 240, &good, |index, bytes| {
        let Ok(request) = from_inline_ron(&String::from_utf8_lossy(bytes)) else {
            return false;
        };
        let guest = if index < 3 {
            &mut in_lobby
        } else {
            &mut in_battle
        };
        guest.try_to(request).is_none()
    });
}

#[test]
fn stored_miniatures() {
    let good = std::fs::read("tests/fixtures/revision-4/units/art/pawn.mini").unwrap();
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    std::fs::create_dir_all(home.art()).unwrap();
    let mut numbers = 0..;
    fuzz("miniatures", 200, &[good], |_, bytes| {
        // A file that keeps its name, its size and its time is not read again.
        let name = format!("{}.mini", numbers.next().unwrap());
        std::fs::write(home.art().join(&name), bytes).unwrap();
        let is_read = Art(&home).casting(&name).is_ok();
        std::fs::remove_file(home.art().join(name)).unwrap();
        is_read
    });
}

#[test]
fn saves_with_a_mission_or_four_players() {
    let saves = missions_and_a_crowd()
        .into_iter()
        .map(|game| game.save().unwrap());
    fuzz("missions", 60, &saves.collect::<Vec<_>>(), |_, bytes| {
        RULEBOOKS
            .load(&Source::decode("fuzz.ron".into(), bytes))
            .map(|mut game| exercise(game.as_mut(), 12))
            .is_ok()
    });
}

#[test]
fn settings_disputes_and_unsaved_work() {
    let good: Vec<_> = fixtures(&[Kind::Settings, Kind::Dispute, Kind::Unsaved, Kind::Learned])
        .into_iter()
        .map(|source| &source.text)
        .collect();
    fuzz("small files", 90, &good, |_, bytes| {
        let source = Source::decode("fuzz.ron".into(), bytes);
        drop(
            Dispute::load(&source)
                .ok()
                .and_then(|dispute| dispute.situation(sandtable::rules::sight_rule).ok())
                .map(|situation| situation.rule().sentence(0)),
        );
        RULEBOOKS
            .check(&source)
            .errors
            .iter()
            .map(ToString::to_string)
            .next()
            .is_none()
    });
}

#[test]
fn sight_rules() {
    let good = presets().each_ref().map(|rule| rule.to_text().unwrap());
    fuzz("sight rules", 300, &good, |_, bytes| {
        let mut dispute = Dispute::default();
        dispute.rule = SightRule::load(&Source::decode("fuzz.ron".into(), bytes)).ok();
        let ruling = dispute
            .situation(sandtable::rules::sight_rule)
            .unwrap()
            .rule();
        assert!(ruling.sentence(0).contains(ruling.verdict(0).word()));
        dispute.rule.is_some()
    });
}

#[test]
fn spreadsheets() {
    let export = |rulebook: &dyn sandtable::engine::Rulebook| {
        let roster = rulebook.roster();
        roster
            .write_spreadsheet(&roster.squads()[0].faction)
            .unwrap()
            .to_csv()
            .unwrap()
            .into_bytes()
    };
    let mut names = vec!["fuzz.csv"; RULEBOOKS.all().count()];
    let mut good: Vec<Vec<u8>> = RULEBOOKS.all().map(export).collect();
    for name in ["outpost-typo.csv", "club.xls", "club.xlsx", "club.ods"] {
        names.push(name);
        good.push(std::fs::read(format!("tests/fixtures/spreadsheets/{name}")).unwrap());
    }
    let folder = tempfile::tempdir().unwrap();
    fuzz("spreadsheets", 160, &good, |index, bytes| {
        let path = folder.path().join(names[index]);
        std::fs::write(&path, bytes).unwrap();
        let read = RULEBOOKS.read_spreadsheet(&path, RULEBOOKS.main());
        read.inspect(|(_, sheet)| assert_eq!(RULEBOOKS.check(&sheet.faction).errors, []))
            .is_ok()
    });
}

#[test]
fn pasted_squads() {
    let rulebooks: Vec<_> = RULEBOOKS.all().collect();
    let good: Vec<String> = rulebooks
        .iter()
        .map(|rulebook| rulebook.roster().squads()[0].to_chat(rulebook.roster()))
        .collect();
    fuzz("pasted squads", 100, &good, |index, bytes| {
        let rulebook = rulebooks[index];
        let roster = rulebook.roster();
        let read = |squad: SquadList| {
            (
                roster.objections(&squad, 100),
                squad.to_chat(roster),
                squad.miniatures(roster),
            )
        };
        SquadList::from_chat(&String::from_utf8_lossy(bytes), rulebook.name(), roster)
            .map(read)
            .is_ok()
    });
}

#[test]
fn meshes_and_pictures() {
    let folder = tempfile::tempdir().unwrap();
    let progress = Progress::default();
    let photo = Photo::from_pixels(8, 8, (0..=255).collect()).unwrap();
    let png =
        sandtable::print::png(r#"<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"/>"#)
            .unwrap();
    let (names, good): (Vec<_>, Vec<_>) = formats::samples()
        .into_iter()
        .chain([("a.jpg", photo.to_jpeg().unwrap()), ("a.png", png.output)])
        .unzip();
    fuzz("meshes", 120, &good, |index, bytes| {
        let path = folder.path().join(names[index]);
        std::fs::write(&path, bytes).unwrap();
        let import = |mesh| {
            Imported::new(
                std::slice::from_ref(&mesh),
                Fit::guess(std::slice::from_ref(&mesh)),
                true,
                &progress,
            )
        };
        Mesh::read(&path, &progress).and_then(import).is_ok() || Photo::read(&path).is_ok()
    });
}

/// Whether a mesh file can be imported, split into its parts.
fn imports(path: &std::path::Path) -> bool {
    let progress = Progress::default();
    let parts = Mesh::read(path, &progress).and_then(|mesh| mesh.parts(&progress));
    parts.is_ok_and(|parts| Imported::new(&parts, Fit::guess(&parts), true, &progress).is_ok())
}

#[test]
fn packed_and_painted_meshes() {
    let folder = tempfile::tempdir().unwrap();
    let gltf = |file: crate::import::gltf::File| file.json.to_string().into_bytes();
    let mut draco = compressed::with_draco(&compressed::draco_stream());
    draco.json["buffers"][1]["uri"] = "draco.bin".into();
    let meshopt = compressed::with_meshopt("EXT_meshopt_compression", "TRIANGLES");
    let library = "newmtl moss\nKd 0 1 0\nmap_Kd -s 2 2 -o 0.5 0 a.png\nmap_d a.png\n";
    // Each file, and the mesh that uses it.
    let files = [
        ("meshopt.gltf", "meshopt.gltf", gltf(meshopt)),
        ("draco.gltf", "draco.gltf", gltf(draco)),
        ("draco.bin", "draco.gltf", compressed::draco_stream()),
        ("a.gltf", "a.gltf", gltf(colours::textured("a.png"))),
        ("a.png", "a.gltf", colours::png(0)),
        ("a.obj", "a.obj", colours::SQUARES.into()),
        ("my walls.mtl", "a.obj", library.into()),
        ("a.3mf", "a.3mf", three_mf::archive(&three_mf::project())),
    ];
    let good: Vec<_> = files.iter().map(|(_, _, bytes)| bytes).collect();
    fuzz("packed meshes", 80, &good, |changed, bytes| {
        for (index, (name, _, good)) in files.iter().enumerate() {
            let contents = if index == changed { bytes } else { good };
            std::fs::write(folder.path().join(name), contents).unwrap();
        }
        let (_, mesh, _) = files[changed];
        imports(&folder.path().join(mesh))
    });
}

/// A changed archive mostly fails its checksum, so here the XML is changed before it is packed.
#[test]
fn the_parts_of_a_3mf() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.3mf");
    let parts = three_mf::project().map(|(name, text)| (name, text.into_bytes()));
    let good: Vec<_> = parts.iter().map(|(_, bytes)| bytes).collect();
    fuzz("3mf", 60, &good, |index, bytes| {
        let mut parts = parts.clone();
        parts[index].1 = bytes.into();
        std::fs::write(&path, three_mf::archive(&parts)).unwrap();
        imports(&path)
    });
}

#[test]
fn protocol_lines() {
    let mut moments: Vec<(Box<dyn Game>, String)> = Vec::new();
    for rulebook in RULEBOOKS.all() {
        let mut game = rulebook.start(&BattleSpec::default()).unwrap();
        for step in 0..240 {
            let Some(command) = game.advise(Bot::Random) else {
                break;
            };
            moments.extend(
                (step % 3 == 0).then(|| (game.fork(), serde_json::to_string(&command).unwrap())),
            );
            game.play(command, Actor::Bot).unwrap();
        }
    }
    fuzz(
        "protocol",
        600,
        &moments
            .iter()
            .map(|(_, command)| command)
            .collect::<Vec<_>>(),
        |index, bytes| {
            let Ok(command) = serde_json::from_slice::<Command>(bytes) else {
                return false;
            };
            let (position, _) = &moments[index];
            let mut game = position.fork();
            drop(game.reason(&command, UNIT));
            game.play(command, Actor::Person)
                .map(|()| exercise(game.as_mut(), 1))
                .map_err(|why| why.explain(UNIT))
                .is_ok()
        },
    );
}
