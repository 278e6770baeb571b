//! Opening, saving and exporting disputes, and bringing in the photos and rules that they use.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::egui::ColorImage;

use super::photo::Marking;
use super::state::Lab;
use super::undo::LabHistory;
use crate::app::clipboard::pasted_picture;
use crate::app::figures::MiniatureImport;
use crate::app::frame::{GoTo, Panels, RequestSet, Requests, RootUi, Screen, UiSet};
use crate::app::notices::{Notice, report_failure, report_missing, report_saved};
use crate::app::quitting::{AskToQuit, UnsavedWork};
use crate::app::tools::sight::OpenDispute;
use crate::app::user::{FileUsed, UserFile, UserFolder, UserSettings, list_saves};
use crate::content::{Home, Problem, Source, unused_path, write_whole};
use crate::dispute::{Dispute, Setting, Snapshot, Traced, picture};
use crate::engine::{Player, Tone};
use crate::geometry::LengthUnit;
use crate::import::Photo;
use crate::print::{pixels, png};
use crate::rules::sight_rule;
use crate::sight_rules::SightRule;

#[derive(Message, Clone, Debug)]
pub enum LabRequest {
    Save,
    Export,
    /// Puts the exported picture on the clipboard.
    Copy,
    /// Traces the photo in this file, or else on the clipboard.
    Photo(Option<PathBuf>),
    /// Judges by the sight rule in this file.
    Rule(PathBuf),
    Open(PathBuf),
    /// A mesh file for the shooter, who is the first player, or for the target.
    Mesh(Player, PathBuf),
}

/// The dispute as it was last opened or saved.
#[derive(Resource, Default, Deref, DerefMut)]
struct KeptDispute(Dispute);

/// A picture that waits for the panels, since it is egui that holds the clipboard.
#[derive(Resource, Default, Deref, DerefMut)]
struct PictureToCopy(Option<ColorImage>);

pub(super) fn plugin(app: &mut App) {
    app.add_message::<LabRequest>()
        .init_resource::<KeptDispute>()
        .init_resource::<PictureToCopy>()
        .add_systems(Panels, put_on_the_clipboard.in_set(UiSet::Floating))
        .add_systems(
            Requests,
            (
                open_disputes,
                handle,
                warn_if_unsaved.run_if(on_message::<AskToQuit>),
            )
                .chain()
                .in_set(RequestSet::Handle),
        );
}

fn open_disputes(
    mut requests: MessageReader<OpenDispute>,
    mut lab: ResMut<Lab>,
    mut kept: ResMut<KeptDispute>,
    mut history: ResMut<LabHistory>,
    mut commands: Commands,
) {
    if let Some(OpenDispute(dispute)) = requests.read().last() {
        history.note(&lab);
        replace(&mut lab, Dispute::clone(dispute), &mut kept, &mut commands);
        lab.name = Lab::USUAL_NAME.into();
        commands.write_message(GoTo(Screen::Lab));
    }
}

fn replace(lab: &mut Lab, dispute: Dispute, kept: &mut Dispute, commands: &mut Commands) {
    if !lab.dispute.asks_the_same_as(kept) {
        let words = "The dispute that was here is not saved. Undo brings it back.";
        commands.write_message(Notice::passing(Tone::Caution, words).for_longer());
    }
    *kept = dispute.clone();
    lab.open(dispute);
}

fn handle(
    mut requests: MessageReader<LabRequest>,
    mut lab: ResMut<Lab>,
    mut kept: ResMut<KeptDispute>,
    home: Res<UserFolder>,
    settings: Res<UserSettings>,
    mut copied: ResMut<PictureToCopy>,
    mut history: ResMut<LabHistory>,
    screen: Res<State<Screen>>,
    mut commands: Commands,
) {
    for request in requests.read() {
        let done = match request {
            LabRequest::Save => save(&lab, &mut kept, &home, &mut commands),
            LabRequest::Export => export(&lab, settings.unit, &home, &mut commands),
            LabRequest::Copy => {
                copy(&lab, settings.unit, &mut commands).map(|image| **copied = Some(image))
            }
            LabRequest::Photo(path) => trace(path.as_deref(), &mut lab, &mut commands),
            LabRequest::Rule(path) => use_rule(path, &mut lab, &mut commands),
            LabRequest::Open(path) => {
                history.note(&lab);
                let opened = open(path, &mut lab, &mut kept, &mut commands);
                if opened.is_ok() && *screen != Screen::Lab {
                    commands.write_message(GoTo(Screen::Lab));
                }
                opened
            }
            LabRequest::Mesh(player, path) => {
                lab.makers[*player].import = Some(MiniatureImport::start(path.clone()));
                Ok(())
            }
        };
        report_failure(&mut commands, done);
        lab.saved = list_saves(&home.disputes());
    }
}

/// The file goes under the dispute's name, beside any that have it already.
fn save(
    lab: &Lab,
    kept: &mut Dispute,
    home: &Home,
    commands: &mut Commands,
) -> Result<(), Problem> {
    let path = unused_path(&home.disputes(), &lab.name, "ron");
    write_whole(&path, lab.dispute.to_text()?)?;
    *kept = lab.dispute.clone();
    report_saved(commands, &path, None);
    commands.write_message(FileUsed(UserFile::Dispute, path));
    Ok(())
}

fn export(
    lab: &Lab,
    unit: LengthUnit,
    home: &Home,
    commands: &mut Commands,
) -> Result<(), Problem> {
    let path = unused_path(&home.disputes(), &lab.name, "png");
    let picture = png(&draw(lab, unit)?)?;
    write_whole(&path, picture.output)?;
    report_missing(commands, &picture.missing);
    report_saved(commands, &path, None);
    Ok(())
}

fn draw(lab: &Lab, unit: LengthUnit) -> Result<String, Problem> {
    let situation = lab.dispute.situation(sight_rule).map_err(Problem::new)?;
    Ok(picture(&lab.dispute, &situation.rule(), unit))
}

fn copy(lab: &Lab, unit: LengthUnit, commands: &mut Commands) -> Result<ColorImage, Problem> {
    let picture = pixels(&draw(lab, unit)?)?;
    report_missing(commands, &picture.missing);
    let pixels = picture.output;
    let size = [pixels.width(), pixels.height()].map(|side| side as usize);
    Ok(ColorImage::from_rgba_premultiplied(size, pixels.data()))
}

fn put_on_the_clipboard(
    ui: Res<RootUi>,
    mut copied: ResMut<PictureToCopy>,
    mut commands: Commands,
) {
    if let Some(image) = copied.take() {
        ui.ctx().copy_image(image);
        commands.write_message(Notice::plain("The picture is on the clipboard."));
    }
}

fn trace(path: Option<&Path>, lab: &mut Lab, commands: &mut Commands) -> Result<(), Problem> {
    let photo = path.map_or_else(pasted_picture, Photo::read)?;
    let mut traced = Traced::new(Snapshot::of(photo)?);
    // Another photo is most likely of the same table.
    if let Setting::Photo(before) = &lab.dispute.setting {
        traced.size = before.size;
    }
    lab.change_setting(Setting::Photo(traced));
    Marking::open(commands);
    Ok(())
}

fn use_rule(path: &Path, lab: &mut Lab, commands: &mut Commands) -> Result<(), Problem> {
    lab.dispute.rule = Some(SightRule::load(&Source::read(path)?)?);
    commands.write_message(GoTo(Screen::Lab));
    Ok(())
}

fn open(
    path: &Path,
    lab: &mut Lab,
    kept: &mut Dispute,
    commands: &mut Commands,
) -> Result<(), Problem> {
    replace(lab, Dispute::load(&Source::read(path)?)?, kept, commands);
    lab.name = path
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into();
    commands.write_message(FileUsed(UserFile::Dispute, path.into()));
    Ok(())
}

fn warn_if_unsaved(lab: Res<Lab>, kept: Res<KeptDispute>, mut unsaved: MessageWriter<UnsavedWork>) {
    if !lab.dispute.asks_the_same_as(&kept) {
        unsaved.write(UnsavedWork {
            rank: 3,
            heading: "A dispute is not saved",
            screen: Some(Screen::Lab),
        });
    }
}
