//! Where the panes go. They come in pages, and a window shows as many pages together as fit.

use super::Section;
use super::view::LabView;
use crate::lab::Topic;
use crate::tui::canvas::{beside, padded};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;

/// From this width, the panes of a band stand side by side.
const WIDE: u16 = 116;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pane {
    Of(Section),
    Lengths,
    Morale,
    Sweep,
}

/// Each page's name, and its bands of one or two panes.
pub const PAGES: [(&str, &[&[Pane]]); 6] = {
    use {Pane::*, Section::*, Topic::*};
    [
        (
            "Overview",
            &[&[Of(Findings)], &[Of(Outcomes), Lengths], &[Of(Table(Stages)), Of(Changes)]],
        ),
        ("Cost", &[&[Of(Table(Players)), Of(Table(Cost))], &[Of(Mechanics)]]),
        ("Choices", &[&[Of(Table(Choices)), Of(Table(Usage))]]),
        ("Losses", &[&[Of(Table(Endings)), Of(Table(FirstFalls))], &[Of(Table(Tension))]]),
        ("Combatants", &[&[Of(Combatants), Morale]]),
        ("Values", &[&[Of(Values), Sweep]]),
    ]
};

/// Those of a page, in order.
pub fn sections(page: usize) -> impl Iterator<Item = Section> {
    let panes = PAGES[page].1.iter().copied().flatten();
    panes.filter_map(|&pane| if let Pane::Of(section) = pane { Some(section) } else { None })
}

pub fn page_of(section: Section) -> usize {
    (0..PAGES.len()).position(|page| sections(page).any(|own| own == section)).unwrap_or(0)
}

/// Panes side by side, and the rows that they would like, with their top border.
struct Band {
    panes: Vec<Pane>,
    height: u16,
}

fn height(bands: &[Band]) -> u16 {
    bands.iter().map(|band| band.height).sum()
}

impl LabView<'_> {
    /// 0 for a pane that has nothing to show.
    fn wanted_rows(&self, pane: Pane, area: Rect) -> usize {
        match pane {
            Pane::Of(Section::Findings) => self.finding_lines(padded(area).width).len().min(12),
            Pane::Of(Section::Changes) => self.tab.baseline().map_or(0, |_| 5),
            Pane::Of(section) => self.tab.length(section).min(14),
            // In a small window it gives way to the stages and the changes.
            Pane::Lengths
                if area.width < WIDE
                    && area.height < 30
                    && (self.review.is_campaign || self.tab.baseline().is_some()) =>
            {
                0
            }
            Pane::Lengths => 4,
            Pane::Morale | Pane::Sweep => 9,
        }
    }

    fn bands(&self, page: usize, area: Rect) -> Vec<Band> {
        let across = if area.width < WIDE { 1 } else { 2 };
        let bands = PAGES[page].1.iter().flat_map(|panes| panes.chunks(across)).map(|panes| {
            let panes: Vec<_> =
                panes.iter().copied().filter(|&pane| self.wanted_rows(pane, area) > 0).collect();
            let rows = panes.iter().map(|&pane| self.wanted_rows(pane, area)).max();
            Band { panes, height: rows.unwrap_or(0) as u16 + 1 }
        });
        bands.filter(|band| !band.panes.is_empty()).collect()
    }

    /// The tallest give way first. Spare rows go to what can use them: charts, and long lists.
    fn fit(&self, bands: &mut [Band], room: u16) {
        while height(bands) > room
            && let Some(tallest) = bands.iter_mut().rev().max_by_key(|band| band.height)
        {
            tallest.height -= 1;
        }
        let can_grow = |band: &Band| {
            let is_whole = |section| self.tab.length(section) < band.height.into();
            band.panes.iter().any(|&pane| !matches!(pane, Pane::Of(section) if is_whole(section)))
        };
        while height(bands) < room
            && let Some(last) = bands.len().checked_sub(1)
        {
            let growing = (0..bands.len())
                .filter(|&index| can_grow(&bands[index]))
                .min_by_key(|&index| bands[index].height);
            bands[growing.unwrap_or(last)].height += 1;
        }
    }

    /// The pages on show, and where each of their panes is.
    pub(super) fn layout(&self, area: Rect) -> (std::ops::Range<usize>, Vec<(Pane, Rect)>) {
        let (focused, room) = (page_of(self.tab.section), area.height.saturating_sub(1));
        let (mut shown, mut bands) = (0..0, Vec::new());
        for page in 0..PAGES.len() {
            let own = self.bands(page, area);
            if height(&bands) + height(&own) > room {
                if page > focused {
                    break;
                }
                (shown.start, bands) = (page, Vec::new());
            }
            shown.end = page + 1;
            bands.extend(own);
        }
        self.fit(&mut bands, room);

        let (mut y, mut places) = (area.y, Vec::new());
        for Band { panes, height } in bands {
            let band = Rect { y, height: height + 1, ..area };
            y += height;
            let left = if panes[0] == Pane::Of(Section::Combatants) {
                (area.width * 3 / 4).min(100)
            } else {
                area.width / 2
            };
            match panes[..] {
                [only] => places.push((only, band)),
                _ => places.extend(panes.into_iter().zip(beside(band, [Length(left), Fill(1)]))),
            }
        }
        (shown, places)
    }
}
