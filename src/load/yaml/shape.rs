//! The terms in which a table describes a map's keys and their values.

use serde_json::Value;

/// A key's name, the shape of its value, and its description, which may be empty.
#[derive(Clone, Copy)]
pub enum TableKey {
    Optional(&'static str, ValueShape, &'static str),
    Required(&'static str, ValueShape, &'static str),
    /// Editors accept it, but do not offer it.
    Unlisted(&'static str, ValueShape, &'static str),
    /// Keys that take any value and have no effect, and the reason.
    Inert(&'static [&'static str], &'static str),
    /// Every key of another table.
    All(&'static [TableKey]),
}

#[derive(Clone, Copy)]
pub enum ValueShape {
    Any,
    Text,
    Number,
    Flag,
    Word(&'static [&'static str]),
    List(&'static ValueShape),
    /// Under names that the author chooses.
    MapOf(&'static ValueShape),
    Map(&'static [TableKey]),
    /// May hold other keys too.
    OpenMap(&'static [TableKey]),
    /// A map with the keys of any one kind of step.
    AnyStep,
    OrNull(&'static ValueShape),
    /// One of shapes that have no JSON type in common.
    Either(&'static [ValueShape]),
    AnyOf(&'static [ValueShape]),
    /// Written once in the schema, under this name.
    Defined(&'static str, &'static ValueShape),
    /// With further keywords of JSON Schema.
    With(&'static ValueShape, fn() -> Value),
}

/// In the table's order, which is how diagnostics list them.
pub fn names(table: &[TableKey]) -> Vec<&'static str> {
    let of = |key: &TableKey| match *key {
        TableKey::Optional(name, ..) | TableKey::Required(name, ..) | TableKey::Unlisted(name, ..) => {
            vec![name]
        }
        TableKey::Inert(names, _) => names.to_vec(),
        TableKey::All(table) => names(table),
    };
    table.iter().flat_map(of).collect()
}
