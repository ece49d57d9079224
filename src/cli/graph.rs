//! `baton graph`: prints flows as a Mermaid flowchart.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, bail};

use super::output::print;
use crate::load::{self, RasaVersion};
use crate::project::{EdgeKind, Flow, NodeKind, OutlineNode, Project};

#[derive(clap::Args)]
pub struct GraphArgs {
    /// The project's directory
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// The flows to draw, built-in patterns included [default: all of the project's own]
    #[arg(value_name = "FLOW")]
    flows: Vec<String>,
    /// The Rasa version whose default patterns to use
    #[arg(long, env = "BATON_RASA_VERSION", value_name = "X.Y")]
    rasa_version: Option<RasaVersion>,
}

impl GraphArgs {
    pub fn run(mut self) -> anyhow::Result<ExitCode> {
        // `baton graph order`, typed inside the project.
        if !self.dir.exists() && self.dir.components().count() == 1 {
            self.flows.insert(0, std::mem::replace(&mut self.dir, ".".into()).display().to_string());
        }
        let loaded =
            load::load(&self.dir, &load::Options { rasa_version: self.rasa_version, ..Default::default() });
        let Some(project) = loaded.project else {
            let errors = loaded.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
            errors.for_each(|error| eprintln!("{error}\n"));
            bail!("the project in {} has errors, so it cannot be drawn", self.dir.display());
        };
        let flows: Vec<_> = match &self.flows[..] {
            [] => project.flows.values().filter(|flow| !flow.built_in).collect(),
            named => named.iter().map(|id| find(&project, id)).collect::<anyhow::Result<_>>()?,
        };
        print(&mermaid(&flows))
    }
}

fn find<'p>(project: &'p Project, id: &str) -> anyhow::Result<&'p Flow> {
    project.flows.get(id).with_context(|| {
        match project.flows.keys().min_by_key(|known| strsim::osa_distance(id, known)) {
            Some(closest) => format!("there is no flow `{id}`; the closest is `{closest}`"),
            None => format!("there is no flow `{id}`"),
        }
    })
}

/// Nodes are named by number, so a project's own words appear only inside labels.
fn mermaid(flows: &[&Flow]) -> String {
    let mut lines = vec!["flowchart TD".to_owned()];
    for (number, flow) in flows.iter().enumerate() {
        let outline = flow.outline();
        lines.push(format!("  subgraph f{number}[{}]", quoted(&flow.id)));
        lines.push("    direction TB".to_owned());
        for (index, node) in outline.nodes.iter().enumerate() {
            lines.push(format!("    f{number}_{index}{}", shape(node)));
        }
        for edge in &outline.edges {
            let arrow = if edge.kind == EdgeKind::Next { "-->" } else { "-.->" };
            let label =
                if edge.label.is_empty() { String::new() } else { format!("|{}|", quoted(&edge.label)) };
            lines.push(format!("    f{number}_{} {arrow}{label} f{number}_{}", edge.from, edge.to));
        }
        lines.push("  end".to_owned());
    }
    lines.join("\n") + "\n"
}

fn shape(node: &OutlineNode) -> String {
    let (open, verb, close) = match node.kind {
        NodeKind::Start => ("([", "START", "])"),
        NodeKind::End => ("([", "END", "])"),
        NodeKind::Action => ("[", "action", "]"),
        NodeKind::Collect => ("[/", "collect", "/]"),
        NodeKind::SetSlots => ("(", "set", ")"),
        NodeKind::Call => ("[[", "call", "]]"),
        NodeKind::Agent => ("{{", "agent", "}}"),
        NodeKind::Tool => ("{{", "tool", "}}"),
        NodeKind::Link => (">", "link", "]"),
        NodeKind::Noop => ("{", "noop", "}"),
    };
    let marks = String::from_iter(node.marks.iter().map(|mark| format!(" ({mark})")));
    let name = format!("{verb} {}", node.subject);
    format!("{open}{}{close}", quoted(&format!("{}{marks}", name.trim_end())))
}

/// Mermaid reads HTML, Markdown, maths, icons and directives even inside quotes, so all but harmless
/// characters are written as entity codes.
fn quoted(text: &str) -> String {
    let chars: Vec<char> = text.trim().chars().map(|c| if c.is_control() { ' ' } else { c }).collect();
    let is_in_word = |at: usize| {
        at > 0 && chars[at - 1].is_alphanumeric() && chars.get(at + 1).is_some_and(|c| c.is_alphanumeric())
    };
    let escaped = chars.iter().enumerate().map(|(at, &c)| {
        match c.is_alphanumeric() || " .,'=!?-+/(){}>".contains(c) || (c == '_' && is_in_word(at)) {
            true => c.to_string(),
            false => format!("#{};", u32::from(c)),
        }
    });
    // Its lexer takes any line with `direction TB` in it for that statement.
    format!("\"{}\"", escaped.collect::<String>().replace("direction ", "direction#32;"))
}
