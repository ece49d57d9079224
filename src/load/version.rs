//! What a stored version of a project holds, and what it takes from the current one when it is loaded.
//!
//! Files are kept as they were written, with no variable expanded. Of those that can hold an address or
//! a secret, only the keys that are listed here are kept.

use std::collections::BTreeMap;

use serde_json::Value;

use super::builtin::RasaVersion;
use super::directory::Directory;
use super::files;
use super::options::Options;
use super::report::Reporter;
use super::yaml::{NodeValue, Style, YamlNode, parse};
use crate::project::{CardSource, Project, Protocol, Settings, Version, sha256};

pub const BUILT_IN_FOLDER: &str = "(built in)";
const ID_DIGITS: usize = 12;
/// Stands where the loader insists on an address. Nothing is ever sent to it.
const NO_ADDRESS: &str = "http://current.invalid";

enum Kept {
    All,
    /// These keys of a map, or of each map in a list.
    Keys(&'static [(&'static str, Kept)]),
    /// It is replaced by [`NO_ADDRESS`], under this key.
    Address(&'static str),
}
use Kept::{Address, All, Keys};

const CONFIG: Kept = Keys(&[("language", All), ("additional_languages", All), ("locale", All)]);
const ENDPOINTS: Kept = Keys(&[(
    "mcp_servers",
    Keys(&[
        ("name", All),
        ("url", Address("url")),
        ("command", Address("url")),
        ("tools", All),
        ("meta_map", Keys(&[("from_slots", All)])),
    ]),
)]);
const AGENT: Kept = Keys(&[
    ("agent", Keys(&[("name", All), ("protocol", All), ("description", All)])),
    ("contract", All),
    (
        "connections",
        Keys(&[("mcp_servers", Keys(&[("name", All), ("include_tools", All), ("exclude_tools", All)]))]),
    ),
    (
        "configuration",
        Keys(&[
            ("agent_card", Address("agent_card")),
            ("prompt_template", All),
            ("limits", All),
            ("without_model", All),
            ("tool_timeout", All),
            ("timeout", All),
            ("include_date_time", All),
            ("timezone", All),
            ("enable_filler_messages", All),
        ]),
    ),
]);

/// The files that a project was resolved from.
pub struct Parts<'n> {
    pub rasa_version: RasaVersion,
    pub config: Option<&'n YamlNode>,
    pub endpoints: Option<&'n YamlNode>,
    pub content: &'n [YamlNode],
    pub agents: &'n [YamlNode],
}

pub fn capture(directory: &Directory<'_>, parts: Parts<'_>) -> Version {
    let path_of = |node: &YamlNode| directory.report.path(node.location);
    let verbatim = Reporter::new(Options { no_variables: true, ..Options::default() });
    let cut = |node: &YamlNode, kept: &Kept| {
        let (mut text, written) = (String::new(), directory.text_read(&path_of(node)).unwrap_or_default());
        parse(None, &written, &verbatim).inspect(|node| write(node, kept, "", &mut text));
        text
    };
    let prompts =
        parts.agents.iter().map(|node| directory.yaml(node).at("configuration").at("prompt_template"));
    // A file that baton ignores may be anything, such as another program's settings.
    let content = parts.content.iter().filter(|node| files::is_read(directory.yaml(node)));
    let whole = content.map(path_of).chain(prompts.filter_map(|at| Some(at.node.scalar()?.into())));
    let mut files =
        BTreeMap::from_iter(whole.filter_map(|path| Some((path.clone(), directory.text_read(&path)?))));
    files.extend(parts.agents.iter().map(|node| (path_of(node), cut(node, &AGENT))));
    let config = parts.config.map(|node| cut(node, &CONFIG)).unwrap_or_default();
    // A flag may have chosen the Rasa version.
    files.insert("config.yml".into(), format!("rasa_version: '3.{}'{config}", parts.rasa_version.minor));
    files.extend(parts.endpoints.map(|node| ("endpoints.yml".into(), cut(node, &ENDPOINTS))));
    let built_in = parts.rasa_version.built_in_files().enumerate();
    files.extend(built_in.map(|(layer, text)| (format!("{BUILT_IN_FOLDER}/{layer:02}.yml"), text.into())));
    let digest = sha256(serde_json::to_vec(&files).expect("text is always JSON"));
    Version { id: digest[..ID_DIGITS].to_owned(), files }
}

/// Writes block-style YAML that keeps each scalar's spelling, after the `key:` or `-` that introduces it.
fn write(node: &YamlNode, kept: &Kept, indent: &str, text: &mut String) {
    let deeper = format!("{indent}  ");
    match (&node.value, kept) {
        (_, Address(_)) => *text += &format!(" {NO_ADDRESS}"),
        (NodeValue::Scalar(..), Keys(_)) => {}
        (NodeValue::Scalar(..), All) => *text += &format!(" {}", scalar(node)),
        (NodeValue::List(items), _) if items.is_empty() => *text += " []",
        (NodeValue::Map(entries), All) if entries.is_empty() => *text += " {}",
        (NodeValue::List(items), _) => {
            for item in items {
                *text += &format!("\n{indent}-");
                write(item, kept, &deeper, text);
            }
        }
        (NodeValue::Map(entries), _) => {
            for (key, value) in entries.iter().filter(|(_, value)| matches!(kept, All) || !value.is_null()) {
                let own = match kept {
                    Keys(keys) => keys.iter().find(|(name, _)| Some(*name) == key.scalar()).map(|it| &it.1),
                    All | Address(_) => Some(kept),
                };
                let Some(own) = own else { continue };
                let name = if let Address(name) = own { (*name).to_owned() } else { scalar(key) };
                *text += &format!("\n{indent}{name}:");
                write(value, own, &deeper, text);
            }
        }
    }
}

fn scalar(node: &YamlNode) -> String {
    match &node.value {
        NodeValue::Scalar(text, Style::Plain | Style::Unset(_)) if !text.contains('\n') => text.clone(),
        _ => Value::from(node.scalar()).to_string(),
    }
}

/// Gives a stored version the current endpoints, credentials, models and documents.
pub fn connect(project: &mut Project, current: &Project) {
    let (own, now) = (std::mem::take(&mut project.settings), &current.settings);
    project.settings = Settings {
        additional_languages: own.additional_languages,
        rasa_minor: own.rasa_minor,
        language: own.language,
        locale: own.locale,
        session: own.session,
        search: now.search.clone(),
        assistant_id: now.assistant_id.clone(),
        timezone: now.timezone.clone(),
        generator: now.generator.clone(),
        rephraser: now.rephraser.clone(),
        action_endpoint: now.action_endpoint.clone(),
        action_limits: now.action_limits,
        socketio: None,
    };
    for (name, server) in &mut project.mcp_servers {
        if let Some(now) = current.mcp_servers.get(name) {
            server.endpoint.clone_from(&now.endpoint);
        }
    }
    for (name, agent) in &mut project.agents {
        match (&mut agent.protocol, current.agents.get(name).map(|agent| &agent.protocol)) {
            (Protocol::A2a(own), Some(Protocol::A2a(now))) => own.clone_from(now),
            (Protocol::A2a(own), _) => own.card = CardSource::Url(String::new()),
            (Protocol::Mcp(own), Some(Protocol::Mcp(now))) => own.model.clone_from(&now.model),
            (Protocol::Mcp(_), _) => {}
        }
    }
    // Marking a slot sensitive cannot wait for flows to finish.
    for (name, slot) in &mut project.slots {
        slot.sensitive |= current.slots.get(name).is_some_and(|now| now.sensitive);
    }
}
