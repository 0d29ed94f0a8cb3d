//! What is known so far about one version of an encounter under one player.

use super::jobs::{self, LabNews};
use crate::lab::{Rate, SweepRow, Tally, Trial, Variation, Worth};
use crate::model::{Player, Policy};
use crate::pack::Reading;
use crate::replay::Setup;
use crate::tui::message::{Message, Worker};
use enum_map::EnumMap;
use std::sync::mpsc::Sender;

pub struct Study {
    pub setup: Setup,
    pub player: Player,
    pub tally: Option<Tally>,
    /// The victory rate under this player's policy and each quick one.
    pub victories: EnumMap<Policy, Option<Rate>>,
    /// The previous version's trial, and this one's against it.
    pub change: Option<(Trial, Trial)>,
    /// In the pack's order while they are being tried, and then ranked.
    pub values: Vec<Worth>,
    pub curve: Option<Curve>,
    pub failure: Option<String>,
    pub is_done: bool,
    _worker: Worker,
}

pub struct Curve {
    pub variation: Variation,
    pub reading: Option<Reading>,
    pub rows: Vec<SweepRow>,
    _worker: Worker,
}

impl Study {
    pub fn start(
        setup: &Setup,
        previous: Option<Setup>,
        player: Player,
        outbox: &Sender<Message>,
    ) -> Self {
        Self {
            setup: setup.clone(),
            player,
            tally: None,
            victories: EnumMap::default(),
            change: None,
            values: Vec::new(),
            curve: None,
            failure: None,
            is_done: false,
            _worker: jobs::survey(setup.clone(), previous, player, outbox),
        }
    }

    /// Starts on a curve, unless it is the one in hand.
    pub fn chart(&mut self, variation: Variation, outbox: &Sender<Message>) {
        if self.curve.as_ref().is_none_or(|curve| curve.variation != variation) {
            let worker = jobs::sweep(self.setup.clone(), variation.clone(), self.player, outbox);
            self.curve =
                Some(Curve { variation, reading: None, rows: Vec::new(), _worker: worker });
            self.failure.take_if(|_| self.is_done);
        }
    }

    pub fn hear(&mut self, news: LabNews) {
        match (news, &mut self.curve) {
            (LabNews::Tally(tally), _) => {
                self.victories[self.player.policy] = Some(tally.outcome(crate::Outcome::Victory));
                self.tally = Some(*tally);
            }
            (LabNews::Victory(policy, rate), _) => self.victories[policy] = Some(rate),
            (LabNews::Change(trials), _) => self.change = Some(*trials),
            (LabNews::Values(values), _) => self.values = values,
            (LabNews::Worth(position, direction, trial), _) => {
                self.values[position].trials[direction] = Some(*trial)
            }
            (LabNews::Reading(reading), Some(curve)) => curve.reading = Some(reading),
            (LabNews::Point(row), Some(curve)) => curve.rows.push(*row),
            (LabNews::Failed(failure), _) => self.failure = Some(failure),
            (LabNews::Done, _) => {
                Worth::rank(&mut self.values);
                self.is_done = true;
            }
            (LabNews::Reading(_) | LabNews::Point(_) | LabNews::Example(_), _) => {}
        }
    }
}
