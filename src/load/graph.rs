//! Depth-first search, without recursion because a chain of calls can be thousands long.

#[derive(Default)]
pub struct Search {
    /// Every node, after all that it leads to, cycles aside.
    pub finished: Vec<usize>,
    /// Each closes a cycle.
    pub back_edges: Vec<(usize, usize)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    New,
    Open,
    Finished,
}

/// `edges[n]` lists the nodes that `n` leads to.
pub fn search(edges: &[Vec<usize>]) -> Search {
    search_from(edges, 0..edges.len())
}

pub fn search_from(edges: &[Vec<usize>], roots: impl IntoIterator<Item = usize>) -> Search {
    let (mut search, mut marks, mut path) = (Search::default(), vec![Mark::New; edges.len()], Vec::new());
    for root in roots {
        if marks[root] == Mark::New {
            marks[root] = Mark::Open;
            path.push((root, edges[root].iter()));
        }
        while let Some((node, targets)) = path.last_mut() {
            match targets.next().map(|target| (*target, marks[*target])) {
                Some((target, Mark::New)) => {
                    marks[target] = Mark::Open;
                    path.push((target, edges[target].iter()));
                }
                Some((target, Mark::Open)) => search.back_edges.push((*node, target)),
                Some((_, Mark::Finished)) => {}
                None => {
                    marks[*node] = Mark::Finished;
                    search.finished.push(*node);
                    path.pop();
                }
            }
        }
    }
    search
}
