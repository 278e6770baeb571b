//! The referee's tools. Each button plays a `RefereeAction`, which is logged and can be undone.

use bevy::prelude::*;
use bevy_egui::egui::{ComboBox, Grid, Key, Panel, ScrollArea, TextStyle, Ui, vec2};

use super::hand::RefereeHand;
use super::{alteration, is_refereeing, tallies};
use crate::app::battle::game::Battle;
use crate::app::battle::input::{Controls, PlayerInput};
use crate::app::battle::layout::{DETAILS_WIDTH, RightPanel};
use crate::app::battle::playback::Playback;
use crate::app::battle::secrets::BattleView;
use crate::app::frame::{Panels, RootUi, UiSet};
use crate::app::theme::widgets::{self, quiet, strong, toggle};
use crate::app::theme::{self, GAP, glyph};
use crate::app::user::{LoadedRules, UserSettings};
use crate::engine::{Command, Game, PieceView, RefereeAction, RefereeOptions, View};
use crate::geometry::LengthUnit;
use crate::rules::Rulebooks;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Panels,
        show.run_if(is_refereeing).in_set(UiSet::RightInstead),
    );
}

/// All that the panel is made from.
#[derive(Clone, Copy)]
struct Sources<'a> {
    game: &'a dyn Game,
    view: &'a View,
    rulebooks: &'a Rulebooks,
    unit: LengthUnit,
    is_acting_out: bool,
}

fn show(
    mut root: ResMut<RootUi>,
    mut right: ResMut<RightPanel>,
    battle: Res<Battle>,
    view: Res<BattleView>,
    playback: Res<Playback>,
    rules: Res<LoadedRules>,
    settings: Res<UserSettings>,
    mut hand: ResMut<RefereeHand>,
    mut controls: Controls,
) {
    let sources = Sources {
        game: battle.game(),
        view: &view,
        rulebooks: &rules,
        unit: view.unit.unwrap_or(settings.unit),
        is_acting_out: playback.is_acting_out(),
    };
    let panel = widgets::side(Panel::right("referee"), DETAILS_WIDTH);
    right.open(&mut root, panel, |ui| {
        // Room is left for the dice and the log.
        ScrollArea::vertical()
            .id_salt("referee")
            .max_height(ui.available_height() - 150.0)
            .show(ui, |ui| contents(ui, sources, &mut hand, &mut controls));
    });
}

fn contents(ui: &mut Ui, sources: Sources, hand: &mut RefereeHand, controls: &mut Controls) {
    let Sources {
        game,
        view,
        rulebooks,
        unit,
        is_acting_out,
    } = sources;
    ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
    ui.spacing_mut().button_padding = vec2(6.0, 2.0);
    ui.style_mut().override_text_style = Some(TextStyle::Small);
    ui.style_mut().drag_value_text_style = TextStyle::Small;
    let options = game.referee_options(hand.piece);
    let mut actions = Vec::from_iter(tallies::show(ui, view, &options.tallies));
    match hand.piece.and_then(|id| view.piece(id)) {
        Some(piece) => {
            let removal = Command::Referee(RefereeAction::Remove(piece.id));
            let is_removable = piece.at.is_some() && game.preview(&removal, unit).is_ok();
            this_piece(ui, piece, is_removable, &options, hand, &mut actions);
            if let Some(now) = options
                .alterable
                .as_ref()
                .filter(|_| hand.placing.is_none())
            {
                actions.extend(alteration::show(
                    ui,
                    piece.id,
                    now,
                    &mut hand.alteration,
                    unit,
                ));
            }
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
    actions.extend(hand.dice.show(ui, game, is_acting_out));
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
        let sides = view
            .status
            .players
            .players()
            .map(|player| (player, view.status.players[player].clone()));
        ui.horizontal_wrapped(|ui| {
            hand.owner = widgets::one_of(ui, &hand.owner, sides).unwrap_or(hand.owner)
        });
    }
    if options.open {
        widgets::text(ui, "Its name, or the note that it shows", &mut what.name, 1);
        alteration::size_fields(ui, what, unit);
    }
    ui.label(quiet("Click the table. Shift + click keeps it in hand."));
}
