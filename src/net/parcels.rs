//! The large things that are sent only once: the map, meshes, and the cards' pictures and
//! miniatures. Each is named by its hash, so a peer never chooses the name of a file.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use data_encoding::BASE64;

use super::limits;
use super::messages::{Chunk, PositionText, Sort};
use crate::content::{
    Home, MOST_TRIANGLES, Map, MapFile, Problem, beside, from_inline_ron, read_bytes, rename_art,
    to_inline_ron, write_whole,
};
use crate::engine::Telling;
use crate::geometry::mesh::{MeshTable, SharedMesh};

/// The folder within the art folder for what others have sent.
const RECEIVED: &str = "received";
const ART_EXTENSIONS: [&str; 6] = ["jpg", "jpeg", "png", "mini", "stl", "glb"];
const HASH_DIGITS: usize = 32;

fn hash(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex()[..HASH_DIGITS].into()
}

#[derive(Clone)]
pub struct Parcel {
    sort: Sort,
    pub name: String,
    text: Arc<str>,
}

impl Parcel {
    pub fn bytes(&self) -> usize {
        self.text.len()
    }

    pub fn chunks(&self) -> impl Iterator<Item = Chunk> {
        let mut rest = Some(&*self.text);
        std::iter::from_fn(move || {
            let text = rest?;
            let (first, others) = text.split_at(text.floor_char_boundary(limits::CHUNK));
            rest = Some(others).filter(|others| !others.is_empty());
            Some(Chunk {
                sort: self.sort,
                name: self.name.clone(),
                text: first.into(),
                is_last: rest.is_none(),
            })
        })
    }
}

/// Makes parcels, and keeps them for the next peer who needs the same.
pub struct Packer {
    home: Home,
    map: Option<(Arc<Map>, Vec<Parcel>)>,
    meshes: BTreeMap<String, Parcel>,
    /// By the name in the art folder. Art that cannot be read has no parcel.
    art: BTreeMap<String, Option<Parcel>>,
}

impl Packer {
    pub fn new(home: Home) -> Self {
        Self {
            home,
            map: None,
            meshes: BTreeMap::new(),
            art: BTreeMap::new(),
        }
    }

    /// A position, and the parcels that must arrive before it, in order.
    pub fn position(&mut self, telling: Telling) -> Result<(PositionText, Vec<Parcel>), Problem> {
        let mut parcels = match &telling.map {
            Some(map) => self.map(map)?,
            None => Vec::new(),
        };
        let map = parcels.last().map(|parcel| parcel.name.clone());
        parcels.extend(self.meshes(&telling.meshes));
        let (text, art) = self.cards(&telling.text)?;
        parcels.extend(art);
        Ok((PositionText { text, map }, parcels))
    }

    /// Text that holds cards, with their art named by its parcels, and those parcels.
    pub fn cards(&mut self, text: &str) -> Result<(String, Vec<Parcel>), Problem> {
        let mut parcels = BTreeMap::new();
        let text = rename_art(text, |name| {
            let read = || read_art(&self.home, name);
            Ok(match self.art.entry(name.into()).or_insert_with(read) {
                Some(parcel) => {
                    parcels.insert(parcel.name.clone(), parcel.clone());
                    parcel.name.clone()
                }
                // The card goes without its art, as it does here.
                None => format!("{}.jpg", hash(&[])),
            })
        })?;
        Ok((text, parcels.into_values().collect()))
    }

    /// The map's meshes, and then the map.
    fn map(&mut self, map: &Arc<Map>) -> Result<Vec<Parcel>, Problem> {
        if let Some((packed, parcels)) = &self.map
            && Arc::ptr_eq(packed, map)
        {
            return Ok(parcels.clone());
        }
        let file = MapFile {
            tracing: None,
            ..map.file.clone()
        };
        let mut meshes = MeshTable::default();
        let text = meshes.serve(|| to_inline_ron(&file))?;
        let mut parcels = self.meshes(&meshes);
        parcels.push(Parcel {
            sort: Sort::Map,
            name: hash(text.as_bytes()),
            text: text.into(),
        });
        self.map = Some((map.clone(), parcels.clone()));
        Ok(parcels)
    }

    fn meshes(&mut self, MeshTable(meshes): &MeshTable) -> Vec<Parcel> {
        let parcel = |(name, mesh): (&String, &SharedMesh)| {
            let pack = || Parcel {
                sort: Sort::Mesh,
                name: name.clone(),
                text: mesh.text().into(),
            };
            self.meshes.entry(name.clone()).or_insert_with(pack).clone()
        };
        meshes.iter().map(parcel).collect()
    }
}

fn read_art(home: &Home, name: &str) -> Option<Parcel> {
    let extension = Path::new(name).extension()?.to_str()?.to_lowercase();
    let path = beside(&home.art().join("card"), name).ok()?;
    if !ART_EXTENSIONS.contains(&extension.as_str()) {
        return None;
    }
    let bytes = read_bytes(&path, limits::ART_MEGABYTES).ok()?;
    Some(Parcel {
        sort: Sort::Art,
        name: format!("{}.{extension}", hash(&bytes)),
        text: BASE64.encode(&bytes).into(),
    })
}

/// Where the art that a peer calls by this name is kept, from the art folder.
fn received(name: &str) -> Result<String, Problem> {
    let is_plain = name.split_once('.').is_some_and(|(digits, extension)| {
        digits.len() == HASH_DIGITS
            && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
            && ART_EXTENSIONS.contains(&extension)
    });
    if !is_plain {
        return Err(Problem::new(
            "a card names a file, which nothing that is sent may do",
        ));
    }
    Ok(format!("{RECEIVED}/{name}"))
}

/// Text with cards that has come from a peer, with their art named as it is kept here.
pub fn adopt_cards(text: &str) -> Result<String, Problem> {
    rename_art(text, received)
}

/// Puts one peer's parcels together again.
pub struct Unpacker {
    home: Home,
    /// The parcel that is arriving.
    partial: String,
    names: BTreeSet<String>,
    maps: BTreeMap<String, Arc<Map>>,
    meshes: MeshTable,
}

impl Unpacker {
    pub fn new(home: Home) -> Self {
        Self {
            home,
            partial: String::new(),
            names: BTreeSet::new(),
            maps: BTreeMap::new(),
            meshes: MeshTable::default(),
        }
    }

    /// The names of the parcels that are whole.
    pub fn names(&self) -> &BTreeSet<String> {
        &self.names
    }

    /// Drops the parcel that was arriving when the connection was lost, and returns its size.
    pub fn break_off(&mut self) -> usize {
        std::mem::take(&mut self.partial).len()
    }

    /// The caller limits how much comes in all.
    pub fn take(&mut self, chunk: Chunk) -> Result<(), Problem> {
        self.partial += &chunk.text;
        if !chunk.is_last {
            return Ok(());
        }
        let text = std::mem::take(&mut self.partial);
        match chunk.sort {
            Sort::Map => self.take_map(&chunk.name, &text),
            Sort::Mesh => self.take_mesh(&chunk.name, &text),
            Sort::Art => self.take_art(&chunk.name, &text),
        }?;
        self.names.insert(chunk.name);
        Ok(())
    }

    fn take_map(&mut self, name: &str, text: &str) -> Result<(), Problem> {
        let file = self.meshes.serve(|| from_inline_ron(text));
        let file = MapFile {
            tracing: None,
            ..file.map_err(Problem::new)?
        };
        let map = Map::new(file).map_err(Problem::new)?;
        self.maps.insert(name.into(), Arc::new(map));
        Ok(())
    }

    fn take_mesh(&mut self, name: &str, text: &str) -> Result<(), Problem> {
        let mesh = from_inline_ron(text).and_then(SharedMesh::unpack);
        let MeshTable(meshes) = &mut self.meshes;
        meshes.insert(name.into(), mesh.map_err(Problem::new)?);
        let triangles = meshes.values().map(|it| it.painted().triangle_count());
        if triangles.sum::<usize>() > MOST_TRIANGLES {
            return Err(Problem::new(
                "the meshes are over the limit of 4 million triangles",
            ));
        }
        Ok(())
    }

    fn take_art(&self, name: &str, text: &str) -> Result<(), Problem> {
        let path = self.home.art().join(received(name)?);
        let bytes = BASE64.decode(text.as_bytes()).map_err(Problem::new)?;
        if !name.starts_with(&hash(&bytes)) || bytes.len() as u64 > limits::ART_MEGABYTES << 20 {
            return Err(Problem::new(
                "a picture or a miniature is damaged or too large",
            ));
        }
        if path.exists() {
            return Ok(());
        }
        write_whole(&path, bytes)
    }

    pub fn telling(&self, position: &PositionText) -> Result<Telling, Problem> {
        let map = position.map.as_ref().and_then(|name| self.maps.get(name));
        Ok(Telling {
            text: adopt_cards(&position.text)?,
            map: map.cloned(),
            meshes: self.meshes.clone(),
        })
    }
}
