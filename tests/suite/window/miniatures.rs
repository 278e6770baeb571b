//! A player's own miniatures in the card editor, and miniatures as targets in the lab.

use image::{Rgba, RgbaImage};
use sandtable::app::builder::BuilderRequest;
use sandtable::app::lab::LabRequest;
use sandtable::app::tools::sight::SightTool;
use sandtable::content::Source;
use sandtable::dispute::{Dispute, Ruling};
use sandtable::engine::figure::{OwnMiniature, Paint};
use sandtable::engine::{Figure, Player};
use sandtable::geometry::{DVec2, Point};
use sandtable::miniature::arrow_distance;
use sandtable::rules::sight_rule;

use super::desk::{Desk, spot};
use crate::import::models::binary_stl;
use crate::miniatures::{pointer, write_red_pointer};
use crate::terminal::Terminal;

fn with_a_new_card() -> Desk {
    let mut desk = Desk::at_title();
    desk.click("Squads and cards");
    desk.click("New card");
    desk.fill("Name", "Sheriff");
    desk
}

fn saved_miniature(mut desk: Desk) -> Option<OwnMiniature> {
    desk.click("Save");
    let desk = desk.crash();
    let card = desk.rulebooks().main().roster().find("My cards", "Sheriff");
    card.unwrap().model.miniature.clone()
}

fn ruling(desk: &Desk) -> &Ruling {
    desk.get::<SightTool>().ruling().unwrap()
}

#[test]
fn a_dropped_mesh_is_painted_turned_and_saved_with_its_card() {
    let files = Terminal::new();
    files.write("pointer.stl", binary_stl("", &pointer()));
    let mut desk = with_a_new_card();
    desk.drop_files(vec![files.path("pointer.stl")]);
    desk.choose("Paint", "Bronze");
    desk.fill("Turn", "-90");

    let own = saved_miniature(desk).unwrap();
    assert_eq!(own.file, "pointer.mini");
    assert_eq!((own.finish.paint, own.finish.turn), (Paint::Bronze, -90));
}

#[test]
fn a_card_with_no_base_is_measured_to_the_outline_of_its_miniature() {
    let files = Terminal::new();
    files.write("pointer.stl", binary_stl("", &pointer()));
    let mut desk = with_a_new_card();
    desk.fill("Base", "none");
    desk.fill("Height", "50");
    desk.drop_files(vec![files.path("pointer.stl")]);
    let base = |desk: &Desk| desk.shown().unwrap().pieces[0].body.base.typed();
    assert_eq!(base(&desk), "none, 90x10mm rectangle");

    desk.fill("Height", "100");
    desk.click("Fit the miniature");
    assert_eq!(base(&desk), "none, 180x20mm rectangle");
}

#[test]
fn a_drawing_becomes_a_cards_standee_and_a_blank_page_does_not() {
    let files = Terminal::new();
    let paper = RgbaImage::from_pixel(40, 60, Rgba([255; 4]));
    paper.save(files.path("blank.png")).unwrap();
    let mut drawing = paper.clone();
    image::imageops::replace(
        &mut drawing,
        &RgbaImage::from_pixel(10, 40, Rgba([0, 0, 0, 255])),
        15,
        10,
    );
    drawing.save(files.path("drawing.png")).unwrap();

    let mut desk = with_a_new_card();
    assert!(desk.shows("A standee from a picture"));
    desk.send(BuilderRequest::Miniature(files.path("blank.png")));
    assert!(desk.shows("there is no figure in it"));
    desk.send(BuilderRequest::Miniature(files.path("drawing.png")));
    assert!(desk.shows("Use the figure instead"));
    assert_eq!(
        saved_miniature(desk),
        Some(OwnMiniature::new("drawing.mini"))
    );
}

#[test]
fn the_lab_judges_a_mesh_that_is_turned_by_its_arrow_and_saves_it_in_the_dispute() {
    let files = Terminal::new();
    write_red_pointer(&files);
    let mut desk = Desk::at_title();
    desk.click("Sight lab");
    let of_cylinder = ruling(&desk).visible(0);

    desk.send(LabRequest::Mesh(Player::Two, files.path("red.obj")));
    desk.choose("Target is seen as", "The miniature");
    assert_eq!(ruling(&desk).models()[1].facing.degrees(), 270.0);
    let end_on = ruling(&desk).visible(0);
    let [_, target] = ruling(&desk).models();
    let [south, east] =
        [DVec2::NEG_Y, DVec2::X].map(|way| target.at.plan() + way * arrow_distance(target.body));
    let [south, east] = [south, east].map(|at| spot(Point::near(at.extend(0.0))));
    desk.drag_pointer(south, east);
    assert_eq!(ruling(&desk).models()[1].facing.degrees(), 0.0);
    let side_on = ruling(&desk).visible(0);
    assert!(side_on > end_on + 0.05, "the arm shows over the obstacle");

    desk.click("Save");
    let file = Source::read(&desk.home().disputes().join("Dispute.ron")).unwrap();
    let reopened = Dispute::load(&file).unwrap().situation(sight_rule).unwrap();
    assert_eq!(reopened.rule().visible(0), side_on);

    desk.choose("Target is seen as", "A cylinder");
    assert_eq!(ruling(&desk).visible(0), of_cylinder);
}

#[test]
fn the_lab_judges_a_ready_made_figure_at_the_height_that_is_typed() {
    let mut desk = Desk::at_title();
    desk.click("Sight lab");
    desk.click("Nothing");
    desk.choose("Target is seen as", "The miniature");
    desk.choose("Target's figure", "Hound");
    desk.fill("Height", "2");
    desk.click("Swap");

    let hound = &ruling(&desk).situation.parties[0];
    assert_eq!(
        (hound.figure, hound.facing.degrees()),
        (Figure::Hound, 90.0)
    );
    assert!((hound.mesh.as_ref().unwrap().size().z - 2.0).abs() < 0.001);
}
