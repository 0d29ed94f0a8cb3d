//! An expression's value at one moment of a fight.

use super::eval::{self, World};
use super::node::{Among, LabelCount, Node, Readable};
use super::{DiceRoll, Expr, Given, Subject, Trouble};
use crate::model::{Pool, Presence, Scene, TagsId, Who};
use enum_map::{EnumMap, enum_map};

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
        let who = enum_map! { Subject::Target => target, _ => own };
        Self { scene, who, given: EnumMap::default(), tags: TagsId::NONE }
    }
}

impl World for Context<'_> {
    #[inline(always)]
    fn read(&self, input: Readable) -> i32 {
        let Self { scene, who, .. } = self;
        match input {
            Readable::Tick => scene.tick() as i32,
            Readable::Given(given) => self.given[given],
            Readable::Tagged(tag) => scene.content().tags(self.tags).contains(&tag).into(),
            Readable::Stat(of, stat) => scene[who[of]].stats[stat],
            Readable::ExtraStat(of, stat) => scene.extra_stat(who[of], stat),
            Readable::Hp(of) => scene[who[of]].hp,
            Readable::MaxHp(of) => scene[who[of]].max_hp,
            Readable::Morale(of) => scene[who[of]].morale,
            Readable::Resource(of, id) => scene.pool(who[of], Pool::Resource(id)).unwrap_or(0),
            Readable::Allies(of) => scene.ally_count(who[of]),
            Readable::Enemies(of) => scene.enemy_count(who[of]),
            Readable::HasState(of, state) => scene[who[of]].is(state).into(),
            Readable::Stacks(of, status) => scene.stacks(who[of], status),
            Readable::HasTag(of, tag) => scene.answers(who[of], tag).into(),
        }
    }

    fn answer(&self, LabelCount { among, labels }: &LabelCount) -> i32 {
        let scene = self.scene;
        let matches = |&who: &Who| labels.iter().all(|label| label.matches(scene, who));
        let those = |presence| {
            let all = scene.fighters().iter().enumerate();
            all.filter(|&(index, own)| own.presence == presence && matches(&Who::at(index))).count()
        };
        let count = match *among {
            Among::Only(of) => return labels[0].amount(scene, self.who[of]),
            Among::Allies(of) => scene.allies(self.who[of]).filter(matches).count(),
            Among::Enemies(of) => scene.enemies(self.who[of]).filter(matches).count(),
            Among::Fighting => those(Presence::Fighting),
            Among::Fallen => those(Presence::Defeated),
            Among::Escaped => those(Presence::Escaped),
        };
        count as i32
    }
}

impl Expr {
    /// Its value, floored. `roll` is asked for each of the dice in the branches taken, from left
    /// to right; an estimate passes [`Dice::average`].
    #[inline(always)]
    pub fn whole(
        &self,
        context: &Context,
        roll: impl FnMut(DiceRoll) -> f64,
    ) -> Result<i32, Trouble> {
        match &self.node {
            Node::Whole(whole) => Trouble::limited(whole.value(context)),
            _ => Trouble::floored(self.value(context, roll)?),
        }
    }

    /// Its value with its fraction. As a condition, it holds unless this is 0.
    #[inline]
    pub fn value(
        &self,
        context: &Context,
        roll: impl FnMut(DiceRoll) -> f64,
    ) -> Result<f64, Trouble> {
        match &self.node {
            Node::Number(number) => Ok(*number),
            node => eval::value(node, context, roll),
        }
    }

    /// The expression and what it reads: "ally.cunning * 2, where ally.cunning = 5". A plain
    /// whole number needs no detail.
    pub fn detail(&self, context: &Context) -> String {
        let show = |(text, node): &(String, Node)| {
            let value = eval::value(node, context, DiceRoll::average).unwrap_or_default();
            if node.is_truth() {
                format!("{text} = {}", eval::is_true(value))
            } else {
                format!("{text} = {}", (value * 1000.0).round() / 1000.0)
            }
        };
        let source = &self.source;
        match &self.readings[..] {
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
