//! The Actions panel: each action with its chance, its effect and the odds of victory after it.

use super::odds::estimate;
use super::{FightView, Panel};
use crate::ai::Policy;
use crate::tui::canvas::{Canvas, Click, ListRow, inside};
use crate::tui::cells::{self, left, pointer, right};
use crate::tui::keymap::{Command, key};
use crate::tui::theme::{ACCENT, FAINT, GOOD, PLAIN, STRONG};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

const EFFECT: usize = 12;

impl FightView<'_> {
    pub(super) fn draw_actions(&self, canvas: &mut Canvas, panel: Rect) {
        let (fight, menu) = (self.playtest.fight(), &self.tab.menu);
        let width = usize::from(inside(panel).width);
        // When it is narrow, the header's margin stands for all.
        let (chance, victory, gap) = if width >= 60 { (7, 10, 3) } else { (4, 4, 1) };
        let longest = menu.iter().map(|item| item.label.width()).max().unwrap_or(0).max(20) + 2;
        let label = (width - 3 - chance - gap - EFFECT - victory - 3).min(longest.max(28));
        let title = fight
            .actor()
            .map(|actor| format!("Actions: {}", self.scene().name(actor)))
            .unwrap_or_default();
        canvas.title(
            Rect { width: label as u16 + 6, ..panel },
            &title,
            self.is_focused(Panel::Actions),
        );
        let start = 3 + label + chance;
        canvas.label(
            panel,
            if width >= 60 { start - 7 } else { start - 2 },
            if width >= 60 { "chance" } else { "%" },
        );
        canvas.label(panel, start + gap - 1, "effect");
        canvas.label(
            panel,
            start + gap + EFFECT - 1,
            if width >= 60 { "then victory" } else { "win" },
        );

        let (scene, suggestion, odds) = (self.scene(), fight.suggestion(), self.odds.menu());
        // The odds are the party's, so their best is no advice for anyone else.
        let is_party =
            fight.actor().is_some_and(|actor| scene[actor].side == scene.encounter().party());
        let best = odds.best.filter(|_| is_party);
        if let Some((action, rate)) = best
            .and_then(|best| Some((best, odds.after(best)?)))
            .filter(|_| menu.len() >= inside(panel).height.into())
        {
            let pinned = format!(
                "★ {} {}",
                cells::cut(&crate::narrate::label(scene, action), width - 14),
                estimate(rate, false)
            );
            canvas.label(Rect { y: panel.bottom() - 1, ..panel }, 0, &pinned);
        }
        let pointer = |row: usize| {
            if self.leads(Panel::Actions) {
                pointer(row == self.tab.action)
            } else {
                Span::raw(" ")
            }
        };
        let click = |row| Some(Click::Row(Panel::Actions as usize, row));
        let rows = menu.iter().enumerate().map(|(row, item)| {
            let opens_verb = row == 0 || menu[row - 1].verb != item.verb;
            let hotkey =
                left(if opens_verb { key(Command::Select(item.verb)) } else { "" }, 2, ACCENT);
            let Ok(action) = item.action else {
                let refusal = left(&format!("{}: {}", item.label, item.effect), width - 3, FAINT);
                return (
                    Line::from(vec![pointer(row), hotkey.patch_style(FAINT), refusal]),
                    click(row),
                );
            };
            let style = if row == self.tab.action { STRONG } else { PLAIN };
            let after = odds.after(action).map(|rate| estimate(rate, width >= 60));
            let mark = match (best == Some(action), suggestion == Some(action)) {
                (true, true) if width >= 60 => Span::styled(" ★ai", GOOD),
                (true, _) => Span::styled(" ★", GOOD),
                (false, true) => Span::styled(" ai", FAINT),
                (false, false) => Span::raw(""),
            };
            let spans = vec![
                pointer(row),
                hotkey,
                named(&item.label, label, style),
                right(
                    &item.chance.map(|chance| format!("{chance}%")).unwrap_or_default(),
                    chance,
                    style,
                ),
                Span::raw(" ".repeat(gap)),
                left(&item.effect, EFFECT, style),
                right(after.as_deref().unwrap_or("…"), victory - usize::from(width >= 60), style),
                mark,
            ];
            (spans.into(), click(row))
        });
        let is_own = fight.actor().is_some_and(|actor| is_party && self.playtest.controls(actor));
        let leave_it = match self.playtest.player().policy {
            policy if is_own && policy != Policy::Ai => format!("  Let {policy} act"),
            _ => "  Let the AI act, and see why".into(),
        };
        let last = Line::from(vec![pointer(menu.len()), Span::raw(leave_it)]);
        let rows: Vec<ListRow> = rows.chain([(last, click(menu.len()))]).collect();
        canvas.list(inside(panel), rows, self.tab.action);
    }
}

/// A label whose verb stays when the name after it has to be shortened.
fn named(label: &str, width: usize, style: Style) -> Span<'static> {
    let (verb, name) = label.split_once(' ').unwrap_or((label, ""));
    let name = cells::name(name, width.saturating_sub(verb.len() + 1), style);
    left(&format!("{verb} {}", name.content), width, style)
}
