//! The Fight tab: what is selected in each panel, and how keys move that.

mod actions;
mod estimate;
mod goals;
mod inspector;
mod interception;
mod layout;
mod map;
mod menu;
mod narration;
mod odds;
mod past;
mod roster;
mod stage;
mod summary;
mod timeline;
mod view;
mod zones;

pub use estimate::OddsNews;
pub use menu::MenuRow;
pub use narration::{LineId, search as search_narration};
pub use odds::Odds;
pub use view::FightView;

use super::click::Click;
use super::keymap::{Command, moved, moved_among};
use super::reply::SearchText;
use crate::engine::{Event, Refusal};
use crate::model::{Action, Presence, Who};
use crate::narrate::Offer;
use crate::playtest::Playtest;
use map::Charts;
use menu::Menu;
use past::{Past, PastQuery};
use strum::VariantArray;

/// In the order that Tab visits them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, VariantArray)]
pub enum Panel {
    #[default]
    Actions,
    Zones,
    Interception,
    Narration,
    Inspector,
}

/// What Enter asks for.
pub enum Confirmed {
    /// An action, or the AI's choice.
    Act(Option<Action>),
    Refuse(Refusal),
    Rewind(usize),
    Nothing,
}

#[derive(Default)]
pub struct FightTab {
    /// The panel whose selection the inspector follows.
    panel: Panel,
    is_inspecting: bool,
    is_zoomed: bool,
    scroll: usize,
    /// The moment that `menu` is for.
    stamp: Option<u64>,
    menu: Menu,
    /// The position of that moment's stage, and whether the next can be gone on to.
    stage: usize,
    can_go_on: bool,
    /// A row of the summary, which takes the menu's place when nobody is to act.
    summary_row: usize,
    charts: Charts,
    subject: Who,
    ally: usize,
    line: Option<LineId>,
    /// What was last asked about the past, and the last answer.
    asked: Option<PastQuery>,
    past: Option<Past>,
}

impl FightTab {
    pub fn new(playtest: &Playtest) -> Self {
        let (stage, subject) = (playtest.run().position(), playtest.scene().encounter().hero());
        Self { stage, subject, ..Self::default() }
    }

    pub fn subject(&self) -> Who {
        self.subject
    }

    /// Selects the combatant with this id or, if there is none any more, the player.
    pub fn select(&mut self, id: &str, playtest: &Playtest) {
        let encounter = playtest.scene().encounter();
        self.subject = encounter.find(id).unwrap_or(encounter.hero());
    }

    fn focus(&self) -> Panel {
        if self.is_inspecting { Panel::Inspector } else { self.panel }
    }

    fn set_focus(&mut self, panel: Panel) {
        self.is_inspecting = panel == Panel::Inspector;
        if !self.is_inspecting && std::mem::replace(&mut self.panel, panel) != panel {
            self.scroll = 0;
        }
    }

    /// Moves the selections along with the fight.
    pub fn follow(&mut self, playtest: &Playtest) {
        let (fight, stamp) = (playtest.fight(), playtest.stamp());
        if std::mem::replace(&mut self.stamp, stamp) == stamp {
            return;
        }
        (self.menu, self.summary_row) = (Menu::new(fight, playtest.player()), 0);
        self.line = narration::latest(playtest, &|_| false);
        self.scroll = 0;
        self.can_go_on = playtest.run().awaits_opening();
        // Each stage has a cast of its own.
        let stage = playtest.run().position();
        let is_new_cast = std::mem::replace(&mut self.stage, stage) != stage;
        let subject = fight.scene().fighters().get(self.subject.index());
        if is_new_cast || subject.is_none_or(|subject| subject.presence == Presence::Waiting) {
            self.subject = fight.scene().encounter().hero();
        }
    }

    /// What the panels need to know about the past, unless that has been asked already.
    pub fn ask_about_past(&mut self, playtest: &Playtest) -> Option<PastQuery> {
        let query =
            PastQuery { stamp: self.stamp, position: playtest.cursor(), subject: self.subject };
        let is_needed = self.panel == Panel::Zones || self.menu.is_empty();
        (is_needed && self.asked.replace(query) != Some(query)).then_some(query)
    }

    pub fn learn(&mut self, past: Past) {
        self.past = Some(past);
    }

    /// What is known of all that led to the moment on show.
    fn past(&self) -> Option<&Past> {
        self.past.as_ref().filter(|past| past.query.stamp == self.stamp)
    }

    /// Selects a line of the latest step: the wanted one, or else its first.
    pub fn inspect_latest(&mut self, playtest: &Playtest, is_wanted: &dyn Fn(&Event) -> bool) {
        self.follow(playtest);
        self.set_focus(Panel::Narration);
        self.line = narration::latest(playtest, is_wanted);
    }

    pub fn confirm(&mut self) -> Confirmed {
        match (self.panel, self.menu.offer(self.menu.selected), self.line) {
            (Panel::Actions, ..) if self.can_go_on && self.menu.is_empty() => Confirmed::Act(None),
            (Panel::Actions, ..) if self.menu.is_empty() => Confirmed::Refuse(Refusal::Over),
            (Panel::Actions, Some(Offer { options: Err(refusal), .. }), _) => {
                Confirmed::Refuse(*refusal)
            }
            (Panel::Actions, ..) => Confirmed::Act(self.menu.action(self.menu.selected)),
            (Panel::Narration, _, Some(line)) => {
                self.set_focus(Panel::Actions);
                Confirmed::Rewind(line.step)
            }
            _ => {
                self.is_inspecting ^= true;
                Confirmed::Nothing
            }
        }
    }

    /// Steps back toward the plain screen, and returns whether there was a step to take. On a visit
    /// to another fight, a change of panel is not one.
    pub fn back(&mut self, is_visit: bool) -> bool {
        if std::mem::take(&mut self.is_zoomed) || std::mem::take(&mut self.is_inspecting) {
            return true;
        }
        let was_elsewhere = self.panel != Panel::Actions;
        self.set_focus(Panel::Actions);
        was_elsewhere && !is_visit
    }

    pub fn run(&mut self, command: Command, playtest: &Playtest, scroll_limit: usize) {
        let panel_after = |panels| moved_among(Panel::VARIANTS, self.focus(), panels);
        match (command, command.rows()) {
            (_, Some(rows)) if self.is_inspecting => {
                self.scroll = self.scroll.saturating_add_signed(rows).min(scroll_limit)
            }
            (_, Some(rows)) => self.move_selection(rows, playtest),
            (Command::NextPanel, _) => self.set_focus(panel_after(1)),
            (Command::PreviousPanel, _) => self.set_focus(panel_after(-1)),
            (Command::Inspect, _) => self.is_inspecting ^= true,
            (Command::Zoom, _) => self.is_zoomed ^= true,
            (Command::Select(verb), _) => {
                self.menu.seek(verb);
                (self.panel, self.scroll) = (Panel::Actions, 0);
            }
            (Command::NextTarget | Command::PreviousTarget, _) => {
                self.menu.move_target(if command == Command::NextTarget { 1 } else { -1 });
                (self.panel, self.scroll) = (Panel::Actions, 0);
            }
            _ => {}
        }
    }

    fn move_selection(&mut self, rows: isize, playtest: &Playtest) {
        let scene = playtest.scene();
        self.scroll = 0;
        match self.panel {
            Panel::Actions if self.menu.is_empty() => {
                self.summary_row = moved(self.summary_row, rows, roster::listed(scene).len())
            }
            Panel::Actions => self.menu.move_by(rows),
            Panel::Zones => {
                (self.subject, self.ally) =
                    (moved_among(&roster::listed(scene), self.subject, rows), 0);
            }
            Panel::Interception => {
                self.ally = moved(self.ally, rows, interception::allies(scene, self.subject).len())
            }
            Panel::Narration => {
                self.line = self.line.map(|line| narration::moved(playtest, line, rows))
            }
            Panel::Inspector => {}
        }
    }

    /// Selects what was clicked, and returns whether it was an action that was selected already.
    pub fn click(&mut self, click: Click, playtest: &Playtest) -> bool {
        let before = (self.focus(), self.menu.selected);
        let panel = match click {
            Click::Panel(panel) => {
                self.set_focus(panel);
                return false;
            }
            Click::Combatant(who) if roster::listed(playtest.scene()).contains(&who) => {
                self.subject = who;
                Panel::Zones
            }
            Click::Ally(row) => {
                self.ally = row;
                Panel::Interception
            }
            Click::SummaryRow(row) => {
                self.summary_row = row;
                Panel::Actions
            }
            Click::Action(row) if self.menu.all_rows().any(|own| own == row) => {
                self.menu.select(row);
                Panel::Actions
            }
            Click::Line(line) => {
                self.line = Some(line);
                Panel::Narration
            }
            _ => return false,
        };
        self.set_focus(panel);
        self.scroll = 0;
        matches!(click, Click::Action(row) if before == (Panel::Actions, row))
    }

    /// With the Zones panel in the lead, selects the next match and returns whether there is one.
    pub fn search_zones(&mut self, playtest: &Playtest, sought: &SearchText) -> Option<bool> {
        let scene = Some(playtest.scene()).filter(|_| self.panel == Panel::Zones)?;
        let mut listed = roster::listed(scene);
        let row = listed.iter().position(|&who| who == self.subject).unwrap_or(0);
        listed.rotate_left(row + 1);
        let found = listed.into_iter().find(|&who| {
            sought.is_in(scene.name(who)) || sought.is_in(&scene.zone(scene[who].zone).name)
        });
        (self.subject, self.scroll) = (found.unwrap_or(self.subject), 0);
        Some(found.is_some())
    }

    /// The line that a search of the narration goes back from.
    pub fn search_start(&self, playtest: &Playtest) -> LineId {
        let selected = self.line.filter(|_| self.panel == Panel::Narration);
        selected.unwrap_or(LineId { step: playtest.cursor(), entry: 0 })
    }

    pub fn show_line(&mut self, playtest: &mut Playtest, line: LineId) {
        if line.step >= playtest.cursor() {
            playtest.seek(line.step + 1);
        }
        self.inspect_latest(playtest, &|_| false);
        (self.line, self.scroll) = (Some(line), 0);
    }
}
