//! Dice that no rule asks for: rolling them, and then sorting, counting and rerolling them.

use std::collections::BTreeSet;

use bevy_egui::egui::{ComboBox, Sense, StrokeKind, Ui};

use crate::app::theme::widgets::{self, quiet, small, toggle};
use crate::app::theme::{self, glyph, number};
use crate::engine::{DiceHandling, Game, LooseDice, MOST_DICE, RefereeAction, Rerolled, Roll};

const SIDES: [u8; 9] = [2, 3, 4, 6, 8, 10, 12, 20, 100];

/// What the player has set up for the next roll, and picked among the dice that lie there.
pub struct DiceInHand {
    roll: Roll,
    needs: u8,
    /// The dice that `picked` is about.
    lying: Option<LooseDice>,
    /// The places of the dice that are picked for a reroll.
    picked: BTreeSet<u8>,
}

impl Default for DiceInHand {
    fn default() -> Self {
        Self {
            roll: Roll::d6(1),
            needs: 4,
            lying: None,
            picked: BTreeSet::new(),
        }
    }
}

impl DiceInHand {
    /// Shows the controls, and returns the action of one that is used. While dice are tumbling,
    /// their faces are not given away.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        game: &dyn Game,
        is_tumbling: bool,
    ) -> Option<RefereeAction> {
        let lying = game.loose_dice();
        if lying != self.lying {
            self.picked.clear();
            self.lying.clone_from(&lying);
        }
        let rolled = ui.horizontal(|ui| self.roller(ui, game)).inner;
        let Some(dice) = lying.filter(|_| !is_tumbling) else {
            return rolled;
        };
        ui.horizontal_wrapped(|ui| self.faces(ui, &dice));
        let counted = ui.horizontal(|ui| self.counter(ui, &dice)).inner;
        let rerolled = ui
            .horizontal_wrapped(|ui| self.rerollers(ui, game, &dice))
            .inner;
        let handling = counted.or(rerolled);
        rolled.or(handling.map(|handling| RefereeAction::HandleDice { dice, handling }))
    }

    fn roller(&mut self, ui: &mut Ui, game: &dyn Game) -> Option<RefereeAction> {
        let roll = &mut self.roll;
        let count = number::whole(ui, "How many dice", &mut roll.dice, 1..=MOST_DICE, "");
        let list = ComboBox::from_id_salt("sides")
            .width(52.0)
            .selected_text(format!("D{}", roll.sides))
            .show_ui(ui, |ui| {
                for sides in SIDES {
                    ui.selectable_value(&mut roll.sides, sides, format!("D{sides}"));
                }
            });
        widgets::describe(&list.response, "Which dice");
        let button = toggle(ui, format!("{} Roll loose dice", glyph::DICE_FIVE), false);
        (button.clicked() && number::fits(&count)).then(|| RefereeAction::Dice {
            sides: roll.sides,
            faces: game.next_faces(*roll),
        })
    }

    /// Shows the dice. A click picks one for a reroll, or puts it back.
    fn faces(&mut self, ui: &mut Ui, dice: &LooseDice) {
        for (die, &face) in (0..).zip(&dice.faces) {
            let shown = widgets::die(ui, face, dice.sides, dice.succeeds(face), Sense::CLICK);
            widgets::describe(&shown, &format!("Loose die {}", die + 1));
            if shown.clicked() && !self.picked.remove(&die) {
                self.picked.insert(die);
            }
            if self.picked.contains(&die) {
                let outline = (2.5, theme::POINTS);
                ui.painter()
                    .rect_stroke(shown.rect, 5.0, outline, StrokeKind::Inside);
            }
        }
        ui.label(small(dice.result()).color(theme::ACCENT));
    }

    fn counter(&mut self, ui: &mut Ui, dice: &LooseDice) -> Option<DiceHandling> {
        let mut handling = None;
        if toggle(ui, format!("{} Sort", glyph::SORT_ASCENDING), false).clicked() {
            handling = Some(DiceHandling::Sort);
        }
        let count = toggle(ui, "Count", false).on_hover_text("How many show this number or more");
        self.needs = self.needs.min(dice.sides);
        let needs = number::whole(
            ui,
            "The number to reach",
            &mut self.needs,
            1..=dice.sides,
            "",
        );
        ui.label(quiet("or more"));
        if count.clicked() && number::fits(&needs) {
            handling = Some(DiceHandling::Count(self.needs));
        }
        handling
    }

    fn rerollers(&self, ui: &mut Ui, game: &dyn Game, dice: &LooseDice) -> Option<DiceHandling> {
        let showing = |is_wanted: &dyn Fn(u8) -> bool| -> Vec<u8> {
            let wanted = (0..).zip(&dice.faces).filter(|&(_, &face)| is_wanted(face));
            wanted.map(|(die, _)| die).collect()
        };
        let groups = [
            (
                "picked",
                self.picked.iter().copied().collect(),
                "Click the dice to pick them.",
            ),
            (
                "failures",
                showing(&|face| !dice.succeeds(face)),
                "No die has failed a count.",
            ),
            ("ones", showing(&|face| face == 1), "No die shows a 1."),
        ];
        ui.label(quiet("Reroll"));
        let mut handling = None;
        for (name, group, why_not) in groups {
            let button = ui.add_enabled(!group.is_empty(), widgets::switch(name, false));
            widgets::describe(&button, &format!("Reroll the {name}"));
            if button.on_disabled_hover_text(why_not).clicked() {
                let faces = game.next_faces(Roll::new(group.len() as u8, dice.sides));
                let rerolled = group
                    .into_iter()
                    .zip(faces)
                    .map(|(die, face)| Rerolled { die, face });
                handling = Some(DiceHandling::Reroll(rerolled.collect()));
            }
        }
        handling
    }
}
