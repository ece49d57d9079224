//! Places a flow's steps and edges for the inspector to draw.

use dagre::graph::{Graph, GraphOptions};
use dagre::layout::types::LabelPos;
use dagre::{EdgeLabel, GraphLabel, LayoutOptions, NodeLabel};
use serde::Serialize;

use crate::project::{EdgeKind, Flow, NodeKind, OutlineEdge, OutlineNode, Project};

// The page draws names and conditions in monospaced fonts, so a text's size follows from its length.
const NAME_CHAR_WIDTH: f64 = 7.3;
const LABEL_CHAR_WIDTH: f64 = 6.4;
const LABEL_LINE_HEIGHT: f64 = 14.0;
const NAME_CHARS: usize = 34;
const LABEL_CHARS: usize = 26;
const LABEL_LINES: usize = 3;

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
    /// The kind, and the step's marks.
    caption: String,
    label: String,
    /// For a tooltip.
    detail: String,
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
    detail: String,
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
        let label = shortened(&node.subject, NAME_CHARS);
        let marks = node.marks.iter().filter_map(|mark| mark.split(' ').next());
        let caption = Vec::from_iter([kind].into_iter().chain(marks)).join(" · ");
        let area = match label.chars().count() {
            0 => Area::sized(64.0, 24.0),
            chars => Area::sized(
                (chars.max(caption.chars().count()) as f64 * NAME_CHAR_WIDTH + 28.0).max(84.0),
                42.0,
            ),
        };
        let marks = String::from_iter(node.marks.iter().map(|mark| format!("\n{mark}")));
        Self { detail: format!("{kind} {}\nStep {id}{marks}", node.subject), id, kind, caption, label, area }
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
        let short = shortened(&text.replace("slots.", ""), LABEL_CHARS * LABEL_LINES);
        let lines: Vec<_> = textwrap::wrap(&short, LABEL_CHARS).into_iter().map(String::from).collect();
        let chars = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0);
        let area =
            Area::sized(chars as f64 * LABEL_CHAR_WIDTH + 12.0, lines.len() as f64 * LABEL_LINE_HEIGHT + 4.0);
        Self { lines, detail: text.to_owned(), area }
    }
}

fn shortened(text: &str, chars: usize) -> String {
    if text.chars().count() <= chars { text.to_owned() } else { format!("{text:.*}…", chars - 1) }
}
