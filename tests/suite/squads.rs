//! Our factions and squads, and building one's own.

mod duels;

use sandtable::content::{Kind, Library};
use sandtable::engine::{SeededRng, SquadList};
use sandtable::rules::Rulebooks;

use crate::terminal::Terminal;

fn rulebooks() -> Rulebooks {
    Rulebooks::open(&Library::built_in())
}

#[test]
fn four_factions_have_ten_cards_and_four_legal_squads_each() {
    let rulebooks = rulebooks();
    let factions = rulebooks.main().list(Kind::Faction, None);
    let roster = rulebooks.main().roster();
    assert_eq!(factions.len(), 4);
    for faction in factions {
        assert!(faction.cards >= Some(10), "{}", faction.name);
        let squads = roster
            .squads()
            .iter()
            .filter(|squad| squad.faction == faction.name);
        let mut tens: Vec<u32> = squads
            .map(|squad| squad.points(roster).div_ceil(10))
            .collect();
        tens.sort_unstable();
        assert_eq!(tens, [10, 10, 10, 15], "{}", faction.name);
    }
}

#[test]
fn our_factions_use_every_effect_and_moment() {
    let library = Library::built_in();
    let factions = library
        .sources
        .iter()
        .filter(|source| source.kind().ok() == Some(Kind::Faction));
    let text: String = factions.map(|source| source.text.as_str()).collect();
    let effects = "Move( Attack) ExtraAttack Change(Defense Change(Resilience Change(HitDice Change(Move Heal( Poison( Push( \
        Smoke( Mine( Stun) Stuck) Damage( IgnoreTerrain IgnoreCover Reroll(Hits Reroll(Saves \
        Pull( Swap) Teleport( Summon( React(Move React(Attack Change(Initiative Change(Range Change(Accuracy \
        RerollOn(Hits RerollOn(Saves ExtraHit NoSave Pierce( Keyword( Splash( Cone( Line(";
    let moments = "Always Activated Combat AfterHit Damaged Destroyed EndPhase only_if uses Rounds( Battle) Everyone( NearFoe( \
        DieShows( Against( Near( With( Without(";
    for word in effects.split_whitespace().chain(moments.split_whitespace()) {
        assert!(text.contains(word), "no card has {word}");
    }
}

#[test]
fn a_squad_goes_to_a_chat_and_comes_back() {
    let rulebooks = rulebooks();
    let roster = rulebooks.main().roster();
    for squad in roster.squads() {
        let quoted: String = squad
            .to_chat(roster)
            .lines()
            .map(|line| format!("> {line}\r\n"))
            .collect();
        assert_eq!(
            &SquadList::from_chat(&quoted, "nebula", roster).unwrap(),
            squad
        );
    }
    let typed = SquadList::from_chat(
        "My lot\n- riveter x2\n3 Harpooner\nDredger",
        "nebula",
        roster,
    )
    .unwrap();
    let picks: Vec<_> = typed
        .units
        .iter()
        .map(|pick| (pick.card.as_str(), pick.count))
        .collect();
    assert_eq!(
        (typed.name.as_str(), picks),
        (
            "My lot",
            vec![("Riveter", 2), ("Harpooner", 3), ("Dredger", 1)]
        )
    );
    let problem = SquadList::from_chat("Lot\n2 x Rivetter", "nebula", roster)
        .unwrap_err()
        .to_string();
    assert!(
        problem.contains("Rivetter") && problem.contains("Riveter"),
        "{problem}"
    );
}

#[test]
fn filling_at_random_keeps_what_is_there_and_leaves_no_room() {
    let rulebooks = rulebooks();
    let roster = rulebooks.main().roster();
    let cheapest = roster
        .search("mire wardens")
        .iter()
        .map(|card| u32::from(card.points))
        .min()
        .unwrap();
    for seed in 0..20 {
        let mut squad = SquadList::new("nebula");
        squad.add(roster.find("Mire Wardens", "Sapper").unwrap(), 2);
        roster.fill(
            &mut squad,
            "Cinder Brood",
            100,
            &mut SeededRng::for_bot(seed, 0),
        );
        assert!(squad.units[0].count >= 2 && roster.objections(&squad, 100).is_empty());
        assert!(squad.points(roster) + cheapest > 100);
    }
}

#[test]
fn a_duel_has_the_odds_of_the_rules() {
    let rulebooks = rulebooks();
    let roster = rulebooks.main().roster();
    let riveter = roster.find("Tidewater Salvage", "Riveter").unwrap().id;
    let [gun, spanner] = &roster.duel(riveter, riveter)[..] else {
        panic!("it has two weapons")
    };
    // Two dice; Defense 4, or 5 in cover; Resilience 5. A die wounds 1/2 × 2/3 of the time, or 1/3 × 2/3.
    assert!((gun.in_the_open.0[2] - 1.0 / 9.0).abs() < 1e-12);
    assert!((gun.in_cover.as_ref().unwrap().0[2] - 4.0 / 81.0).abs() < 1e-12);
    assert_eq!(spanner.in_cover, None);
}

#[test]
fn an_illegal_squad_says_why_and_plays_if_both_agree() {
    let terminal = Terminal::new();
    let units = r#"[(card: "Dredger", count: 4), (card: "Skitter", faction: "Cinder Brood")]"#;
    terminal.write(
        "big.ron",
        format!(r#"Squad(format: 1, name: "Big", faction: "Tidewater Salvage", units: {units})"#),
    );
    let battle = "simulate --games 1 --squads big.ron,big.ron --option size=standard rounds=1";
    terminal.refuses(
        battle,
        "over the limit of 100, and mixes Cinder Brood and Tidewater Salvage",
    );
    assert_eq!(terminal.json(&format!("{battle} any-squad=on"))["games"], 1);
}

#[test]
fn a_squad_whose_card_is_gone_says_which() {
    let terminal = Terminal::new();
    terminal.write(
        "home/units/old.ron",
        r#"Squad(format: 1, name: "Old", faction: "Cinder Brood", units: [(card: "Dodo")])"#,
    );
    terminal.refuses("simulate --games 1 --squads old,old", "Dodo");
}

#[test]
fn a_squad_whose_name_looks_like_a_count_is_pasted_back() {
    let rulebooks = rulebooks();
    let roster = rulebooks.main().roster();
    for name in ["1st Platoon", "100 point list", "Crew x2"] {
        let mut squad = roster.squads()[0].clone();
        squad.name = name.into();
        let pasted = SquadList::from_chat(&squad.to_chat(roster), "nebula", roster).unwrap();
        assert_eq!((pasted.name, pasted.units), (squad.name, squad.units));
    }
}
