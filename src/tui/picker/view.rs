//! Draws the picker.

use super::{Item, Picker, PickerPane};
use crate::campaign::Campaign;
use crate::model::{Encounter, Stat};
use crate::narrate::about;
use crate::pack::Pack;
use crate::playtest::folders::{ReplayFile, SavedFight};
use crate::text::{count, printable};
use crate::tui::canvas::{Canvas, Click, ListRow, beside, inside, padded, stack};
use crate::tui::cells::{self, left, paragraph, pointer};
use crate::tui::chrome::Hint;
use crate::tui::keymap::Command;
use crate::tui::overlay::report_lines;
use crate::tui::theme::{self, FAINT, HEADING, LOUD, PLAIN, STRONG};
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use std::sync::Arc;
use strum::VariantArray;

impl Picker {
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, has_fight: bool) -> Vec<Hint> {
        let [top, body] =
            Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area);
        canvas.line(
            top,
            vec![
                Span::styled(" shieldwall", HEADING),
                Span::raw("  Pick an encounter to play, or a fight to open"),
            ],
        );
        let has_fights = self.items.iter().any(|(_, item)| !matches!(item, Item::Pack(_)));
        let width = if has_fights {
            (body.width * 2 / 5).clamp(42, 64)
        } else {
            (body.width / 4).clamp(24, 44)
        };
        let [items, details] = beside(body, [Constraint::Length(width), Constraint::Fill(1)]);
        let listed = self.encounters().clamp(1, usize::from(body.height) / 3) as u16;
        let intro: Vec<_> = self
            .pack
            .iter()
            .flatten()
            .flat_map(|pack| introduction(pack, padded(details).width.into()))
            .take(6)
            .collect();
        let [encounters, preview] = stack(
            details,
            [Constraint::Length(listed + intro.len() as u16 + 2), Constraint::Fill(1)],
        );

        match (&self.items[self.selected].1, &self.pack) {
            (_, Some(Ok(pack))) => {
                canvas.borders(
                    [items, encounters, preview],
                    Some(if self.focus == PickerPane::Items { items } else { encounters }),
                );
                self.draw_encounters(canvas, encounters, pack, intro);
                let chosen = pack.listings().nth(self.encounter);
                match chosen.and_then(|listing| pack.campaign(Some(listing.id)).ok()) {
                    Some(lone) if lone.is_lone() => {
                        draw_preview(canvas, preview, &lone.stages[0].encounter)
                    }
                    Some(campaign) => draw_stages(canvas, preview, &campaign),
                    None => {}
                }
            }
            _ if let Some(branch) = self.branch() => {
                let focused = if self.focus == PickerPane::Items { items } else { encounters };
                canvas.borders([items, encounters, preview], Some(focused));
                self.draw_branches(canvas, encounters);
                canvas.title(preview, &branch.encounter, false);
                canvas.text(padded(preview), account(branch, padded(preview).width.into()), 0);
            }
            (item, pack) => {
                canvas.borders([items, details], Some(items));
                let width = padded(details).width.into();
                let (title, lines) = match (item, pack) {
                    (
                        Item::Autosaved(SavedFight { newest: fight, .. }) | Item::Replay(fight),
                        _,
                    ) => (fight.encounter.as_str(), account(fight, width)),
                    (_, error) => {
                        let error = error.iter().filter_map(|pack| pack.as_ref().err());
                        (
                            "This pack has errors",
                            error
                                .flat_map(|error| report_lines(&error.to_string(), width))
                                .collect(),
                        )
                    }
                };
                canvas.title(details, title, false);
                canvas.text(padded(details), lines, 0);
            }
        }
        self.draw_items(canvas, items);
        let verb = match self.items[self.selected].1 {
            Item::Pack(_) if self.focus == PickerPane::Items && self.encounters() > 1 => "choose",
            Item::Pack(_) => "play",
            _ if self.branch().is_some_and(|branch| branch.outcome.is_none()) => "resume",
            Item::Autosaved(_) | Item::Replay(_) => "open",
        };
        let back = if self.focus == PickerPane::Encounters {
            Some(if self.branches.is_empty() { "packs" } else { "fights" })
        } else {
            has_fight.then_some("back to the fight")
        };
        let hints =
            [(Command::Down, "select"), (Command::Confirm, verb), (Command::Search, "search")];
        let has_branches = self.focus == PickerPane::Items && self.branches.len() > 1;
        let branches = has_branches.then_some((Command::Right, "branches"));
        let delete = self.branch().map(|_| (Command::Delete, "delete"));
        hints
            .into_iter()
            .chain(branches)
            .chain(delete)
            .chain(back.map(|word| (Command::Back, word)))
            .collect()
    }

    fn draw_items(&self, canvas: &mut Canvas, panel: Rect) {
        canvas.title(panel, "Open", self.focus == PickerPane::Items);
        let (width, mut rows, mut anchor) =
            (usize::from(inside(panel).width) - 3, Vec::<ListRow>::new(), 0);
        for (index, (heading, item)) in self.items.iter().enumerate() {
            if index == 0 || self.items[index - 1].0 != *heading {
                rows.extend((index > 0).then(Default::default));
                rows.push((Line::styled(format!(" {heading}"), HEADING), None));
            }
            let style = if index == self.selected { STRONG } else { PLAIN };
            anchor = if index == self.selected { rows.len() } else { anchor };
            let mut line = vec![pointer(index == self.selected), Span::raw(" ")];
            match item {
                Item::Pack(lineage) => line.push(left(&lineage.origin.label(), width, style)),
                Item::Autosaved(SavedFight { newest: fight, .. }) | Item::Replay(fight) => {
                    let date = short_date(fight, width);
                    let facts = format!(" {:>6} {:9}", format!("#{}", fight.seed), fight.ending());
                    let name = match item {
                        Item::Autosaved(all) if all.branch_count() > 1 => {
                            format!("{}× {}", all.branch_count(), fight.encounter)
                        }
                        _ => fight.encounter.clone(),
                    };
                    let name = left(&name, width.saturating_sub(facts.len() + date.len()), style);
                    line.extend([name, Span::styled(facts, style), Span::styled(date, FAINT)]);
                }
            }
            rows.push((line.into(), Some(Click::Row(0, index))));
        }
        canvas.list(inside(panel), rows, anchor);
    }

    fn draw_branches(&self, canvas: &mut Canvas, panel: Rect) {
        let is_focused = self.focus == PickerPane::Encounters;
        canvas.title(panel, "Branches", is_focused);
        let width = usize::from(inside(panel).width) - 3;
        let rows = self.branches.iter().enumerate().map(|(row, branch)| {
            let is_selected = is_focused && row == self.encounter;
            let style = if is_selected { STRONG } else { PLAIN };
            let (facts, date) = (
                format!(" #{} {:9} ", branch.seed, branch.ending()),
                if width > 48 { short_date(branch, width) } else { String::new() },
            );
            let parting = left(
                branch.branch.as_deref().unwrap_or_default(),
                width.saturating_sub(facts.len() + date.len()),
                style,
            );
            let line = [
                pointer(is_selected),
                Span::styled(facts, style),
                parting,
                Span::styled(date, FAINT),
            ];
            (Line::from_iter(line), Some(Click::Row(1, row)))
        });
        canvas.list(inside(panel), rows.collect(), self.encounter);
    }

    fn draw_encounters(
        &self,
        canvas: &mut Canvas,
        panel: Rect,
        pack: &Pack,
        intro: Vec<Line<'static>>,
    ) {
        canvas.title(panel, pack.name(), self.focus == PickerPane::Encounters);
        let [about, list] =
            Layout::vertical([Constraint::Length(intro.len() as u16), Constraint::Fill(1)])
                .areas(padded(panel));
        canvas.text(about, intro, 0);
        let width = usize::from(list.width) - 2;
        let mut rows: Vec<_> = pack
            .listings()
            .enumerate()
            .map(|(index, listing)| {
                let is_selected = index == self.encounter;
                let kind = if index < pack.campaigns().count() { "campaign " } else { "" };
                let id = format!("{kind}{}", listing.id);
                let has_room = Line::raw(listing.name).width() + id.len() < width;
                let id = Span::styled(if has_room { id } else { String::new() }, FAINT);
                let name = left(
                    listing.name,
                    width - id.width(),
                    if is_selected { STRONG } else { PLAIN },
                );
                (
                    Line::from(vec![
                        pointer(is_selected && self.focus == PickerPane::Encounters),
                        " ".into(),
                        name,
                        id,
                    ]),
                    Some(Click::Row(1, index)),
                )
            })
            .collect();
        rows.extend(rows.is_empty().then(|| (Line::styled("It has no encounters.", FAINT), None)));
        canvas.list(list, rows, self.encounter);
    }
}

fn introduction(pack: &Pack, width: usize) -> Vec<Line<'static>> {
    let warnings = pack.warnings().len() as u64;
    let mut lines: Vec<_> =
        paragraph(pack.description(), width, PLAIN).filter(|line| line.width() > 0).collect();
    lines.extend((warnings > 0).then(|| Line::styled(count(warnings, "warning"), LOUD)));
    lines.extend((!lines.is_empty()).then(Line::default));
    lines
}

fn draw_stages(canvas: &mut Canvas, panel: Rect, campaign: &Campaign) {
    canvas.title(panel, &campaign.name, false);
    let width = usize::from(padded(panel).width);
    let mut lines: Vec<_> =
        paragraph(&campaign.description, width, PLAIN).filter(|line| line.width() > 0).collect();
    lines.extend((!lines.is_empty()).then(Line::default));
    for (position, stage) in campaign.stages.iter().enumerate() {
        let encounter = &*stage.encounter;
        let foes = encounter
            .cast
            .iter()
            .filter(|own| own.start.side != encounter.party() && !own.is_summoned);
        let about = match &stage.rest {
            Some(effects) => about::rest(&encounter.rules, effects),
            None => format!("against {}", foes.count()),
        };
        let title = cells::cut(&format!("{} {}  ", position + 1, encounter.name), width);
        let about = left(&about, width.saturating_sub(Line::raw(&title).width()), FAINT);
        lines.push(Line::from(vec![title.into(), about]));
    }
    canvas.text(padded(panel), lines, 0);
}

fn draw_preview(canvas: &mut Canvas, panel: Rect, encounter: &Arc<Encounter>) {
    canvas.title(panel, &encounter.name, false);
    let fight = crate::Fight::new(encounter.clone(), 0);
    let (scene, width) = (fight.scene(), usize::from(padded(panel).width));
    let encounter = scene.encounter();
    let mut lines: Vec<_> =
        paragraph(&encounter.description, width, PLAIN).filter(|line| line.width() > 0).collect();
    lines.extend((!lines.is_empty()).then(Line::default));
    let names = encounter
        .cast
        .iter()
        .map(|combatant| Line::raw(&combatant.name).width())
        .max()
        .unwrap_or(0)
        .min(20)
        + 1;
    for zone in encounter.map.ids() {
        let tags: String = scene.zone(zone).tags().map(|tag| format!(" ({tag})")).collect();
        lines.push(Line::styled(format!("{}{tags}", scene.zone(zone).name), HEADING));
        for who in scene.occupants(zone).iter() {
            let ((glyph, style), fighter) = (theme::side(scene.encounter(), who), &scene[who]);
            let stat = |&stat: &Stat| {
                format!("  {} {:<2}", scene.rules().stat_names[stat], fighter.stats[stat])
            };
            let stats: String = Stat::VARIANTS.iter().filter(|_| width > 90).map(stat).collect();
            let facts = format!("{:>3} HP{stats}  ", fighter.hp);
            let tags = left(
                &encounter[who].tags.join(", "),
                width.saturating_sub(names + 2 + Line::raw(&facts).width()),
                FAINT,
            );
            lines.push(Line::from(vec![
                Span::styled(format!("{glyph} "), style),
                cells::name(scene.name(who), names, style),
                facts.into(),
                tags,
            ]));
        }
    }
    canvas.text(padded(panel), lines, 0);
}

fn account(fight: &ReplayFile, width: usize) -> Vec<Line<'static>> {
    let ending = fight.outcome.map_or("unfinished".into(), |outcome| outcome.to_string());
    let facts = [
        ("pack", fight.pack.clone()),
        ("seed", fight.seed.to_string()),
        ("outcome", format!("{ending}, in {}", crate::replay::when(fight.stage, fight.tick))),
        ("branch", fight.branch.clone().unwrap_or_default()),
        ("saved", date(fight, "%Y-%m-%d %H:%M")),
        ("file", printable(&fight.path.to_string_lossy())),
    ];
    let rows =
        facts.into_iter().filter(|(_, value)| !value.is_empty()).flat_map(|(label, value)| {
            let parts = cells::wrap(&value, width - 9, "").into_iter().enumerate();
            parts.map(move |(number, part)| {
                Line::from(vec![left(if number == 0 { label } else { "" }, 9, FAINT), part.into()])
            })
        });
    rows.collect()
}

/// As much of the date as there is room for in a row.
fn short_date(fight: &ReplayFile, width: usize) -> String {
    let is_today = fight.saved.elapsed().is_ok_and(|age| age.as_secs() < 12 * 3600);
    let format = match width {
        49.. => " %b %d %H:%M",
        _ if is_today => "  %H:%M",
        _ => " %b %d",
    };
    date(fight, format)
}

fn date(fight: &ReplayFile, format: &str) -> String {
    jiff::Zoned::try_from(fight.saved)
        .map(|time| time.strftime(format).to_string())
        .unwrap_or_default()
}
