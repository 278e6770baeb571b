//! Builds scenery and effects from coloured faces and simple solids, in Bevy's axes.

use bevy::asset::RenderAssetUsages;
use bevy::mesh::{PrimitiveTopology, VertexAttributeValues};
use bevy::prelude::*;

#[derive(Default)]
pub struct Sculpt {
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    uvs: Vec<Vec2>,
    colours: Vec<[f32; 4]>,
}

impl Sculpt {
    pub fn is_empty(&self) -> bool {
        self.positions.is_empty()
    }

    /// A flat convex face. `paint` gives each corner its place in the texture and its colour.
    pub fn face(
        &mut self,
        corners: &[Vec3],
        normal: Vec3,
        paint: impl Fn(Vec3) -> (Vec2, LinearRgba),
    ) {
        for pair in corners.windows(2).skip(1) {
            for corner in [corners[0], pair[0], pair[1]] {
                let (uv, colour) = paint(corner);
                self.positions.push(corner);
                self.normals.push(normal);
                self.uvs.push(uv);
                self.colours.push(colour.to_f32_array());
            }
        }
    }

    /// A flat convex face with no texture, and a colour for each corner.
    pub fn shaded<const N: usize>(
        &mut self,
        corners: [Vec3; N],
        normal: Vec3,
        colours: [Color; N],
    ) {
        let colour =
            |at| colours[corners.iter().position(|&corner| corner == at).unwrap_or(0)].to_linear();
        self.face(&corners, normal, |at| (Vec2::ZERO, colour(at)));
    }

    pub fn add(&mut self, shape: impl Into<Mesh>, place: Transform, colour: Color) -> &mut Self {
        let mesh = shape
            .into()
            .transformed_by(place)
            .with_duplicated_vertices();
        let values = |attribute| {
            mesh.attribute(attribute)
                .and_then(VertexAttributeValues::as_float3)
                .unwrap_or_default()
        };
        self.positions.extend(
            values(Mesh::ATTRIBUTE_POSITION.id)
                .iter()
                .copied()
                .map(Vec3::from),
        );
        self.normals.extend(
            values(Mesh::ATTRIBUTE_NORMAL.id)
                .iter()
                .copied()
                .map(Vec3::from),
        );
        self.uvs.resize(self.positions.len(), Vec2::ZERO);
        self.colours
            .resize(self.positions.len(), colour.to_linear().to_f32_array());
        self
    }

    pub fn block(&mut self, centre: Vec3, size: Vec3, colour: Color) -> &mut Self {
        self.add(
            Cuboid::from_size(size),
            Transform::from_translation(centre),
            colour,
        )
    }

    pub fn ball(&mut self, centre: Vec3, radii: Vec3, colour: Color) -> &mut Self {
        self.add(
            Sphere::new(1.0).mesh().uv(10, 6),
            Transform::from_translation(centre).with_scale(radii),
            colour,
        )
    }

    /// A round bar whose radius goes from the first to the second.
    pub fn limb(&mut self, from: Vec3, to: Vec3, radii: [f32; 2], colour: Color) -> &mut Self {
        let shape = ConicalFrustum {
            radius_bottom: radii[0],
            radius_top: radii[1].max(0.001),
            height: from.distance(to),
        };
        let turn = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y));
        let sides = if radii[0] > 0.3 {
            24
        } else if radii[0] > 0.1 {
            10
        } else {
            6
        };
        self.add(
            shape.mesh().resolution(sides),
            Transform::from_translation(from.midpoint(to)).with_rotation(turn),
            colour,
        )
    }

    /// A bent bar through some points, whose radius goes from the first to the second.
    pub fn bar(&mut self, points: &[Vec3], [first, last]: [f32; 2], colour: Color) -> &mut Self {
        let radius = |point: usize| first.lerp(last, point as f32 / (points.len() - 1) as f32);
        for (index, ends) in points.windows(2).enumerate() {
            self.limb(ends[0], ends[1], [radius(index), radius(index + 1)], colour);
        }
        self
    }

    pub fn finish(self) -> Mesh {
        Mesh::new(
            PrimitiveTopology::TriangleList,
            RenderAssetUsages::default(),
        )
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, self.normals)
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, self.uvs)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colours)
    }
}
