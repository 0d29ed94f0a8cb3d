//! A campaign's stages: where the party is, what comes next, and what it carries there.

use super::FightView;
use crate::campaign::{Run, Stage};
use crate::model::{Presence, Scene, Who};
use crate::narrate::{Page, about};
use crate::tui::cells::cut;
use crate::tui::theme::{FAINT, GOOD, HEADING, PLAIN};
use ratatui::text::{Line, Span};

fn name(stage: &Stage) -> &str {
    if stage.rest.is_some() { "Rest" } else { &stage.encounter.name }
}

/// "stage 3 of 5, Bridge"
fn title(run: &Run, position: usize) -> String {
    let stages = &run.campaign().stages;
    format!("stage {} of {}, {}", position + 1, stages.len(), name(&stages[position]))
}

/// "20/28 HP, 2 faith, Blessed"
fn shape(scene: &Scene, who: Who) -> String {
    let fighter = &scene[who];
    if !fighter.is_fighting() {
        return fighter.presence.to_string();
    }
    let mut parts = vec![format!("{}/{} HP", fighter.hp, fighter.max_hp)];
    if fighter.morale != scene.encounter()[who].start.morale {
        parts.push(format!("morale {}", fighter.morale));
    }
    let resources = &scene.rules().resources;
    let holdings = scene.holdings(who);
    parts.extend(holdings.map(|(id, amount)| format!("{amount} {}", resources[id.index()].name)));
    parts.extend(scene.statuses(who).map(|(_, held)| about::held(scene.content(), held)));
    parts.join(", ")
}

impl FightView<'_> {
    /// `None` for a lone encounter.
    pub(super) fn campaign(&self) -> Option<&Run> {
        Some(self.playtest.run()).filter(|run| !run.campaign().is_lone())
    }

    pub(super) fn is_rest(&self) -> bool {
        self.playtest.run().stage().rest.is_some()
    }

    /// What the odds are the odds of.
    pub(super) fn success(&self) -> &'static str {
        if self.campaign().is_some() { "clear" } else { "victory" }
    }

    /// The stage that follows, once the present one is won.
    pub(super) fn way_on(&self) -> Option<String> {
        let run = self.campaign().filter(|run| run.is_between_stages())?;
        Some(title(run, run.position() + 1))
    }

    /// The stages in a row, from just before the present one if they do not all fit.
    pub(super) fn route(&self, width: usize) -> Option<Line<'static>> {
        let run = self.campaign()?;
        let stages = run.campaign().stages.iter().enumerate().map(|(position, stage)| {
            let name = cut(name(stage), 20);
            match position.cmp(&run.position()) {
                std::cmp::Ordering::Less => Span::styled(format!("✓ {name}"), GOOD),
                std::cmp::Ordering::Equal => Span::styled(format!("[{name}]"), HEADING),
                std::cmp::Ordering::Greater => Span::styled(name, PLAIN),
            }
        });
        let fits = stages.clone().map(|name| name.width() + 3).sum::<usize>() < width;
        let first = if fits { 0 } else { run.position().saturating_sub(1) };
        let mut line = Line::default();
        for (shown, name) in stages.skip(first).enumerate() {
            if line.width() + name.width() + 5 > width && !fits {
                line.push_span(Span::styled(" …", FAINT));
                break;
            }
            let joint = if shown > 0 {
                " › "
            } else if first > 0 {
                " … "
            } else {
                " "
            };
            line.extend([Span::styled(joint, FAINT), name]);
        }
        Some(line)
    }

    /// Between stages: the next one, and the party as it will start there.
    pub(super) fn way_on_page(&self) -> Option<Page> {
        let mut next = self.campaign().filter(|run| run.is_between_stages())?.clone();
        next.advance();
        let (scene, stage) = (next.fight.scene(), next.stage());
        let mut page = Page::new(format!("On to {}", title(&next, next.position())));
        page.heading("The party carries");
        let is_member = |&who: &Who| {
            scene[who].side == scene.encounter().party() && scene[who].presence != Presence::Waiting
        };
        for who in scene.encounter().everyone().filter(is_member) {
            page.text(format!("{}: {}", scene.name(who), shape(scene, who)));
        }
        let ahead = match &stage.rest {
            Some(effects) => about::rest(scene.rules(), effects),
            None => stage.encounter.description.clone(),
        };
        if !ahead.is_empty() {
            page.heading(name(stage));
            page.text(ahead);
        }
        Some(page)
    }
}
