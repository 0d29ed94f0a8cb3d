//! The zones and their links, as lines of text.

use crate::model::{Map, Scene, ZoneId};
use crate::tui::cells;
use crate::tui::theme::{FAINT, HEADING, PLAIN};
use ratatui::text::{Line, Span};

pub fn label(scene: &Scene, zone: ZoneId) -> String {
    let tags: Vec<_> =
        scene.zone(zone).tags().map(|tag| tag.to_string().replace("_entry", "")).collect();
    let name = cells::cut(&scene.zone(zone).name, 24);
    if tags.is_empty() { name } else { format!("{name} ({})", tags.join(", ")) }
}

/// Every link once, strung into trails. Zones with anyone in them are in brackets.
pub fn map_lines(scene: &Scene, width: usize) -> Vec<Line<'static>> {
    let (mut lines, mut line) = (Vec::new(), Line::default());
    for trail in trails(&scene.encounter().map) {
        for (index, &zone) in trail.iter().enumerate() {
            let name = match scene.occupants(zone).is_empty() {
                true => Span::styled(label(scene, zone), PLAIN),
                false => Span::styled(format!("[{}]", label(scene, zone)), HEADING),
            };
            if line.width() > 0 && line.width() + 3 + name.width() > width {
                lines.push(std::mem::take(&mut line));
            }
            let joint = if index > 0 {
                " ─ "
            } else if line.width() > 0 {
                " · "
            } else {
                " "
            };
            line.extend([Span::styled(joint, FAINT), name]);
        }
    }
    lines.push(line);
    lines
}

fn trails(map: &Map) -> Vec<Vec<ZoneId>> {
    const MOST_LINKS: usize = 60;
    // Far more than this would not fit anyway.
    let links = map.ids().flat_map(|from| {
        map[from].neighbors.iter().filter(move |&&to| from < to).map(move |&to| (from, to))
    });
    let mut left: Vec<_> = links.take(MOST_LINKS).collect();
    let mut trails = Vec::new();
    while let Some(&(start, _)) = left.first() {
        let mut trail = vec![start];
        for _direction in 0..2 {
            trail.reverse();
            while let Some(index) =
                left.iter().position(|&(from, to)| [Some(&from), Some(&to)].contains(&trail.last()))
            {
                let (from, to) = left.remove(index);
                trail.push(if trail.last() == Some(&from) { to } else { from });
            }
        }
        trail.reverse();
        trails.push(trail);
    }
    trails.extend(map.ids().filter(|&zone| map[zone].neighbors.is_empty()).map(|zone| vec![zone]));
    trails
}
