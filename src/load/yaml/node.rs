//! A YAML value, with where it was written.

use crate::load::report::Location;

#[derive(Clone)]
pub struct YamlNode {
    pub location: Location,
    pub value: NodeValue,
}

#[derive(Clone)]
pub enum NodeValue {
    Scalar(String, Style),
    List(Vec<YamlNode>),
    Map(Vec<(YamlNode, YamlNode)>),
}

#[derive(Clone)]
pub enum Style {
    /// May be a null, a boolean or a number.
    Plain,
    Quoted,
    /// Came, at least in part, from variables.
    Expanded,
    /// Names this variable, which is not set. That matters only if the value is read.
    Unset(Box<str>),
}

impl YamlNode {
    pub fn scalar(&self) -> Option<&str> {
        if let NodeValue::Scalar(text, _) = &self.value { Some(text) } else { None }
    }

    pub fn is_null(&self) -> bool {
        matches!(&self.value, NodeValue::Scalar(text, Style::Plain) if matches!(&**text, "" | "~" | "null" | "Null" | "NULL"))
    }

    /// Its size in memory, and how deep it nests.
    pub fn measure(&self) -> (usize, usize) {
        let add = |(size, depth): (usize, usize), child: &YamlNode| {
            let (child_size, child_depth) = child.measure();
            (size + child_size, depth.max(child_depth + 1))
        };
        let own = (size_of::<Self>(), 0);
        match &self.value {
            NodeValue::Scalar(text, _) => (own.0 + text.len(), 0),
            NodeValue::List(items) => items.iter().fold(own, add),
            NodeValue::Map(entries) => entries.iter().flat_map(|(key, value)| [key, value]).fold(own, add),
        }
    }
}
