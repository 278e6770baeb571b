//! The triangles of a glTF scene, as a viewer shows it before any animation plays.

use parry3d::glamx::{Mat4, Quat, Vec3};

use super::buffers::Buffers;
use super::data::{Data, Elements};
use super::document::{Document, Node, Primitive, Skin, Whole};
use super::materials::Painter;
use crate::import::Progress;
use crate::import::soup::{Soup, within_limit};

pub fn triangles(
    buffers: &Buffers,
    painter: &mut Painter,
    progress: &Progress,
) -> Result<Soup, String> {
    let document = buffers.document;
    let data = Data::new(buffers);
    let tree = Tree::new(document)?;
    let shown = tree.shown()?;
    let mut soup = Soup::default();
    let mut first_lack = None;
    for (done, &index) in shown.iter().enumerate() {
        let node = &document.nodes[index];
        let Some(mesh) = node.mesh else { continue };
        let mesh = mesh.of(&document.meshes, "mesh")?;
        let skin = node
            .skin
            .map(|skin| skin.of(&document.skins, "skin"))
            .transpose()?;
        let pose = Pose {
            place: tree.place(index)?,
            joints: skin
                .map(|skin| joint_matrices(skin, &tree, &data))
                .transpose()?,
            morph_weights: node.weights.as_ref().unwrap_or(&mesh.weights),
            copies: Copies::new(node, &data)?,
        };
        for (own_done, primitive) in mesh.primitives.iter().enumerate() {
            progress.go_on()?;
            if let Some(lack) = lacking_buffer(primitive, buffers) {
                let warning = format!("some of its triangles are left out: {lack}");
                painter.warnings.add(warning);
                first_lack.get_or_insert(lack);
                continue;
            }
            let share = |own_done: usize| {
                (done as f64 + own_done as f64 / mesh.primitives.len() as f64) / shown.len() as f64
            };
            progress.stage(share(own_done)..share(own_done + 1), || {
                let data = Data::of_primitive(buffers, primitive)?;
                pose.add(primitive, &data, painter, &mut soup, progress)
            })?;
        }
    }
    match first_lack {
        Some(lack) if soup.count() == 0 => Err(lack),
        _ => Ok(soup),
    }
}

/// Why a buffer that holds a primitive's shape cannot be had, if one cannot.
fn lacking_buffer(primitive: &Primitive, buffers: &Buffers) -> Option<String> {
    if let Some(draco) = &primitive.extensions.draco {
        return buffers.lack(draco.buffer_view);
    }
    let lack = |accessor: Whole| {
        let accessor = buffers.document.accessors.get(accessor.get())?;
        buffers.lack(accessor.buffer_view?)
    };
    let accessors = [primitive.attributes.position(), primitive.indices];
    accessors.into_iter().flatten().find_map(lack)
}

/// How a node shows its mesh.
struct Pose<'a> {
    place: Mat4,
    joints: Option<Vec<Mat4>>,
    morph_weights: &'a [f32],
    copies: Copies<'a>,
}

impl Pose<'_> {
    fn add(
        &self,
        primitive: &Primitive,
        data: &Data,
        painter: &mut Painter,
        soup: &mut Soup,
        progress: &Progress,
    ) -> Result<(), String> {
        let Some(faces) = Faces::new(primitive, data)? else {
            return Ok(());
        };
        let before = soup.count();
        let added = faces.count.saturating_mul(self.copies.count);
        within_limit(added.saturating_add(before))?;
        let joints = self.joints.as_deref();
        let Some(vertices) = Vertices::new(primitive, self.morph_weights, joints, data)? else {
            return Ok(());
        };
        let paint = painter.paint(primitive, data);
        let batch = soup.batch(&paint.material);
        for copy in 0..self.copies.count {
            let place = self.place * self.copies.matrix(copy)?;
            let mirrored = place.determinant() < 0.0;
            for face in 0..faces.count {
                progress.reach((soup.count() - before) as f64 / added as f64)?;
                let [a, b, c] = faces
                    .corners(face)?
                    .map(|index| paint.vertex(index, vertices.position(index, place)?));
                soup.add(batch, if mirrored { [a?, c?, b?] } else { [a?, b?, c?] })?;
            }
        }
        Ok(())
    }
}

/// Where every node is.
struct Tree<'a> {
    document: &'a Document,
    /// The nodes that have no parent.
    roots: Vec<usize>,
    /// `None` for a node that no root leads to.
    places: Vec<Option<Mat4>>,
}

impl<'a> Tree<'a> {
    fn new(document: &'a Document) -> Result<Self, String> {
        let nodes = &document.nodes;
        let mut has_parent = vec![false; nodes.len()];
        for child in nodes.iter().flat_map(|node| &node.children) {
            child.of(nodes, "node")?;
            if std::mem::replace(&mut has_parent[child.get()], true) {
                return Err(format!(
                    "it is damaged: node {} has two parents",
                    child.get()
                ));
            }
        }
        let roots: Vec<usize> = (0..nodes.len()).filter(|&node| !has_parent[node]).collect();
        let mut places = vec![None; nodes.len()];
        let mut open: Vec<(usize, Mat4)> =
            roots.iter().map(|&root| (root, Mat4::IDENTITY)).collect();
        while let Some((index, parent)) = open.pop() {
            let node = &nodes[index];
            let own = match &node.matrix {
                Some(matrix) => Mat4::from_cols_array(matrix),
                None => compose(node.translation, node.rotation, node.scale),
            };
            places[index] = Some(parent * own);
            open.extend(
                node.children
                    .iter()
                    .map(|child| (child.get(), parent * own)),
            );
        }
        Ok(Self {
            document,
            roots,
            places,
        })
    }

    fn place(&self, node: usize) -> Result<Mat4, String> {
        self.places[node].ok_or_else(|| format!("it is damaged: node {node} is its own ancestor"))
    }

    /// The nodes of the scene that the file names, or else of its first that has any. A file
    /// without one is a collection of parts, and all of them count.
    fn shown(&self) -> Result<Vec<usize>, String> {
        let Document {
            scene,
            scenes,
            nodes,
            ..
        } = self.document;
        let named = scene.map(|scene| scene.of(scenes, "scene")).transpose()?;
        let chosen = named
            .into_iter()
            .chain(scenes)
            .find(|scene| !scene.nodes.is_empty());

        let mut open = Vec::new();
        match chosen {
            Some(scene) => {
                for root in &scene.nodes {
                    root.of(nodes, "node")?;
                    self.place(root.get())?;
                    open.push(root.get());
                }
            }
            None => open.clone_from(&self.roots),
        }
        let mut shown = vec![false; nodes.len()];
        while let Some(node) = open.pop() {
            if !std::mem::replace(&mut shown[node], true) {
                open.extend(nodes[node].children.iter().map(|child| child.get()));
            }
        }
        Ok((0..nodes.len()).filter(|&node| shown[node]).collect())
    }
}

fn compose(
    translation: Option<[f32; 3]>,
    rotation: Option<[f32; 4]>,
    scale: Option<[f32; 3]>,
) -> Mat4 {
    // Exporters round a rotation's numbers, and may write zeros for none.
    let rotation = rotation
        .map(Quat::from_array)
        .map(|rotation| rotation / rotation.length());
    Mat4::from_scale_rotation_translation(
        scale.map_or(Vec3::ONE, Vec3::from),
        rotation
            .filter(|rotation| rotation.is_normalized())
            .unwrap_or(Quat::IDENTITY),
        translation.map_or(Vec3::ZERO, Vec3::from),
    )
}

/// For each joint of a skin, where it takes the vertices that are bound to it.
fn joint_matrices(skin: &Skin, tree: &Tree, data: &Data) -> Result<Vec<Mat4>, String> {
    let inverse_binds = data.optional::<16>(skin.inverse_bind_matrices)?;
    let mut matrices = Vec::new();
    for (index, joint) in skin.joints.iter().enumerate() {
        joint.of(&tree.document.nodes, "node")?;
        let inverse_bind = match &inverse_binds {
            Some(inverse_binds) => Mat4::from_cols_array(&inverse_binds.get(index)?),
            None => Mat4::IDENTITY,
        };
        matrices.push(tree.place(joint.get())? * inverse_bind);
    }
    Ok(matrices)
}

/// The copies of its mesh that a node shows: one, unless it is instanced.
struct Copies<'a> {
    count: usize,
    translations: Option<Elements<'a, 3>>,
    rotations: Option<Elements<'a, 4>>,
    scales: Option<Elements<'a, 3>>,
}

impl<'a> Copies<'a> {
    fn new(node: &Node, data: &'a Data) -> Result<Self, String> {
        let attributes = node
            .extensions
            .instancing
            .as_ref()
            .map(|instancing| &instancing.attributes);
        let translations =
            data.optional(attributes.and_then(|attributes| attributes.translation))?;
        let rotations = data.optional(attributes.and_then(|attributes| attributes.rotation))?;
        let scales = data.optional(attributes.and_then(|attributes| attributes.scale))?;
        let counts = [
            translations.as_ref().map(|list| list.count),
            rotations.as_ref().map(|list| list.count),
            scales.as_ref().map(|list| list.count),
        ];
        Ok(Self {
            count: counts.into_iter().flatten().next().unwrap_or(1),
            translations,
            rotations,
            scales,
        })
    }

    fn matrix(&self, copy: usize) -> Result<Mat4, String> {
        let translation = self.translations.as_ref().map(|list| list.get(copy));
        let rotation = self.rotations.as_ref().map(|list| list.get(copy));
        let scale = self.scales.as_ref().map(|list| list.get(copy));
        Ok(compose(
            translation.transpose()?,
            rotation.transpose()?,
            scale.transpose()?,
        ))
    }
}

#[derive(Clone, Copy)]
enum Topology {
    List,
    Strip,
    Fan,
}

/// Which vertices each of a primitive's triangles joins.
struct Faces<'a> {
    count: usize,
    topology: Topology,
    indices: Option<Elements<'a, 1>>,
}

impl<'a> Faces<'a> {
    /// `None` if it has no triangles, as points and lines have none.
    fn new(primitive: &Primitive, data: &'a Data) -> Result<Option<Self>, String> {
        let topology = match primitive.mode.map(Whole::get) {
            Some(0..=3) => return Ok(None),
            None | Some(4) => Topology::List,
            Some(5) => Topology::Strip,
            Some(6) => Topology::Fan,
            Some(other) => {
                return Err(format!(
                    "it is damaged: {other} is not a primitive's mode in glTF"
                ));
            }
        };
        let Some(corners) = primitive.indices.or(primitive.attributes.position()) else {
            return Ok(None);
        };
        let corners = data.count(corners)?;
        let count = match topology {
            Topology::List => corners / 3,
            Topology::Strip | Topology::Fan => corners.saturating_sub(2),
        };
        within_limit(count)?;
        let indices = data.optional(primitive.indices)?;
        Ok((count > 0).then_some(Self {
            count,
            topology,
            indices,
        }))
    }

    fn corners(&self, face: usize) -> Result<[usize; 3], String> {
        let mut corners = match self.topology {
            Topology::List => [3 * face, 3 * face + 1, 3 * face + 2],
            Topology::Strip => [face, face + 1 + face % 2, face + 2 - face % 2],
            Topology::Fan => [0, face + 1, face + 2],
        };
        if let Some(indices) = &self.indices {
            for corner in &mut corners {
                [*corner] = indices.indices(*corner)?;
            }
        }
        Ok(corners)
    }
}

/// A primitive's vertices, morphed by the default weights and then skinned.
struct Vertices<'a> {
    positions: Elements<'a, 3>,
    morphs: Vec<Morph<'a>>,
    joint_matrices: &'a [Mat4],
    /// Empty unless it is skinned.
    bindings: Vec<Binding<'a>>,
}

struct Morph<'a> {
    weight: f32,
    offsets: Elements<'a, 3>,
}

/// Four joints for each vertex, and how much of a say each has.
struct Binding<'a> {
    joints: Elements<'a, 4>,
    weights: Elements<'a, 4>,
}

impl<'a> Vertices<'a> {
    fn new(
        primitive: &Primitive,
        morph_weights: &[f32],
        joint_matrices: Option<&'a [Mat4]>,
        data: &'a Data,
    ) -> Result<Option<Self>, String> {
        let attributes = &primitive.attributes;
        let Some(positions) = data.optional(attributes.position())? else {
            return Ok(None);
        };
        let mut morphs = Vec::new();
        for (target, &weight) in primitive.targets.iter().zip(morph_weights) {
            if let Some(offsets) = target.position().filter(|_| weight != 0.0) {
                morphs.push(Morph {
                    weight,
                    offsets: data.elements(offsets)?,
                });
            }
        }
        let mut bindings = Vec::new();
        if joint_matrices.is_some() {
            // Two sets give a vertex eight joints, the most that exporters write.
            let sets = [("JOINTS_0", "WEIGHTS_0"), ("JOINTS_1", "WEIGHTS_1")]
                .map(|(joints, weights)| attributes.get(joints).zip(attributes.get(weights)));
            for (joints, weights) in sets.into_iter().flatten() {
                bindings.push(Binding {
                    joints: data.elements(joints)?,
                    weights: data.elements(weights)?,
                });
            }
        }
        Ok(Some(Self {
            positions,
            morphs,
            joint_matrices: joint_matrices.unwrap_or_default(),
            bindings,
        }))
    }

    /// Where a vertex ends up. `place` is that of the mesh's node. The format has a skinned vertex
    /// ignore it, and follow its joints alone.
    fn position(&self, vertex: usize, place: Mat4) -> Result<Vec3, String> {
        let mut at = Vec3::from(self.positions.get(vertex)?);
        for morph in &self.morphs {
            at += morph.weight * Vec3::from(morph.offsets.get(vertex)?);
        }
        let mut sum = Vec3::ZERO;
        let mut total_weight = 0.0;
        for binding in &self.bindings {
            let joints = binding.joints.indices(vertex)?;
            let weights = binding.weights.get(vertex)?;
            for (joint, weight) in joints.into_iter().zip(weights) {
                if weight > 0.0 {
                    let missing = || {
                        format!(
                            "it is damaged: it uses joint {joint}, which its skin does not hold"
                        )
                    };
                    let matrix = self.joint_matrices.get(joint).ok_or_else(missing)?;
                    sum += weight * matrix.transform_point3(at);
                    total_weight += weight;
                }
            }
        }
        Ok(if total_weight > 0.0 {
            sum / total_weight
        } else {
            place.transform_point3(at)
        })
    }
}
