//! Tarjan's strongly connected components, without recursion, since a chain of repairs can be long.

const UNSEEN: usize = 0;
const DONE: usize = usize::MAX;

/// It is reused, so that small graphs do not allocate.
#[derive(Default)]
pub struct Components {
    /// Each component comes after all those that it leads to.
    nodes: Vec<usize>,
    ends: Vec<usize>,
    /// By node: the earliest visit that it can get back to.
    lowest: Vec<usize>,
    open: Vec<usize>,
    /// The nodes being visited, each with its number and the count of its edges that have been followed.
    path: Vec<(usize, usize, usize)>,
}

impl Components {
    /// `edge` gives a node's edge of some number, if it has that many.
    pub fn find(&mut self, count: usize, edge: impl Fn(usize, usize) -> Option<usize>) {
        let Self { nodes, ends, lowest, open, path } = self;
        [&mut *nodes, &mut *ends, &mut *lowest].into_iter().for_each(Vec::clear);
        lowest.resize(count, UNSEEN);
        let (mut visits, mut root) = (0, 0);
        while root < count {
            let (next, from) = match path.last() {
                Some(&(node, _, followed)) => (edge(node, followed), Some(node)),
                None => (Some(root), None),
            };
            match (next, from) {
                (Some(next), _) if lowest[next] == UNSEEN => {
                    visits += 1;
                    lowest[next] = visits;
                    open.push(next);
                    path.push((next, visits, 0));
                }
                (Some(next), Some(node)) => {
                    lowest[node] = lowest[node].min(lowest[next]);
                    path.last_mut().into_iter().for_each(|top| top.2 += 1);
                }
                (Some(_), None) => root += 1,
                (None, _) => {
                    let Some((node, _, _)) = path.pop().filter(|&(node, visit, _)| lowest[node] == visit)
                    else {
                        continue;
                    };
                    while let Some(member) = open.pop() {
                        lowest[member] = DONE;
                        nodes.push(member);
                        if member == node {
                            break;
                        }
                    }
                    ends.push(nodes.len());
                }
            }
        }
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn get(&self, place: usize) -> &[usize] {
        &self.nodes[place.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[place]]
    }
}

#[cfg(test)]
mod tests {
    use super::Components;

    #[test]
    fn a_component_comes_after_those_that_it_leads_to() {
        let (edges, mut components) = ([vec![1], vec![2], vec![1, 3], vec![]], Components::default());
        components.find(4, |node, number| edges[node].get(number).copied());
        let found: Vec<_> = (0..components.len()).map(|place| components.get(place)).collect();
        assert_eq!(found, [&[3][..], &[2, 1], &[0]]);
    }
}
