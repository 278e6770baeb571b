//! The commands, the library and saved disputes go by the rule set of the map that they are given.

use sandtable::content::{Library, Source};
use sandtable::dispute::{Dispute, Party, Situation};
use sandtable::engine::Figure;
use sandtable::geometry::sight::SightSettings;
use sandtable::geometry::{Body, Hex};
use sandtable::rules::{Rulebooks, sight_rule};
use sandtable::{Map, Model, Point, Verdict};
use serde_json::{Value, json};

use crate::terminal::Terminal;

const FLAT: f64 = 0.01;

/// A table of 36" with one strip right across it, from y = 16 to y = 20.
fn strip(rules: &str, kind: &str, height: f64) -> String {
    let types: Vec<&str> = [kind].into_iter().filter(|kind| !kind.is_empty()).collect();
    format!(
        r#"Map(format: 1, name: "Strip", rules: "{rules}", units: Inches, size: (36, 36),
            terrain: [(name: "Patch", at: (18, 18, 0), types: {types:?}, shape: Box(size: (36, 4, {height})))])"#
    )
}

fn ask(map: &str, command: &str, flags: &str) -> Value {
    let terminal = Terminal::new();
    terminal.write("map.ron", map);
    terminal.json(&format!("{command} map.ron {flags}"))
}

/// From the south of the strip to just north of it, by the command and by the library alike.
fn across(map: &str) -> Value {
    let answer = ask(map, "sight", "--from 18,6,0 --to 18,21,0");
    let [from, to] = [6.0, 21.0].map(|y| Model::standard(Point::inches(18.0, y, 0.0)));
    let sight = Map::parse(map).unwrap().sight(&from, &to);
    assert_eq!(answer["verdict"], sight.verdict.word());
    assert_eq!(answer["blockers"], json!(sight.blockers));
    assert!((answer["visible"].as_f64().unwrap() - sight.visible).abs() < 1e-12);
    answer
}

#[test]
fn on_a_timeline_map_hexes_decide() {
    // Both hexes are in the tenth row, at levels 0 and 1. The hex between them is at level 1, so it blocks.
    let terminal = Terminal::new();
    let line = "sight glass-mesa --from 8,16.74,0 --to 12,16.74,0.52";
    let answer = terminal.json(line);
    assert_eq!(
        [
            &answer["verdict"],
            &answer["reverse"]["verdict"],
            &answer["rules"]
        ],
        ["blocked", "blocked", "timeline"]
    );
    assert_eq!(
        [&answer["visible"], &answer["blockers"], &answer["hexes"]],
        [&json!(0.0), &json!(["E10"]), &json!(2)]
    );

    let said = terminal.run(&format!("{line} --picture shot.svg")).out;
    for words in [said, terminal.read("shot.svg")] {
        assert!(
            words.contains("Shooter in D10 does not see Target in F10")
                && !words.contains("Defense"),
            "{words}"
        );
    }
    let [from, to] =
        [(8.0, 0.0), (12.0, 0.52)].map(|(x, z)| Model::standard(Point::inches(x, 16.74, z)));
    let sight = Map::open("Glass Mesa").unwrap().sight(&from, &to);
    assert_eq!(
        (sight.verdict, sight.visible, sight.blockers),
        (Verdict::Blocked, 0.0, vec!["E10".into()])
    );

    let all = terminal.json("sight glass-mesa --from 8,16.74,0 --everywhere 1");
    assert_eq!(all["spots"].as_array().unwrap().len(), 13 * 16);
    let [next, beyond] = [4, 5].map(|column| 9 * 13 + column);
    assert_eq!(
        [&all["verdicts"][next], &all["verdicts"][beyond]],
        ["clear", "blocked"]
    );
    assert_eq!(
        [&all["spots"][next][3], &all["spots"][beyond][3]],
        [1.0, 0.0]
    );

    let off = terminal.json("sight glass-mesa --from 8,16.74,0 --to 40,3,0");
    assert_eq!(
        [&off["verdict"], &off["warnings"][0]],
        ["blocked", "Target is off the board"]
    );
}

#[test]
fn on_an_outpost_map_the_types_decide() {
    for (kind, height, verdict, reason) in [
        ("obscuring", FLAT, "blocked", "Patch is Obscuring"),
        (
            "energy field",
            FLAT,
            "blocked",
            "no shot crosses its border",
        ),
        (
            "light cover",
            FLAT,
            "cover",
            "behind Patch, which is Light Cover: +1",
        ),
        ("ruins", FLAT, "cover", "+2 to its save"),
        ("", 0.6, "cover", "counts as Light Cover"),
        ("difficult", 0.25, "clear", "Flat pieces hide nothing"),
    ] {
        let answer = across(&strip("outpost", kind, height));
        assert_eq!(answer["verdict"], verdict, "{kind}");
        assert!(
            answer["reasons"][0].as_str().unwrap().contains(reason),
            "{answer}"
        );
        if verdict == "blocked" {
            assert_eq!(
                [&answer["visible"], &answer["blockers"]],
                [&json!(0.0), &json!(["Patch"])]
            );
        }
    }

    let all = ask(
        &strip("outpost", "obscuring", FLAT),
        "sight",
        "--from 18,6,0 --everywhere 3",
    );
    for (spot, verdict) in all["spots"]
        .as_array()
        .unwrap()
        .iter()
        .zip(all["verdicts"].as_array().unwrap())
    {
        assert_eq!(
            verdict,
            if spot[1].as_f64().unwrap() > 20.0 {
                "blocked"
            } else {
                "clear"
            },
            "{spot}"
        );
    }
    let all = ask(
        &strip("outpost", "impassable", 1.0),
        "sight",
        "--from 18,6,0 --everywhere 3",
    );
    assert!(
        all["spots"]
            .as_array()
            .unwrap()
            .iter()
            .all(|spot| spot[2] == 0.0),
        "nobody stands on it"
    );
}

#[test]
fn on_a_fireteam_map_only_a_type_gives_cover() {
    for (kind, height, verdict, reason) in [
        (
            "soft cover",
            FLAT,
            "cover",
            "behind Patch: +2 Evasion and +1 Armour",
        ),
        ("hard cover", 0.6, "cover", "+3 Evasion and +3 Armour"),
        ("", 0.6, "clear", "adds nothing"),
    ] {
        let answer = across(&strip("fireteam", kind, height));
        assert_eq!(answer["verdict"], verdict, "{kind}");
        assert!(
            answer["reasons"][0].as_str().unwrap().contains(reason),
            "{answer}"
        );
    }
    assert_eq!(across(&strip("fireteam", "", 3.0))["verdict"], "blocked");
}

#[test]
fn only_nebula_has_smoke_and_defense() {
    let terminal = Terminal::new();
    for rules in ["nebula", "fireteam", "outpost"] {
        terminal.write("map.ron", strip(rules, "", 0.6));
        let line = "sight map.ron --from 18,6,0 --to 18,21,0";
        assert_eq!(
            terminal.run(line).out.contains("Defense"),
            rules == "nebula"
        );
        if rules == "nebula" {
            assert_eq!(
                terminal.json(&format!("{line} --smoke 18,12"))["verdict"],
                "blocked"
            );
        } else {
            terminal.refuses(&format!("{line} --smoke 18,12"), "which has no smoke");
        }
    }
}

#[test]
fn a_path_costs_what_the_maps_game_says() {
    let cost = |map: String, flags: &str| {
        ask(
            &map,
            "path",
            &format!("--from 18,10,0 --to 18,26,0 {flags}"),
        )["cost"]
            .as_f64()
    };
    let is_near =
        |cost: Option<f64>, expected: f64| cost.is_some_and(|cost| (cost - expected).abs() < 0.02);
    // 16" in all, of which 4" are in the strip. A rifleman pays double in water, and Outpost in Difficult ground.
    assert!(is_near(cost(strip("fireteam", "water", FLAT), ""), 20.0));
    assert!(is_near(
        cost(strip("outpost", "difficult", FLAT), "--free"),
        20.0
    ));
    // Nebula climbs up and down anything. The others cannot cross a solid piece at all.
    assert!(is_near(cost(strip("nebula", "", 1.0), ""), 18.0));
    assert_eq!(
        [
            cost(strip("fireteam", "", 1.0), ""),
            cost(strip("outpost", "", 1.0), "")
        ],
        [None, None]
    );

    // Along a row of Outpost's hexes, in the strip, each of the five steps costs 2.
    let answer = ask(
        &strip("outpost", "difficult", FLAT),
        "path",
        "--from 10.1,18.4,0 --to 15.1,18.4,0",
    );
    assert_eq!(
        [&answer["hexes"], &answer["cost"]],
        [&json!(10), &json!(10.0)]
    );
    let walled = Map::parse(&strip("fireteam", "", 1.0)).unwrap();
    assert_eq!(
        walled.path(
            &Model::standard(Point::inches(18.0, 10.0, 0.0)),
            Point::inches(18.0, 26.0, 0.0)
        ),
        None
    );
}

#[test]
fn a_path_on_a_timeline_map_goes_hex_by_hex() {
    // From level 0, a step up to level 1 costs 2, and the next along that level 1.
    let terminal = Terminal::new();
    let answer = terminal.json("path glass-mesa --from 8,16.74,0 --to 12,16.74,0.52");
    assert_eq!(
        (&answer["hexes"], answer["points"].as_array().unwrap().len()),
        (&json!(3), 3)
    );
    assert!(
        (answer["cost"].as_f64().unwrap() - 6.0).abs() < 0.01,
        "each hex is 2 inches across"
    );

    let map = Rulebooks::open(&Library::built_in())
        .map("Glass Mesa")
        .unwrap();
    let chasm = map.board.as_ref().unwrap().point(Hex::new(3, 8)).plan();
    let answer = terminal.json(&format!(
        "path glass-mesa --from 8,16.74,0 --to {},{},0",
        chasm.x, chasm.y
    ));
    assert!(
        answer["reason"]
            .as_str()
            .unwrap()
            .contains("only Hover units"),
        "{answer}"
    );
    terminal.refuses(
        "path glass-mesa --from 8,16.74,0 --to 12,16.74,0 --free",
        "on hexes only",
    );
}

#[test]
fn a_map_for_an_unknown_rule_set_is_never_judged_as_nebulas() {
    let map = strip("outpots", "obscuring", FLAT);
    let terminal = Terminal::new();
    terminal.write("map.ron", &map);
    for line in [
        "sight map.ron --from 1,1,0 --to 5,5,0",
        "path map.ron --from 1,1,0 --to 5,5,0",
        "export map.ron --out a.svg",
    ] {
        terminal.refuses(line, "did you mean `outpost`?");
    }
    assert!(
        Map::parse(&map)
            .unwrap_err()
            .to_string()
            .contains("did you mean `outpost`?")
    );
    assert!(Map::parse(&strip("outpost", "obscurring", FLAT)).is_err());
    terminal.refuses(
        "sight glas-mesa --from 1,1,0 --to 5,5,0",
        "did you mean `Glass Mesa`?",
    );
    terminal.refuses("export glas-mesa --out a.svg", "did you mean `Glass Mesa`?");
}

#[test]
fn a_saved_dispute_goes_by_the_rule_of_its_map() {
    let map =
        sandtable::content::Map::load(&Source::new("map", strip("outpost", "obscuring", FLAT)))
            .unwrap();
    let party = |y: f64| {
        Party::new(
            "A model",
            Figure::Trooper,
            Body::STANDARD.at(Point::inches(18.0, y, 0.0)),
        )
    };
    let situation = Situation {
        judge: sight_rule(&map).unwrap(),
        map: map.into(),
        smoke: Vec::new(),
        bystanders: Vec::new(),
        parties: [party(6.0), party(26.0)],
        sight_settings: SightSettings::default(),
        overruled: [None; 2],
    };
    let text = Dispute::from(situation).to_text().unwrap();
    let ruling = Dispute::load(&Source::new("dispute", &text))
        .unwrap()
        .situation(sight_rule)
        .unwrap()
        .rule();
    assert_eq!(
        (ruling.verdict(0), ruling.authority()),
        (Verdict::Blocked, "By Outpost's rule".into())
    );
    assert!(
        ruling.studies[0].patches.iter().all(|patch| !patch.seen),
        "the pictures agree"
    );

    let terminal = Terminal::new();
    terminal.write("dispute.ron", text.replace("\"outpost\"", "\"chess\""));
    terminal.refuses("check dispute.ron", "chess");
}
