//! Asks the camera to show each question, and each thing that is acted out.

use bevy::prelude::*;
use bevy_egui::egui::{Rect, vec2};

use crate::app::battle::game::{OnNewBattle, in_battle};
use crate::app::battle::playback::{Playback, PlaybackStep};
use crate::app::battle::question::Prompt;
use crate::app::battle::secrets::{BattleView, QuestionPosed};
use crate::app::frame::{Awake, Panels, Screen, UiSet, reset};
use crate::app::table::{Overlay, ShowOnTable, TableArea};
use crate::app::tools::ToolInHand;
use crate::engine::{Cue, Input, PieceId, PieceView, Question, View, ZoneView};
use crate::geometry::{DVec2, DVec3};

/// What the camera has been asked to show so far.
#[derive(Resource, Default)]
struct Shown {
    /// The size of the picture that it was shown in. It is `None` until a battle has been shown.
    picture: Option<Rect>,
    has_shown_question: bool,
    cue: Option<Cue>,
}

pub fn plugin(app: &mut App) {
    app.add_systems(OnNewBattle, reset::<Shown>)
        .add_systems(OnEnter(Screen::Battle), reset::<Shown>)
        .add_systems(Panels, direct.run_if(in_battle).in_set(UiSet::Marks));
}

fn direct(
    mut posed: MessageReader<QuestionPosed>,
    prompt: Res<Prompt>,
    playback: Res<Playback>,
    view: Res<BattleView>,
    overlay: Res<Overlay>,
    area: Res<TableArea>,
    in_hand: Res<ToolInHand>,
    mut shown: ResMut<Shown>,
    mut requests: MessageWriter<ShowOnTable>,
    mut awake: ResMut<Awake>,
) {
    let is_new_picture = shown.picture != Some(area.picture);
    if posed.read().count() > 0 || is_new_picture {
        shown.has_shown_question = false;
    }
    // A player who has a tool in hand is looking at something else.
    if !in_hand.is_empty() {
        return;
    }
    let is_opening = shown.picture.replace(area.picture).is_none();
    let everyone = around(&view, |piece| piece.owner.is_some());
    let mut show = |needed: Vec<DVec3>, may_close_in: bool| {
        requests.write(ShowOnTable {
            needed,
            wanted: everyone.clone(),
            table: whole_table(&view),
            within: clear_of_bars(area.rect),
            may_close_in,
        });
        awake.stay();
    };

    if let Some((PlaybackStep::Cue(cue), _)) = playback.current_step() {
        if shown.cue.as_ref() != Some(cue) {
            shown.cue = Some(cue.clone());
            show(of_cue(cue, playback.staged(&view)), false);
        }
    } else if let Some(question) = prompt.asked() {
        if !std::mem::replace(&mut shown.has_shown_question, true) {
            show(of_question(question, &view, &overlay), true);
        }
    } else if is_opening && view.status.round > 0 {
        show(everyone.clone(), true);
    }
}

/// The order of play floats along the top of the table, and the toolbar along its bottom.
fn clear_of_bars(table: Rect) -> Rect {
    Rect::from_min_max(table.min + vec2(28.0, 68.0), table.max - vec2(28.0, 46.0))
}

/// The places that a player must see to answer a question.
fn of_question(question: &Question, view: &View, overlay: &Overlay) -> Vec<DVec3> {
    match question.input {
        Input::Terrain => return whole_table(view),
        // On the free table, nothing is asked, and only the player moves the camera.
        Input::Referee => return Vec::new(),
        _ => {}
    }
    let is_asked_about = |piece: &PieceView| {
        let is_a_choice = |id| question.choices.iter().any(|it| it.piece == Some(id));
        question.subject == Some(piece.id) || is_a_choice(piece.id)
    };
    let mut places = around(view, is_asked_about);
    places.extend(view.spots.iter().map(|spot| spot.vec()));
    let mut shaded: Vec<DVec3> = Vec::new();
    for wash in &overlay.washes {
        let borders = wash.borders.iter().map(|(segments, _)| segments);
        for segments in borders.chain([&wash.risky_border]) {
            shaded.extend(segments.iter().map(|[from, _]| *from));
        }
    }
    if shaded.is_empty() && view.status.round == 0 {
        places.extend(of_zones(question, view));
    }
    places.extend(shaded);
    if places.is_empty() {
        places = around(view, |piece| {
            piece.owner.is_some() && question.player.is_none_or(|it| piece.owner == Some(it))
        });
    }
    if places.is_empty() {
        places = whole_table(view);
    }
    places
}

/// While setting up: the player's own zone, or the whole table until they have one.
fn of_zones(question: &Question, view: &View) -> Vec<DVec3> {
    let is_own = |zone: &&ZoneView| zone.owner.is_some() && zone.owner == question.player;
    match view.zones.iter().find(is_own) {
        Some(zone) if matches!(question.input, Input::Place { .. }) => corners(zone.corners),
        _ => whole_table(view),
    }
}

fn of_cue(cue: &Cue, view: &View) -> Vec<DVec3> {
    let pieces = |ids: &[PieceId]| around(view, |piece| ids.contains(&piece.id));
    match cue {
        Cue::Travel { points, .. } => points.iter().map(|point| point.vec()).collect(),
        Cue::March(ways) => {
            let points = ways.iter().flat_map(|(_, way)| way);
            points.map(|point| point.vec()).collect()
        }
        Cue::Blast { at, .. } => vec![at.vec()],
        Cue::Shot { from, to, .. } => pieces(&[*from, *to]),
        Cue::Rise { piece, .. }
        | Cue::Reveal { piece, .. }
        | Cue::Harm { piece, .. }
        | Cue::Remark { piece, .. } => pieces(&[*piece]),
    }
}

/// The corners of a box round each of the chosen pieces.
fn around(view: &View, is_chosen: impl Fn(&PieceView) -> bool) -> Vec<DVec3> {
    let chosen = view.pieces.iter().filter(|piece| is_chosen(piece));
    let mut places = Vec::new();
    for model in chosen.filter_map(PieceView::model) {
        let foot = model.at.vec();
        let radius = DVec2::splat(model.body.radius());
        places.extend(corners((-radius, radius)).iter().map(|it| foot + *it));
        places.push(foot + DVec3::Z * model.body.height.as_inches());
    }
    places
}

fn whole_table(view: &View) -> Vec<DVec3> {
    corners((DVec2::ZERO, view.map.terrain.size()))
}

fn corners((low, high): (DVec2, DVec2)) -> Vec<DVec3> {
    let corners = [low, low.with_x(high.x), high, low.with_y(high.y)];
    corners.map(|corner| corner.extend(0.0)).into()
}
