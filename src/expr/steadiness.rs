//! What can change an expression's value. Work that reads only what has not changed is not done again.

use super::label::Meaning;
use super::node::{Among, LabelCount, Node, Readable};
use super::{Expr, Subject};

impl Expr {
    /// Whether it reads only what it is given and the stances of `self`, `target` and `other`:
    /// their stats, tags, states and statuses.
    pub fn is_steady(&self) -> bool {
        self.0.readings.iter().all(|(_, node)| match (node, node.input()) {
            (Node::Number(_), _) => true,
            (Node::Ask(question), _) => {
                matches!(question.among, Among::Only(of) if of != Subject::Source)
                    && question.meanings().all(|meaning| {
                        matches!(meaning, Meaning::State(_) | Meaning::Tag(_) | Meaning::Status(_))
                    })
            }
            (_, input) => input.is_some_and(Readable::is_steady),
        })
    }

    pub fn reads_tick(&self) -> bool {
        self.0.readings.iter().any(|(_, node)| node.input() == Some(Readable::Tick))
    }

    /// Whether it reads only the tick, and who is in the fight and where.
    pub fn reads_only_presence(&self) -> bool {
        self.0.readings.iter().all(|(_, node)| match node {
            Node::Number(_) => true,
            Node::Ask(question) => question
                .meanings()
                .all(|meaning| !matches!(meaning, Meaning::State(_) | Meaning::Status(_))),
            _ => node.input() == Some(Readable::Tick),
        })
    }
}

impl Readable {
    fn is_steady(self) -> bool {
        match self {
            Self::Given(_) | Self::Tagged(_) => true,
            Self::Stat(of, _)
            | Self::ExtraStat(of, _)
            | Self::MaxHp(of)
            | Self::HasState(of, _)
            | Self::HasTag(of, _)
            | Self::Stacks(of, _) => of != Subject::Source,
            Self::Tick
            | Self::Hp(_)
            | Self::Morale(_)
            | Self::Resource(..)
            | Self::Allies(_)
            | Self::Enemies(_) => false,
        }
    }
}

impl LabelCount {
    fn meanings(&self) -> impl Iterator<Item = &Meaning> {
        self.labels.iter().flat_map(|label| &label.0)
    }
}
