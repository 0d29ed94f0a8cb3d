//! The Actions panel: each action with its cost, chance and effect, and the odds after it.

use super::menu::{MenuRow, options, verb};
use super::odds::rounded;
use super::{FightView, Panel};
use crate::ai::Policy;
use crate::model::{Action, Choice};
use crate::narrate::{Offer, about, aim, label};
use crate::text::wrap;
use crate::tui::canvas::{Canvas, inside};
use crate::tui::cells;
use crate::tui::click::Click;
use crate::tui::keymap::{Command, key};
use crate::tui::table::{Cell, Row, Table, exactly};
use crate::tui::theme::{ACCENT, FAINT, GOOD, PLAIN, STRONG};
use ratatui::layout::Constraint::Fill;
use ratatui::layout::Rect;
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

const TITLE: &str = "Actions";
/// From this width there is room for the margin of the odds, and from the next for every word.
const ROOMY: usize = 70;
const WORDY: usize = 84;
/// What the key, the chance, the odds and the mark take with their spaces, in a narrow panel and a roomy one.
const NARROW_FIXED: usize = 17;
const ROOMY_FIXED: usize = 25;
const LEAST_COST: usize = 7;
const LEAST_EFFECT: usize = 8;
/// The width that the effects need for their name to stand beside the long one of the odds.
const NAMED_EFFECT: usize = 12;

/// The widths of the panel, and of the columns whose words are chosen to fit.
struct Widths {
    total: usize,
    label: usize,
    cost: usize,
    effect: usize,
}

impl Widths {
    fn is_roomy(&self) -> bool {
        self.total >= ROOMY
    }
}

impl FightView<'_> {
    pub(super) fn draw_actions(&self, canvas: &mut Canvas, panel: Rect) {
        let (menu, area) = (&self.tab.menu, inside(panel));
        let (widths, listed) = (self.action_widths(area.width.into()), menu.rows());
        let (chance, odds, then) = match widths.is_roomy() {
            true if widths.effect < NAMED_EFFECT => (("chance", 7), 8, "win".into()),
            true => (("chance", 7), 8, format!("then {}", self.success())),
            false => (("%", 4), 4, "win".into()),
        };
        let table = Table::default()
            .left("", exactly(2))
            .left("", exactly(widths.label))
            .left(if widths.label > TITLE.len() { "cost" } else { "" }, exactly(widths.cost))
            .right(chance.0, exactly(chance.1))
            .left("effect", exactly(widths.effect))
            .right(&then, exactly(odds))
            .left("", Fill(1));
        let names = table.name_columns(canvas, area, panel.y).unwrap_or(area);
        let actor = self.actor().map(|actor| self.scene().name(actor));
        let title = format!("{TITLE}: {}", actor.unwrap_or_default());
        let has_room = title.width() + 3 <= (names.x - panel.x).into();
        let title = if has_room { &title } else { TITLE };
        canvas.title(panel, title, self.is_focused(Panel::Actions));

        // A row plays its action, so only those on show are made.
        let selected = listed.iter().position(|&row| row == menu.selected).unwrap_or(0);
        let shown = &listed[canvas.scroll_around(area, 1, listed.len(), selected)];
        let mut rows: Vec<_> = shown.iter().map(|&row| self.action_row(row, &widths)).collect();
        if let spare @ 2.. = usize::from(area.height).saturating_sub(listed.len() + 1) {
            rows.push(Row::default());
            rows.extend(self.in_spare_rows(&widths, spare));
        }
        table.draw(canvas, area, rows);
        if let Some(note) = self.footnote(&widths, shown.len() < listed.len()) {
            canvas.footnote(panel, &note);
        }
    }

    /// The selected choice's folded targets, and then the actor's abilities in words.
    fn in_spare_rows(&self, widths: &Widths, most: usize) -> Vec<Row> {
        let (menu, mut rows) = (&self.tab.menu, Vec::new());
        let note = |text: &str| (vec![Cell::BLANK, Cell::text(text, FAINT)], None);
        if let MenuRow::Offer { offer, .. } = menu.selected
            && menu.hidden(offer) > 0
        {
            rows.push(note(&format!("Other targets ({})", key(Command::NextTarget))));
            let others = menu.targets(offer).skip(1).take(most);
            rows.extend(others.map(|row| self.action_row(row, widths)));
            rows.push(Row::default());
        }
        for offer in &menu.offers {
            let Choice::Ability(ability) = offer.choice else { continue };
            let words =
                format!("{}: {}", offer.label, about::ability(self.scene().rules(), ability));
            let lines = wrap(&words, widths.total - 4, "  ");
            if rows.len() + lines.len() > most {
                break;
            }
            rows.extend(lines.iter().map(|line| note(line)));
        }
        rows
    }

    /// The width, with its borders, at which a narrow panel has every name whole.
    pub(super) fn actions_width(&self) -> u16 {
        let cost = if self.price_width(0) > 0 { LEAST_COST + 1 } else { 0 };
        (NARROW_FIXED + self.label_widths(0)[1].min(ROOMY) + cost + LEAST_EFFECT + 2) as u16
    }

    /// What the labels need: with each target down to its last word, and whole.
    fn label_widths(&self, total: usize) -> [usize; 2] {
        let mut widest = [0; 2];
        for offer in &self.tab.menu.offers {
            let more = self.more(options(offer).len().saturating_sub(1), total).len();
            for (option, &action) in options(offer).iter().enumerate() {
                let (deed, target) = self.label_parts(offer, option, action, total);
                let own = [cells::least_name_width(&target), target.width()];
                widest = [0, 1].map(|form| widest[form].max(deed.width() + own[form] + more));
            }
        }
        widest
    }

    fn price_width(&self, total: usize) -> usize {
        let prices =
            self.tab.menu.offers.iter().map(|offer| self.brief(&offer.price, total).width());
        prices.max().unwrap_or(0)
    }

    /// Names come first. The cost gives way to them, as the footnote can give it.
    fn action_widths(&self, total: usize) -> Widths {
        let room = total - if total >= ROOMY { ROOMY_FIXED } else { NARROW_FIXED };
        let ([least, whole], price) = (self.label_widths(total), self.price_width(total));
        let has_cost = price > 0 && least.min(ROOMY / 2) + LEAST_COST + LEAST_EFFECT < room;
        let (room, least_cost) = if has_cost { (room - 1, LEAST_COST) } else { (room, 0) };
        let usual = if total >= ROOMY { 23 } else { 0 };
        let label = whole.max(usual).min(room - least_cost - LEAST_EFFECT);
        let cost = if has_cost { price.min((room - label) / 3).max(LEAST_COST) } else { 0 };
        let effect = (room - label - cost).min(if self.tab.menu.folds { 48 } else { 16 });
        Widths { total, label, cost, effect }
    }

    /// An option's label as its deed, with any space after it, and its target. In a menu that folds,
    /// only the first names the deed.
    fn label_parts(
        &self,
        offer: &Offer,
        option: usize,
        action: Action,
        total: usize,
    ) -> (String, String) {
        let (whole, target) = (label(self.scene(), action), aim(self.scene(), action));
        match whole.strip_suffix(&target).filter(|_| !target.is_empty()) {
            Some(_) if option > 0 && self.tab.menu.folds => ("  ".into(), target),
            Some(_) if action.ability().is_some() && total < WORDY => {
                (format!("{} ", offer.label), target)
            }
            Some(deed) => (deed.into(), target),
            None => (whole, String::new()),
        }
    }

    /// What follows the label of a choice with so many folded targets.
    fn more(&self, hidden: usize, total: usize) -> String {
        match hidden {
            _ if hidden == 0 || !self.tab.menu.folds => String::new(),
            _ if total >= ROOMY => format!(" +{hidden}"),
            _ => "+".into(),
        }
    }

    fn brief(&self, text: &str, total: usize) -> String {
        if total >= if self.tab.menu.folds { WORDY } else { ROOMY } {
            return text.into();
        }
        let short = [
            (" damage", " dmg"),
            ("cooldown ", "cd "),
            (" uses left", " left"),
            (" use left", " left"),
        ];
        short.iter().fold(text.into(), |text, (long, short)| text.replace(long, short))
    }

    /// The odds are the party's, so their best is no advice for anyone else.
    fn best(&self) -> Option<Action> {
        self.odds.menu.best.filter(|_| self.is_partys_turn())
    }

    fn is_partys_turn(&self) -> bool {
        let scene = self.scene();
        self.actor().is_some_and(|actor| scene[actor].side == scene.encounter().party())
    }

    /// What the rows have no room for: all of the selected choice, or a best that may be hidden.
    fn footnote(&self, widths: &Widths, scrolls: bool) -> Option<String> {
        let menu = &self.tab.menu;
        let whole = menu.offer(menu.selected).and_then(|offer| {
            let Some(preview) = menu.preview(self.playtest.fight(), menu.selected) else {
                let is_cut = offer.label.width() + offer.why_not.width() + 5 > widths.total;
                return is_cut.then(|| offer.why_not.clone());
            };
            let is_cut =
                offer.price.width() > widths.cost || preview.effect.width() > widths.effect;
            let parts =
                [offer.price.as_str(), &preview.effect].into_iter().filter(|part| !part.is_empty());
            is_cut.then(|| parts.collect::<Vec<_>>().join("; "))
        });
        whole.or_else(|| {
            let best = self.best().filter(|_| scrolls || menu.folds)?;
            let rate = rounded(self.odds.menu.after(best)?, false);
            Some(format!("★ {} {rate}", cells::cut(&label(self.scene(), best), widths.total - 14)))
        })
    }

    fn action_row(&self, row: MenuRow, widths: &Widths) -> Row {
        let menu = &self.tab.menu;
        let is_selected = row == menu.selected && self.leads(Panel::Actions);
        let MenuRow::Offer { offer, option } = row else {
            let cells =
                vec![Cell::pointer(is_selected, "", PLAIN), Cell::text(&self.leave_it(), PLAIN)];
            return (cells, Some(Click::Action(row)));
        };
        let own = &menu.offers[offer];
        let opens_verb = option == 0 && (offer == 0 || verb(&menu.offers[offer - 1]) != verb(own));
        let hotkey = if opens_verb { key(Command::Select(verb(own))) } else { "" };
        let style = if own.options.is_ok() { ACCENT } else { FAINT };
        let mut cells = vec![Cell::pointer(is_selected, hotkey, style)];
        match menu.action(row) {
            Some(action) => cells.extend(self.allowed(offer, option, action, widths)),
            None => cells.push(Cell::text(&format!("{}: {}", own.label, own.why_not), FAINT)),
        }
        (cells, Some(Click::Action(row)))
    }

    /// The cells after the key, for an option of the offer at an index.
    fn allowed(&self, index: usize, option: usize, action: Action, widths: &Widths) -> [Cell; 6] {
        let (menu, total) = (&self.tab.menu, widths.total);
        let (row, offer) = (MenuRow::Offer { offer: index, option }, &menu.offers[index]);
        let style = if row == menu.selected { STRONG } else { PLAIN };
        let (deed, target) = self.label_parts(offer, option, action, total);
        let more = self.more(if option == 0 { menu.hidden(index) } else { 0 }, total);
        let name = shortened(&deed, &target, widths.label - more.len());

        let price =
            if option > 0 && menu.folds { String::new() } else { self.brief(&offer.price, total) };
        let preview = menu.preview(self.playtest.fight(), row);
        let chance = preview.and_then(|preview| preview.chance).map(|chance| {
            let is_whole = chance.low == chance.high || widths.is_roomy();
            if is_whole { format!("{chance}%") } else { format!("{}%+", chance.low) }
        });
        let effect = self.brief(preview.map_or("", |preview| &preview.effect), total);
        let after = self.odds.menu.after(action).map(|rate| rounded(rate, widths.is_roomy()));
        [
            Cell::Line(vec![Span::styled(name, style), Span::styled(more, FAINT)].into()),
            Cell::text(&clauses(&price, widths.cost), FAINT),
            Cell::text(&chance.unwrap_or_default(), style),
            Cell::text(&clauses(&effect, widths.effect), style),
            Cell::text(after.as_deref().unwrap_or("…"), style),
            match (self.best() == Some(action), menu.suggestion == Some(action)) {
                (true, true) if widths.is_roomy() => Cell::text("★ai", GOOD),
                (true, _) => Cell::text("★", GOOD),
                (false, true) => Cell::text("ai", FAINT),
                (false, false) => Cell::BLANK,
            },
        ]
    }

    fn leave_it(&self) -> String {
        let is_own = self.actor().is_some_and(|own| self.playtest.controls(own));
        match self.playtest.player().policy {
            policy if is_own && self.is_partys_turn() && policy != Policy::Ai => {
                format!("Let {policy} act, and see why")
            }
            _ => "Let the AI act, and see why".into(),
        }
    }
}

/// As many whole clauses as fit, and an ellipsis for the rest.
fn clauses(text: &str, width: usize) -> String {
    let starts = text.rmatch_indices(", ").map(|(end, _)| format!("{}…", &text[..end]));
    let mut forms = [text.to_owned()].into_iter().chain(starts);
    forms.find(|form| form.width() <= width).unwrap_or_else(|| text.into())
}

/// A label in which both the deed and its target can still be told when they have to be shortened.
fn shortened(deed: &str, target: &str, width: usize) -> String {
    let least = cells::least_name_width(target).min(width * 2 / 5);
    let deed = match deed.width() + least > width {
        true if target.is_empty() => cells::cut(deed, width),
        true => format!("{} ", cells::cut(deed.trim_end(), width - least - 1)),
        false => deed.into(),
    };
    format!("{deed}{}", cells::name(target, width - deed.width()))
}
