//! What makes a platoon legal.

use sandtable::content::{Library, Source};
use sandtable::engine::{Roster, SquadList};
use sandtable::rules::Rulebooks;

use super::fight::{model, officer, squad};

fn card(name: &str, is: String) -> String {
    format!(r#"(name: "{name}", is: {is}),"#)
}

/// Each model costs 10. A Section has 4 to 10, adds 3 support and has 5 of its own. Guns cost 3
/// support.
fn rulebooks() -> Rulebooks {
    let models = [
        model(1, "Nco", ""),
        model(9, "Trooper", ""),
        model(0, "Specialist", "kit: 2"),
        model(0, "Transport(6)", "kit: 1"),
    ];
    let sized = |fields: &str| squad(&models).replace("size: (1, 24)", fields);
    let cards = [
        card("Officer", officer(4, 2)),
        card("Section", sized("size: (4, 10), adds: 3, kit: 5")),
        card("Guns", sized("size: (1, 10), support: 3")),
        card("Mob", squad(&[model(5, "Trooper", "")])),
        card(
            "Siege",
            r#"Theme(costs: [("Guns", 1)], forbids: ["Section"])"#.into(),
        ),
    ];
    let faction = format!(
        r#"Faction(format: 1, rules: "fireteam", name: "Own", cards: [{}])"#,
        cards.concat()
    );
    let mut library = Library::built_in();
    library.sources.push(Source::new("test", faction));
    Rulebooks::open(&library)
}

/// "Section 1 4 2" has one NCO, four troopers and two specialists.
fn list(picks: &[&str]) -> SquadList {
    let pick = |pick: &&str| {
        let mut words = pick.split(' ');
        let card = words.next().unwrap();
        let with = words
            .enumerate()
            .map(|(n, count)| format!(r#""Model {n}": {count},"#));
        format!(
            r#"(card: "{card}", with: {{{}}}),"#,
            with.collect::<String>()
        )
    };
    let units: String = picks.iter().map(pick).collect();
    let text = format!(
        r#"Squad(format: 1, rules: "fireteam", name: "Own", faction: "Own", units: [{units}])"#
    );
    SquadList::load(&Source::new("test", text)).unwrap()
}

fn roster(rulebooks: &Rulebooks) -> &dyn Roster {
    rulebooks.named(Some("fireteam")).unwrap().roster()
}

/// It breaks these rules, and no other.
#[track_caller]
fn breaks(rulebooks: &Rulebooks, picks: &[&str], limit: u16, rules: &[&str]) {
    let reasons = roster(rulebooks).objections(&list(picks), limit);
    let listed = rules
        .iter()
        .all(|rule| reasons.iter().any(|reason| reason.contains(rule)));
    assert!(listed && reasons.len() == rules.len(), "{reasons:#?}");
}

#[test]
fn the_games_size_grants_support_and_backbone_troops_add_their_share() {
    let rulebooks = rulebooks();
    let support = |picks: &[&str], limit| {
        let account = roster(&rulebooks).accounts(&list(picks), limit).remove(1);
        (account.used, account.limit)
    };
    assert_eq!(
        [500, 250, 199].map(|limit| support(&["Guns", "Guns"], limit)),
        [(6, 5), (6, 2), (6, 1)]
    );
    assert_eq!(support(&["Section"], 500), (0, 8));
    assert_eq!(support(&["Section 1 6"], 500), (0, 7));
    assert_eq!(
        support(&["Section 1 4", "Section 1 4"], 500),
        (0, 7),
        "no more than the same models in one squad"
    );
    assert_eq!(support(&["Siege", "Guns", "Guns"], 500), (2, 5));
}

#[test]
fn each_rule_is_kept_at_its_limit_and_broken_just_past_it() {
    let rulebooks = rulebooks();
    for (picks, limit, rule) in [
        (&["Officer", "Section"][..], 110, None),
        (&["Officer", "Section"], 109, Some("costs 110 points")),
        (&["Officer", "Guns"], 300, None),
        (
            &["Officer", "Guns"],
            299,
            Some("spends 3 platoon support, out of 2"),
        ),
        (&["Officer", "Section 1 3"], 500, None),
        (
            &["Officer", "Section 1 2"],
            500,
            Some("3 models, not 4 to 10"),
        ),
        (
            &["Officer", "Section 1 10"],
            500,
            Some("11 models, not 4 to 10"),
        ),
        (&["Officer", "Section 0 5"], 500, Some("0 NCOs")),
        (&["Officer", "Section 2 5"], 500, Some("2 NCOs")),
        (&["Officer", "Mob"], 500, Some("0 NCOs")),
        (&["Officer", "Section 1 5 2"], 500, None),
        (
            &["Officer", "Section 1 4 2"],
            500,
            Some("4 squad support spent, out of 3"),
        ),
        (&["Officer", "Section 1 5 0 1"], 500, None),
        (
            &["Officer", "Section 1 6 0 1"],
            500,
            Some("transport for 6 of its 7"),
        ),
        (&["Officer", "Section 1 9 0 2"], 500, None),
        (
            &["Officer", "Section 1 7 2 2"],
            500,
            Some("6 squad support spent, out of 5"),
        ),
        (
            &["Section"],
            500,
            Some("exactly one Platoon Officer, and has 0"),
        ),
        (
            &["Officer", "Officer", "Section"],
            500,
            Some("exactly one Platoon Officer, and has 2"),
        ),
        (
            &["Officer 0", "Section"],
            500,
            Some("Officer with 0 models"),
        ),
        (
            &["Officer", "Guns 1"],
            500,
            Some("no trooper for its officer"),
        ),
        (&["Officer", "Siege", "Guns", "Guns"], 500, None),
        (
            &["Officer", "Siege", "Section"],
            500,
            Some("which Siege forbids"),
        ),
        (
            &["Officer", "Siege", "Siege", "Guns"],
            500,
            Some("2 theme lists"),
        ),
    ] {
        breaks(&rulebooks, picks, limit, rule.as_slice());
    }
}

#[test]
fn an_illegal_platoon_lists_every_rule_that_it_breaks() {
    let rules = [
        "over the limit",
        "platoon support",
        "Platoon Officer",
        "12 models",
        "2 NCOs",
        "squad support",
        "transport for",
        "forbids",
    ];
    breaks(
        &rulebooks(),
        &[
            "Siege",
            "Section 2 7 3 1",
            "Guns",
            "Guns",
            "Guns",
            "Guns",
            "Guns",
        ],
        100,
        &rules,
    );
}
