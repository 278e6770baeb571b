use super::fight::*;

/// Walls on both sides of row 3, so that there is one way along it.
fn lane(cells: &str) -> Table {
    let walls: String = "BCDEFGHI"
        .chars()
        .flat_map(|column| [2, 4].map(|row| format!("{column}{row}=0#. ")))
        .collect();
    Table::duel().with(cells).with(&walls)
}

fn furthest(fight: &Fight) -> &'static str {
    ["H3", "G3", "F3", "E3", "D3"]
        .into_iter()
        .find(|place| fight.reaches(place))
        .unwrap_or("nowhere")
}

#[test]
fn each_level_up_costs_one_more_and_down_nothing() {
    assert_eq!(furthest(&lane("D3=1..").start("C3")), "E3");
    assert_eq!(furthest(&lane("D3=2..").start("C3")), "D3");
    assert_eq!(furthest(&lane("D3=1.. E3=2..").start("C3")), "D3");
    assert_eq!(furthest(&lane("C3=2..").start("C3")), "F3");
}

#[test]
fn a_move_begun_on_raised_ground_keeps_that_height_across_gaps() {
    assert_eq!(furthest(&lane("C3=2.. F3=2..").start("C3")), "F3");
    assert_eq!(furthest(&lane("C3=1.. E3=2..").start("C3")), "E3");
    // Only the height that it began at.
    assert_eq!(
        furthest(lane("D3=1.. F3=1..").start("C3").set(A, "speed", 1)),
        "E3"
    );
}

#[test]
fn a_move_begun_in_water_or_debris_is_one_shorter_and_crossing_them_is_free() {
    for ground in ["~", "%"] {
        assert_eq!(furthest(&lane(&format!("C3=0{ground}.")).start("C3")), "E3");
        assert_eq!(
            furthest(&lane(&format!("D3=0{ground}. E3=0{ground}.")).start("C3")),
            "F3"
        );
    }
}

#[test]
fn a_move_begun_engaged_is_one_shorter_and_only_the_same_level_engages() {
    assert_eq!(furthest(&lane("").start("C3 B3")), "E3");
    assert_eq!(furthest(&lane("B3=0.g").start("C3")), "E3");
    assert_eq!(furthest(&lane("B3=1..").start("C3 B3")), "F3");
    assert_eq!(furthest(&lane("B3=0.G").start("C3")), "F3");
    assert_eq!(furthest(&lane("C3=0~.").start("C3 B3")), "D3");
}

#[test]
fn impassable_hexes_stop_all_but_hover_units() {
    assert_eq!(furthest(&lane("D3=0#.").start("C3")), "nowhere");
    let hover = Table::of(&[machine(1, GUN, "hover: true")], &[plain(9)])
        .with("D3=0#. E3=0#.")
        .start("C3");
    assert!(hover.reaches("E3") && hover.reaches("F3"));
}

#[test]
fn units_pass_through_allies_but_never_enemies_and_end_on_neither() {
    let pair = Table::of(&[plain(1), plain(5)], &[plain(9)]);
    let ally = pair.start("C3 E3");
    assert!(ally.reaches("F3"));
    ally.refuses(ally.to("E3"), "an ally is there");
    assert_eq!(furthest(&lane("").start("C3 E3")), "D3");
    assert_eq!(furthest(&lane("E3=0.g").start("C3")), "D3");
    assert_eq!(furthest(&lane("E3=0.G").start("C3")), "F3");
}

#[test]
fn a_move_that_is_too_long_is_refused_with_its_numbers() {
    let fight = lane("C3=0~. E3=1..").start("C3");
    fight.refuses(fight.to("F3"), "F3 takes 4 hexes of movement, and it has 2");
}

#[test]
fn a_push_goes_straight_away_until_something_stops_it_and_picks_nothing_up() {
    let ram = machine(
        1,
        r#"(name: "Ram", cost: 2, range: 1, strength: 1, critical: [Push(3)])"#,
        "",
    );
    for (cells, end) in [
        ("G3=0.E", "G3"),
        ("F3=1..", "E3"),
        ("E3=0#.", "D3"),
        ("G3=0.b", "F3"),
        ("F3=0.g", "E3"),
    ] {
        let mut fight = Table::of(std::slice::from_ref(&ram), &[plain(9)])
            .with(cells)
            .start("C3 D3");
        assert_eq!(
            (fight.attack(B, &[9])[B].at, fight[B].energy),
            (Some(hex(end)), 0),
            "{cells}"
        );
    }
}
