//! Turns YAML text into a tree that remembers where everything was written.
//!
//! It is built from the parser's events, not through serde, because `${NAME}` is expanded only in
//! unquoted scalars, and because a scalar such as `007` or `True` must keep its spelling as text.

use std::collections::{HashMap, HashSet};

use serde_saphyr::granit_parser::{Event, Parser, ScalarStyle, Span};

use super::syntax;
use super::variables::Variables;
use crate::load::report::{FileId, Place, Report};

const MAX_DEPTH: usize = 128;
/// How much a file's anchors and aliases may copy, in bytes of memory.
const MAX_COPIED: usize = 16 << 20;

#[derive(Debug, Clone)]
pub struct Node {
    pub place: Place,
    pub kind: Kind,
}

#[derive(Debug, Clone)]
pub enum Kind {
    Scalar(String, Style),
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Style {
    /// May be a null, a boolean or a number.
    Plain,
    Quoted,
    /// Came, at least in part, from variables.
    Expanded,
    /// Names this variable, which is not set. That matters only if the value is read.
    Unset(Box<str>),
}

impl Node {
    pub fn scalar(&self) -> Option<&str> {
        match &self.kind {
            Kind::Scalar(text, _) => Some(text),
            _ => None,
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(&self.kind, Kind::Scalar(text, Style::Plain) if matches!(&**text, "" | "~" | "null" | "Null" | "NULL"))
    }

    /// Its size in memory, and how deep it nests.
    fn measure(&self) -> (usize, usize) {
        let add = |(size, depth): (usize, usize), child: &Node| {
            let (child_size, child_depth) = child.measure();
            (size + child_size, depth.max(child_depth + 1))
        };
        let own = (size_of::<Self>(), 0);
        match &self.kind {
            Kind::Scalar(text, _) => (own.0 + text.len(), 0),
            Kind::List(items) => items.iter().fold(own, add),
            Kind::Map(entries) => entries.iter().flat_map(|(key, value)| [key, value]).fold(own, add),
        }
    }
}

pub struct Failure {
    pub place: Place,
    pub message: String,
    pub help: String,
}

/// A collection whose end has not been read yet.
struct Open {
    place: Place,
    anchor: usize,
    children: Vec<Node>,
}

struct Builder<'a> {
    report: &'a Report,
    open: Vec<Open>,
    anchors: HashMap<usize, Node>,
    copied: usize,
    root: Option<Node>,
}

/// `None` for a file that is empty, or whose syntax error has been reported.
pub fn parse(text: &str, file: FileId, variables: &Variables<'_>, report: &Report) -> Option<Node> {
    let mut builder = Builder { report, open: Vec::new(), anchors: HashMap::new(), copied: 0, root: None };
    let outcome = Parser::new_from_str(text).try_for_each(|event| match event {
        Ok((event, span)) => builder.accept(event, place_of(file, span), variables),
        Err(error) => Err(syntax::explain(&error, text, file)),
    });
    if let Err(failure) = outcome {
        report.error(failure.place, failure.message, failure.help);
        report.note_unread(text);
        return None;
    }
    builder.root
}

fn place_of(file: FileId, span: Span) -> Place {
    Place { file, line: span.start.line() as u32, indent: span.start.col() as u32, width: span.len() as u32 }
}

fn failure(place: Place, message: impl Into<String>, help: &str) -> Failure {
    Failure { place, message: message.into(), help: help.to_owned() }
}

pub fn too_deep(place: Place) -> Failure {
    let help = "give deeply nested steps an `id` and move them to the flow's own list";
    failure(place, format!("this nests more than {MAX_DEPTH} levels deep"), help)
}

impl Builder<'_> {
    fn accept(&mut self, event: Event<'_>, place: Place, variables: &Variables<'_>) -> Result<(), Failure> {
        match event {
            Event::Scalar { value, style, anchor_id, tag, .. } => {
                let is_text = tag.is_some_and(|tag| tag.is_yaml_core_schema_tag("str"));
                let (text, style) = match style {
                    ScalarStyle::Plain { .. } if !is_text => variables.expand(value.into_owned()),
                    _ => (value.into_owned(), Style::Quoted),
                };
                self.finish(Node { place, kind: Kind::Scalar(text, style) }, anchor_id)
            }
            Event::SequenceStart { anchor_id, .. } | Event::MappingStart { anchor_id, .. } => {
                self.check_depth(place, 1)?;
                self.open.push(Open { place, anchor: anchor_id, children: Vec::new() });
                Ok(())
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                let Some(Open { place, anchor, children }) = self.open.pop() else { return Ok(()) };
                let kind = match event {
                    Event::SequenceEnd { .. } => Kind::List(children),
                    _ => Kind::Map(self.entries(children)),
                };
                self.finish(Node { place, kind }, anchor)
            }
            Event::Alias { anchor_id, .. } => {
                let help = "move the alias out of the block that it names";
                let anchored = self.anchors.get(&anchor_id);
                let node =
                    anchored.ok_or_else(|| failure(place, "this alias refers to itself", help))?.clone();
                let (size, depth) = node.measure();
                self.charge(place, size)?;
                self.check_depth(place, depth)?;
                self.finish(node, 0)
            }
            _ => Ok(()),
        }
    }

    fn check_depth(&self, place: Place, added: usize) -> Result<(), Failure> {
        if self.open.len() + added > MAX_DEPTH { Err(too_deep(place)) } else { Ok(()) }
    }

    fn charge(&mut self, place: Place, size: usize) -> Result<(), Failure> {
        self.copied += size;
        if self.copied > MAX_COPIED {
            let message =
                format!("anchors and aliases expand this file by more than {} MiB", MAX_COPIED >> 20);
            return Err(failure(place, message, "use fewer aliases inside other anchors, or split the file"));
        }
        Ok(())
    }

    fn finish(&mut self, node: Node, anchor: usize) -> Result<(), Failure> {
        if anchor != 0 {
            self.charge(node.place, node.measure().0)?;
            self.anchors.insert(anchor, node.clone());
        }
        match self.open.last_mut() {
            Some(parent) => parent.children.push(node),
            None if node.is_null() => {}
            None if self.root.is_none() => self.root = Some(node),
            None => {
                let help = "remove the `---` above it, or move it to a file of its own";
                return Err(failure(node.place, "a second YAML document starts here", help));
            }
        }
        Ok(())
    }

    /// Pairs keys with values, refuses repeated keys and applies `<<`.
    fn entries(&self, children: Vec<Node>) -> Vec<(Node, Node)> {
        let (mut entries, mut merged) = (Vec::with_capacity(children.len() / 2), Vec::new());
        let mut children = children.into_iter();
        while let Some((key, value)) = children.next().zip(children.next()) {
            syntax::check_key(key.scalar().unwrap_or_default(), key.place, self.report);
            match (key.scalar(), value.kind) {
                (Some("<<"), Kind::Map(inherited)) => merged.extend(inherited),
                (Some("<<"), Kind::List(maps)) => {
                    for map in maps {
                        if let Kind::Map(inherited) = map.kind {
                            merged.extend(inherited);
                        }
                    }
                }
                (_, kind) => entries.push((key, Node { place: value.place, kind })),
            }
        }
        let written = entries.len();
        entries.extend(merged);
        let (mut seen, mut repeats) = (HashMap::new(), HashSet::new());
        for (index, (key, _)) in entries.iter().enumerate().filter(|_| entries.len() > 1) {
            let Some(name) = key.scalar() else { continue };
            let (first, line) = *seen.entry(name).or_insert((index, key.place.line));
            if first != index {
                repeats.insert(index);
                if index < written {
                    let help =
                        format!("it is on line {line} too; remove one, or start a new list item with `-`");
                    self.report.error(key.place, format!("the key `{name}` is repeated"), help);
                }
            }
        }
        if repeats.is_empty() {
            return entries;
        }
        entries
            .into_iter()
            .enumerate()
            .filter(|(index, _)| !repeats.contains(index))
            .map(|(_, entry)| entry)
            .collect()
    }
}
