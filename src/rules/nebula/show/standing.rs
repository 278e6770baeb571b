//! The race to win: the objectives and the cargo on the table, and who is ahead.

use crate::content::Task;
use crate::engine::{
    Briefing, Counter, Figure, Icon, PieceId, PieceView, Player, Ring, RingUse, Sheet, Sign, Term,
};
use crate::geometry::{LengthUnit, Model};
use crate::rules::nebula::briefing::briefing;
use crate::rules::nebula::card::HAND_TO_HAND;
use crate::rules::nebula::objectives::Mark;
use crate::rules::nebula::{Ask, Battle, Ending, Squad};

/// The map's own mission in words, if it has one.
pub fn mission(battle: &Battle, unit: LengthUnit) -> Option<Briefing> {
    battle.terms()?;
    let squads: Vec<&Squad> = battle.setup.squads.iter().collect();
    Some(briefing(&battle.setup.map, unit, &squads, battle.house()))
}

/// The objectives, and the cargo that nobody carries.
pub fn marks(battle: &Battle, mission: Option<&Briefing>, unit: LengthUnit) -> Vec<PieceView> {
    let view = |mark: Mark, model: Model| {
        let (figure, verb, words) = match mark {
            Mark::Objective(_) => (Figure::Objective, "control", ["Control", Task::Hold.name()]),
            Mark::Cargo(_) => (
                Figure::Pickup(Icon::Cargo),
                "pick up",
                ["Cargo", Task::Carry.name()],
            ),
        };
        let reach = Ring {
            distance: HAND_TO_HAND,
            label: format!("{verb} {}", unit.show(HAND_TO_HAND)),
            purpose: RingUse::Goal,
        };
        PieceView {
            colours: battle.control_of(model).holder(),
            rings: vec![reach],
            sheet: match mission {
                Some(mission) => excerpt(mission, words),
                None => super::sheet::objective(battle.house(), unit),
            },
            ..PieceView::plain(mark.id(), &battle.mark_name(mark), figure, model)
        }
    };
    let objectives = battle.objectives().into_iter().enumerate();
    let objectives = objectives.map(|(index, model)| view(Mark::Objective(index), model));
    let cargo = battle.lying_cargo();
    let cargo = cargo.map(|(index, model)| view(Mark::Cargo(index), model));
    objectives.chain(cargo).collect()
}

/// A marker's card: those of a mission's rules that have these headings.
fn excerpt(mission: &Briefing, words: [&str; 2]) -> Sheet {
    let rules = mission.rules.iter();
    let rules = rules.filter(|rule| words.contains(&rule.word.as_str()));
    let heading = Term::new(&mission.title, "The mission of this map.");
    Sheet {
        subtitle: "Marker".into(),
        sections: vec![(heading, rules.cloned().collect())],
        ..Sheet::default()
    }
}

/// What the mission makes of a piece.
pub fn roles(battle: &Battle, piece: PieceId) -> Vec<Term> {
    let mut roles = Vec::new();
    if battle[piece].is_unit() && battle.is_key_leader(piece) {
        let meaning = "It leads its squad, and the mission has points at stake on it.";
        roles.push(Term::new("Leader", meaning).signed(Sign::Leading));
    }
    if battle.is_carrying(piece) {
        let meaning = "It has a cargo token, which it drops if it is destroyed.";
        roles.push(Term::new("Carrying", meaning).signed(Sign::Carrying));
    }
    roles
}

/// How the race stands, and who leads it.
pub fn standing(battle: &Battle, unit: LengthUnit) -> (Term, Option<Player>) {
    let setup = &battle.setup;
    if let Some(mission) = battle.mission.as_ref().filter(|_| is_scored(battle)) {
        let scores = setup
            .players
            .with_scores(&mission.scores, setup.alliances());
        let meaning = "The points scored so far. The mission says what scores.";
        return (Term::new(scores, meaning), battle.side_ahead());
    }

    let holder = battle.controller();
    let state = match holder {
        Some(player) => {
            let won = matches!(battle.asking, Ask::Over(Ending::Objective(_)));
            let held = battle.rounds_held_by(holder) + u8::from(won);
            let needed = battle.house().rounds_to_hold;
            format!("{}, {held} of {needed}", battle.side_name(player))
        }
        None if battle.is_contested() => "contested".into(),
        None => "nobody".into(),
    };
    let meaning = format!(
        "A player with a unit within {} of the objective, and no enemy as close, controls it. \
         Control at {} wins.",
        unit.show(HAND_TO_HAND),
        battle.house().hold_in_words("End Phase")
    );
    (Term::new(format!("Objective: {state}"), meaning), holder)
}

fn is_scored(battle: &Battle) -> bool {
    !battle.goals().is_empty()
}

/// How the battle is won, in a few words.
pub fn goal(battle: &Battle) -> String {
    let rounds = battle.house().hold_in_words("round");
    match battle.terms().and_then(|terms| terms.win_at) {
        Some(target) if is_scored(battle) => format!("First to {target} wins"),
        _ if is_scored(battle) => "Most points wins".into(),
        _ if battle.objectives().len() > 1 => format!("Hold the most, {rounds}"),
        _ => format!("Hold it at the end of {rounds} to win"),
    }
}

pub fn stage(battle: &Battle) -> String {
    let last = battle.round_limit().filter(|_| battle.terms().is_some());
    match (battle.round, last) {
        (0, _) => "Setting up".into(),
        (round, Some(last)) => format!("Round {round} of {last}"),
        (round, None) => format!("Round {round}"),
    }
}

/// A player's part in the battle, where the players' parts differ.
pub fn counters(battle: &Battle, player: Player) -> Vec<Counter> {
    let mut counters = Vec::new();
    if battle.knocked_out.contains(&player) {
        counters.push(Counter::new("Knocked out", "This player has no unit left."));
    }
    if let Some(defender) = battle.defender() {
        counters.push(if defender == battle.captain(player) {
            Counter::new("Defender", "The defender wins a tie.")
        } else {
            Counter::new("Attacker", "The attacker loses a tie.")
        });
    }
    let is_partner = |&it: &Player| it != player && battle.captain(it) == battle.captain(player);
    if let Some(partner) = battle.players().find(is_partner) {
        let words = format!("With {}", battle.setup.players[partner]);
        counters.push(Counter::new(words, "Partners win and lose together."));
    }
    counters
}
