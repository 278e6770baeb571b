//! The options of a Fireteam battle.

use std::sync::Arc;

use super::rule_set::SIZES;
use super::{Card, Platoon};
use crate::content::Map;
use crate::engine::OptionSpec;
use crate::library::{ANY_SQUAD, BattleOption, BattleOptions, Chosen, SquadRules};

const POINTS: BattleOption<u16> = BattleOption::number(
    "points",
    "Points",
    [50, 5_000],
    "",
    "The most that a platoon may cost. Each 100 grant 1 platoon support.",
)
.leading();

#[derive(Clone, Copy)]
pub struct Options {
    pub points: u16,
    any_squad: bool,
}

impl BattleOptions<Card> for Options {
    const SPECS: &'static [OptionSpec] = &[POINTS.spec, ANY_SQUAD.spec];

    fn settle(chosen: &Chosen, _: Option<&Map>, platoons: &[Arc<Platoon>]) -> Result<Self, String> {
        let [(_, platoon_points), (_, patrol_points)] = SIZES;
        let are_patrols = !platoons.is_empty()
            && platoons
                .iter()
                .all(|platoon| Card::objections(platoon, patrol_points).is_empty());
        let usual_points = if are_patrols {
            patrol_points
        } else {
            platoon_points
        };
        Ok(Self {
            points: chosen.get(&POINTS).unwrap_or(usual_points),
            any_squad: chosen.get(&ANY_SQUAD).unwrap_or(false),
        })
    }

    fn chosen(self) -> Chosen {
        Chosen::default()
            .with(&POINTS, self.points)
            .with(&ANY_SQUAD, self.any_squad)
    }
}
