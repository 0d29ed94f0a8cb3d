//! What a defeat sets off, as a tree.

use super::{Page, describe};
use crate::engine::Event;
use crate::model::{Scene, Who};
use indexmap::IndexMap;

/// Adds the tree of the events that follow a defeat in the same turn.
pub fn add<'a, R: 'a>(page: &mut Page, scene: &Scene, events: impl Iterator<Item = &'a Event<R>>) {
    let mut branches: IndexMap<Option<Who>, Vec<String>> = IndexMap::new();
    let after_defeat = events.skip_while(|event| !matches!(event, Event::Defeated { .. })).skip(1);
    for event in after_defeat.take_while(|event| !is_end_of_tick(event)) {
        let (who, line) = match *event {
            Event::Flee { who, morale, threshold, .. } => {
                (Some(who), format!("breaks: {morale} is under {threshold}"))
            }
            Event::Rout { who } => (Some(who), "routs, left alone".into()),
            Event::Collapse { exposed, .. } => {
                let names: Vec<_> = exposed.iter().map(|who| scene.name(who)).collect();
                (None, format!("the front line collapses, exposing {}", names.join(", ")))
            }
            _ => match (event.subject(), describe(scene, 0, event)) {
                (Some(who), Some(line)) => (
                    Some(who),
                    line.strip_prefix(scene.name(who))
                        .unwrap_or(&line)
                        .trim_start_matches([':', ' '])
                        .into(),
                ),
                (None, Some(line)) => (None, line),
                (_, None) => continue,
            },
        };
        branches.entry(who).or_default().push(line);
    }
    let whole_fight = branches.shift_remove(&None).unwrap_or_default();
    let mut nodes: Vec<_> = branches
        .into_iter()
        .filter_map(|(who, lines)| Some((scene.name(who?).to_owned(), lines)))
        .collect();
    nodes.extend(whole_fight.into_iter().map(|line| (line, Vec::new())));
    for (index, (name, lines)) in nodes.iter().enumerate() {
        let (fork, stem) = if index + 1 == nodes.len() { ('└', ' ') } else { ('├', '│') };
        page.text(format!("{fork} {name}"));
        for (index, line) in lines.iter().enumerate() {
            page.text(format!(
                "{stem} {} {line}",
                if index + 1 == lines.len() { '└' } else { '├' }
            ));
        }
    }
}

/// States expire between a tick's last action and its end, and are not that action's doing.
pub fn is_end_of_tick<R>(event: &Event<R>) -> bool {
    matches!(
        event,
        Event::TickEnd | Event::StateLost { source: crate::engine::Source::Expired, .. }
    )
}
