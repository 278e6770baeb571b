//! Fire, smoke and sparks as soft pictures that face the camera. A whole effect is one mesh of a
//! few dozen squares, which even a software renderer draws quickly.

use std::f32::consts::TAU;

use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

use crate::render::patterns::hash;

/// The side of one shape's square in the texture, in pixels.
const CELL: u32 = 96;

#[derive(Clone, Copy)]
pub enum Shape {
    /// Light that fades out from its middle.
    Glow,
    /// A lumpy cloud, lit from above.
    Puff,
    /// A glossy ball with a clean edge.
    Drop,
    Star,
}

impl Shape {
    const ALL: [Self; 4] = [Self::Glow, Self::Puff, Self::Drop, Self::Star];

    /// The brightness and the opacity at a point of a square that runs from -1 to 1, with y up.
    fn sample(self, at: Vec2) -> (f32, f32) {
        let inside = (1.0 - at.length()).max(0.0);
        match self {
            Self::Glow => (1.0, smooth(inside).powf(1.3)),
            Self::Puff => {
                let thickness = billows(at);
                let shadow = billows(at + vec2(-0.05, 0.13)) - thickness;
                let light = 0.86 + 0.14 * at.y - 0.9 * shadow;
                (light, smooth(thickness * 2.2) * smooth(inside * 8.0))
            }
            Self::Drop => {
                let light = 1.0 - 0.4 * at.distance(vec2(-0.3, 0.4));
                (light, smooth((inside - 0.04) * 9.0))
            }
            Self::Star => {
                let spike = (2.5 * at.to_angle()).cos().powi(8);
                let reach = 0.42 + 0.56 * spike;
                (1.0, smooth((1.0 - at.length() / reach) * 1.9))
            }
        }
    }

    /// Where a point of the shape's square is in the texture.
    fn place(self, at: Vec2) -> Vec2 {
        let across = (self as u8 as f32 + 0.5 + 0.49 * at.x) / Self::ALL.len() as f32;
        vec2(across, 0.5 - 0.49 * at.y)
    }
}

fn smooth(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// How thick a cloud of overlapping round lobes is at a point, from 0 to about 1.
fn billows(at: Vec2) -> f32 {
    let lobes = scatter(16).map(|(way, [out, size, _])| {
        let centre = way.xz() * (0.25 + 0.35 * out);
        let radius = 0.26 + 0.16 * size;
        (1.0 - at.distance_squared(centre) / (radius * radius)).max(0.0)
    });
    let core = (1.0 - at.length_squared() / 0.6).max(0.0);
    0.55 * core + 0.24 * lobes.map(|lobe| lobe * lobe).sum::<f32>()
}

/// So many level directions all round, each with three numbers from 0 to 1 of its own.
pub fn scatter(count: i32) -> impl Iterator<Item = (Vec3, [f32; 3])> {
    const GOLDEN_ANGLE: f32 = 2.4;
    (0..count).map(|index| {
        let (sine, cosine) = (index as f32 * GOLDEN_ANGLE).sin_cos();
        let chances = [7, 19, 43].map(|row| hash(IVec2::new(index, row)));
        (vec3(cosine, 0.0, sine), chances)
    })
}

/// The material that every mesh of [`Sprites`] is drawn with.
#[derive(Resource, Deref)]
pub struct SpriteMaterial(pub Handle<StandardMaterial>);

impl SpriteMaterial {
    /// All the shapes, side by side.
    pub fn texture() -> Image {
        let centred = |pixel: u32| (pixel as f32 + 0.5) / CELL as f32 * 2.0 - 1.0;
        let mut pixels = Vec::new();
        for row in 0..CELL {
            for shape in Shape::ALL {
                for column in 0..CELL {
                    let (light, opacity) = shape.sample(vec2(centred(column), -centred(row)));
                    pixels.extend([light, light, light, opacity].map(|part| (part * 255.0) as u8));
                }
            }
        }
        let size = Extent3d {
            width: CELL * Shape::ALL.len() as u32,
            height: CELL,
            depth_or_array_layers: 1,
        };
        Image::new(
            size,
            TextureDimension::D2,
            pixels,
            TextureFormat::Rgba8UnormSrgb,
            RenderAssetUsages::RENDER_WORLD,
        )
    }
}

/// A mesh in the making, in Bevy's axes. What is added later is drawn over what was added before.
pub struct Sprites {
    /// The camera's place, from the mesh's origin.
    eye: Vec3,
    right: Vec3,
    up: Vec3,
    positions: Vec<Vec3>,
    places: Vec<Vec2>,
    colours: Vec<[f32; 4]>,
}

impl Sprites {
    pub fn new(camera: &GlobalTransform, origin: Vec3) -> Self {
        Self {
            eye: camera.translation() - origin,
            right: *camera.right(),
            up: *camera.up(),
            positions: Vec::new(),
            places: Vec::new(),
            colours: Vec::new(),
        }
    }

    pub fn distance_to(&self, at: Vec3) -> f32 {
        self.eye.distance(at)
    }

    pub fn towards_eye(&self, at: Vec3, distance: f32) -> Vec3 {
        at.move_towards(self.eye, distance)
    }

    /// A point that is so far to the right of another and above it, as the camera sees them.
    pub fn beside(&self, at: Vec3, offset: Vec2) -> Vec3 {
        at + self.right * offset.x + self.up * offset.y
    }

    fn quad(&mut self, corners: [(Vec3, Vec2, Color); 4]) {
        if corners.iter().all(|(.., colour)| colour.alpha() < 0.004) {
            return;
        }
        for (position, place, colour) in corners {
            self.positions.push(position);
            self.places.push(place);
            self.colours.push(colour.to_linear().to_f32_array());
        }
    }

    /// A shape that faces the camera, turned by so many radians.
    pub fn spot(&mut self, shape: Shape, at: Vec3, radius: f32, turn: f32, colour: Color) {
        // It is drawn where the front of a ball of its size would be, or the table would cut it.
        let nearer = (1.0 - 0.8 * radius / self.distance_to(at)).max(0.5);
        let at = self.eye.lerp(at, nearer);
        let turn = Vec2::from_angle(turn) * radius * nearer;
        self.quad(SQUARE.map(|corner| {
            let position = self.beside(at, turn.rotate(corner));
            (position, shape.place(corner), colour)
        }));
    }

    /// A shape that lies flat.
    pub fn stain(&mut self, shape: Shape, at: Vec3, radius: f32, colour: Color) {
        self.quad(SQUARE.map(|corner| {
            let position = at + vec3(corner.x, 0.0, corner.y) * radius;
            (position, shape.place(corner), colour)
        }));
    }

    /// A line of light with soft sides, whose colour goes from the first to the second.
    pub fn streak(&mut self, ends: [Vec3; 2], width: f32, colours: [Color; 2]) {
        let [from, to] = ends;
        let side = (to - from).cross(self.eye - from).normalize_or_zero() * width;
        self.band(ends, [side; 2], colours);
    }

    /// A level ring with soft sides.
    pub fn ring(&mut self, at: Vec3, radius: f32, width: f32, colour: Color) {
        const SIDES: u8 = 40;
        let way = |side| Quat::from_rotation_y(TAU * f32::from(side) / f32::from(SIDES)) * Vec3::X;
        for side in 0..SIDES {
            let ways = [way(side), way(side + 1)];
            let ends = ways.map(|way| at + way * radius);
            self.band(ends, ways.map(|way| way * width), [colour; 2]);
        }
    }

    /// An upright sheet, whose colour goes from the first at its foot to the second at its top.
    pub fn sheet(&mut self, [from, to]: [Vec3; 2], height: f32, [foot, top]: [Color; 2]) {
        let solid = Shape::Glow.place(Vec2::ZERO);
        let rise = Vec3::Y * height;
        self.quad([
            (from, solid, foot),
            (to, solid, foot),
            (to + rise, solid, top),
            (from + rise, solid, top),
        ]);
    }

    fn band(&mut self, ends: [Vec3; 2], sides: [Vec3; 2], colours: [Color; 2]) {
        let corners = [(0, -1.0), (1, -1.0), (1, 1.0), (0, 1.0)];
        self.quad(corners.map(|(end, side): (usize, f32)| {
            let place = Shape::Glow.place(vec2(0.0, side));
            (ends[end] + sides[end] * side, place, colours[end])
        }));
    }

    /// The mesh, unless there is nothing to see.
    pub fn finish(self) -> Option<Mesh> {
        let count = self.positions.len();
        if count == 0 {
            return None;
        }
        let firsts = (0..count as u32).step_by(4);
        let indices = firsts.flat_map(|first| [0, 1, 2, 0, 2, 3].map(|corner| first + corner));
        let mesh = Mesh::new(
            PrimitiveTopology::TriangleList,
            RenderAssetUsages::default(),
        );
        // With the same attributes as the table's other see-through meshes, no new shader has to be
        // compiled in the middle of the first shot.
        Some(
            mesh.with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
                .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, vec![Vec3::Y; count])
                .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, self.places)
                .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colours)
                .with_inserted_indices(Indices::U32(indices.collect())),
        )
    }
}

const SQUARE: [Vec2; 4] = [
    vec2(-1.0, -1.0),
    vec2(1.0, -1.0),
    vec2(1.0, 1.0),
    vec2(-1.0, 1.0),
];
