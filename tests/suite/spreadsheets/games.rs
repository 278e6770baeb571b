//! The columns of each game. A sheet's cards are compared with the same cards as a faction file has them.

use std::path::Path;

use sandtable::content::{Kind, Library, Source};
use sandtable::library::{FactionFile, GameCard};
use sandtable::rules::{Rulebooks, fireteam, nebula, outpost, timeline};

use super::{fixture, refusal};
use crate::terminal::Terminal;

const TIMELINE: &str = "\
Name,Type,Start,HP,VP,Weapon,Cost,Range,Strength,Critical,Ability,When,Energy,Target,Effects
Anvil,,2,16,10,Fist,3,1,7,\"Push 2, slow\",Rally,Command,1,Ally within 3,Move 2; 1 repair
,,,,,Gun,2,3 hexes,3,,Plate,Setup,,,Gain shield
Spike,Attack,,,,,4,5,7,Fracture,,,,,
Brace,Response,,,,,,,,,,Attacked,,,Guard 3
";

const FIRETEAM: &str = "\
Squad,Min,Max,Model,Role,Count,Pts,Move,Acc,Melee,Eva,Arm,Disc,Cmd,Weapon,Band,Rate,Power,Traits,Water
Levy,4,8,Rifleman,Trooper,4,6,12,2,1,5,3,6,,Rifle,15,1,2,,5
,,,Warden,NCO,,9,,,,,,,1,Pistol,8cm,,1,Shield 8 evasion +1 armour +2,
,,,Lorry,Transport 10,0,20,20,,,3,,,,Cab gun,12,2,2,,0
";

const OUTPOST: &str = "\
Name,Type,Points,Carbon,Crystals,HP,Armour,Move,Supply,Needs,Weapon,Range,Shots,Skill,Damage
Rigger,Worker,5,25,,2,-,5\",,,Spanner,melee,1,5+,1
Buggy,Vehicle,13,50,25,5,4+,9,2,\"Shed, Lab\",Rotary,9,4,4+,1
Hall,Command Centre,,150,,18,4+,,8,,,,,,
";

fn cards_in<C: GameCard>(faction: &Source) -> Vec<C> {
    FactionFile::<C>::load(faction).unwrap().cards
}

#[track_caller]
fn assert_gives<C: GameCard>(sheet: &str, cards: &str) {
    let terminal = Terminal::new();
    terminal.write("Ours.csv", sheet);
    let said = terminal.run("import Ours.csv --out ours.ron");
    assert_eq!((said.code, said.err.as_str()), (Some(0), ""));
    let expected = format!(
        r#"Faction(format: 1, rules: "{}", name: "Ours", cards: [{cards}])"#,
        C::RULES
    );
    let imported = Source::new("ours.ron", terminal.read("ours.ron"));
    assert_eq!(
        cards_in::<C>(&imported),
        cards_in::<C>(&Source::new("expected", expected))
    );
}

#[test]
fn a_nebula_sheet_has_tokens_and_abilities_in_plain_words() {
    let sheet = "\
Name,Pts,Init,Def,HP,Move,Base,Height,Weapon,Range,Dice,Weapon effects,Token,Token uses,Token effects,Ability,When,Only if,Ability effects
Snarer,14,4,4,2,6,1,1,Bolas,9,3,Move -2 for 2 rounds,Tar pit,2,Move 3; sticky mine 8,Flag,Always,Unhurt,+1 defence to allies within 4½
,,,,,,,,,,,,,,,Cannot be pushed,,,
";
    let card = r#"(name: "Snarer", points: 14, base: 1, height: 1, initiative: 4, defense: 4, hit_points: 2,
        tokens: [(name: "Move", does: [(effect: Move(6))]),
            (name: "Tar pit", uses: 2, does: [(effect: Move(3)), (effect: Mine(Sticky, 8))])],
        attacks: [(name: "Bolas", range: 9, dice: 3, effects: [Change(Move, -2)], lasts: Rounds(2))],
        abilities: [(name: "Flag", when: Always, only_if: Unhurt, does: [(to: Allies(4.5), effect: Change(Defense, 1))]),
            (name: "Cannot be pushed", when: Activated, text: "Cannot be pushed")])"#;
    assert_gives::<nebula::Card>(sheet, card);
}

#[test]
fn a_timeline_sheet_has_machines_and_tactics() {
    let cards = r#"
        (name: "Anvil", is: Machine((start: 2, hit_points: 16, vp: 10, figure: Walker,
            weapons: [(name: "Fist", cost: 3, range: 1, strength: 7, critical: [Push(2), Inflict(Slow)]),
                (name: "Gun", cost: 2, range: 3, strength: 3)],
            abilities: [(name: "Rally", when: Command(energy: 1, to: Ally(3)), does: [Move(2), Repair(1)]),
                (name: "Plate", when: Setup, does: [Gain(Shield)])]))),
        (name: "Spike", is: Tactic(Attack((cost: 4, range: 5, strength: 7, critical: [Inflict(Fracture)])))),
        (name: "Brace", is: Tactic(Response(on: Attacked, does: [Guard(3)])))"#;
    assert_gives::<timeline::Card>(TIMELINE, cards);
}

#[test]
fn a_fireteam_model_takes_the_stats_that_it_does_not_give_from_its_squad() {
    let card = r#"(name: "Levy", is: Squad((size: (4, 8),
        stats: (movement: 12, accuracy: 2, melee: 1, evasion: 5, armour: 3, discipline: 6, command: 0, hit_points: 1),
        costs: (rough: 3, vegetation: 3, water: 5, vertical: 4, obstacle: 3),
        models: [
            (name: "Rifleman", role: Trooper, count: 4, points: 6, weapon: (name: "Rifle", band: "15cm", rate: 1, power: 2)),
            (name: "Warden", role: Nco, count: 1, points: 9, weapon: (name: "Pistol", band: "8cm", rate: 1, power: 1),
                plus: (command: 1), traits: [Shield(radius: "8cm", evasion: 1, armour: 2)]),
            (name: "Lorry", role: Transport(10), points: 20, weapon: (name: "Cab gun", band: "12cm", rate: 2, power: 2),
                plus: (movement: 8, evasion: -2), costs: (rough: 3, vegetation: 3, water: 0, vertical: 4, obstacle: 3)),
        ])))"#;
    assert_gives::<fireteam::Card>(FIRETEAM, card);
}

#[test]
fn an_outpost_sheet_has_units_and_buildings() {
    let cards = r#"
        (name: "Rigger", is: Worker(movement: 5), points: 5, cost: (carbon: 25), turns: 1, hit_points: 2, armour: 7,
            weapon: (name: "Spanner", range: 1, shots: 1, skill: 5, damage: 1), base: 1, height: 1.25),
        (name: "Buggy", is: Field(movement: 9, supply: 2, vehicle: true), points: 13, cost: (carbon: 50, crystals: 25),
            turns: 1, needs: ["Shed", "Lab"], hit_points: 5, armour: 4, figure: Walker,
            weapon: (name: "Rotary", range: 9, shots: 4, skill: 4, damage: 1), base: 1, height: 1.25),
        (name: "Hall", is: CommandCenter(8), points: 0, cost: (carbon: 150), turns: 1, hit_points: 18, armour: 4,
            figure: Building(Keep, Canvas), base: 1, height: 1.25)"#;
    assert_gives::<outpost::Card>(OUTPOST, cards);
}

#[test]
fn one_typo_is_one_fault_in_its_own_game() {
    for (sheet, right, wrong, game, fault) in [
        (
            TIMELINE,
            "Push 2",
            "Psuh 2",
            "Timeline",
            "row 2, column J (Critical): `Psuh 2` is no effect",
        ),
        (
            TIMELINE,
            "Gain shield",
            "Damage 2",
            "Timeline",
            "row 3, column O (Effects): a Setup ability gives",
        ),
        (
            TIMELINE,
            "Attack,,",
            "Attack,,9",
            "Timeline",
            "row 4, column D (Hit Points): this kind of card has no use",
        ),
        (
            TIMELINE,
            "Strength",
            "Strenght",
            "Timeline",
            "row 1, column I: is `Strenght` meant to be `Strength`?",
        ),
        (
            FIRETEAM,
            "NCO",
            "Boss",
            "Fireteam",
            "row 3, column E (Role): `Boss` is no role",
        ),
        (
            FIRETEAM,
            ",,1,Pistol",
            ",,+1,Pistol",
            "Fireteam",
            "row 3, column N (Command): give the model's whole number",
        ),
        (
            FIRETEAM,
            "2,2,,0",
            "2,2,,-",
            "Fireteam",
            "row 4, column T (Water): write 0 for no way through",
        ),
        (
            OUTPOST,
            "5,4+,9",
            "5,4x,9",
            "Outpost",
            "row 3, column G (Armour): `4x` is not a number",
        ),
        (
            OUTPOST,
            "4+,,8",
            "4+,3,8",
            "Outpost",
            "row 4, column H (Move): this kind of card has no use for `3`",
        ),
        (
            OUTPOST,
            "4+,9,",
            "4+,9.5,",
            "Outpost",
            "row 3, column H (Move): it comes to 9.5\", and must be a whole",
        ),
    ] {
        assert!(sheet.contains(right), "{right}");
        let said = refusal(sheet.replacen(right, wrong, 1));
        assert!(
            said.contains(&format!("read as {game} cards")) && said.contains(fault),
            "{said}"
        );
        assert_eq!(said.trim().lines().count(), 2, "{said}");
    }
    let in_inches = refusal(FIRETEAM.replace("8cm", "3in"));
    assert!(
        in_inches.contains("`15` could be centimetres or inches"),
        "{in_inches}"
    );
}

fn assert_every_faction_comes_back<C: GameCard>(
    library: &Library,
    rulebooks: &Rulebooks,
    folder: &Path,
) {
    let is_ours = |source: &&Source| {
        source.kind() == Ok(Kind::Faction) && FactionFile::<C>::load(source).is_ok()
    };
    let factions: Vec<&Source> = library.sources.iter().filter(is_ours).collect();
    assert!(factions.len() >= 2, "{}", C::RULES);
    for faction in factions {
        let name = FactionFile::<C>::load(faction).unwrap().name;
        let table = rulebooks
            .named(Some(C::RULES))
            .unwrap()
            .roster()
            .write_spreadsheet(&name)
            .unwrap();
        assert!(
            !table.to_csv().unwrap().contains(['{', '[']),
            "{name} has more than plain words"
        );
        for path in ["sheet.csv", "sheet.xlsx"].map(|file| folder.join(file)) {
            std::fs::write(&path, table.to_file(&path).unwrap()).unwrap();
            let (_, sheet) = rulebooks.read_spreadsheet(&path, rulebooks.main()).unwrap();
            assert_eq!(sheet.warnings, []);
            assert_eq!(
                cards_in::<C>(&sheet.faction),
                cards_in::<C>(faction),
                "{name} in {path:?}"
            );
        }
    }
}

#[test]
fn every_built_in_faction_comes_back_from_csv_and_xlsx() {
    let library = Library::built_in();
    let rulebooks = Rulebooks::open(&library);
    let folder = tempfile::tempdir().unwrap();
    assert_every_faction_comes_back::<nebula::Card>(&library, &rulebooks, folder.path());
    assert_every_faction_comes_back::<timeline::Card>(&library, &rulebooks, folder.path());
    assert_every_faction_comes_back::<fireteam::Card>(&library, &rulebooks, folder.path());
    assert_every_faction_comes_back::<outpost::Card>(&library, &rulebooks, folder.path());
}

/// Beside each sheet that Sandtable 0.1 exported is the faction file that it exported it from.
fn assert_an_old_export_imports<C: GameCard>(name: &str) {
    let rulebooks = Rulebooks::open(&Library::built_in());
    let path = format!("tests/fixtures/spreadsheets/exported-by-0.1/{name}");
    let (_, sheet) = rulebooks
        .read_spreadsheet(format!("{path}.csv").as_ref(), rulebooks.main())
        .unwrap();
    let faction = Source::read(format!("{path}.ron").as_ref()).unwrap();
    assert_eq!(sheet.warnings, []);
    assert_eq!(
        cards_in::<C>(&sheet.faction),
        cards_in::<C>(&faction),
        "{name}"
    );
}

#[test]
fn sheets_that_the_first_release_exported_still_import() {
    assert_an_old_export_imports::<nebula::Card>("mire-wardens");
    assert_an_old_export_imports::<timeline::Card>("foundry-league");
    assert_an_old_export_imports::<timeline::Card>("tactics");
    assert_an_old_export_imports::<fireteam::Card>("puppeteers");
    assert_an_old_export_imports::<outpost::Card>("farhaven-charter");
}

#[test]
fn an_old_export_takes_a_plus_and_has_its_faults_by_row_and_column() {
    let terminal = Terminal::new();
    let sheet = String::from_utf8(fixture("outpost-typo.csv")).unwrap();
    terminal.write("a.csv", &sheet);
    terminal.json("import a.csv --out a.ron");
    assert_eq!(
        cards_in::<outpost::Card>(&Source::new("a.ron", terminal.read("a.ron")))[0].armour,
        6
    );
    for (right, wrong, fault) in [
        ("6+", "six", "row 2, column C (armour)"),
        (
            "6+",
            "9",
            "row 2, column C (armour): armour must be from 2 to 7",
        ),
        (":0}", ":0", "row 2, column E (cost): its JSON is broken"),
    ] {
        let said = refusal(sheet.replacen(right, wrong, 1));
        assert!(
            said.contains("read as Outpost cards") && said.contains(fault),
            "{said}"
        );
        assert_eq!(said.trim().lines().count(), 2, "{said}");
    }
}

#[test]
fn games_that_measure_from_round_bases_refuse_any_other() {
    let sheet = "Name,Type,Points,Carbon,HP,Armour,Move,Base\nRigger,Worker,5,25,2,-,5,60x35mm\n";
    assert!(refusal(sheet).contains("(Base): this game measures only from round bases"));
    let cards = r#"Faction(format: 1, rules: "outpost", name: "Ours", cards: [(name: "Rigger", base: "none")])"#;
    let problem = FactionFile::<outpost::Card>::load(&Source::new("ours.ron", cards)).err();
    assert!(problem.unwrap().to_string().contains("cannot use `none`"));
}
