//! The Actions panel: each action with its cost, chance and effect, and the odds after it.

use super::menu::{MenuRow, options, verb};
use super::odds::estimate;
use super::{FightView, Panel};
use crate::ai::Policy;
use crate::model::{Action, Choice};
use crate::narrate::{Offer, about, aim, label};
use crate::tui::canvas::{Canvas, Click, ListRow, inside};
use crate::tui::cells::{self, left, pointer, right};
use crate::tui::keymap::{Command, key};
use crate::tui::theme::{ACCENT, FAINT, GOOD, PLAIN, STRONG};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

/// The pointer and the key.
const MARGIN: usize = 3;
/// From this width there is room for the margin of the odds, and from the next for every word.
const ROOMY: usize = 70;
const WORDY: usize = 84;

/// The widths of a row's parts.
struct MenuColumns {
    is_roomy: bool,
    label: usize,
    cost: usize,
    chance: usize,
    effect: usize,
    odds: usize,
    total: usize,
}

impl FightView<'_> {
    pub(super) fn draw_actions(&self, canvas: &mut Canvas, panel: Rect) {
        let (menu, area) = (&self.tab.menu, inside(panel));
        let (columns, rows) = (self.action_columns(area.width.into()), menu.rows());
        self.draw_action_headings(canvas, panel, &columns);
        let selected = rows.iter().position(|&row| row == menu.selected).unwrap_or(0);
        let row = |position: usize| self.action_row(rows[position], &columns);
        canvas.long_list(area, rows.len(), selected, row);

        let spare = area.height.saturating_sub(rows.len() as u16 + 1);
        let below = Rect { y: area.bottom() - spare, height: spare, ..area };
        if spare > 1 {
            canvas.list(below, self.in_spare_rows(&columns, spare.into()), 0);
        }
        if let Some(note) = self.footnote(&columns, rows.len() > area.height.into()) {
            let note = cells::cut(&note, columns.total - 2);
            canvas.label(Rect { y: panel.bottom() - 1, ..panel }, 0, &note);
        }
    }

    /// The selected choice's folded targets, and then the actor's abilities in words.
    fn in_spare_rows(&self, columns: &MenuColumns, most: usize) -> Vec<ListRow> {
        let (menu, mut rows) = (&self.tab.menu, Vec::new());
        if let MenuRow::Offer { offer, .. } = menu.selected
            && menu.hidden(offer) > 0
        {
            let heading = format!("   Other targets ({})", key(Command::NextTarget));
            rows.push((Line::styled(heading, FAINT), None));
            let others = menu.targets(offer).skip(1).take(most);
            rows.extend(others.map(|row| self.action_row(row, columns)));
            rows.extend((rows.len() < most).then(ListRow::default));
        }
        for offer in &menu.offers {
            let Choice::Ability(ability) = offer.choice else { continue };
            let words =
                format!("{}: {}", offer.label, about::ability(self.scene().rules(), ability));
            let lines = cells::wrap(&words, columns.total - MARGIN - 1, "  ");
            if rows.len() + lines.len() > most {
                break;
            }
            rows.extend(lines.iter().map(|line| (Line::styled(format!("   {line}"), FAINT), None)));
        }
        rows
    }

    fn action_columns(&self, total: usize) -> MenuColumns {
        let (menu, is_roomy) = (&self.tab.menu, total >= ROOMY);
        let (chance, odds) = if is_roomy { (7, 9) } else { (4, 5) };
        let marks = if is_roomy { 4 } else { 3 };
        let room = total - MARGIN - chance - 1 - odds - marks;
        let labels = menu.offers.iter().flat_map(options).map(|&own| label(self.scene(), own));
        let longest = labels.map(|label| label.width()).max().unwrap_or(0);
        let longest = longest + if menu.folds && total >= WORDY { 5 } else { 2 };
        let price = menu.offers.iter().map(|offer| offer.price.width()).max().unwrap_or(0);
        let least_cost = if price > 0 { (price + 1).clamp(7, (room / 6).max(7)) } else { 0 };
        let label = longest.max(24).min(room - least_cost - (room / 4).max(9));
        let cost = if price > 0 { (price + 1).min((room - label) / 3).max(least_cost) } else { 0 };
        let effect = (room - label - cost).min(if menu.folds { 48 } else { 16 });
        MenuColumns { is_roomy, label, cost, chance, effect, odds, total }
    }

    fn draw_action_headings(&self, canvas: &mut Canvas, panel: Rect, columns: &MenuColumns) {
        let actor = self.playtest.fight().actor().map(|actor| self.scene().name(actor));
        let cost = MARGIN + columns.label;
        let effect = cost + columns.cost + columns.chance + 1;
        let odds = effect + columns.effect + columns.odds;
        canvas.title(
            Rect { width: cost as u16 + 1, ..panel },
            &format!("Actions: {}", actor.unwrap_or_default()),
            self.is_focused(Panel::Actions),
        );
        if columns.cost > 0 {
            canvas.label(panel, cost - 1, "cost");
        }
        let chance = if columns.is_roomy { "chance" } else { "%" };
        canvas.label(panel, effect - chance.len() - 2, chance);
        canvas.label(panel, effect - 1, "effect");
        let then = if columns.is_roomy { &format!("then {}", self.success()) } else { "win" };
        canvas.label(panel, odds - 1 - then.len().min(columns.odds), then);
    }

    /// The odds are the party's, so their best is no advice for anyone else.
    fn best(&self) -> Option<Action> {
        self.odds.menu().best.filter(|_| self.is_partys_turn())
    }

    fn is_partys_turn(&self) -> bool {
        let (scene, actor) = (self.scene(), self.playtest.fight().actor());
        actor.is_some_and(|actor| scene[actor].side == scene.encounter().party())
    }

    /// What the rows have no room for: all of the selected ability, or a best that may be hidden.
    fn footnote(&self, columns: &MenuColumns, scrolls: bool) -> Option<String> {
        let menu = &self.tab.menu;
        let whole = menu.offer(menu.selected).and_then(|offer| {
            let effect = &menu.preview(self.playtest.fight(), menu.selected)?.effect;
            let is_cut = offer.price.width() > columns.cost || effect.width() > columns.effect;
            let parts = [effect.as_str(), &offer.price].into_iter().filter(|part| !part.is_empty());
            is_cut.then(|| parts.collect::<Vec<_>>().join("; "))
        });
        whole.or_else(|| {
            let best = self.best().filter(|_| scrolls || menu.folds)?;
            let rate = estimate(self.odds.menu().after(best)?, false);
            Some(format!("★ {} {rate}", cells::cut(&label(self.scene(), best), columns.total - 14)))
        })
    }

    fn action_row(&self, row: MenuRow, columns: &MenuColumns) -> ListRow {
        let menu = &self.tab.menu;
        let mut spans = vec![pointer(row == menu.selected && self.leads(Panel::Actions))];
        match row {
            MenuRow::Policy => spans.push(self.leave_it().into()),
            MenuRow::Offer { offer, option } => {
                let (own, width) = (&menu.offers[offer], columns.total - MARGIN);
                let opens_verb =
                    option == 0 && (offer == 0 || verb(&menu.offers[offer - 1]) != verb(own));
                let hotkey = if opens_verb { key(Command::Select(verb(own))) } else { "" };
                spans.push(left(hotkey, 2, if own.options.is_ok() { ACCENT } else { FAINT }));
                match menu.action(row) {
                    Some(action) => spans.extend(self.allowed(row, own, action, columns)),
                    None => {
                        spans.push(left(&format!("{}: {}", own.label, own.why_not), width, FAINT))
                    }
                }
            }
        }
        let position = menu.all_rows().position(|own| own == row);
        (spans.into(), position.map(|position| Click::Row(Panel::Actions as usize, position)))
    }

    fn allowed(
        &self,
        row: MenuRow,
        offer: &Offer,
        action: Action,
        columns: &MenuColumns,
    ) -> Vec<Span<'static>> {
        let (menu, scene) = (&self.tab.menu, self.scene());
        let style = if row == menu.selected { STRONG } else { PLAIN };
        let (is_further, hidden) = match row {
            MenuRow::Offer { offer, option: 0 } => (false, menu.hidden(offer)),
            _ => (menu.folds, 0),
        };
        let more = match hidden {
            0 => " ".into(),
            _ if columns.is_roomy => format!(" +{hidden} "),
            _ => "+ ".into(),
        };
        let (whole, target) = (label(scene, action), aim(scene, action));
        let bare = format!("{} ", offer.label);
        let (deed, target) = match whole.strip_suffix(&target) {
            Some(_) if is_further => ("  ", target.as_str()),
            Some(_) if action.ability().is_some() && columns.total < WORDY => {
                (bare.as_str(), target.as_str())
            }
            Some(deed) => (deed, target.as_str()),
            None => (whole.as_str(), ""),
        };
        let name = named(deed, target, columns.label - more.len(), style);
        let more = left(&more, columns.label - name.width(), FAINT);

        let brief = |text: &str| match columns.total >= if menu.folds { WORDY } else { ROOMY } {
            true => text.to_owned(),
            false => text.replace(" damage", " dmg").replace("cooldown ", "cd "),
        };
        let price = if is_further { String::new() } else { brief(&offer.price) };
        let preview = menu.preview(self.playtest.fight(), row);
        let chance = preview.and_then(|preview| preview.chance.as_ref()).map(|chance| {
            let whole = format!("{chance}%");
            if whole.width() > columns.chance { format!("{}%+", chance.low) } else { whole }
        });
        let effect = brief(preview.map_or("", |preview| &preview.effect));
        let after = self.odds.menu().after(action).map(|rate| estimate(rate, columns.is_roomy));
        let mark = match (self.best() == Some(action), menu.suggestion == Some(action)) {
            (true, true) if columns.is_roomy => Span::styled(" ★ai", GOOD),
            (true, _) => Span::styled(" ★", GOOD),
            (false, true) => Span::styled(" ai", FAINT),
            (false, false) => Span::raw(""),
        };
        vec![
            name,
            more,
            left(&clauses(&price, columns.cost), columns.cost, FAINT),
            right(&chance.unwrap_or_default(), columns.chance, style),
            " ".into(),
            left(&clauses(&effect, columns.effect), columns.effect, style),
            right(after.as_deref().unwrap_or("…"), columns.odds, style),
            mark,
        ]
    }

    fn leave_it(&self) -> String {
        let is_own = self.playtest.fight().actor().is_some_and(|own| self.playtest.controls(own));
        match self.playtest.player().policy {
            policy if is_own && self.is_partys_turn() && policy != Policy::Ai => {
                format!("  Let {policy} act, and see why")
            }
            _ => "  Let the AI act, and see why".into(),
        }
    }
}

/// As many whole clauses as fit, and an ellipsis for the rest.
fn clauses(text: &str, width: usize) -> String {
    let mut starts = text.rmatch_indices(", ").map(|(end, _)| format!("{}…", &text[..end]));
    match text.width() > width {
        true => {
            starts.find(|start| start.width() <= width).unwrap_or_else(|| cells::cut(text, width))
        }
        false => text.into(),
    }
}

/// A label in which both the deed and its target can still be told when they have to be shortened.
fn named(deed: &str, target: &str, width: usize, style: Style) -> Span<'static> {
    let least = target.width().min(width * 2 / 5);
    let deed = match deed.width() + least > width {
        true => format!("{} ", cells::cut(deed.trim_end(), width - least - 1)),
        false => deed.into(),
    };
    let target = cells::name(target, width - deed.width(), style);
    Span::styled(format!("{deed}{}", target.content).trim_end().to_owned(), style)
}
