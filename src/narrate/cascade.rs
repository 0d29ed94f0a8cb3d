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
    let (mut branches, mut whole_fight) = (IndexMap::<Who, Vec<String>>::new(), Vec::new());
    let mut events = events.skip_while(|(event, _)| !matches!(event, Event::Defeated { .. }));
    let Some((_, dealt_by)) = events.next() else { return };
    for (event, cause) in events.take_while(|&(event, cause)| !is_apart(event, cause, dealt_by)) {
        let line = match *event {
            Event::Flee { morale, threshold, .. } => {
                format!("breaks: {morale} is under {threshold}")
            }
            Event::Rout { .. } => "routs, left alone".into(),
            Event::Collapse { exposed, .. } => {
                let names: Vec<_> = exposed.iter().map(|who| scene.name(who)).collect();
                whole_fight
                    .push(format!("the front line collapses, exposing {}", names.join(", ")));
                continue;
            }
            _ => match (event.subject(), tell(scene, 0, event, cause)) {
                (Some(who), Some(line)) => without_name(&line, scene.name(who)).into(),
                (None, Some(line)) => line,
                (_, None) => continue,
            },
        };
        match event.subject() {
            Some(who) => branches.entry(who).or_default().push(line),
            None => whole_fight.push(line),
        }
    }
    let named = branches.into_iter().map(|(who, lines)| (scene.name(who).to_owned(), lines));
    let nodes: Vec<_> =
        named.chain(whole_fight.into_iter().map(|line| (line, Vec::new()))).collect();
    for (index, (name, lines)) in nodes.iter().enumerate() {
        let (fork, stem) = if index + 1 == nodes.len() { ('└', ' ') } else { ('├', '│') };
        page.text(format!("{fork} {name}"));
        for (index, line) in lines.iter().enumerate() {
            let fork = if index + 1 == lines.len() { '└' } else { '├' };
            page.text(format!("{stem} {fork} {line}"));
        }
    }
}

fn without_name<'a>(line: &'a str, name: &str) -> &'a str {
    let rest = line.strip_prefix(name).filter(|rest| rest.starts_with([':', ' ']));
    rest.unwrap_or(line).trim_start_matches([':', ' '])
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
