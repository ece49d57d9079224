//! Turns YAML text into a tree that remembers where everything was written.
//!
//! It is built from the parser's events, not through serde, because `${NAME}` is expanded only in
//! unquoted scalars, and because a scalar such as `007` or `True` must keep its spelling as text.

use std::collections::HashMap;

use serde_saphyr::granit_parser::{Event, Parser, ScalarStyle};

use super::node::{NodeValue, Style, YamlNode};
use super::syntax::{self, MAX_DEPTH, SyntaxError, too_deep};
use crate::load::diagnostic::Severity;
use crate::load::options::Options;
use crate::load::report::{Location, Reporter};

/// How much a file's anchors and aliases may copy, in bytes of memory.
const MAX_COPIED: usize = 16 << 20;

/// A collection whose end has not been read yet.
struct OpenCollection {
    location: Location,
    anchor: usize,
    children: Vec<YamlNode>,
}

struct TreeBuilder<'a> {
    report: &'a Reporter,
    open: Vec<OpenCollection>,
    anchors: HashMap<usize, YamlNode>,
    copied: usize,
    root: Option<YamlNode>,
}

/// `None` for a file that is empty, or whose syntax error has been reported. A built-in one has no path.
pub fn parse(path: Option<&str>, text: &str, report: &Reporter) -> Option<YamlNode> {
    let file = path.map(|path| report.add_file(path, text));
    let mut tree = TreeBuilder { report, open: Vec::new(), anchors: HashMap::new(), copied: 0, root: None };
    let outcome = Parser::new_from_str(text).try_for_each(|event| {
        let (event, span) = event.map_err(|error| syntax::explain(&error, text, file))?;
        tree.accept(event, Location::new(file, span.start.line(), span.start.col(), span.len()))
    });
    if let Err(error) = outcome {
        report.add(Severity::Error, error.location, error.message, error.help);
        report.note_unread(text);
        return None;
    }
    tree.root
}

/// Replaces each `${NAME}`. A variable's value is never read as YAML, nor expanded again.
pub fn expand(text: String, options: &Options) -> (String, Style) {
    let (mut expanded, mut rest) = (String::new(), text.as_str());
    while let Some((before, tail)) = rest.split_once("${")
        && let Some((name, after)) = tail.split_once('}')
    {
        let Some(value) = options.variable(name) else {
            let style = Style::Unset(name.into());
            return (text, style);
        };
        expanded.extend([before, &value]);
        rest = after;
    }
    if rest.len() == text.len() { (text, Style::Plain) } else { (expanded + rest, Style::Expanded) }
}

impl TreeBuilder<'_> {
    fn accept(&mut self, event: Event<'_>, location: Location) -> Result<(), SyntaxError> {
        match event {
            Event::Scalar { value, style, anchor_id, tag, .. } => {
                let is_text = tag.is_some_and(|tag| tag.is_yaml_core_schema_tag("str"));
                let (text, style) = match style {
                    ScalarStyle::Plain { .. } if !is_text => expand(value.into_owned(), &self.report.options),
                    _ => (value.into_owned(), Style::Quoted),
                };
                self.finish(YamlNode { location, value: NodeValue::Scalar(text, style) }, anchor_id)
            }
            Event::SequenceStart { anchor_id, .. } | Event::MappingStart { anchor_id, .. } => {
                self.check_depth(location, 1)?;
                self.open.push(OpenCollection { location, anchor: anchor_id, children: Vec::new() });
                Ok(())
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                let Some(OpenCollection { location, anchor, children }) = self.open.pop() else {
                    return Ok(());
                };
                let value = match event {
                    Event::SequenceEnd { .. } => NodeValue::List(children),
                    _ => NodeValue::Map(self.entries(children)),
                };
                self.finish(YamlNode { location, value }, anchor)
            }
            Event::Alias { anchor_id, .. } => {
                let help = "move the alias out of the block that it names";
                let looped = || SyntaxError::new(location, "this alias refers to itself", help);
                let node = self.anchors.get(&anchor_id).ok_or_else(looped)?.clone();
                let (size, depth) = node.measure();
                self.charge(location, size)?;
                self.check_depth(location, depth)?;
                self.finish(node, 0)
            }
            _ => Ok(()),
        }
    }

    fn check_depth(&self, location: Location, added: usize) -> Result<(), SyntaxError> {
        if self.open.len() + added > MAX_DEPTH { Err(too_deep(location)) } else { Ok(()) }
    }

    fn charge(&mut self, location: Location, size: usize) -> Result<(), SyntaxError> {
        self.copied += size;
        if self.copied > MAX_COPIED {
            let message =
                format!("anchors and aliases expand this file by more than {} MiB", MAX_COPIED >> 20);
            let help = "use fewer aliases inside other anchors, or split the file";
            return Err(SyntaxError::new(location, message, help));
        }
        Ok(())
    }

    fn finish(&mut self, node: YamlNode, anchor: usize) -> Result<(), SyntaxError> {
        if anchor != 0 {
            self.charge(node.location, node.measure().0)?;
            self.anchors.insert(anchor, node.clone());
        }
        match self.open.last_mut() {
            Some(parent) => parent.children.push(node),
            None if node.is_null() => {}
            None if self.root.is_none() => self.root = Some(node),
            None => {
                let help = "remove the `---` above it, or move it to a file of its own";
                return Err(SyntaxError::new(node.location, "a second YAML document starts here", help));
            }
        }
        Ok(())
    }

    /// Pairs keys with values, refuses repeated keys and applies `<<`.
    fn entries(&self, children: Vec<YamlNode>) -> Vec<(YamlNode, YamlNode)> {
        let (mut entries, mut merged) = (Vec::with_capacity(children.len() / 2), Vec::new());
        let mut children = children.into_iter();
        while let Some((key, node)) = children.next().zip(children.next()) {
            syntax::check_spaces(&key, self.report);
            match (key.scalar(), node.value) {
                (Some("<<"), NodeValue::Map(inherited)) => merged.extend(inherited),
                (Some("<<"), NodeValue::List(maps)) => {
                    for map in maps {
                        if let NodeValue::Map(inherited) = map.value {
                            merged.extend(inherited);
                        }
                    }
                }
                (_, value) => entries.push((key, YamlNode { location: node.location, value })),
            }
        }
        let written = entries.len();
        entries.extend(merged);
        let (mut first_lines, mut count) = (HashMap::new(), 0);
        entries.retain(|(key, _)| {
            count += 1;
            let Some(name) = key.scalar() else { return true };
            let Some(line) = first_lines.get(name) else {
                first_lines.insert(name.to_owned(), key.location.line);
                return true;
            };
            if count <= written {
                let help = format!("it is on line {line} too; remove one, or start a new list item with `-`");
                self.report.add(Severity::Error, key.location, format!("the key `{name}` is repeated"), help);
            }
            false
        });
        entries
    }
}
