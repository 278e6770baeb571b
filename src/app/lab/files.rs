//! Opening, saving and exporting disputes.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::state::Lab;
use crate::app::figures::MiniatureImport;
use crate::app::frame::{GoTo, RequestSet, Requests, Screen};
use crate::app::notices::{report_failure, report_saved};
use crate::app::quitting::{AskToQuit, UnsavedWork};
use crate::app::tools::sight::OpenDispute;
use crate::app::user::{UserFolder, UserSettings, list_saves};
use crate::content::{Home, Problem, Source, unused_path, write_whole};
use crate::dispute::{Dispute, picture};
use crate::engine::Player;
use crate::geometry::LengthUnit;
use crate::print::png;
use crate::rules::sight_rule;

#[derive(Message, Clone, Debug)]
pub enum LabRequest {
    Save,
    Export,
    Open(PathBuf),
    /// A mesh file for the shooter, who is the first player, or for the target.
    Mesh(Player, PathBuf),
}

/// The dispute as it was last opened or saved.
#[derive(Resource, Default, Deref, DerefMut)]
struct KeptDispute(Dispute);

pub(super) fn plugin(app: &mut App) {
    app.add_message::<LabRequest>()
        .init_resource::<KeptDispute>()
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
    mut screens: MessageWriter<GoTo>,
) {
    if let Some(OpenDispute(dispute)) = requests.read().last() {
        lab.open(Dispute::clone(dispute));
        **kept = lab.dispute.clone();
        screens.write(GoTo(Screen::Lab));
    }
}

fn handle(
    mut requests: MessageReader<LabRequest>,
    mut lab: ResMut<Lab>,
    mut kept: ResMut<KeptDispute>,
    home: Res<UserFolder>,
    settings: Res<UserSettings>,
    mut commands: Commands,
) {
    for request in requests.read() {
        let done = match request {
            LabRequest::Save => save(&lab, &mut kept, &home, &mut commands),
            LabRequest::Export => export(&lab, settings.unit, &home, &mut commands),
            LabRequest::Open(path) => open(path, &mut lab, &mut kept),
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
    Ok(())
}

fn export(
    lab: &Lab,
    unit: LengthUnit,
    home: &Home,
    commands: &mut Commands,
) -> Result<(), Problem> {
    let ruling = lab
        .dispute
        .situation(sight_rule)
        .map_err(Problem::new)?
        .rule();
    let path = unused_path(&home.disputes(), &lab.name, "png");
    write_whole(&path, png(&picture(&ruling, &ruling.effects(), unit))?)?;
    report_saved(commands, &path, None);
    Ok(())
}

fn open(path: &Path, lab: &mut Lab, kept: &mut Dispute) -> Result<(), Problem> {
    lab.open(Dispute::load(&Source::read(path)?)?);
    lab.name = path
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into();
    *kept = lab.dispute.clone();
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
