//! The map's mission: its goals, its limits, its sides, and the rules that are written from them.

use bevy_egui::egui::{ComboBox, Frame, Grid, Ui};

use super::edit_by_form;
use crate::app::editor::state::Editor;
use crate::app::theme::widgets::{self, quiet, small, toggle};
use crate::app::theme::{self, GAP, glyph, number};
use crate::content::{
    Goal, HIGHEST_TARGET, MOST_GOAL_POINTS, MOST_GOALS, MOST_MISSION_ROUNDS, MapFile, Mission,
    Scorer, Task,
};
use crate::editor::Edit;
use crate::engine::Listing;
use crate::geometry::LengthUnit;

/// The last round of a mission that has just been given its first goal.
const USUAL_ROUNDS: u16 = 6;

/// `squads` are those that a mission may fix.
pub fn show(ui: &mut Ui, editor: &mut Editor, squads: &[Listing], unit: LengthUnit) {
    let map = editor.document.map().clone();
    match &map.file.mission {
        Some(before) => {
            let mut mission = before.clone();
            widgets::text(ui, "The mission's name", &mut mission.title, 1);
            widgets::text(ui, "Briefing", &mut mission.briefing, 3);
            goals(ui, editor, &mut mission, &map.file);
            limits(ui, &mut mission);
            sides(ui, &mut mission, &map.file, squads);
            if mission != *before {
                edit_by_form(ui, editor, Edit::Mission(Some(mission)));
            }
            remove_button(ui, editor);
        }
        None => {
            ui.label(quiet("This map is played with the rulebook's mission."));
            if widgets::button(ui, format!("{} Add a mission", glyph::PLUS)).clicked() {
                editor.edit(Edit::Mission(Some(Mission::default())), None);
            }
        }
    }

    ui.add_space(GAP);
    widgets::caption(ui, "As the card will say it");
    for rule in (editor.document.map_rules().briefing)(&map, unit).rules {
        ui.label(small(rule.word).color(theme::ACCENT));
        ui.label(rule.meaning);
    }
}

fn remove_button(ui: &mut Ui, editor: &mut Editor) {
    ui.add_space(GAP);
    let remove = toggle(ui, format!("{} Remove the mission", glyph::TRASH), false);
    let hint = "Its goal zones, its cargo and all objectives but the first go with it.";
    if remove.on_hover_text(hint).clicked() {
        editor.edit(Edit::Mission(None), None);
    }
}

fn goals(ui: &mut Ui, editor: &mut Editor, mission: &mut Mission, file: &MapFile) {
    ui.add_space(GAP);
    widgets::caption(ui, "Goals");
    if mission.goals.is_empty() {
        ui.label(quiet("With no goal, it is won as the rulebook says."));
    }
    let has_roles = mission.defender.is_some();
    let mut number = 0;
    mission.goals.retain_mut(|own| {
        number += 1;
        let frame = Frame::new().stroke((1.0, theme::HOVERED)).corner_radius(4);
        let shown = frame.inner_margin(GAP / 2.0).show(ui, |ui| {
            ui.set_width(ui.available_width());
            goal(ui, own, number, has_roles, file)
        });
        shown.inner
    });
    ui.horizontal(|ui| {
        if mission.goals.len() < MOST_GOALS && toggle(ui, "Add a goal", false).clicked() {
            if mission.goals.is_empty() {
                mission.rounds.get_or_insert(USUAL_ROUNDS);
            }
            mission.goals.push(Goal::new(Task::Hold, 1));
        }
        let hint = "A place to reach, in which nobody deploys. Drag it where you want it.";
        if toggle(ui, "Add a goal zone", false)
            .on_hover_text(hint)
            .clicked()
        {
            editor.edit(Edit::AddGoalZone, None);
        }
    });
    ui.label(quiet("Objectives and cargo tokens are under Add."));
}

/// Returns whether the goal is kept.
fn goal(ui: &mut Ui, goal: &mut Goal, number: usize, has_roles: bool, file: &MapFile) -> bool {
    let tasks = Task::NAMED.map(|(task, name)| (task, name.to_owned()));
    let first_row = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        pick(ui, &format!("Goal {number}"), &mut goal.task, tasks, 140.0);
        widgets::icon_button(ui, glyph::TRASH, &format!("Remove goal {number}")).clicked()
    });
    ui.horizontal(|ui| {
        ui.label("Points");
        let label = format!("Points of goal {number}");
        number::whole(ui, &label, &mut goal.points, 1..=MOST_GOAL_POINTS, "");
    });
    if goal.task.leads_to_a_zone() {
        let usual = match goal.task {
            Task::Carry => "To your own zone",
            _ => "To an enemy's zone",
        };
        let zones = file.zones.iter();
        let zones = zones.map(|zone| (Some(zone.name.clone()), format!("To {}", zone.name)));
        let zones = [(None, usual.to_owned())].into_iter().chain(zones);
        pick(
            ui,
            &format!("Zone of goal {number}"),
            &mut goal.zone,
            zones,
            140.0,
        );
    } else {
        goal.zone = None;
    }
    if has_roles {
        let scorers = [
            (Scorer::Everyone, "Both"),
            (Scorer::Attacker, "Attacker"),
            (Scorer::Defender, "Defender"),
        ];
        ui.horizontal(|ui| goal.by = widgets::one_of(ui, &goal.by, scorers).unwrap_or(goal.by));
    }
    !first_row.inner
}

fn limits(ui: &mut Ui, mission: &mut Mission) {
    ui.add_space(GAP);
    widgets::caption(ui, "The end");
    let mut limits = vec![("Last round", &mut mission.rounds, MOST_MISSION_ROUNDS)];
    if mission.goals.is_empty() {
        mission.win_at = None;
    } else {
        limits.push(("Score that wins", &mut mission.win_at, HIGHEST_TARGET));
    }
    Grid::new("limits").show(ui, |ui| {
        for (label, limit, most) in limits {
            ui.label(label);
            let mut typed = limit.unwrap_or(0);
            number::whole(ui, label, &mut typed, 0..=most, "").on_hover_text("0 is no limit.");
            *limit = Some(typed).filter(|&typed| typed > 0);
            ui.end_row();
        }
    });
}

fn sides(ui: &mut Ui, mission: &mut Mission, file: &MapFile, squads: &[Listing]) {
    ui.add_space(GAP);
    widgets::caption(ui, "Sides");
    let zones = file.spawn_zones();
    let defenders = zones.iter();
    let defenders = defenders.map(|it| (Some(it.name.clone()), format!("{} defends", it.name)));
    let choices = [(None, "Nobody defends".to_owned())]
        .into_iter()
        .chain(defenders);
    let mut defender = mission.defender.clone();
    pick(ui, "Defender", &mut defender, choices, 200.0);
    mission.set_defender(defender);

    let are_fixed = !mission.squads.is_empty();
    let switch = toggle(ui, "Fixed squads", are_fixed);
    if switch
        .on_hover_text("Each zone has its own squad, by name.")
        .clicked()
    {
        let usual = squads.iter().cycle().map(|squad| squad.name.clone());
        mission.squads = usual
            .take(if are_fixed { 0 } else { zones.len() })
            .collect();
    }
    for (zone, squad) in zones.iter().zip(&mut mission.squads) {
        let label = format!("{}'s squad", zone.name);
        ui.label(quiet(&label));
        let names = squads.iter().map(|it| (it.name.clone(), it.name.clone()));
        pick(ui, &label, squad, names, 200.0);
    }
}

/// A list that drops down.
fn pick<T: PartialEq>(
    ui: &mut Ui,
    label: &str,
    value: &mut T,
    choices: impl IntoIterator<Item = (T, String)>,
    width: f32,
) {
    let choices: Vec<(T, String)> = choices.into_iter().collect();
    let chosen = choices.iter().find(|(own, _)| own == value);
    let list = ComboBox::from_id_salt(label)
        .width(width)
        .truncate()
        .selected_text(chosen.map_or("Choose…", |(_, words)| words))
        .show_ui(ui, |ui| {
            for (own, words) in choices {
                ui.selectable_value(value, own, words);
            }
        });
    widgets::describe(&list.response, label);
}
