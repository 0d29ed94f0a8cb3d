//! The Interception panel: who would step in for the selected combatant.

use super::{FightView, Panel};
use crate::engine::forecast::Screen;
use crate::formula::intercept::{self, Ineligible};
use crate::model::{Scene, Who};
use crate::text::percent;
use crate::tui::canvas::{Canvas, inside, padded};
use crate::tui::cells;
use crate::tui::click::Click;
use crate::tui::table::{Cell, Table, exactly};
use crate::tui::theme::{ACCENT, ALERT, FAINT, PLAIN, STRONG};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

/// The panel's rows.
pub fn allies(scene: &Scene, subject: Who) -> Vec<Who> {
    Screen::order(scene, subject).filter(|_| scene[subject].is_fighting()).collect()
}

impl FightView<'_> {
    /// Whom the panel is about. While the user is not choosing that, it is someone who is covered.
    pub(super) fn protected(&self) -> Who {
        let (scene, subject) = (self.scene(), self.tab.subject);
        let is_chosen = self.leads(Panel::Zones) || self.leads(Panel::Interception);
        let mut party =
            [subject].into_iter().chain(scene.members(scene.encounter().party()).iter());
        let covered =
            party.find(|&who| scene[who].is_fighting() && intercept::is_screened(&scene[who]));
        covered.filter(|_| !is_chosen).unwrap_or(subject)
    }

    pub(super) fn draw_interception(&self, canvas: &mut Canvas, panel: Rect) {
        let (scene, subject) = (self.scene(), self.protected());
        let (name, width) = (scene.name(subject), usize::from(inside(panel).width) - 2);
        let long = format!("Interception: who covers {name}");
        let title = if long.width() <= width { &long } else { "Interception" };
        canvas.title(panel, title, self.is_focused(Panel::Interception));
        let screen = match Screen::of(scene, subject) {
            Ok(screen) if scene[subject].is_fighting() && !screen.0.is_empty() => screen,
            other => {
                let (text, style) = match other {
                    Err(fault) => (fault.to_string(), ALERT),
                    Ok(_) if scene[subject].is_fighting() => {
                        (format!("{name} has no ally to step in."), FAINT)
                    }
                    Ok(_) => (format!("{name} is out of the fight."), FAINT),
                };
                return canvas.paragraph(padded(panel), &text, style);
            }
        };

        let longest = screen.0.iter().map(|&(ally, _)| scene.name(ally).width()).max().unwrap_or(0);
        let names = longest.clamp(6, (width - 6).min(18));
        let bar = width.saturating_sub(names + 7);
        let table = Table::default()
            .left("", exactly(1))
            .left("", exactly(names))
            .left("", exactly(if bar >= 3 { bar } else { 0 }))
            .right("", Fill(1))
            .with_margin();
        let odds = |name, share, style| {
            [
                Cell::name(name, style),
                Cell::Bar(share, None, ACCENT),
                Cell::text(&percent(share, 0), style),
            ]
        };
        let selected = self.tab.ally.min(screen.0.len() - 1);
        let rows = screen.0.iter().enumerate().map(|(row, &(ally, chance))| {
            let mut cells =
                vec![Cell::pointer(row == selected && self.leads(Panel::Interception), "", PLAIN)];
            match chance {
                Ok(chance) => {
                    cells.extend(odds(scene.name(ally), f64::from(chance) / 100.0, PLAIN))
                }
                Err(reason) => {
                    let reason = brief(reason);
                    let name =
                        cells::name(scene.name(ally), width.saturating_sub(reason.len() + 2));
                    let name = cells::left(&name, width.saturating_sub(reason.len() + 1), FAINT);
                    cells.push(Cell::Line(vec![name, reason.into()].into()));
                }
            }
            (cells, Some(Click::Ally(row)))
        });
        let head = u16::from(long.width() > width && inside(panel).height > 3);
        let listed = (screen.0.len() as u16).min(inside(panel).height.saturating_sub(head + 1));
        let [whom, list, total] =
            Layout::vertical([Length(head), Length(listed), Fill(1)]).areas(inside(panel));
        canvas.line(whom, Line::styled(cells::cut(&format!(" for {name}"), width + 1), FAINT));
        table.draw_around(canvas, list, rows.collect(), selected);
        if intercept::is_screened(&scene[subject]) {
            let cells = [Cell::BLANK].into_iter().chain(odds("anyone", screen.anyone(), STRONG));
            table.draw(canvas, total, vec![(cells.collect(), None)]);
        } else {
            canvas.paragraph(total.inner(Margin::new(1, 0)), "Allies do not cover it.", FAINT);
        }
    }
}

/// The inspector gives the reason in full.
fn brief(reason: Ineligible) -> String {
    match reason {
        Ineligible::Elsewhere => "elsewhere".into(),
        Ineligible::Unscreened => "cannot".into(),
        _ => reason.to_string(),
    }
}
