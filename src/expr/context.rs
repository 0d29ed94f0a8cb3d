//! An expression's value at one moment of a fight.

use super::code::{Code, Work};
use super::node::{Among, LabelCount, Node};
use super::{Expr, Given, Roller, Subject, Trouble, average, eval};
use crate::model::{Fighter, Presence, Scene, TagsId, Who};
use enum_map::EnumMap;

/// What the names of a [`Scope`](super::Scope) stand for just now.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub scene: &'a Scene,
    pub who: EnumMap<Subject, Who>,
    pub given: EnumMap<Given, i32>,
    /// The tags that `tagged` asks about.
    pub tags: TagsId,
}

impl<'a> Context<'a> {
    /// Every subject but the target stands for `own` until it is set.
    #[inline]
    pub fn new(scene: &'a Scene, own: Who, target: Who) -> Self {
        let (mut who, given) = (EnumMap::from_array([own; 4]), EnumMap::from_array([0; 4]));
        who[Subject::Target] = target;
        Self { scene, who, given, tags: TagsId::NONE }
    }

    #[inline]
    pub(super) fn fighter(&self, subject: Subject) -> &Fighter {
        &self.scene[self.who[subject]]
    }

    pub(super) fn answer(&self, LabelCount { among, labels }: &LabelCount) -> i32 {
        let scene = self.scene;
        let group = match *among {
            Among::Only(of) => return labels[0].amount(scene, self.who[of]),
            Among::Allies(of) => scene.squadmates(self.who[of]).without(self.who[of]),
            Among::Enemies(of) => scene.foes(self.who[of]),
            Among::Fighting => scene.fighting(),
            Among::Fallen => scene.defeated(),
            Among::Escaped => {
                let has_left = |&who: &Who| scene[who].presence == Presence::Escaped;
                scene.encounter.everyone().filter(has_left).collect()
            }
        };
        let mut count = 0;
        for who in group.members() {
            count += i32::from(labels.iter().all(|label| label.matches(scene, who)));
        }
        count
    }
}

impl Node {
    /// Its value with average dice, for a part that is seldom asked for.
    pub(super) fn estimate(&self, context: &Context) -> Option<f64> {
        Work::new(context, &mut average).run(&Code::of(self)).ok()
    }
}

impl Expr {
    /// Its value, floored.
    #[inline(always)]
    pub fn whole(&self, context: &Context, roll: Roller) -> Result<i32, Trouble> {
        Work::new(context, roll).whole(self)
    }

    /// Its value with its fraction. As a condition, it holds unless this is 0.
    #[inline(always)]
    pub fn value(&self, context: &Context, roll: Roller) -> Result<f64, Trouble> {
        Work::new(context, roll).run(&self.0.code)
    }

    /// The expression and what it reads: "ally.cunning * 2, where ally.cunning = 5". A plain
    /// whole number needs no detail.
    pub fn detail(&self, context: &Context) -> String {
        let show = |(text, node): &(String, Node)| {
            let value = node.estimate(context).unwrap_or_default();
            if node.is_truth() {
                format!("{text} = {}", eval::is_true(value))
            } else {
                format!("{text} = {}", (value * 1000.0).round() / 1000.0)
            }
        };
        let source = &self.0.source;
        match &self.0.readings[..] {
            [] if source
                .parse::<f64>()
                .is_ok_and(|number| number >= 0.0 && number.fract() == 0.0) =>
            {
                String::new()
            }
            [] => source.clone(),
            [only] if only.0 == source.trim_matches(['(', ')', '+', ' ']) || only.0 == *source => {
                show(only)
            }
            all => format!("{source}, where {}", Vec::from_iter(all.iter().map(show)).join(", ")),
        }
    }
}
