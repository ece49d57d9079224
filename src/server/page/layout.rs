//! Places a flow's steps and edges for the inspector to draw.

use dagre::graph::{Graph, GraphOptions};
use dagre::layout::types::LabelPos;
use dagre::{EdgeLabel, GraphLabel, LayoutOptions, NodeLabel};
use serde::Serialize;
use textwrap::core::display_width;
use textwrap::{Options, WordSeparator, WordSplitter};

use crate::project::{EdgeKind, Flow, NodeKind, OutlineEdge, OutlineNode, Project};

// The page draws names and conditions in monospaced fonts, so a text's size follows from its length.
const NAME_CHAR_WIDTH: f64 = 7.3;
const LABEL_CHAR_WIDTH: f64 = 6.4;
const LINE_HEIGHT: f64 = 14.0;
const NAME_CHARS: usize = 34;
const LABEL_CHARS: usize = 30;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FlowLayout {
    fingerprint: u32,
    width: f64,
    height: f64,
    nodes: Vec<PlacedNode>,
    edges: Vec<PlacedEdge>,
}

/// Placed by its centre.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Area {
    x: f64,
    y: f64,
    width: f64,
    height: f64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PlacedNode {
    /// A step's id, `START` or `END`.
    id: String,
    kind: &'static str,
    /// What the step names, in lines.
    name: Vec<String>,
    /// The lines under that.
    marks: Vec<String>,
    #[serde(flatten)]
    area: Area,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PlacedEdge {
    from: String,
    to: String,
    on_failure: bool,
    branch: usize,
    points: Vec<(f64, f64)>,
    label: Option<PlacedLabel>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PlacedLabel {
    lines: Vec<String>,
    #[serde(flatten)]
    area: Area,
}

impl FlowLayout {
    pub fn of(project: &Project, flow: &Flow) -> Self {
        let outline = flow.outline();
        let mut nodes: Vec<_> = outline.nodes.iter().map(|node| PlacedNode::new(project, node)).collect();
        let mut edges: Vec<_> = outline.edges.iter().map(|edge| PlacedEdge::new(&nodes, edge)).collect();
        let mut graph =
            Graph::with_options(GraphOptions { directed: true, multigraph: true, compound: true });
        for PlacedNode { id, area, .. } in &nodes {
            let size = NodeLabel { width: area.width, height: area.height, ..NodeLabel::default() };
            graph.set_node(id.clone(), Some(size));
        }
        for (index, edge) in edges.iter().enumerate() {
            let (width, height) =
                edge.label.as_ref().map_or((0.0, 0.0), |it| (it.area.width, it.area.height));
            // The heavier edges are kept straighter, so the usual path reads from top to bottom.
            let weight = if edge.on_failure { 1 } else { 4 };
            let room =
                EdgeLabel { width, height, weight, labelpos: LabelPos::Center, ..EdgeLabel::default() };
            graph.set_edge(&edge.from, &edge.to, Some(room), Some(&index.to_string()));
        }
        let options = LayoutOptions {
            nodesep: 24.0,
            edgesep: 14.0,
            ranksep: 28.0,
            marginx: 20.0,
            marginy: 20.0,
            ..LayoutOptions::default()
        };
        dagre::layout(&mut graph, Some(options));

        for node in &mut nodes {
            if let Some(placed) = graph.node(&node.id) {
                node.area.move_to(placed.x, placed.y);
            }
        }
        for (index, edge) in edges.iter_mut().enumerate() {
            if let Some(placed) = graph.edge(&edge.from, &edge.to, Some(&index.to_string())) {
                edge.points = placed.points.iter().map(|point| (point.x, point.y)).collect();
                edge.label.iter_mut().for_each(|label| label.area.move_to(placed.x, placed.y));
            }
        }
        let (width, height) = graph.graph_label().map_or((0.0, 0.0), |it: &GraphLabel| (it.width, it.height));
        Self { fingerprint: flow.fingerprint, width, height, nodes, edges }
    }
}

impl Area {
    fn sized(width: f64, height: f64) -> Self {
        Self { width, height, ..Self::default() }
    }

    fn move_to(&mut self, x: Option<f64>, y: Option<f64>) {
        (self.x, self.y) = (x.unwrap_or_default(), y.unwrap_or_default());
    }
}

impl PlacedNode {
    fn new(project: &Project, node: &OutlineNode) -> Self {
        let kind = match node.kind {
            NodeKind::Start => "start",
            NodeKind::End => "end",
            NodeKind::Action if project.responses.contains_key(&node.subject) => "say",
            NodeKind::Action => "action",
            NodeKind::Collect => "collect",
            NodeKind::SetSlots => "set",
            NodeKind::Call => "call",
            NodeKind::Agent => "agent",
            NodeKind::Tool => "tool",
            NodeKind::Link => "link",
            NodeKind::Noop => "branch",
        };
        let id = node.step.clone().unwrap_or_else(|| kind.to_uppercase());
        let name = wrapped(&node.subject, NAME_CHARS);
        let marks = Vec::from_iter(node.marks.iter().flat_map(|mark| wrapped(mark, NAME_CHARS)));
        let text = (widest(&name) * NAME_CHAR_WIDTH).max(widest(&marks) * LABEL_CHAR_WIDTH);
        let area = match name.len() + marks.len() {
            0 => Area::sized(64.0, 24.0),
            lines => Area::sized((text + 28.0).max(84.0), lines as f64 * LINE_HEIGHT + 28.0),
        };
        Self { id, kind, name, marks, area }
    }
}

impl PlacedEdge {
    fn new(nodes: &[PlacedNode], edge: &OutlineEdge) -> Self {
        Self {
            from: nodes[edge.from].id.clone(),
            to: nodes[edge.to].id.clone(),
            on_failure: edge.kind != EdgeKind::Next,
            branch: edge.branch.unwrap_or(0),
            points: Vec::new(),
            label: (!edge.label.is_empty()).then(|| PlacedLabel::new(&edge.label)),
        }
    }
}

impl PlacedLabel {
    fn new(text: &str) -> Self {
        let lines = wrapped(text, LABEL_CHARS);
        let area =
            Area::sized(widest(&lines) * LABEL_CHAR_WIDTH + 12.0, lines.len() as f64 * LINE_HEIGHT + 4.0);
        Self { lines, area }
    }
}

/// Breaks only at spaces, so that a name stays in one piece.
fn wrapped(text: &str, chars: usize) -> Vec<String> {
    let options = Options::new(chars)
        .break_words(false)
        .word_separator(WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().filter(|line| !line.is_empty()).map(String::from).collect()
}

/// In columns, of which an East Asian character takes two.
fn widest(lines: &[String]) -> f64 {
    lines.iter().map(|line| display_width(line)).max().unwrap_or(0) as f64
}
