//! The dialog of live edits. It stays open, beside the odds that its edits change.

use super::{Answer, DialogNext, Question};
use crate::engine::{Change, Edit};
use crate::model::{AnyStat, ExtraId, Scene, Stat, State, StatusId, Who, ZoneTag};
use crate::tui::canvas::{Canvas, inside};
use crate::tui::chrome::Hint;
use crate::tui::click::Click;
use crate::tui::keymap::{Command, moved, moved_among};
use crate::tui::table::{Cell, Table, exactly, widest};
use crate::tui::theme::{HEADING, PLAIN, STRONG};
use ratatui::layout::{Constraint, Rect};
use strum::VariantArray;
use unicode_width::UnicodeWidthStr;

/// A longer value follows its label, and does not widen the column.
const WIDEST_VALUE: usize = 10;

pub struct Editor {
    who: Who,
    pub selected: usize,
}

enum Adjuster {
    Number(i32, Box<dyn Fn(i32) -> Change>),
    /// Makes one edit, such as turning a state on or off.
    Button(Edit),
    Tags,
    Zone,
    Add,
    GiveStatus,
}

struct EditorRow {
    /// The heading that it opens, if any.
    group: Option<String>,
    label: String,
    value: String,
    control: Adjuster,
}

fn field(label: &str, value: &str, control: Adjuster) -> EditorRow {
    EditorRow { group: None, label: label.to_string(), value: value.to_string(), control }
}

fn number(label: &str, value: i32, change: impl Fn(i32) -> Change + 'static) -> EditorRow {
    field(label, &value.to_string(), Adjuster::Number(value, Box::new(change)))
}

fn switch(label: &str, is_on: bool, toggle: Edit) -> EditorRow {
    field(label, if is_on { "[x]" } else { "[ ]" }, Adjuster::Button(toggle))
}

fn headed(heading: &str, mut rows: Vec<EditorRow>) -> Vec<EditorRow> {
    rows.iter_mut().take(1).for_each(|first| first.group = Some(heading.into()));
    rows
}

/// Asks which of some edits to make.
fn choose(title: String, options: impl Iterator<Item = (String, Edit)>) -> DialogNext {
    let options = options.map(|(label, edit)| (label, Answer::Edit(edit)));
    DialogNext::Ask(Question::OneOf(options.collect()).ask(title, ""))
}

/// The engine refuses what this gives for a number below 0, and names the range.
fn unsigned(value: i32) -> u32 {
    value.try_into().unwrap_or(u32::MAX)
}

impl Editor {
    pub fn new(who: Who) -> Self {
        Self { who, selected: 0 }
    }

    fn change(&self, change: Change) -> Edit {
        Edit::Change { who: self.who, change }
    }

    fn fields(&self, scene: &Scene) -> Vec<EditorRow> {
        let mut fields = self.combatant(scene);
        fields.extend(headed("Statuses", self.statuses(scene)));
        fields.extend(headed("Abilities", self.abilities(scene)));
        let force = |label, success| {
            let is_on = scene.forced == Some(success);
            switch(label, is_on, Edit::Force { success: (!is_on).then_some(success) })
        };
        let fight = vec![
            field("add a combatant", "…", Adjuster::Add),
            force("next roll succeeds", true),
            force("next roll fails", false),
        ];
        fields.extend(headed("The fight", fight));
        for zone in scene.encounter().map.ids() {
            let tags = ZoneTag::VARIANTS.iter().map(|&tag| {
                let is_on = scene.zone(zone).has(tag);
                switch(&tag.to_string(), is_on, Edit::ZoneTag { zone, tag, on: !is_on })
            });
            fields.extend(headed(&format!("Zone {}", scene.zone(zone).name), tags.collect()));
        }
        fields
    }

    fn combatant(&self, scene: &Scene) -> Vec<EditorRow> {
        let (fighter, rules) = (&scene[self.who], scene.rules());
        let mut fields = vec![
            number("HP", fighter.hp, |value| Change::Hp { value }),
            number("maximum HP", fighter.max_hp, |value| Change::MaxHp { value }),
            number("morale", fighter.morale, |value| Change::Morale { value }),
        ];
        for &stat in Stat::VARIANTS {
            let own = scene.own_stat(self.who, AnyStat::Plain(stat));
            let name = &rules.stat_names[stat];
            fields.push(number(name, own, move |value| Change::Stat { stat, value }));
        }
        for (index, name) in rules.extra_stats.keys().enumerate() {
            let stat = ExtraId::at(index);
            let own = scene.own_stat(self.who, AnyStat::Extra(stat));
            fields.push(number(name, own, move |value| Change::ExtraStat { stat, value }));
        }
        for (resource, amount) in scene.holdings(self.who) {
            let name = &rules.resources[resource.index()].name;
            fields.push(number(name, amount, move |value| Change::Resource { resource, value }));
        }
        for state in State::SETTABLE {
            let toggle = self.change(Change::State { state, on: !fighter.is(state) });
            fields.push(switch(&state.to_string(), fighter.is(state), toggle));
        }
        fields.push(field("tags", &scene.encounter()[self.who].tags.join(", "), Adjuster::Tags));
        fields.push(field("zone", &scene.zone(fighter.zone).name, Adjuster::Zone));
        let removal = Adjuster::Button(self.change(Change::Remove));
        fields.push(field("remove from the fight", "", removal));
        fields
    }

    fn statuses(&self, scene: &Scene) -> Vec<EditorRow> {
        let mut rows = Vec::new();
        if !scene.content().statuses.is_empty() {
            rows.push(field("add a status", "…", Adjuster::GiveStatus));
        }
        for (status, held) in scene.statuses(self.who) {
            let (name, stacks, turns) = (&scene.content()[status].name, held.stacks, held.turns);
            rows.push(number(&format!("{name}: stacks"), stacks, move |stacks| Change::Status {
                status,
                stacks,
                turns,
            }));
            let mut lasting = number("  turns", turns.unwrap_or(0) as i32, move |turns| {
                Change::Status { status, stacks, turns: (turns != 0).then(|| unsigned(turns)) }
            });
            if turns.is_none() {
                lasting.value = "all".into();
            }
            let removal = self.change(Change::Status { status, stacks: 0, turns: None });
            rows.extend([lasting, field("  remove", "", Adjuster::Button(removal))]);
        }
        rows
    }

    fn abilities(&self, scene: &Scene) -> Vec<EditorRow> {
        let mut rows = Vec::new();
        for ability in scene.abilities(self.who) {
            let (own, used) = (&scene.content()[ability], scene.kit(self.who).use_of(ability));
            if own.cooldown.is_some() {
                rows.push(number(
                    &format!("{}: cooldown", own.name),
                    used.cooldown as i32,
                    move |turns| Change::Cooldown { ability, turns: unsigned(turns) },
                ));
            }
            if let Some(uses) = own.uses {
                rows.push(number(
                    &format!("{}: used, of {uses}", own.name),
                    used.times as i32,
                    move |times| Change::Uses { ability, times: unsigned(times) },
                ));
            }
        }
        rows
    }

    pub fn run(&mut self, command: Command, scene: &Scene) -> DialogNext {
        let mut fields = self.fields(scene);
        self.selected =
            moved(self.selected.min(fields.len() - 1), command.rows().unwrap_or(0), fields.len());
        let EditorRow { label, value, control, .. } = fields.swap_remove(self.selected);
        let (name, here) = (scene.name(self.who), scene[self.who].zone);
        let edit = |edit| DialogNext::Answer(Answer::Edit(edit));
        match (command, control) {
            (Command::NextPanel | Command::PreviousPanel, _) => {
                let is_listed = |&who: &Who| scene[who].is_fighting() || who == self.who;
                let all: Vec<_> = scene.encounter().everyone().filter(is_listed).collect();
                let steps = if command == Command::NextPanel { 1 } else { -1 };
                self.who = moved_among(&all, self.who, steps);
                DialogNext::Stay
            }
            (Command::Left, Adjuster::Number(value, set)) => edit(self.change(set(value - 1))),
            (Command::Right, Adjuster::Number(value, set)) => edit(self.change(set(value + 1))),
            (Command::Confirm, Adjuster::Number(_, set)) => DialogNext::Ask(
                Question::Number(self.who, set).ask(format!("{name}: {label}, now {value}"), ""),
            ),
            (Command::Confirm, Adjuster::Button(press)) => edit(press),
            (Command::Confirm, Adjuster::Tags) => DialogNext::Ask(
                Question::Tags(self.who).ask(format!("{name}: tags, with commas"), &value),
            ),
            (Command::Confirm, Adjuster::Zone) => {
                let zones = scene.encounter().map.ids().filter(|&zone| zone != here);
                let option =
                    |zone| (scene.zone(zone).name.clone(), self.change(Change::Zone { zone }));
                choose(format!("Place {name} in"), zones.map(option))
            }
            (Command::Confirm, Adjuster::GiveStatus) => {
                let all = (0..scene.content().statuses.len()).map(StatusId::at);
                let options =
                    all.filter(|&status| scene.stacks(self.who, status) == 0).map(|status| {
                        let own = &scene.content()[status];
                        let change = Change::Status { status, stacks: 1, turns: own.duration };
                        (own.name.clone(), self.change(change))
                    });
                choose(format!("Give {name}"), options)
            }
            (Command::Confirm, Adjuster::Add) => {
                let sheets = scene.rules().sheets.values().filter(|sheet| !sheet.is_player());
                let options = sheets.map(|sheet| {
                    let label = format!("{} ({}, side {})", sheet.name, sheet.entity, sheet.side);
                    (label, Edit::Add { entity: sheet.entity.clone(), zone: here })
                });
                choose(format!("Add to {}", scene.zone(here).name), options)
            }
            _ => DialogNext::Stay,
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, scene: &Scene) -> &'static [Hint] {
        // In the inspector's place, it hides none of the odds.
        let panel = canvas.drawn.dock.unwrap_or(area.centered_horizontally(Constraint::Length(44)));
        canvas.dialog(panel, &format!("Edit {}", scene.name(self.who)));
        let (mut rows, mut anchor) = (Vec::new(), 0);
        for (index, EditorRow { group, label, value, .. }) in
            self.fields(scene).into_iter().enumerate()
        {
            rows.extend(group.map(|group| (vec![Cell::text(&format!(" {group}"), HEADING)], None)));
            let is_selected = index == self.selected;
            anchor = if is_selected { rows.len() } else { anchor };
            let style = if is_selected { STRONG } else { PLAIN };
            let mut cells = vec![Cell::pointer(is_selected, "", PLAIN)];
            match value.width() {
                ..=WIDEST_VALUE => {
                    cells.extend([Cell::text(&label, style), Cell::text(&value, style)])
                }
                _ => cells.push(Cell::text(&format!("{label}: {value}"), style)),
            }
            rows.push((cells, Some(Click::DialogRow(index))));
        }
        let table = Table::default()
            .left("", exactly(1))
            .left("", Constraint::Fill(1))
            .right("", exactly(widest(&rows, 2)));
        table.with_margin().draw_around(canvas, inside(panel), rows, anchor);
        &[
            (Command::Down, "field"),
            (Command::Right, "less, more"),
            (Command::Confirm, "type or toggle"),
            (Command::NextPanel, "next combatant"),
        ]
    }
}
