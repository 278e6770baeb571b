//! The ZIP archive of a 3MF file, and the XML in it. Nothing is unpacked to the disk.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{BufReader, Cursor, Read};
use std::str::FromStr;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use zip::ZipArchive;

use crate::import::Progress;
use crate::import::mesh::{MOST_MEGABYTES, UNPACKS_TOO_LARGE};

pub struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    /// Each entry's index, by its [`part_name`].
    entries: HashMap<String, usize>,
    /// The bytes that may still be unpacked.
    room: u64,
}

/// A step through an XML document. Names come without their prefixes, which a file may choose.
pub enum Step<'a> {
    Open(Tag<'a>),
    Text(&'a str),
    Close(&'a str),
}

pub struct Tag<'a>(&'a BytesStart<'a>);

/// The names of an archive's parts are URIs, in which letter case makes no difference.
pub fn part_name(name: &str) -> String {
    let name = percent_encoding::percent_decode_str(name).decode_utf8_lossy();
    let name = name.replace('\\', "/").to_lowercase();
    name.trim_start_matches('/').into()
}

impl<'a> Archive<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, String> {
        let zip = ZipArchive::new(Cursor::new(bytes))
            .map_err(|error| format!("it is damaged, cut off or not a 3MF file ({error})"))?;
        let named = |index: usize| Some((part_name(&zip.name_for_index(index)?.ok()?), index));
        Ok(Self {
            entries: (0..zip.len()).filter_map(named).collect(),
            zip,
            room: MOST_MEGABYTES << 20,
        })
    }

    pub fn has(&self, name: &str) -> bool {
        self.entries.contains_key(&part_name(name))
    }

    pub fn bytes(&mut self, name: &str) -> Result<Vec<u8>, String> {
        let mut bytes = Vec::new();
        let read = self.entry(name)?.read_to_end(&mut bytes);
        read.map_err(|error| damaged(name, error))?;
        Ok(bytes)
    }

    /// Goes through an XML part as it is unpacked. `progress` follows how much of it has been read.
    pub fn walk(
        &mut self,
        name: &str,
        progress: &Progress,
        mut visit: impl FnMut(Step) -> Result<(), String>,
    ) -> Result<(), String> {
        let entry = self.entry(name)?;
        let size = entry.limit() as f64;
        let mut reader = Reader::from_reader(BufReader::with_capacity(1 << 16, entry));
        let mut buffer = Vec::new();
        let mut depth = 0_usize;
        loop {
            progress.reach(reader.buffer_position() as f64 / size)?;
            buffer.clear();
            let event = reader.read_event_into(&mut buffer);
            let visited = match event.map_err(|error| damaged(name, error))? {
                Event::Start(tag) => {
                    depth += 1;
                    visit(Step::Open(Tag(&tag)))
                }
                Event::Empty(tag) => visit(Step::Open(Tag(&tag)))
                    .and_then(|()| visit(Step::Close(tag.local_name().as_ref()))),
                Event::End(tag) => {
                    depth = depth.saturating_sub(1);
                    visit(Step::Close(tag.local_name().as_ref()))
                }
                Event::Text(text) => visit(Step::Text(&text)),
                Event::Eof if depth > 0 => return Err(damaged(name, "it is cut off")),
                Event::Eof => return Ok(()),
                _ => Ok(()),
            };
            visited.map_err(|cause| format!("{name}: {cause}"))?;
        }
    }

    /// An entry is refused by the size that it claims, and is never read far past that.
    fn entry(&mut self, name: &str) -> Result<std::io::Take<impl Read>, String> {
        let index = self.entries.get(&part_name(name));
        let index = index.ok_or_else(|| format!("its part {name} is missing"))?;
        let entry = self.zip.by_index(*index);
        let entry = entry.map_err(|error| damaged(name, error))?;
        let size = entry.size();
        self.room = self.room.checked_sub(size).ok_or(UNPACKS_TOO_LARGE)?;
        // Reading to the very end has the checksum checked.
        Ok(entry.take(size + 1))
    }
}

fn damaged(name: &str, error: impl std::fmt::Display) -> String {
    format!("its part {name} is damaged: {error}")
}

impl Tag<'_> {
    pub fn name(&self) -> &str {
        self.0.local_name().into_inner()
    }

    /// The values of some attributes, found in one pass.
    pub fn values<const N: usize>(&self, names: [&str; N]) -> [Option<Cow<'_, str>>; N] {
        let mut values = [const { None }; N];
        let mut attributes = self.0.attributes();
        for attribute in attributes.with_checks(false).map_while(Result::ok) {
            let own = attribute.key.local_name();
            if let Some(index) = names.iter().position(|name| *name == own.as_ref()) {
                values[index] = attribute.normalized_value(XmlVersion::Implicit1_0).ok();
            }
        }
        values
    }

    pub fn value(&self, name: &str) -> Option<Cow<'_, str>> {
        let [value] = self.values([name]);
        value
    }

    /// Like [`Self::values`], with `None` also for one that is not a number.
    pub fn numbers<T: FromStr, const N: usize>(&self, names: [&str; N]) -> [Option<T>; N] {
        self.values(names).map(|value| value?.trim().parse().ok())
    }

    /// A number that the tag must have.
    pub fn id(&self, name: &str) -> Result<u32, String> {
        let [id] = self.numbers([name]);
        id.ok_or_else(|| format!("<{}> needs a whole number for `{name}`", self.name()))
    }
}
