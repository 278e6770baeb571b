//! A mission on a map card: what scores, for whom, and when the battle ends.

use serde::{Deserialize, Serialize};

use super::{Fault, MapFile, ensure, is_default, unknown_name};

pub const MOST_GOALS: usize = 8;
pub const MOST_GOAL_POINTS: u16 = 20;
pub const MOST_MISSION_ROUNDS: u16 = 30;
pub const HIGHEST_TARGET: u16 = 200;
const LONGEST_TITLE: usize = 80;
pub const LONGEST_BRIEFING: usize = 600;

/// A mission with no goals is won as the game's own is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Mission {
    /// The mission's name, if it is not the map's.
    #[serde(skip_serializing_if = "is_default")]
    pub title: String,
    /// The story, which changes no rule.
    #[serde(skip_serializing_if = "is_default")]
    pub briefing: String,
    /// The last round.
    #[serde(skip_serializing_if = "is_default")]
    pub rounds: Option<u16>,
    /// The score that wins before the last round.
    #[serde(skip_serializing_if = "is_default")]
    pub win_at: Option<u16>,
    /// The name of the defender's spawn zone. Everyone else attacks.
    #[serde(skip_serializing_if = "is_default")]
    pub defender: Option<String>,
    /// The name of the squad that starts in each spawn zone, unless the players bring their own.
    #[serde(skip_serializing_if = "is_default")]
    pub squads: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub goals: Vec<Goal>,
}

/// One way to score.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Goal {
    pub task: Task,
    pub points: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub by: Scorer,
    /// The name of the zone that the task leads to, in place of its usual one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub zone: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Task {
    /// Control an objective at an End Phase.
    Hold,
    /// Destroy an enemy unit.
    Destroy,
    /// Destroy an enemy's leader.
    Hunt,
    /// Keep your leader alive to the end.
    Protect,
    /// Bring a unit into a zone, which is usually an enemy's.
    Reach,
    /// Bring your leader into a zone, which is usually an enemy's.
    Escort,
    /// Bring a cargo token into a zone, which is usually your own.
    Carry,
}

impl Task {
    pub const NAMED: [(Self, &str); 7] = [
        (Self::Hold, "Hold objectives"),
        (Self::Destroy, "Destroy units"),
        (Self::Hunt, "Hunt the leader"),
        (Self::Protect, "Protect the leader"),
        (Self::Reach, "Reach a zone"),
        (Self::Escort, "Escort the leader"),
        (Self::Carry, "Carry cargo"),
    ];

    pub fn name(self) -> &'static str {
        let (_, name) = Self::NAMED[self as usize];
        name
    }

    pub fn leads_to_a_zone(self) -> bool {
        matches!(self, Self::Reach | Self::Escort | Self::Carry)
    }
}

/// Who may score a goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scorer {
    #[default]
    Everyone,
    Attacker,
    Defender,
}

impl Goal {
    pub fn new(task: Task, points: u16) -> Self {
        Self {
            task,
            points,
            by: Scorer::Everyone,
            zone: None,
        }
    }
}

impl Mission {
    pub fn has(&self, task: Task) -> bool {
        self.goals.iter().any(|goal| goal.task == task)
    }

    /// Whether the zones differ in what they must do or bring, so that nobody picks one.
    pub fn deals_zones(&self) -> bool {
        self.defender.is_some() || !self.squads.is_empty()
    }

    /// With no defender, every goal is for everyone.
    pub fn set_defender(&mut self, zone: Option<String>) {
        self.defender = zone;
        if self.defender.is_none() {
            for goal in &mut self.goals {
                goal.by = Scorer::Everyone;
            }
        }
    }

    /// Follows the map's zones. `now` gives the new name of each, unless it is gone.
    pub fn follow_zones(&mut self, now: impl Fn(&str) -> Option<String>) {
        for goal in &mut self.goals {
            goal.zone = goal.zone.as_deref().and_then(&now);
        }
        self.set_defender(self.defender.as_deref().and_then(&now));
    }

    /// Whether it makes sense on a map. The game says whether it can be played as well.
    pub(super) fn validate(&self, map: &MapFile) -> Result<(), Fault> {
        let within = |field, number: Option<u16>, most: u16| {
            ensure(
                number.is_none_or(|number| (1..=most).contains(&number)),
                field,
                format!("this must be from 1 to the limit of {most}"),
            )
        };
        let fits = |field, text: &str, most: usize| {
            let cause = format!("this is over the limit of {most} letters");
            ensure(text.chars().count() <= most, field, cause)
        };
        let is_among = |field, zone: &Option<String>, zones: &[&str]| match zone {
            Some(zone) => ensure(
                zones.contains(&zone.as_str()),
                field,
                unknown_name("zone", zone, zones),
            ),
            None => Ok(()),
        };
        let zones: Vec<&str> = map.zones.iter().map(|zone| zone.name.as_str()).collect();
        let spawn_zones = &zones[..map.spawn_zones().len()];

        fits("title", &self.title, LONGEST_TITLE)?;
        fits("briefing", &self.briefing, LONGEST_BRIEFING)?;
        within("rounds", self.rounds, MOST_MISSION_ROUNDS)?;
        within("win_at", self.win_at, HIGHEST_TARGET)?;
        is_among("defender", &self.defender, spawn_zones)?;
        ensure(
            self.squads.is_empty() || self.squads.len() == spawn_zones.len(),
            "squads",
            "name a squad for each spawn zone, or for none",
        )?;
        ensure(
            self.goals.len() <= MOST_GOALS,
            "goals",
            format!("over the limit of {MOST_GOALS} goals"),
        )?;
        Fault::each("goals", &self.goals, |goal| {
            within("points", Some(goal.points), MOST_GOAL_POINTS)?;
            ensure(
                goal.by == Scorer::Everyone || self.defender.is_some(),
                "by",
                "the mission has no attacker or defender until it names the `defender`'s zone",
            )?;
            ensure(
                goal.zone.is_none() || goal.task.leads_to_a_zone(),
                "zone",
                "only Reach, Escort and Carry lead to a zone",
            )?;
            is_among("zone", &goal.zone, &zones)
        })
    }
}
