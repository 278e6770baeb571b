//! The two tables. Everything is given for the southern half, and turned about the centre for the
//! northern.

use sandtable::content::{Look, MapFile, Marker, Piece, Scenery, Symmetry, Zone};
use sandtable::geometry::{Shape, tidy};
use sandtable::import::{Progress, TerrainMesh};

use super::buildings::{
    TERRACE, arcade, broken_wall, column, hall, pavilion, railings, stall, terrace,
};
use super::clay::{Clay, rgb};
use super::masonry::Stone;
use super::trees::{broadleaf, palm};

pub const SIDE: f64 = 25.0;

const LIMESTONE: Stone = Stone {
    walls: &[
        rgb(168, 164, 152),
        rgb(142, 142, 138),
        rgb(182, 172, 150),
        rgb(128, 126, 124),
        rgb(160, 146, 128),
    ],
    dressings: [rgb(214, 206, 184), rgb(194, 186, 166)],
    growth: rgb(112, 136, 62),
    bars: rgb(52, 54, 60),
};

const SANDSTONE: Stone = Stone {
    walls: &[
        rgb(222, 182, 126),
        rgb(208, 160, 106),
        rgb(230, 198, 148),
        rgb(196, 142, 96),
    ],
    dressings: [rgb(240, 226, 196), rgb(178, 84, 60)],
    growth: rgb(170, 128, 86),
    bars: rgb(92, 56, 36),
};

pub fn westgarth_cloister() -> MapFile {
    let stone = &LIMESTONE;
    let mut table = Table::new(
        "Westgarth Cloister",
        "Two ruined chapels face each other across an overgrown garth. Lattices, railings and \
         leaves give cover without blocking a shot.",
        Look::Rock,
    );
    table.map.mat = Some((78, 102, 62));
    table.put("Chapel", &[(4.6, 9.0, 0.0)], |clay| hall(clay, stone, 0.8));
    table.put("Arcade", &[(12.6, 8.6, 0.0)], |clay| {
        arcade(clay, stone, 0.5);
    });
    table.put("Terrace", &[(21.2, 8.4, 90.0)], |clay| terrace(clay, stone));
    table.put("Railings", &[(16.9, 12.2, 90.0)], |clay| {
        railings(clay, stone);
    });
    table.put("Broken wall", &[(10.2, 5.2, 8.0)], |clay| {
        broken_wall(clay, stone);
    });
    table.put("Column", &[(10.6, 11.4, 200.0)], |clay| column(clay, stone));
    table.put("Maple", &[(16.6, 5.4, 0.0)], |clay| {
        broadleaf(clay, [rgb(140, 52, 30), rgb(238, 156, 52)]);
    });
    table.put("Ash", &[(22.6, 22.4, 40.0)], |clay| {
        broadleaf(clay, [rgb(42, 82, 44), rgb(140, 176, 72)]);
    });
    table.mines(&[(6.0, 9.6), (18.4, 9.2)]);
    table.turrets(&[(21.2, 10.0, TERRACE.into()), (7.0, 4.8, 0.0)]);
    table.map
}

pub fn windward_bazaar() -> MapFile {
    let stone = &SANDSTONE;
    let mut table = Table::new(
        "Windward Bazaar",
        "A deserted market between two shrines. Awnings and palms hide the square from the \
         terraces, but not from the street.",
        Look::Sandstone,
    );
    table.map.scenery = Scenery::Desert;
    table.put("Shrine", &[(5.0, 11.2, 0.0)], |clay| pavilion(clay, stone));
    table.put("Arcade", &[(15.4, 9.0, 28.0)], |clay| {
        arcade(clay, stone, 0.65);
    });
    table.put("Terrace", &[(6.0, 6.0, 0.0)], |clay| terrace(clay, stone));
    table.put("Ruined house", &[(21.0, 7.0, 90.0)], |clay| {
        hall(clay, stone, 0.65);
    });
    table.put("Broken wall", &[(13.8, 5.0, 352.0)], |clay| {
        broken_wall(clay, stone);
    });
    table.put("Spice stall", &[(9.7, 10.4, 130.0)], |clay| {
        stall(clay, [rgb(232, 160, 36), rgb(244, 232, 204)]);
    });
    table.put("Cloth stall", &[(1.7, 15.0, 90.0)], |clay| {
        stall(clay, [rgb(172, 48, 44), rgb(240, 222, 190)]);
    });
    let palms = [(2.3, 2.6, 30.0), (17.2, 2.8, 160.0), (16.6, 12.6, 250.0)];
    table.put("Palm", &palms, |clay| palm(clay, 3.6));
    table.mines(&[(10.9, 7.4), (21.0, 7.6)]);
    table.turrets(&[(7.6, 6.0, TERRACE.into()), (17.0, 5.6, 0.0)]);
    table.map
}

struct Table {
    map: MapFile,
    look: Look,
}

impl Table {
    fn new(name: &str, notes: &str, look: Look) -> Self {
        let zone = |name: &str, y: f64| Zone::new(name, (0.0, y), (SIDE, y + 4.0));
        let map = MapFile {
            rules: "nebula".into(),
            notes: notes.into(),
            symmetry: Symmetry::HalfTurn,
            zones: vec![zone("South", 0.0), zone("North", SIDE - 4.0)],
            markers: vec![Marker {
                kind: "objective".into(),
                at: (SIDE / 2.0, SIDE / 2.0, 0.0),
                zone: None,
            }],
            ..MapFile::new(name, (SIDE, SIDE), Vec::new())
        };
        Self { map, look }
    }

    /// Sculpts a piece and prepares it as an import would. Each place is x, y and a turn in degrees.
    fn put(&mut self, name: &str, places: &[(f64, f64, f64)], sculpt: impl FnOnce(&mut Clay)) {
        let mut clay = Clay::new(self.map.terrain.len() as u64);
        sculpt(&mut clay);
        let prepared = TerrainMesh::new(&clay.fire(), 1.0, &Progress::default()).unwrap();
        let mesh = prepared.mesh;
        let triangles = mesh.painted().triangle_count();
        let blocks = mesh.blocks().len();
        println!("{name}: {triangles} triangles, {blocks} blocks");
        let shape = Shape::Mesh {
            size: mesh.size().map(tidy).into(),
            mesh,
            mirrored: false,
            paint: None,
        };
        for &(x, y, turn) in places {
            for (at, turn) in both((x, y, 0.0)).into_iter().zip([turn, turn + 180.0]) {
                self.map.terrain.push(Piece {
                    turn: turn % 360.0,
                    ..Piece::new(name.to_owned(), shape.clone(), at, self.look)
                });
            }
        }
    }

    fn mines(&mut self, places: &[(f64, f64)]) {
        for at in places.iter().flat_map(|&(x, y)| both((x, y, 0.0))) {
            self.map.markers.push(Marker {
                kind: "mine".into(),
                at,
                zone: None,
            });
        }
    }

    fn turrets(&mut self, places: &[(f64, f64, f64)]) {
        for &place in places {
            for (at, zone) in both(place).into_iter().zip(["South", "North"]) {
                self.map.markers.push(Marker {
                    kind: "turret".into(),
                    at,
                    zone: Some(zone.into()),
                });
            }
        }
    }
}

/// A place, and its image in the other half of the table.
fn both((x, y, z): (f64, f64, f64)) -> [(f64, f64, f64); 2] {
    [(x, y, tidy(z)), (tidy(SIDE - x), tidy(SIDE - y), tidy(z))]
}
