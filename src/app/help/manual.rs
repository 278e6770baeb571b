//! Reads a Markdown page of the manual into the headings and paragraphs that the help shows.

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

/// A heading and everything up to the next heading.
#[derive(Default)]
pub struct Section {
    pub heading: String,
    /// Whether the heading is the title of the whole page.
    pub is_title: bool,
    pub paragraphs: Vec<Paragraph>,
}

/// A paragraph, an item of a list or a row of a table.
pub struct Paragraph {
    pub spans: Vec<Span>,
    /// The section's heading and the paragraph's text, in lower case.
    searchable: String,
}

/// A run of text that is all bold or all regular.
pub struct Span {
    pub text: String,
    pub is_bold: bool,
}

impl Paragraph {
    /// Whether each of these lower-case words is in the paragraph or in its heading.
    pub fn has_all(&self, words: &[String]) -> bool {
        words.iter().all(|word| self.searchable.contains(word))
    }
}

/// Splits a page into sections. Listings, pictures and the headings of tables are left out, and a
/// link keeps only its text.
pub fn parse(markdown: &str) -> Vec<Section> {
    let mut page = PageBuilder::default();
    let mut events = Parser::new_ext(markdown, Options::ENABLE_TABLES);
    while let Some(event) = events.next() {
        match event {
            Event::Start(tag @ (Tag::CodeBlock(_) | Tag::Image { .. } | Tag::TableHead)) => {
                let end = Event::End(tag.to_end());
                events.find(|skipped| *skipped == end);
            }
            Event::Start(tag) => page.start(&tag),
            Event::End(tag) => page.end(tag),
            Event::Text(text) | Event::Code(text) | Event::InlineHtml(text) => page.write(&text),
            Event::SoftBreak | Event::HardBreak => page.write(" "),
            _ => {}
        }
    }
    page.finished.push(page.section);
    page.finished
}

#[derive(Default)]
struct PageBuilder {
    finished: Vec<Section>,
    /// The section that is being read.
    section: Section,
    /// The text so far of the paragraph or heading that is being read.
    spans: Vec<Span>,
    /// How many open tags make the text bold.
    bold_depth: usize,
    /// For each open list, the number of its next item, or `None` if it has bullets.
    lists: Vec<Option<u64>>,
    /// The table column that is being read, counting from 0.
    column: usize,
}

impl PageBuilder {
    fn start(&mut self, tag: &Tag) {
        match tag {
            Tag::Strong => self.bold_depth += 1,
            Tag::List(first_number) => self.lists.push(*first_number),
            Tag::Item => self.start_item(),
            Tag::TableRow => self.column = 0,
            // A row is shown as one line: "**First cell:**  second | third".
            Tag::TableCell => match self.column {
                0 => self.bold_depth += 1,
                1 => self.write("  "),
                _ => self.write(" | "),
            },
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Strong => self.bold_depth -= 1,
            TagEnd::List(_) => {
                self.lists.pop();
            }
            TagEnd::TableCell => {
                if self.column == 0 {
                    self.write(":");
                    self.bold_depth -= 1;
                }
                self.column += 1;
            }
            TagEnd::Heading(level) => self.end_heading(level),
            TagEnd::Paragraph | TagEnd::Item | TagEnd::TableRow => self.end_paragraph(),
            _ => {}
        }
    }

    fn start_item(&mut self) {
        // An item of a nested list begins before the item around it has ended.
        self.end_paragraph();
        let mut marker = String::from("•  ");
        if let Some(Some(number)) = self.lists.last_mut() {
            marker = format!("{number}. ");
            *number += 1;
        }
        self.write(&marker);
    }

    fn write(&mut self, text: &str) {
        let is_bold = self.bold_depth > 0;
        match self.spans.last_mut() {
            Some(last) if last.is_bold == is_bold => last.text.push_str(text),
            _ => self.spans.push(Span {
                text: text.into(),
                is_bold,
            }),
        }
    }

    fn end_heading(&mut self, level: HeadingLevel) {
        let next = Section {
            heading: plain_text(&std::mem::take(&mut self.spans)),
            is_title: level == HeadingLevel::H1,
            paragraphs: Vec::new(),
        };
        let previous = std::mem::replace(&mut self.section, next);
        self.finished.push(previous);
    }

    fn end_paragraph(&mut self) {
        let spans = std::mem::take(&mut self.spans);
        if spans.is_empty() {
            return;
        }
        let searchable = format!("{} {}", self.section.heading, plain_text(&spans));
        self.section.paragraphs.push(Paragraph {
            spans,
            searchable: searchable.to_ascii_lowercase(),
        });
    }
}

fn plain_text(spans: &[Span]) -> String {
    spans.iter().map(|span| span.text.as_str()).collect()
}
