//! Choosing the rules, map, squads, names and options of a battle.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_egui::egui::{Align, ComboBox, Grid, Key, Layout, Panel, ScrollArea, TextEdit, Ui, vec2};

use super::{ShowBackdrop, StartBattle};
use crate::app::frame::{GoTo, Screen, pressed};
use crate::app::theme::widgets::{self, quiet, title};
use crate::app::theme::{self, GAP, number};
use crate::content::Kind;
use crate::engine::{
    BattleSpec, Bot, Listing, OptionKind, OptionSpec, Player, Rulebook, Seat, Tone,
};
use crate::rules::Rulebooks;

#[derive(Resource)]
pub struct SetupForm {
    spec: BattleSpec,
    /// The battle that the lists, the backdrop and `fault` are for.
    checked: Option<BattleSpec>,
    maps: Vec<Listing>,
    squads: Vec<Listing>,
    /// Why the battle cannot start.
    fault: Option<String>,
    /// A note for each of the user's own files that stands in for something else in the battle.
    stand_ins: BTreeSet<String>,
}

impl SetupForm {
    pub fn new(rulebook: &dyn Rulebook) -> Self {
        let bare = BattleSpec {
            rules: Some(rulebook.name().into()),
            ..BattleSpec::default()
        };
        let spec = rulebook.complete(&bare).unwrap_or(bare);
        Self {
            spec,
            checked: None,
            maps: Vec::new(),
            squads: rulebook.list(Kind::Squad, None),
            fault: None,
            stand_ins: BTreeSet::new(),
        }
    }

    fn rulebook<'a>(&self, rulebooks: &'a Rulebooks) -> &'a dyn Rulebook {
        rulebooks
            .named(self.spec.rules.as_deref())
            .expect("the form is only ever made for one of the rule sets")
    }

    /// Brings the lists, the backdrop and the fault up to date, if the battle has been changed.
    pub fn check(&mut self, rulebooks: &Rulebooks, commands: &mut Commands) {
        if self.checked.as_ref() == Some(&self.spec) {
            return;
        }
        if self
            .checked
            .as_ref()
            .is_none_or(|checked| checked.map != self.spec.map)
        {
            let spec = BattleSpec {
                rules: self.spec.rules.clone(),
                map: self.spec.map.clone(),
                ..BattleSpec::default()
            };
            commands.write_message(ShowBackdrop {
                spec,
                is_deployed: false,
            });
        }
        let rulebook = self.rulebook(rulebooks);
        self.maps = rulebook.list(Kind::Map, Some(&self.spec));
        self.fault = rulebook
            .start(&self.spec)
            .err()
            .map(|problem| problem.to_string());
        self.stand_ins = rulebook.stand_ins(&self.spec);
        self.checked = Some(self.spec.clone());
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        rulebooks: &Rulebooks,
        keys: bool,
        commands: &mut Commands,
    ) {
        let rulebook = self.rulebook(rulebooks);
        ui.spacing_mut().interact_size.y = widgets::ROW;
        let frame = widgets::panel_frame().inner_margin(2.0 * GAP);
        Panel::left("new battle")
            .resizable(false)
            .exact_size(580.0)
            .frame(frame)
            .show(ui, |ui| {
                Panel::bottom("start")
                    .frame(widgets::panel_frame().inner_margin(vec2(0.0, GAP)))
                    .show(ui, |ui| self.footer(ui, keys, commands));
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    ui.label(title(format!("New {} battle", rulebook.title())));
                    let games = rulebooks
                        .all()
                        .map(|rulebook| (rulebook.name(), rulebook.title()));
                    let picked = ui.horizontal(|ui| widgets::one_of(ui, &rulebook.name(), games));
                    if let Some(name) = picked.inner
                        && let Ok(other) = rulebooks.named(Some(name))
                    {
                        let BattleSpec { players, seats, .. } =
                            std::mem::replace(self, Self::new(other)).spec;
                        self.spec.players = players;
                        self.spec.seats = seats;
                        return;
                    }
                    ui.label(quiet(rulebook.summary()));
                    ui.add_space(GAP / 2.0);
                    self.table(ui, rulebook);
                    ui.add_space(GAP);
                    ui.columns(2, |columns| {
                        for (player, ui) in Player::BOTH.into_iter().zip(columns) {
                            self.side(ui, player);
                        }
                    });
                    for note in &self.stand_ins {
                        ui.label(
                            widgets::small(format!("{note}.")).color(theme::ink(Tone::Caution)),
                        );
                    }
                    ui.add_space(GAP);
                    widgets::caption(ui, "Options");
                    let others: Vec<&OptionSpec> = rulebook
                        .options()
                        .iter()
                        .filter(|option| !option.leading)
                        .collect();
                    Grid::new("options")
                        .spacing(vec2(2.0 * GAP, GAP / 2.0))
                        .show(ui, |ui| {
                            for row in others.chunks(2) {
                                for option in row {
                                    self.option(ui, option);
                                }
                                ui.end_row();
                            }
                        });
                });
            });
    }

    fn footer(&self, ui: &mut Ui, keys: bool, commands: &mut Commands) {
        if let Some(fault) = &self.fault {
            ui.colored_label(theme::ink(Tone::Bad), fault);
        }
        ui.horizontal(|ui| {
            let keys = keys && !ui.ctx().egui_wants_keyboard_input();
            let ready = self.fault.is_none() && number::all_fit(ui.ctx());
            let start = ui.add_enabled(
                ready,
                widgets::answer("Start the battle", true).min_size(vec2(160.0, 32.0)),
            );
            let entered = keys && ready && pressed(ui, Key::Enter);
            if start.clicked() || entered {
                commands.write_message(StartBattle {
                    spec: self.spec.clone(),
                    is_quick: false,
                });
            }
            let back = ui.add(widgets::answer("Back", false).min_size(vec2(80.0, 32.0)));
            if back.clicked() || keys && pressed(ui, Key::Escape) {
                commands.write_message(GoTo(Screen::Title));
            }
        });
    }

    fn table(&mut self, ui: &mut Ui, rulebook: &dyn Rulebook) {
        Grid::new("table")
            .spacing(vec2(2.0 * GAP, GAP))
            .show(ui, |ui| {
                for option in rulebook.options().iter().filter(|option| option.leading) {
                    if self.option(ui, option) {
                        self.start_over_from(option, rulebook);
                    }
                    ui.end_row();
                }
                ui.label("Map");
                pick(ui, "Map", &mut self.spec.map, &self.maps);
                ui.end_row();
            });
        describe(ui, &self.spec.map, &self.maps);
    }

    /// After a leading option has changed, whatever was left at its default follows it.
    fn start_over_from(&mut self, changed: &OptionSpec, rulebook: &dyn Rulebook) {
        let only = |spec: &BattleSpec| BattleSpec {
            options: spec
                .options
                .iter()
                .filter(|&(key, _)| key == changed.key)
                .map(|(key, value)| (key.clone(), value.clone()))
                .collect(),
            ..BattleSpec::default()
        };
        let Some(Ok(before)) = self
            .checked
            .as_ref()
            .map(|checked| rulebook.complete(&only(checked)))
        else {
            return;
        };
        let Ok(after) = rulebook.complete(&only(&self.spec)) else {
            return;
        };
        for (key, value) in after.options {
            if self.spec.options.get(&key) == before.options.get(&key) {
                self.spec.options.insert(key, value);
            }
        }
        self.spec.map = after.map;
        self.spec.squads = after.squads;
    }

    fn side(&mut self, ui: &mut Ui, player: Player) {
        ui.horizontal(|ui| {
            widgets::badge(ui, Some(player), None);
            let name = self.spec.players[player].get_or_insert_default();
            ui.add(
                TextEdit::singleline(name)
                    .char_limit(20)
                    .hint_text("Name")
                    .desired_width(210.0)
                    .text_color(theme::side(Some(player))),
            );
        });
        ui.horizontal(|ui| {
            let seats = [
                (Seat::Human, "A person"),
                (Seat::Bot(Bot::Quick), "Quick bot"),
                (Seat::Bot(Bot::Hard), "Hard bot"),
            ];
            self.spec.seats[player] = widgets::one_of(ui, &self.spec.seats[player], seats)
                .unwrap_or(self.spec.seats[player]);
        });
        pick(
            ui,
            &format!("Squad {}", player as u8 + 1),
            &mut self.spec.squads[player],
            &self.squads,
        );
        describe(ui, &self.spec.squads[player], &self.squads);
    }

    /// Shows an option's label and control as two cells of a grid, and returns whether it changed.
    fn option(&mut self, ui: &mut Ui, option: &OptionSpec) -> bool {
        ui.label(option.label).on_hover_text(option.help);
        let value = self.spec.options.entry(option.key.into()).or_default();
        let changed = ui.horizontal(|ui| match option.kind {
            OptionKind::OneOf(values) => {
                widgets::one_of(ui, &value.as_str(), values.iter().copied()).map(str::to_owned)
            }
            OptionKind::Number {
                least,
                most,
                suffix,
            } => {
                let before = value.parse().unwrap_or(least);
                let mut now = before;
                number::whole(ui, option.label, &mut now, least..=most, suffix)
                    .on_hover_text(option.help);
                (now != before).then(|| now.to_string())
            }
        });
        let Some(changed) = changed.inner else {
            return false;
        };
        *value = changed;
        true
    }
}

fn pick(ui: &mut Ui, id: &str, chosen: &mut Option<String>, listings: &[Listing]) {
    let list = ComboBox::from_id_salt(id)
        .width(240.0)
        .selected_text(chosen.clone().unwrap_or_default())
        .show_ui(ui, |ui| {
            for listing in listings {
                ui.selectable_value(chosen, Some(listing.name.clone()), &listing.name)
                    .on_hover_text(&listing.summary);
            }
        });
    widgets::describe(&list.response, id);
}

fn describe(ui: &mut Ui, chosen: &Option<String>, listings: &[Listing]) {
    if let Some(listing) = listings
        .iter()
        .find(|listing| Some(&listing.name) == chosen.as_ref())
    {
        ui.with_layout(Layout::top_down(Align::Min), |ui| {
            ui.label(widgets::small(&listing.summary));
            ui.label(quiet(&listing.notes));
        });
    }
}
