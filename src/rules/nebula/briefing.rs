//! A map's mission in words: the rulebook's, or one that is written from the map's own terms.

use super::card::HAND_TO_HAND;
use super::field::Field;
use super::round::STALEMATE_ROUNDS;
use super::{Battle, HouseRules, Squad};
use crate::content::{Goal, Map, Marker, Mission, Scorer, Task, name_key};
use crate::engine::{Briefing, Term, counted};
use crate::geometry::{Length, LengthUnit};
use crate::library::RuleSet;

/// `squads` are those whose units it can list, if the mission fixes them.
pub fn briefing(map: &Map, unit: LengthUnit, squads: &[&Squad], house: HouseRules) -> Briefing {
    let field = Field(map);
    let rulebook = Mission {
        title: "Hold the objective".into(),
        ..Mission::default()
    };
    let mission = map.file.mission.as_ref().unwrap_or(&rulebook);
    let writer = Writer {
        field,
        mission,
        reach: unit.show(HAND_TO_HAND),
        house,
    };

    let mut rules = Vec::new();
    if !mission.briefing.trim().is_empty() {
        rules.push(Term::new("Briefing", mission.briefing.trim()));
    }
    rules.push(writer.victory());
    rules.extend(writer.sides());
    rules.extend(writer.squads(squads));
    rules.extend(mission.goals.iter().map(|goal| writer.goal(goal)));
    rules.extend(writer.glossary());
    rules.extend(writer.setting_up());
    rules.extend(writer.stalemate());

    let lacks_objective = !field.has("objective") && !field.objectives().is_empty();
    let title = Some(mission.title.trim()).filter(|title| !title.is_empty());
    Briefing {
        game: Battle::TITLE,
        title: title.unwrap_or(&map.file.name).into(),
        rules,
        markers: Vec::from_iter(lacks_objective.then(|| usual_objective(field))),
        ..Briefing::default()
    }
}

pub fn points(count: u16) -> String {
    counted(count, "point", "points")
}

struct Writer<'a> {
    field: Field<'a>,
    mission: &'a Mission,
    /// How near a unit must be to control something.
    reach: String,
    house: HouseRules,
}

impl Writer<'_> {
    fn is_for_a_crowd(&self) -> bool {
        self.field.map().file.players() > 2
    }

    fn victory(&self) -> Term {
        let mission = self.mission;
        let wipe_out = if self.is_for_a_crowd() {
            "Be the last side with a unit"
        } else {
            "Destroy all the enemy's units"
        };
        let mut ways = vec![wipe_out.to_owned()];
        if mission.goals.is_empty() {
            let prize = match self.field.objectives().len() {
                1 => "the objective",
                _ => "the most objectives",
            };
            let hold = self.house.hold_in_words("End Phase");
            ways.push(format!("control {prize} at {hold}"));
        } else {
            if let Some(target) = mission.win_at {
                let target = points(target);
                ways.push(format!("lead with {target} or more at an End Phase"));
            }
            if let Some(last) = mission.rounds {
                ways.push(format!("have the most points after round {last}"));
            }
        }
        let mut words = format!("{}.", ways.join(", or "));
        match (mission.rounds, &mission.defender) {
            (None, _) => {}
            (Some(last), None) if mission.goals.is_empty() => {
                words += &format!(" After round {last} the battle is a draw.");
            }
            (Some(last), Some(_)) if mission.goals.is_empty() => {
                words += &format!(" After round {last} the defender wins.");
            }
            (Some(_), None) => words += " A tie is a draw.",
            (Some(_), Some(_)) => words += " The defender wins a tie.",
        }
        Term::new("Victory", words)
    }

    fn sides(&self) -> Option<Term> {
        let defender = self.mission.defender.as_ref()?;
        let zones = self.field.map().file.spawn_zones().iter();
        let others = zones.filter(|zone| zone.name != *defender);
        let others: Vec<&str> = others.map(|zone| zone.name.as_str()).collect();
        let verb = if others.len() == 1 {
            "attacks"
        } else {
            "attack"
        };
        let words = format!("{defender} defends. {} {verb}.", others.join(" and "));
        Some(Term::new("Sides", words))
    }

    fn squads(&self, known: &[&Squad]) -> Vec<Term> {
        let zones = self.field.map().file.spawn_zones();
        let mut terms = Vec::new();
        for (zone, name) in zones.iter().zip(&self.mission.squads) {
            let squad = known.iter().find(|it| name_key(&it.name) == name_key(name));
            let words = match squad {
                Some(squad) => format!("{name}: {}.", squad.roll_call(|_| true)),
                None => format!("{name}."),
            };
            terms.push(Term::new(format!("{}'s squad", zone.name), words));
        }
        terms
    }

    fn goal(&self, goal: &Goal) -> Term {
        let (who, their) = match goal.by {
            Scorer::Everyone => ("Score", "your"),
            Scorer::Attacker => ("The attacker scores", "their"),
            Scorer::Defender => ("The defender scores", "their"),
        };
        let zone = match (&goal.zone, goal.task) {
            (Some(name), _) => format!("the zone “{name}”"),
            (None, Task::Carry) => format!("{their} own spawn zone"),
            (None, _) => "an enemy's spawn zone".into(),
        };
        let deed = match goal.task {
            Task::Hold => format!("at each End Phase for each objective under {their} control"),
            Task::Destroy => "for each enemy unit that is destroyed".into(),
            Task::Hunt => "when an enemy's leader is destroyed".into(),
            Task::Protect => format!("if {their} leader is alive after the last round"),
            Task::Reach => format!("once for each of {their} units that ends a round in {zone}"),
            Task::Escort => format!("once, when {their} leader ends a round in {zone}"),
            Task::Carry => {
                format!("for each cargo token with which a unit ends a round in {zone}")
            }
        };
        let words = format!("{who} {} {deed}.", points(goal.points));
        Term::new(goal.task.name(), words)
    }

    /// The words that the goals use.
    fn glossary(&self) -> Vec<Term> {
        let has = |tasks: &[Task]| tasks.iter().any(|&task| self.mission.has(task));
        let reach = &self.reach;
        let mut terms = Vec::new();
        if self.mission.goals.is_empty() || has(&[Task::Hold]) {
            let objective = match self.field.objectives().len() {
                1 => "the objective",
                _ => "an objective",
            };
            let words = format!(
                "You control {objective} while one of your units is within {reach} of it and \
                 none of the enemy's is."
            );
            terms.push(Term::new("Control", words));
        }
        if has(&[Task::Carry]) {
            let words = format!(
                "At the End Phase, a unit within {reach} of a token picks it up, if no enemy is \
                 as close. A unit carries one token, and drops it where it is destroyed."
            );
            terms.push(Term::new("Cargo", words));
        }
        if has(&[Task::Hunt, Task::Protect, Task::Escort]) {
            let words = "A squad's leader is the unit that costs most, or of equals the first.";
            terms.push(Term::new("Leader", words));
        }
        if has(&[Task::Reach, Task::Escort, Task::Carry]) {
            let words = "A unit is in a zone when the centre of its base is.";
            terms.push(Term::new("Zones", words));
        }
        if self.is_for_a_crowd() && has(&[Task::Destroy, Task::Hunt]) {
            let words = "Among three sides or more, a unit scores for the last enemy to damage it.";
            terms.push(Term::new("Kills", words));
        }
        terms
    }

    fn setting_up(&self) -> Vec<Term> {
        let zones = if self.mission.deals_zones() {
            ""
        } else if self.is_for_a_crowd() {
            ", and the others choose their zones first"
        } else {
            ", and the loser chooses a zone"
        };
        let deployment = format!(
            "Roll off. The winner says who deploys first{zones}. Take turns to put down a unit \
             wholly within your zone."
        );
        let mut terms = vec![Term::new("Deployment", deployment)];
        if self.field.has("mine") {
            terms.push(Term::new(
                "Mines",
                "Before deploying, roll for each spot: 3 Explosive, 4 Sticky, 5 Smoke, 6 Stun. \
                 Reroll a 1 or a 2.",
            ));
        }
        if self.field.has("turret") {
            terms.push(Term::new(
                "Turrets",
                "If you play with them, each player may then stand one on a turret spot of their \
                 side.",
            ));
        }
        terms
    }

    /// A battle with a short limit never comes to one.
    fn stalemate(&self) -> Option<Term> {
        let mission = self.mission;
        if mission.rounds.is_some_and(|last| last <= STALEMATE_ROUNDS) {
            return None;
        }
        let (word, quiet, result) = match (&mission.goals[..], &mission.defender) {
            ([], None) => ("Draw", "nobody in control", "in a draw"),
            ([], Some(_)) => ("Stalemate", "nobody in control", "in the defender's favour"),
            _ => ("Stalemate", "no points scored", "on the score so far"),
        };
        let words = format!(
            "{STALEMATE_ROUNDS} rounds in a row with {quiet} and no damage done end the battle \
             {result}."
        );
        Some(Term::new(word, words))
    }
}

/// The objective of a map that names no place for it.
fn usual_objective(field: Field) -> Marker {
    let at = field.objective().at;
    let number = |length: Length| field.map().file.units.number(length);
    Marker {
        kind: "objective".into(),
        at: (number(at.x), number(at.y), number(at.z)),
        zone: None,
    }
}
