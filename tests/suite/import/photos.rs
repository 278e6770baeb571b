//! Pictures of map cards.

use image::{Rgb, RgbImage};
use sandtable::content::{MapFile, Tracing};
use sandtable::editor::read_tracing;
use sandtable::geometry::DVec2;
use sandtable::import::Photo;

use crate::terminal::Terminal;

/// A camera that leans over a card. Both are in shares of their size, from the top left.
fn photographed(card: DVec2) -> DVec2 {
    DVec2::new(0.5 + (card.x - 0.5) * 0.9, 0.1 + card.y * 0.8) / (1.4 - 0.4 * card.y)
        + DVec2::new(0.03, 0.02)
}

#[test]
fn marking_four_corners_crops_a_photo_and_takes_out_its_perspective() {
    // The card is a chessboard, on a red cloth.
    let dark = |card: DVec2| (card * 8.0).floor().element_sum() % 2.0 == 0.0;
    let mut picture = RgbImage::from_pixel(400, 300, Rgb([255, 0, 0]));
    for card in
        (0..1000).flat_map(|y| (0..1000).map(move |x| DVec2::new(x.into(), y.into()) / 1000.0))
    {
        let at = photographed(card) * DVec2::new(400.0, 300.0);
        picture.put_pixel(
            at.x as u32,
            at.y as u32,
            Rgb([if dark(card) { 0 } else { 255 }; 3]),
        );
    }
    let terminal = Terminal::new();
    picture.save(terminal.path("card.png")).unwrap();

    let photo = Photo::read(&terminal.path("card.png")).unwrap();
    let corners = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(photographed);
    let card = photo.straightened(corners, DVec2::new(25.0, 35.0)).unwrap();
    let [width, height] = card.size();
    assert!((width as f64 / height as f64 - 25.0 / 35.0).abs() < 0.002);
    for share in
        (0..16).flat_map(|y| (0..16).map(move |x| (DVec2::new(x.into(), y.into()) + 0.5) / 16.0))
    {
        let pixel =
            3 * ((share.y * height as f64) as usize * width + (share.x * width as f64) as usize);
        assert_eq!(
            card.pixels()[pixel..pixel + 3],
            [if dark(share) { 0 } else { 255 }; 3],
            "at {share}"
        );
    }
    let [a, b, c, d] = corners;
    assert!(
        photo
            .straightened([a, c, b, d], DVec2::ONE)
            .unwrap_err()
            .to_string()
            .contains("clockwise")
    );
}

#[test]
fn a_bad_picture_is_refused_with_its_cause() {
    let terminal = Terminal::new();
    RgbImage::new(16_385, 1)
        .save(terminal.path("wide.png"))
        .unwrap();
    RgbImage::new(64, 64)
        .save(terminal.path("whole.png"))
        .unwrap();
    terminal.write(
        "cut.png",
        &std::fs::read(terminal.path("whole.png")).unwrap()[..60],
    );
    terminal.write("text.jpg", "not a picture");
    for (name, cause) in [
        ("wide.png", "limit of 16,384 pixels"),
        ("cut.png", "cut off"),
        ("text.jpg", "neither a PNG nor a JPEG"),
    ] {
        let problem = Photo::read(&terminal.path(name)).unwrap_err().to_string();
        assert!(problem.contains(cause), "{problem}");
    }
}

#[test]
fn a_picture_named_in_a_map_is_read_only_from_the_maps_own_folder() {
    let terminal = Terminal::new();
    terminal.write("maps/map.ron", "");
    for name in ["private.png", "maps/card.png"] {
        RgbImage::new(2, 2).save(terminal.path(name)).unwrap();
    }
    let read = |picture: &str| {
        let tracing = Some(Tracing {
            picture: picture.into(),
            opacity: 50,
        });
        read_tracing(
            &terminal.path("maps/map.ron"),
            &MapFile {
                tracing,
                ..MapFile::new("Map", (25.0, 25.0), Vec::new())
            },
        )
    };
    assert!(read("card.png").unwrap().is_some());
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut outside = vec![
        "../private.png".to_owned(),
        terminal.path("private.png").display().to_string(),
    ];
    #[cfg(unix)]
    outside.extend(
        std::os::unix::fs::symlink("../private.png", terminal.path("maps/link.png"))
            .map(|()| "link.png".into()),
    );
    for name in outside {
        assert!(
            read(&name)
                .unwrap_err()
                .to_string()
                .contains("outside this file's own folder"),
            "{name}"
        );
    }
}
