//! How a file holds each distinct mesh once, however deep in it and however often it is used.
//!
//! Wherever a [`SharedMesh`] stands in a value, only its name is written. serde passes no context
//! down, so the table of the file that a thread is reading or writing is kept beside that thread.

use std::cell::RefCell;
use std::collections::BTreeMap;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::SharedMesh;

thread_local! {
    static CURRENT: RefCell<Option<MeshTable>> = const { RefCell::new(None) };
}

/// The meshes of one file, by the names that the file gives them.
#[derive(Clone, Debug, Default)]
pub struct MeshTable(pub BTreeMap<String, SharedMesh>);

impl MeshTable {
    /// Runs some serialising or deserialising against this table. A mesh that is read is looked up
    /// in the table, and one that is written is added to it.
    pub fn serve<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let outer = CURRENT.replace(Some(std::mem::take(self)));
        let result = work();
        *self = CURRENT.replace(outer).unwrap_or_default();
        result
    }
}

impl Serialize for SharedMesh {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        CURRENT.with_borrow_mut(|current| {
            if let Some(MeshTable(meshes)) = current {
                meshes.insert(self.id().into(), self.clone());
            }
        });
        serializer.serialize_str(self.id())
    }
}

impl<'de> Deserialize<'de> for SharedMesh {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        let found = CURRENT.with_borrow(|current| {
            let MeshTable(meshes) = current.as_ref()?;
            meshes.get(&name).cloned()
        });
        found.ok_or_else(|| Error::custom(format!("the file's `meshes` have none named “{name}”")))
    }
}
