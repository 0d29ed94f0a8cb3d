//! The rows of the menu, and which is selected. A long menu is folded to one row for each choice,
//! with its best target.

use crate::ai::{self, Player, Policy};
use crate::engine::Fight;
use crate::model::{Action, Choice, Controls, Verb};
use crate::narrate::{Offer, Page, Preview, inspect, offers, preview};
use crate::tui::keymap::moved_among;
use std::cell::OnceCell;

/// A menu without abilities lists every target, up to this many actions.
const MOST_UNFOLDED: usize = 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MenuRow {
    /// One target of an offer, by their positions. A refused offer has one row too.
    Offer { offer: usize, option: usize },
    /// Leaves the turn to the AI or the policy.
    #[default]
    Policy,
}

#[derive(Default)]
pub struct Menu {
    pub offers: Vec<Offer>,
    /// For each option of each offer. They play its action, so each is made when it is first shown.
    forecasts: Vec<Vec<(OnceCell<Preview>, OnceCell<Page>)>>,
    pub folds: bool,
    /// In a menu that folds, the offer whose targets are all listed.
    open: Option<usize>,
    pub selected: MenuRow,
    /// The verb whose key made that selection, which the same key moves on from.
    sought: Option<Verb>,
    /// What the rules' AI would do.
    pub suggestion: Option<Action>,
}

pub fn verb(offer: &Offer) -> Verb {
    match offer.choice {
        Choice::Plain(verb) => verb,
        Choice::Ability(_) => Verb::Use,
    }
}

pub fn options(offer: &Offer) -> &[Action] {
    offer.options.as_deref().unwrap_or_default()
}

/// Whether an offer goes to the end. An ability keeps its row while it cannot be used, so that the
/// hand can learn the menu.
fn is_idle(offer: &Offer) -> bool {
    offer.options.is_err() && verb(offer) != Verb::Use
}

impl Menu {
    /// It opens on what the player's policy would do.
    pub fn new(fight: &Fight, player: Player) -> Self {
        let Some(actor) = fight.actor() else { return Self::default() };
        let (mut offers, favorite) = (offers(fight), fight.suggestion_of(player));
        offers.sort_by_cached_key(|offer| usize::from(is_idle(offer)));
        let folds = offers.iter().any(|offer| verb(offer) == Verb::Use)
            || offers.iter().flat_map(options).count() > MOST_UNFOLDED;
        if folds {
            let judge = Player { controls: Controls::Party, policy: Policy::Skilled };
            let weighed = ai::explain(fight.scene(), actor, judge).map(|(_, why)| why.weighed);
            let weighed = weighed.unwrap_or_default();
            let rank = |&action: &Action| {
                let place = weighed.iter().position(|own| own.action == action);
                if Some(action) == favorite { 0 } else { 1 + place.unwrap_or(weighed.len()) }
            };
            let allowed = offers.iter_mut().filter_map(|offer| offer.options.as_mut().ok());
            allowed.for_each(|options| options.sort_by_cached_key(rank));
        }
        let blank = |offer| options(offer).iter().map(|_| Default::default()).collect();
        let forecasts = offers.iter().map(blank).collect();
        let mut menu =
            Self { offers, forecasts, folds, suggestion: fight.suggestion(), ..Self::default() };
        let first = MenuRow::Offer { offer: 0, option: 0 };
        menu.selected =
            menu.rows().into_iter().find(|&row| menu.action(row) == favorite).unwrap_or(first);
        menu
    }

    /// It is when nobody is to act.
    pub fn is_empty(&self) -> bool {
        self.offers.is_empty()
    }

    /// A row for each target of an offer.
    pub fn targets(&self, offer: usize) -> impl Iterator<Item = MenuRow> + use<> {
        let count = options(&self.offers[offer]).len().max(1);
        (0..count).map(move |option| MenuRow::Offer { offer, option })
    }

    /// How many of an offer's targets have no row.
    pub fn hidden(&self, offer: usize) -> usize {
        let is_folded = self.folds && self.open != Some(offer);
        if is_folded { options(&self.offers[offer]).len().saturating_sub(1) } else { 0 }
    }

    /// Those that are listed.
    pub fn rows(&self) -> Vec<MenuRow> {
        let listed =
            |offer| self.targets(offer).take(if self.hidden(offer) > 0 { 1 } else { usize::MAX });
        (0..self.offers.len()).flat_map(listed).chain([MenuRow::Policy]).collect()
    }

    /// The rows that are worth room: not those of the plain actions that are refused.
    pub fn height(&self) -> usize {
        self.rows().len() - self.offers.iter().filter(|offer| is_idle(offer)).count()
    }

    /// Every row, listed or not.
    pub fn all_rows(&self) -> impl Iterator<Item = MenuRow> {
        (0..self.offers.len()).flat_map(|offer| self.targets(offer)).chain([MenuRow::Policy])
    }

    pub fn offer(&self, row: MenuRow) -> Option<&Offer> {
        let MenuRow::Offer { offer, .. } = row else { return None };
        self.offers.get(offer)
    }

    pub fn action(&self, row: MenuRow) -> Option<Action> {
        let MenuRow::Offer { option, .. } = row else { return None };
        options(self.offer(row)?).get(option).copied()
    }

    fn forecast(&self, row: MenuRow) -> Option<&(OnceCell<Preview>, OnceCell<Page>)> {
        let MenuRow::Offer { offer, option } = row else { return None };
        self.forecasts.get(offer)?.get(option)
    }

    pub fn preview(&self, fight: &Fight, row: MenuRow) -> Option<&Preview> {
        let action = self.action(row)?;
        Some(self.forecast(row)?.0.get_or_init(|| preview(fight, action)))
    }

    /// The inspector's page for a row's action.
    pub fn page(&self, fight: &Fight, row: MenuRow) -> Option<&Page> {
        let action = self.action(row)?;
        Some(self.forecast(row)?.1.get_or_init(|| inspect::action(fight, action)))
    }

    /// The listed actions, from the nearest to the selection outward.
    pub fn nearest_actions(&self) -> impl Iterator<Item = Action> {
        let mut rows: Vec<_> = self.rows().into_iter().enumerate().collect();
        let selected = rows.iter().position(|&(_, row)| row == self.selected).unwrap_or(0);
        rows.sort_by_cached_key(|&(position, _)| position.abs_diff(selected));
        rows.into_iter().filter_map(|(_, row)| self.action(row))
    }

    pub fn select(&mut self, row: MenuRow) {
        if let MenuRow::Offer { offer, option: 1.. } = row {
            self.open = Some(offer);
        }
        (self.selected, self.sought) = (row, None);
    }

    pub fn move_by(&mut self, steps: isize) {
        self.select(moved_among(&self.rows(), self.selected, steps));
    }

    pub fn move_target(&mut self, steps: isize) {
        if let MenuRow::Offer { offer, .. } = self.selected {
            self.select(moved_among(&Vec::from_iter(self.targets(offer)), self.selected, steps));
        }
    }

    /// Goes through the targets of a plain action, or through the abilities.
    pub fn seek(&mut self, sought: Verb) {
        let is_sought = |row| self.offer(row).is_some_and(|offer| verb(offer) == sought);
        let is_stop = |row| sought != Verb::Use || matches!(row, MenuRow::Offer { option: 0, .. });
        let rows = self.all_rows().filter(|&row| row == self.selected || is_stop(row));
        let rows: Vec<_> = rows.filter(|&row| is_sought(row)).collect();
        match rows.first() {
            // The first press keeps a selection that is of that verb already.
            _ if is_sought(self.selected) => {
                self.select(moved_among(&rows, self.selected, (self.sought == Some(sought)).into()))
            }
            Some(&first) => self.select(first),
            None => {}
        }
        self.sought = Some(sought);
    }
}
