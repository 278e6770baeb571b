//! The options of a Timeline battle.

use std::sync::Arc;

use super::cards::machines;
use super::{Card, Squad};
use crate::content::Map;
use crate::engine::OptionSpec;
use crate::library::{ANY_SQUAD, BattleOption, BattleOptions, Chosen};

const MACHINES: BattleOption<u16> = BattleOption::one_of(
    "machines",
    "Machines",
    &[3, 5],
    &[("3", "Three a side"), ("5", "Five a side")],
    "How many machines a squad has.",
)
.leading();

#[derive(Clone, Copy)]
pub struct Options {
    /// How many machines a squad has.
    pub machines: u16,
    any_squad: bool,
}

impl BattleOptions<Card> for Options {
    const SPECS: &'static [OptionSpec] = &[MACHINES.spec, ANY_SQUAD.spec];

    fn settle(chosen: &Chosen, _: Option<&Map>, squads: &[Arc<Squad>]) -> Result<Self, String> {
        let has_large_squad = squads.iter().any(|squad| machines(squad) > 4);
        let usual_machines = if has_large_squad { 5 } else { 3 };
        Ok(Self {
            machines: chosen.get(&MACHINES).unwrap_or(usual_machines),
            any_squad: chosen.get(&ANY_SQUAD).unwrap_or(false),
        })
    }

    fn chosen(self) -> Chosen {
        Chosen::default()
            .with(&MACHINES, self.machines)
            .with(&ANY_SQUAD, self.any_squad)
    }
}
