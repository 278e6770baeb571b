//! The referee's tools. Each button plays a `RefereeAction`, which is logged and can be undone.

use bevy::prelude::*;
use bevy_egui::egui::{ComboBox, Grid, Key, Panel, ScrollArea, TextStyle, Ui, vec2};

use super::hand::RefereeHand;
use super::is_refereeing;
use crate::app::battle::game::Battle;
use crate::app::battle::input::{Controls, PlayerInput};
use crate::app::battle::layout::RightPanel;
use crate::app::battle::secrets::BattleView;
use crate::app::frame::{Panels, RootUi, UiSet};
use crate::app::theme::widgets::{self, quiet, strong, toggle};
use crate::app::theme::{self, GAP, base_field, glyph, number};
use crate::app::user::{LoadedRules, UserSettings};
use crate::engine::{
    Command, Game, MOST_DICE, PieceView, Player, RefereeAction, RefereeOptions, View,
};
use crate::geometry::{Length, LengthUnit};
use crate::rules::Rulebooks;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Panels,
        show.run_if(is_refereeing).in_set(UiSet::RightInstead),
    );
}

fn show(
    mut root: ResMut<RootUi>,
    mut right: ResMut<RightPanel>,
    battle: Res<Battle>,
    view: Res<BattleView>,
    rules: Res<LoadedRules>,
    settings: Res<UserSettings>,
    mut hand: ResMut<RefereeHand>,
    mut controls: Controls,
) {
    let unit = view.unit.unwrap_or(settings.unit);
    right.open(
        &mut root,
        widgets::side(Panel::right("referee"), 272.0),
        |ui| {
            // Room is left for the dice and the log.
            let room = ScrollArea::vertical()
                .id_salt("referee")
                .max_height(ui.available_height() - 150.0);
            room.show(ui, |ui| {
                contents(
                    ui,
                    battle.game(),
                    &view,
                    &mut hand,
                    &rules,
                    unit,
                    &mut controls,
                )
            });
        },
    );
}

fn contents(
    ui: &mut Ui,
    game: &dyn Game,
    view: &View,
    hand: &mut RefereeHand,
    rulebooks: &Rulebooks,
    unit: LengthUnit,
    controls: &mut Controls,
) {
    ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
    ui.spacing_mut().button_padding = vec2(6.0, 2.0);
    ui.style_mut().override_text_style = Some(TextStyle::Small);
    ui.style_mut().drag_value_text_style = TextStyle::Small;
    let options = game.referee_options(hand.piece);
    let mut actions = Vec::new();
    match hand.piece.and_then(|id| view.piece(id)) {
        Some(piece) => {
            let removal = Command::Referee(RefereeAction::Remove(piece.id));
            let is_removable = piece.at.is_some() && game.preview(&removal, unit).is_ok();
            this_piece(ui, piece, is_removable, &options, hand, &mut actions);
        }
        None => {
            ui.label(strong("Referee").color(theme::ACCENT));
            ui.label(quiet(
                "Drag any piece to move it. Click it, or its row, to change it.",
            ));
            if options.judges_sight {
                ui.label(quiet(
                    "To overrule a verdict, pick both models with the sight tool.",
                ));
            }
        }
    }
    ui.separator();
    put_down(ui, view, &options, hand, rulebooks, unit);
    ui.horizontal_wrapped(|ui| {
        for (number, smoke) in (1..=20).zip(&view.smoke) {
            if toggle(ui, format!("Clear smoke {number}"), false).clicked() {
                actions.push(RefereeAction::ClearSmoke(smoke.at));
            }
        }
    });
    ui.separator();
    ui.horizontal(|ui| {
        let dice = number::whole(ui, "How many dice", &mut hand.roll.dice, 1..=MOST_DICE, "");
        let sides = ComboBox::from_id_salt("sides")
            .width(56.0)
            .selected_text(format!("D{}", hand.roll.sides));
        let choices = |ui: &mut Ui| {
            [2, 3, 4, 6, 8, 10, 12, 20, 100]
                .map(|sides| ui.selectable_value(&mut hand.roll.sides, sides, format!("D{sides}")))
        };
        widgets::describe(&sides.show_ui(ui, choices).response, "Which dice");
        if toggle(ui, format!("{} Roll loose dice", glyph::DICE_FIVE), false).clicked()
            && number::fits(&dice)
        {
            actions.push(RefereeAction::Dice {
                sides: hand.roll.sides,
                faces: game.next_faces(hand.roll),
            });
        }
    });
    if let Some(note) = entered(ui, "A note for the log, then Enter", &mut hand.note) {
        actions.push(RefereeAction::Note(note));
    }
    for action in actions {
        controls.send(PlayerInput::Answer(Command::Referee(action)));
    }
}

/// What was typed in a field, once Enter is pressed.
fn entered(ui: &mut Ui, label: &str, text: &mut String) -> Option<String> {
    let done = widgets::text(ui, label, text, 1).lost_focus()
        && ui.input(|input| input.key_pressed(Key::Enter));
    (done && !text.trim().is_empty()).then(|| std::mem::take(text).trim().into())
}

fn this_piece(
    ui: &mut Ui,
    view: &PieceView,
    is_removable: bool,
    options: &RefereeOptions,
    hand: &mut RefereeHand,
    actions: &mut Vec<RefereeAction>,
) {
    let piece = view.id;
    ui.horizontal_wrapped(|ui| {
        ui.label(strong(&view.name).color(theme::side(view.owner)));
        if is_removable && toggle(ui, format!("{} Take it off", glyph::TRASH), false).clicked() {
            actions.push(RefereeAction::Remove(piece));
        }
    });
    Grid::new("dials")
        .spacing(vec2(GAP / 2.0, 2.0))
        .min_col_width(24.0)
        .show(ui, |ui| {
            for dial in &options.dials {
                let mut step = |ui: &mut Ui, icon: &str, word: &str, value: Option<u8>| {
                    let value = value.filter(|value| dial.range.contains(value));
                    let button = ui
                        .add_enabled_ui(value.is_some(), |ui| toggle(ui, icon, false))
                        .inner;
                    widgets::describe(&button, &format!("{word} {}", dial.name));
                    if let Some(value) = value
                        && button.clicked()
                    {
                        actions.push(RefereeAction::Set {
                            piece,
                            dial: dial.key.clone(),
                            value,
                        });
                    }
                };
                ui.label(dial.name);
                step(ui, glyph::MINUS, "Less", dial.value.checked_sub(1));
                ui.label(dial.show(dial.value));
                step(ui, glyph::PLUS, "More", dial.value.checked_add(1));
                ui.end_row();
            }
        });
    ui.horizontal_wrapped(|ui| {
        for (effect, on) in &options.effects {
            if toggle(ui, effect, *on).clicked() {
                actions.push(RefereeAction::Mark {
                    piece,
                    effect: effect.clone(),
                    on: !on,
                });
            }
        }
    });
    if options.open {
        let label = "An effect or a note on it, then Enter";
        if let Some(effect) = entered(ui, label, &mut hand.effect) {
            actions.push(RefereeAction::Mark {
                piece,
                effect,
                on: true,
            });
        }
    }
}

fn put_down(
    ui: &mut Ui,
    view: &View,
    options: &RefereeOptions,
    hand: &mut RefereeHand,
    rulebooks: &Rulebooks,
    unit: LengthUnit,
) {
    let list = ComboBox::from_id_salt("put down")
        .width(ui.available_width())
        .height(420.0)
        .truncate();
    let list = list
        .selected_text(
            hand.placing
                .as_ref()
                .map_or("Put something down…", |what| &what.name),
        )
        .show_ui(ui, |ui| {
            // A table with no rules can use any game's models.
            let miniatures = rulebooks
                .all()
                .filter(|_| options.open)
                .flat_map(|rulebook| rulebook.miniatures());
            for what in options.templates.iter().cloned().chain(miniatures) {
                ui.selectable_value(&mut hand.placing, Some(what.clone()), what.name);
            }
        });
    widgets::describe(&list.response, "Put something down");
    let Some(what) = &mut hand.placing else {
        return;
    };
    if what.figure.is_model() {
        let sides = Player::BOTH.map(|player| (player, view.status.players[player].clone()));
        ui.horizontal_wrapped(|ui| {
            hand.owner = widgets::one_of(ui, &hand.owner, sides).unwrap_or(hand.owner)
        });
    }
    if options.open {
        widgets::text(ui, "Its name, or the note that it shows", &mut what.name, 1);
        ui.horizontal(|ui| {
            ui.label("Base");
            let sizes = Length::from_inches(0.1)..=Length::inches(24);
            base_field::show(ui, "Base", &mut what.base, sizes, Some(unit));
        });
        ui.horizontal(|ui| {
            ui.label("Height");
            number::length(ui, "Height", &mut what.height, 0.1..=24.0, unit);
        });
    }
    ui.label(quiet("Click the table. Shift + click keeps it in hand."));
}
