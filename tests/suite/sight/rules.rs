//! Sight rules as files, and what `sandtable sight` says by them.

use sandtable::content::Source;
use sandtable::sight_rules::{SightRule, presets};
use serde_json::{Value, json};

use crate::scenery::{block, piece};
use crate::terminal::Terminal;

const OURS: &str = r#"SightRule(
    format: 1,
    id: "club",
    name: "Club night",
    lines: Eye(50),
    sees: Over(25),
    cover: [
        Under(75),
    ],
    effect: "It saves on 5+.",
)"#;

/// A terminal with `map.ron`, whose models look along x = 15.
fn with_map(terrain: &[String]) -> Terminal {
    let terminal = Terminal::new();
    let terrain = terrain.join(",");
    let text = format!(
        r#"Map(format: 1, name: "T", units: Inches, size: (30, 30), terrain: [{terrain}])"#
    );
    terminal.write("map.ron", text);
    terminal
}

fn low_wall() -> Terminal {
    with_map(&[block("the wall", 10.0..20.0, 18.75..19.25, 0.0..0.6)])
}

fn sight(terminal: &Terminal, flags: &str) -> Value {
    terminal.json(&format!("sight map.ron --from 15,4,0 --to 15,20,0 {flags}"))
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn every_preset_is_written_as_it_is_read() {
    for preset in presets() {
        let text = preset.to_text().unwrap();
        assert_eq!(
            SightRule::load(&Source::new("copy", text)).as_ref(),
            Ok(preset)
        );
    }
}

#[test]
fn the_presets_are_listed_and_those_like_other_games_say_that_they_are_not_official() {
    let terminal = Terminal::new();
    terminal.write("home/sight-rules/any name.ron", OURS);
    let list = terminal.json("list sight-rules");
    let items = list["items"].as_array().unwrap();
    let ids: Vec<&str> = items
        .iter()
        .map(|item| item["id"].as_str().unwrap())
        .collect();
    let expected = [
        "share",
        "head-to-any",
        "any-to-any",
        "silhouette",
        "base-to-base",
        "size-rank",
        "club",
    ];
    assert_eq!(ids, expected);
    assert_eq!(
        terminal
            .run("list sight-rules")
            .out
            .matches("not official")
            .count(),
        5
    );
    assert!(items[6]["file"].as_str().unwrap().ends_with("any name.ron"));
}

#[test]
fn a_groups_rule_is_found_by_its_id_or_its_file_and_only_its_own_effect_is_quoted() {
    let terminal = low_wall();
    terminal.write("home/sight-rules/club.ron", OURS);
    terminal.write("loose.ron", OURS.replace("Under(75)", "Under(40)"));
    // From 0.625" up, a 0.6" wall leaves about 52% of a 1.25" target.
    let answer = sight(&terminal, "--rule CLUB");
    assert_eq!(
        (&answer["rule"], &answer["verdict"]),
        (&json!("club"), &json!("cover"))
    );
    assert!(
        answer["sentence"]
            .as_str()
            .unwrap()
            .starts_with("Shooter sees 52% of Target: cover")
    );
    assert_eq!(sight(&terminal, "--rule loose.ron")["verdict"], "clear");

    let text = terminal
        .run("sight map.ron --from 15,4,0 --to 15,20,0 --rule club")
        .out;
    assert!(
        text.contains("It saves on 5+.") && !text.contains("Defense"),
        "{text}"
    );
    terminal.refuses(
        "sight map.ron --from 15,4,0 --to 15,20,0 --rule clbu",
        "did you mean `club`",
    );
}

#[test]
fn an_edited_copy_of_a_preset_takes_its_id_and_a_broken_copy_is_never_passed_over() {
    let terminal = low_wall();
    let copy = presets()[1]
        .to_text()
        .unwrap()
        .replace("within: 1.0", "within: 0.1");
    terminal.write("home/sight-rules/copy.ron", &copy);
    assert_eq!(sight(&terminal, "--rule head-to-any")["verdict"], "clear");
    assert_eq!(
        terminal.json("list sight-rules")["items"][1]["id"],
        "head-to-any (built-in)"
    );

    terminal.write(
        "home/sight-rules/copy.ron",
        copy.replace("AnyPart", "AnyBit"),
    );
    terminal.refuses(
        "sight map.ron --from 15,4,0 --to 15,20,0 --rule head-to-any",
        "copy.ron, line 7",
    );
}

#[test]
fn a_mistake_in_a_rule_is_refused_with_its_line() {
    let terminal = Terminal::new();
    for (right, wrong, line, cause) in [
        ("Eye(50)", "Body", 6, "`Over` measures what one eye sees"),
        ("Eye(50)", "Eye(150)", 5, "from 0 to 100"),
        ("Over(25)", "Patch(3mm)", 6, "in quotes"),
        ("Under(75)", "Under(75%)", 8, "no sign or unit"),
        (
            "Under(75)",
            "Behind(1, AnyPoint)",
            8,
            "a field's name is needed",
        ),
        ("Over(25)", "Patch(0)", 6, "at least 0.01"),
        ("Under(75)", "HiddenByNear(-1)", 8, "from 0 to 200"),
        (
            "Under(75)",
            "Behind(within: 1, from: Anywhere)",
            8,
            "did you mean `AnyPoint`",
        ),
        ("effect: \"It saves on 5+.\"", "arc: 400", 10, "at most 360"),
        ("effect:", "efect:", 10, "did you mean `effect`"),
        ("\"club\"", "\" \"", 3, "needs 1 to 80 letters"),
        ("format: 1", "format: 2", 2, "a newer Sandtable"),
    ] {
        terminal.write("rule.ron", OURS.replace(right, wrong));
        let said = terminal.run("check rule.ron");
        let place = format!("rule.ron, line {line}:");
        assert!(
            said.code == Some(1) && said.out.contains(&place) && said.out.contains(cause),
            "{}",
            said.out
        );
    }
    let flat = OURS
        .replace("Eye(50)", "PlanAtHead")
        .replace("Over(25)", "AnyPart");
    terminal.write("rule.ron", flat.replace("Under(75)", "Hidden"));
    assert!(
        terminal
            .run("check rule.ron")
            .out
            .contains("line 8: `Hidden` looks at the target's height")
    );
}

#[test]
fn the_sentence_names_the_clause_that_decided() {
    let terminal = low_wall();
    let sentence = |flags| {
        sight(&terminal, flags)["sentence"]
            .as_str()
            .unwrap()
            .to_owned()
    };
    assert_eq!(
        sentence("--rule head-to-any"),
        "Shooter sees 53% of Target: cover, because the wall is in the way, within 1\" of it."
    );
    assert_eq!(
        sentence("--rule base-to-base"),
        "Shooter does not see Target: blocked, because the wall stops every line from base to base, 0.25\" up."
    );
    assert_eq!(
        sentence("--rule silhouette --from-facing 270"),
        "Shooter does not see Target: blocked, because it is outside the shooter's front 180°."
    );
    let table = sight(&terminal, "--compare")["presets"].clone();
    let verdicts: Vec<&Value> = table
        .as_array()
        .unwrap()
        .iter()
        .map(|row| &row["verdict"])
        .collect();
    assert_eq!(
        verdicts,
        ["cover", "cover", "cover", "clear", "blocked", "cover"]
    );
}

#[test]
fn the_witness_is_in_the_maps_unit_and_level_under_a_rule_that_looks_from_above() {
    let terminal = Terminal::new();
    terminal.write(
        "map.ron",
        r#"Map(format: 1, name: "T", units: Centimeters, size: (60, 60), terrain: [])"#,
    );
    let witness = sight(&terminal, "--rule base-to-base")["witness"].clone();
    for (end, y) in [(0, 4.0), (1, 20.0)] {
        let off_centre = (number(&witness[end][0]) - 15.0).hypot(number(&witness[end][1]) - y);
        assert!(off_centre < 1.27 && (number(&witness[end][2]) - 0.252 * 2.54).abs() < 1e-3);
    }
    let witness = sight(&terminal, "")["witness"].clone();
    assert_eq!(witness[0], json!([15.0, 4.0, 3.175]));
}

#[test]
fn the_margin_is_the_shortest_move_that_changes_the_verdict() {
    // The wall is 0.25" from the target's base, and gives cover up to 1" from it.
    let margin = sight(&low_wall(), "--rule size-rank")["margin"].clone();
    assert_eq!(
        (&margin["model"], &margin["verdict"]),
        (&json!("to"), &json!("clear"))
    );
    assert!(
        (number(&margin["distance"]) - 0.75).abs() < 0.01,
        "{margin}"
    );
    assert_eq!(
        sight(&with_map(&[]), "--rule any-to-any")["margin"],
        Value::Null
    );
}

#[test]
fn the_first_size_of_a_base_runs_from_back_to_front() {
    let terminal = with_map(&[]);
    for (base, reach) in [("4x2", 2.0), ("2x4", 1.0)] {
        let answer = sight(
            &terminal,
            &format!("--rule silhouette --from-base {base} --from-shape box"),
        );
        assert!((number(&answer["distance"]) - (15.5 - reach)).abs() < 1e-4);
        assert_eq!(answer["verdict"], "clear");
    }
}

#[test]
fn a_model_stands_inside_a_tall_area_and_only_a_rule_with_areas_knows_that() {
    let wood = block("wood", 10.0..20.0, 17.0..23.0, 0.0..4.0)
        .replace("shape:", r#"types: ["Obscuring"], shape:"#);
    let terminal = with_map(&[wood]);
    let answer = sight(&terminal, "--rule base-to-base");
    assert_eq!(
        (&answer["verdict"], &answer["warnings"]),
        (&json!("cover"), &json!([]))
    );
    assert_eq!(answer["reverse"]["verdict"], "clear");
    assert_eq!(sight(&terminal, "--rule size-rank")["verdict"], "blocked");
}

#[test]
fn an_arc_counts_only_the_share_that_lies_within_it() {
    let terminal = with_map(&[]);
    // Facing east, the edge of the arc runs through the middle of the target.
    for (least, verdict) in [(45, "clear"), (55, "blocked")] {
        let rule = OURS
            .replace("Over(25)", &format!("Over({least})"))
            .replace("effect:", "arc: 180, effect:");
        terminal.write("rule.ron", rule);
        assert_eq!(
            sight(&terminal, "--rule rule.ron --from-facing 0")["verdict"],
            verdict
        );
    }
}

#[test]
fn a_map_of_the_table_agrees_with_single_questions_and_a_shooter_with_no_facing_turns() {
    let terminal = low_wall();
    let map = terminal.json("sight map.ron --from 15,17,0 --everywhere 5 --rule silhouette");
    let spots = map["spots"].as_array().unwrap();
    assert_eq!(spots.len(), 25);
    for (spot, verdict) in spots.iter().zip(map["verdicts"].as_array().unwrap()) {
        let to = format!("{},{},{}", spot[0], spot[1], spot[2]);
        let single = terminal.json(&format!(
            "sight map.ron --from 15,17,0 --to {to} --rule silhouette"
        ));
        assert_eq!(
            (&single["verdict"], &single["visible"]),
            (verdict, &spot[3])
        );
    }
}

#[test]
fn only_a_broken_file_with_that_id_stands_in_a_presets_way() {
    let terminal = low_wall();
    let broken = OURS
        .replace("Club night", "Silhouette")
        .replace("\"club\"", "“size-rank”");
    terminal.write("home/sight-rules/club.ron", broken);
    assert_eq!(sight(&terminal, "--rule silhouette")["verdict"], "clear");
    terminal.refuses(
        "sight map.ron --from 15,4,0 --to 15,20,0 --rule size-rank",
        "club.ron, line 3",
    );
}

#[test]
fn a_shooter_with_its_eye_at_a_tiny_hole_sees_all_of_the_target() {
    let wall = "Wall(size: (8, 0.1, 3), openings: [Window(at: 0.145, width: 0.03, sill: 0.41, height: 0.03)])";
    let terminal = with_map(&[piece("wall", (15.0, 4.55, 0.0), 0.0, wall)]);
    assert_eq!(sight(&terminal, "--rule any-to-any")["verdict"], "clear");
}

#[test]
fn a_model_may_stand_on_the_base_of_a_wood() {
    let wood = block("wood", 10.0..20.0, 17.0..23.0, 0.0..0.2)
        .replace("shape:", r#"types: ["obscuring"], shape:"#);
    let answer =
        with_map(&[wood]).json("sight map.ron --from 15,4,0 --to 15,20,0.2 --rule base-to-base");
    assert_eq!(
        (&answer["verdict"], &answer["warnings"]),
        (&json!("cover"), &json!([]))
    );
}
