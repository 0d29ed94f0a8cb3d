//! How near a condition on the whole fight is to holding.

use super::node::{Among, Binary, LabelCount, Node, Readable, Unary};
use super::{Context, Expr, eval};
use crate::model::{Scene, Who};
use crate::text;

impl Expr {
    /// "in 6 ticks", "1 of 3 fallen" or "Necromancer has 45/70 HP".
    pub fn nearness(&self, scene: &Scene) -> String {
        nearness(&self.0.node, &Context::new(scene, Who::default(), Who::default()))
    }
}

fn nearness(node: &Node, context: &Context) -> String {
    let value = |node: &Node| node.estimate(context);
    if value(node).is_some_and(eval::is_true) {
        return "met".into();
    }
    let gauged = match node {
        Node::Binary(op @ (Binary::And | Binary::Or), both) => {
            let open = both.iter().filter(|part| !value(part).is_some_and(eval::is_true));
            let joint = if *op == Binary::And { "and" } else { "or" };
            Some(text::listed(open.map(|part| nearness(part, context)), joint))
        }
        Node::Binary(op, both) if op.compares() => match &**both {
            [Node::Number(bound), moving] => gauge(moving, mirrored(*op), *bound, context),
            [moving, bound] => value(bound).and_then(|bound| gauge(moving, *op, bound, context)),
        },
        Node::Unary(Unary::Not, moving) => gauge(moving, Binary::Equal, 0.0, context),
        _ => gauge(node, Binary::Greater, 0.0, context),
    };
    gauged.unwrap_or("not yet".into())
}

fn mirrored(op: Binary) -> Binary {
    match op {
        Binary::Less => Binary::Greater,
        Binary::Greater => Binary::Less,
        Binary::AtMost => Binary::AtLeast,
        Binary::AtLeast => Binary::AtMost,
        _ => op,
    }
}

/// How far a number is from where a comparison wants it.
fn gauge(moving: &Node, op: Binary, bound: f64, context: &Context) -> Option<String> {
    let now = moving.estimate(context)?;
    let goal = match op {
        Binary::Greater => bound.floor() + 1.0,
        Binary::AtLeast => bound.ceil(),
        Binary::Less => bound.ceil() - 1.0,
        Binary::AtMost => bound.floor(),
        Binary::Equal => bound,
        _ => return None,
    };
    match moving {
        _ if moving.input() == Some(Readable::Tick) => Some(match goal - now {
            ..=0.0 => "too late".into(),
            ticks => format!("in {}", text::count(ticks as u64, "tick")),
        }),
        Node::Ask(question) => Some(head_count(question, now, goal, context.scene)),
        Node::Whole(_) => Some(format!("{now}, needs {goal}")),
        _ if moving.is_truth() => None,
        _ => Some(format!("{}, against {bound}", (now * 100.0).round() / 100.0)),
    }
}

fn head_count(
    LabelCount { among, labels }: &LabelCount,
    now: f64,
    goal: f64,
    scene: &Scene,
) -> String {
    let matches = |&who: &Who| labels.iter().all(|label| label.matches(scene, who));
    let standing: Vec<_> = scene.fighting().iter().filter(matches).collect();
    let awaits_fall = if *among == Among::Fallen { goal - now } else { now - goal } == 1.0;
    match (among, &standing[..]) {
        (Among::Fallen | Among::Fighting, &[last]) if awaits_fall => {
            format!("{} has {}/{} HP", scene.name(last), scene[last].hp, scene[last].max_hp)
        }
        (Among::Fallen, _) => format!("{now} of {goal} fallen"),
        (Among::Escaped, _) => format!("{now} of {goal} escaped"),
        _ if goal < now => format!("{} to go", now - goal),
        _ => format!("{now} of {goal}"),
    }
}
