//! Depth-first search, without recursion because a chain of calls can be thousands long.

use crate::project::{Flow, Project, Step, Target};

#[derive(Default)]
pub struct Traversal {
    /// Every node, after all that it leads to, except round a cycle.
    pub finished: Vec<usize>,
    /// Each closes a cycle.
    pub back_edges: Vec<(usize, usize)>,
}

#[derive(Clone, Copy, PartialEq)]
enum VisitMark {
    New,
    Open,
    Finished,
}

/// For each flow, the indexes of those that it calls.
pub fn calls(project: &Project) -> Vec<Vec<usize>> {
    let called = |flow: &Flow| {
        flow.steps.iter().filter_map(|step| project.flows.get_index_of(step.called_flow()?)).collect()
    };
    project.flows.values().map(called).collect()
}

/// For each step of the flow, the steps among its `onward` targets.
pub fn steps(flow: &Flow, onward: impl Fn(&Step) -> Vec<Target>) -> Vec<Vec<usize>> {
    let index = |target| if let Target::Step(index) = target { Some(index) } else { None };
    flow.steps.iter().map(|step| onward(step).into_iter().filter_map(index).collect()).collect()
}

pub fn reversed(edges: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut reversed = vec![Vec::new(); edges.len()];
    for (from, targets) in edges.iter().enumerate() {
        targets.iter().for_each(|to| reversed[*to].push(from));
    }
    reversed
}

/// `edges[n]` lists the nodes that `n` leads to.
pub fn search(edges: &[Vec<usize>]) -> Traversal {
    search_from(edges, 0..edges.len())
}

pub fn search_from(edges: &[Vec<usize>], roots: impl IntoIterator<Item = usize>) -> Traversal {
    let (mut search, mut path) = (Traversal::default(), Vec::new());
    let mut marks = vec![VisitMark::New; edges.len()];
    for root in roots {
        if marks[root] == VisitMark::New {
            marks[root] = VisitMark::Open;
            path.push((root, edges[root].iter()));
        }
        while let Some((node, targets)) = path.last_mut() {
            match targets.next().map(|target| (*target, marks[*target])) {
                Some((target, VisitMark::New)) => {
                    marks[target] = VisitMark::Open;
                    path.push((target, edges[target].iter()));
                }
                Some((target, VisitMark::Open)) => search.back_edges.push((*node, target)),
                Some((_, VisitMark::Finished)) => {}
                None => {
                    marks[*node] = VisitMark::Finished;
                    search.finished.push(*node);
                    path.pop();
                }
            }
        }
    }
    search
}
