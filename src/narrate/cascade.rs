//! What a defeat sets off, as a tree.

use super::Page;
use super::lines::tell;
use crate::engine::{Event, Source};
use crate::model::{Cause, Moment, Scene, Who};
use indexmap::IndexMap;

/// Adds the tree of what the first defeat among some events, each with its cause, sets off.
pub fn add<'a, R: 'a>(
    page: &mut Page,
    scene: &Scene,
    events: impl Iterator<Item = (&'a Event<R>, Option<Cause>)>,
) {
    let mut branches: IndexMap<Option<Who>, Vec<String>> = IndexMap::new();
    let mut events = events.skip_while(|(event, _)| !matches!(event, Event::Defeated { .. }));
    let Some((_, dealt_by)) = events.next() else { return };
    for (event, cause) in events.take_while(|&(event, cause)| !is_apart(event, cause, dealt_by)) {
        let (who, line) = match *event {
            Event::Flee { who, morale, threshold, .. } => {
                (Some(who), format!("breaks: {morale} is under {threshold}"))
            }
            Event::Rout { who } => (Some(who), "routs, left alone".into()),
            Event::Collapse { exposed, .. } => {
                let names: Vec<_> = exposed.iter().map(|who| scene.name(who)).collect();
                (None, format!("the front line collapses, exposing {}", names.join(", ")))
            }
            _ => match (event.subject(), tell(scene, 0, event, cause)) {
                (Some(who), Some(line)) => (
                    Some(who),
                    line.strip_prefix(scene.name(who))
                        .filter(|rest| rest.starts_with([':', ' ']))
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

/// Whether an event belongs to what comes next: the same ability's next deed, or the passing of time.
fn is_apart<R>(event: &Event<R>, cause: Option<Cause>, dealt_by: Option<Cause>) -> bool {
    match *event {
        Event::Roll { .. }
        | Event::Dice { .. }
        | Event::Damage { .. }
        | Event::Healed { .. }
        | Event::StatusApplied { .. } => cause == dealt_by,
        Event::StatusRemoved { status, .. } => cause == Some(Cause::Status(status)),
        Event::TriggerFired { when, .. } => matches!(when, Moment::TurnStart | Moment::TurnEnd),
        Event::TickEnd | Event::StateLost { source: Source::Expired, .. } => true,
        _ => false,
    }
}
