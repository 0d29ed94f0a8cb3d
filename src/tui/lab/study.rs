//! What is known so far about one version of an encounter or a campaign under one player.

use super::jobs::{self, LabNews, Version};
use crate::lab::{Review, SweepRow, Table, Topic, Trial, Variation};
use crate::model::Player;
use crate::pack::Reading;
use crate::tui::message::{Message, Worker};
use std::sync::mpsc::Sender;

pub struct Study {
    pub version: Version,
    pub player: Player,
    /// Until the first figures come, it may be that of the version before.
    pub review: Option<Review>,
    tables: Vec<Table>,
    /// The earlier version's trial, and this one's against it.
    pub change: Option<(Trial, Trial)>,
    pub curve: Option<Curve>,
    pub failure: Option<String>,
    /// Whether it has all of its findings.
    pub is_reviewed: bool,
    pub is_done: bool,
    /// Whether its work was stopped short, so that it has to start anew.
    pub is_paused: bool,
    workers: Vec<Worker>,
}

pub struct Curve {
    pub variation: Variation,
    pub reading: Option<Reading>,
    pub rows: Vec<SweepRow>,
    _worker: Worker,
}

impl Study {
    /// `shown` stays on the screen until there is something newer.
    pub fn start(
        version: Version,
        earlier: Option<Version>,
        player: Player,
        shown: Option<Self>,
        outbox: &Sender<Message>,
    ) -> Self {
        let change = earlier.map(|earlier| jobs::change(earlier, version.clone(), player, outbox));
        let (review, tables) = shown.map(|study| (study.review, study.tables)).unwrap_or_default();
        let survey = jobs::survey(version.clone(), player, outbox);
        Self {
            workers: change.into_iter().chain([survey]).collect(),
            version,
            player,
            review,
            tables,
            change: None,
            curve: None,
            failure: None,
            is_reviewed: false,
            is_done: false,
            is_paused: false,
        }
    }

    pub fn pause(&mut self) {
        self.workers.clear();
        self.is_paused |= !self.is_done;
        self.curve = None;
    }

    pub fn table(&self, topic: Topic) -> Option<&Table> {
        self.tables.iter().find(|table| table.topic == topic)
    }

    /// Starts on a curve, unless it is the one in hand.
    pub fn chart(&mut self, variation: Variation, outbox: &Sender<Message>) {
        if self.curve.as_ref().is_none_or(|curve| curve.variation != variation) {
            let worker = jobs::sweep(self.version.clone(), variation.clone(), self.player, outbox);
            self.curve =
                Some(Curve { variation, reading: None, rows: Vec::new(), _worker: worker });
            self.failure.take_if(|_| self.is_done);
        }
    }

    pub fn receive(&mut self, news: LabNews) {
        match (news, &mut self.curve) {
            (LabNews::Review(review), _) => {
                (self.tables, self.review) = (review.tables(), Some(*review))
            }
            (LabNews::Change(trials), _) => self.change = Some(*trials),
            (LabNews::Reading(reading), Some(curve)) => curve.reading = Some(reading),
            (LabNews::Point(row), Some(curve)) => {
                match curve.rows.iter_mut().find(|own| own.settings == row.settings) {
                    Some(rougher) => *rougher = *row,
                    None => curve.rows.push(*row),
                }
            }
            (LabNews::Failed(failure), _) => self.failure = Some(failure),
            (LabNews::Reviewed, _) => self.is_reviewed = true,
            (LabNews::Done, _) => self.is_done = true,
            (
                LabNews::Reading(_) | LabNews::Point(_) | LabNews::Values(_) | LabNews::Example(_),
                _,
            ) => {}
        }
    }
}
