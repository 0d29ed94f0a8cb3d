//! A pack's abilities, statuses and triggers, and the holders that give them to combatants.

use super::{
    AbilityId, Action, ById, Deed, Effect, ExtraId, Goal, Held, HolderId, Hooks, Moment, Pick,
    Pool, Reach, Recipient, ResourceRule, Spend, Stat, StatusId, Summon, SummonId, TagId, TagsId,
    TriggerId, Verb,
};
use crate::expr::Expr;
use enum_map::{Enum, EnumMap};
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

/// Everything here refers to everything else by its position.
#[derive(Clone, Debug, Default)]
pub struct Content {
    pub abilities: Vec<Ability>,
    pub statuses: Vec<Status>,
    pub triggers: Vec<Trigger>,
    pub summons: Vec<Summon>,
    pub holders: Vec<Holder>,
    pub everyone: Option<HolderId>,
    pub resource_rules: EnumMap<Moment, Vec<ResourceRule>>,
    pub spends: Vec<Spend>,
    /// The lists of tags that deeds and abilities carry. The first two are `TagsId::NONE` and
    /// `TagsId::ATTACK`.
    pub tag_lists: Vec<Vec<TagId>>,
    /// For each of those lists, whether any holder resists a tag of it. `indexed` sets it.
    pub resistible: Vec<bool>,
    /// Those of all holders together. `indexed` sets it.
    pub hooks: Hooks,
}

impl TagsId {
    pub const NONE: Self = Self::at(0);
    /// Those of the plain action.
    pub const ATTACK: Self = Self::at(1);
}

impl Content {
    #[inline]
    pub fn tags(&self, list: TagsId) -> &[TagId] {
        self.tag_lists.get(list.index()).map_or(&[], Vec::as_slice)
    }

    fn effect_lists(&self) -> impl Iterator<Item = &Vec<Effect>> {
        let of_abilities = self.abilities.iter().map(|own| &own.effects);
        of_abilities.chain(self.triggers.iter().map(|own| &own.effects))
    }

    /// Calls `each` with every effect of its abilities and triggers.
    pub fn visit_effects<'a>(&'a self, mut each: impl FnMut(&'a Effect)) {
        self.effect_lists().for_each(|effects| Effect::visit(effects, &mut each));
    }

    pub fn has_effect(&self, is_meant: impl Fn(&Effect) -> bool) -> bool {
        self.effect_lists().any(|effects| Effect::any(effects, &is_meant))
    }

    /// The status that a trigger belongs to, if any.
    pub fn status_with(&self, trigger: TriggerId) -> Option<StatusId> {
        self.statuses.iter().position(|own| own.holder == self[trigger].holder).map(StatusId::at)
    }

    /// Whether a status does something when it expires.
    pub fn is_wind_up(&self, status: StatusId) -> bool {
        let mut triggers = self[self[status].holder].triggers.iter().map(|&id| &self[id]);
        triggers.any(|trigger| trigger.when == Moment::Expire && trigger.of.is_none())
    }

    pub fn ability_named(&self, id: &str) -> Option<AbilityId> {
        self.abilities.iter().position(|ability| ability.id == id).map(AbilityId::at)
    }

    pub fn status_named(&self, id: &str) -> Option<StatusId> {
        self.statuses.iter().position(|status| status.id == id).map(StatusId::at)
    }

    pub fn trigger_named(&self, id: &str) -> Option<TriggerId> {
        self.triggers.iter().position(|trigger| trigger.id == id).map(TriggerId::at)
    }

    /// Whether the turn goes on after it.
    #[inline]
    pub fn is_free(&self, action: Action) -> bool {
        action.ability().is_some_and(|ability| self[ability].free)
    }
}

macro_rules! listed {
    ($($id:ty => $list:ident: $item:ty),*) => {$(
        impl std::ops::Index<$id> for Content {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                self.$list.at(id)
            }
        }
    )*};
}

listed!(
    AbilityId => abilities: Ability,
    StatusId => statuses: Status,
    TriggerId => triggers: Trigger,
    SummonId => summons: Summon,
    HolderId => holders: Holder
);

#[derive(Clone, Debug)]
pub struct Ability {
    pub id: String,
    pub name: String,
    pub description: String,
    pub tags: TagsId,
    pub aim: Aim,
    /// Whether the actor is among the targets too, as in `[self, ally]`.
    pub with_self: bool,
    pub reach: Reach,
    pub condition: Option<Expr>,
    pub cost: Vec<(Pool, Expr)>,
    pub cooldown: Option<Expr>,
    pub uses: Option<u32>,
    pub free: bool,
    pub effects: Vec<Effect>,
    /// Replaces the AI's estimate, for each target.
    pub worth: Option<Expr>,
}

impl Ability {
    /// Whether a use of it takes nothing from later ones.
    #[inline]
    pub fn is_unlimited(&self) -> bool {
        self.cooldown.is_none() && self.cost.is_empty() && self.uses.is_none()
    }
}

/// Whom an ability is used on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, Display, strum::VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Aim {
    #[serde(rename = "self")]
    #[strum(to_string = "self")]
    Own,
    Ally,
    Enemy,
    Fallen,
    Allies,
    Enemies,
}

impl Aim {
    /// Whether it takes all in a zone, and not one.
    pub fn is_group(self) -> bool {
        matches!(self, Self::Allies | Self::Enemies)
    }

    /// Whether using it counts as attacking.
    pub fn is_hostile(self) -> bool {
        matches!(self, Self::Enemy | Self::Enemies)
    }
}

#[derive(Clone, Debug)]
pub struct Status {
    pub id: String,
    pub name: String,
    pub description: String,
    /// Its tags and its id, as `resist` knows them.
    pub tags: TagsId,
    /// In the bearer's turns. Without one it lasts the fight.
    pub duration: Option<u32>,
    pub lasts_while: Option<Expr>,
    pub max_stacks: i32,
    /// For each stack.
    pub stats: Vec<(AnyStat, i32)>,
    pub absorbs: bool,
    pub holder: HolderId,
    /// Replaces the AI's estimate of what it is worth to its bearer.
    pub worth: Option<Expr>,
}

impl Status {
    /// The stacks and turns that it has if it is applied to one who `had` it. It keeps the longer time.
    #[inline(always)]
    pub fn with_more(
        &self,
        had: Option<&Held>,
        stacks: i32,
        turns: Option<u32>,
    ) -> (i32, Option<u32>) {
        let (stacks, turns) = had.map_or((stacks, turns), |held| {
            (held.stacks.saturating_add(stacks), held.longer(turns))
        });
        (stacks.min(self.max_stacks), turns)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnyStat {
    Plain(Stat),
    Extra(ExtraId),
}

/// A formula that a holder can add a term to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, Display, strum::IntoStaticStr, VariantArray)]
#[strum(serialize_all = "camelCase")]
pub enum Modifier {
    HitChance,
    Evasion,
    DamageDealt,
    DamageTaken,
    HealingTaken,
    InterceptChance,
    DisengageChance,
    RepositionChance,
    FleeThreshold,
}

/// What the pack's `everyone`, an entity, a zone or a status gives to those who bear it.
#[derive(Clone, Debug, Default)]
pub struct Holder {
    /// What its terms are called.
    pub name: String,
    pub modifiers: EnumMap<Modifier, Option<Expr>>,
    pub resist: Vec<(TagId, i32)>,
    pub forbids: Forbids,
    pub threat: i32,
    pub covered: bool,
    pub abilities: Vec<AbilityId>,
    pub tactics: Vec<Tactic>,
    pub triggers: Vec<TriggerId>,
    /// `Content::indexed` sets it.
    pub hooks: Hooks,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Forbids {
    pub all: bool,
    pub intercept: bool,
    pub verbs: Vec<Verb>,
    /// Those named by id, and those with a named tag.
    pub abilities: Vec<AbilityId>,
}

#[derive(Clone, Debug)]
pub struct Trigger {
    /// Unique in the pack. One that was given none is called after its holder.
    pub id: String,
    pub holder: HolderId,
    pub when: Moment,
    /// Whose events it hears, if not its bearer's.
    pub of: Option<Others>,
    pub reach: Reach,
    pub condition: Option<Expr>,
    pub limit: Option<u32>,
    pub effects: Vec<Effect>,
}

impl Trigger {
    /// Its effect that takes a status off its bearer, if it has one, and the `stacks` of that.
    pub fn removal(&self, status: StatusId) -> Option<(&Effect, &Option<Expr>)> {
        self.effects.iter().find_map(|effect| match (&effect.deed, &effect.to[..]) {
            (Some(Deed::Remove { statuses, stacks, .. }), [] | [Recipient::Own])
                if statuses.contains(&status) =>
            {
                Some((effect, stacks))
            }
            _ => None,
        })
    }

    /// Whether its event is the start or the end of its bearer's turn.
    #[inline]
    pub fn comes_each_turn(&self) -> bool {
        matches!(self.when, Moment::TurnStart | Moment::TurnEnd) && self.of.is_none()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Others {
    Allies,
    Enemies,
}

#[derive(Clone, Debug)]
pub struct Tactic {
    pub choice: Choice,
    pub condition: Option<Expr>,
    pub chance: Option<Expr>,
    pub pick: Option<Pick>,
    pub toward: Option<Goal>,
}

/// The ability, status or trigger that something comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cause {
    Ability(AbilityId),
    Status(StatusId),
    Trigger(TriggerId),
}

impl Cause {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Ability(_) => "ability",
            Self::Status(_) => "status",
            Self::Trigger(_) => "trigger",
        }
    }

    pub fn id(self, content: &Content) -> &str {
        match self {
            Self::Ability(ability) => &content[ability].id,
            Self::Status(status) => &content[status].id,
            Self::Trigger(trigger) => &content[trigger].id,
        }
    }

    /// A trigger goes by the name of its holder.
    pub fn name(self, content: &Content) -> &str {
        match self {
            Self::Ability(ability) => &content[ability].name,
            Self::Status(status) => &content[status].name,
            Self::Trigger(trigger) => &content[content[trigger].holder].name,
        }
    }
}

/// A kind of action: a plain one, or an ability.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Plain(Verb),
    Ability(AbilityId),
}

/// A way to win or to lose an encounter.
#[derive(Clone, Debug)]
pub struct Objective {
    pub words: String,
    pub condition: Expr,
}

/// A line of combatants who are not there at the start.
#[derive(Clone, Debug)]
pub struct Arrival {
    pub due: Due,
    pub members: super::Group,
}

#[derive(Clone, Debug)]
pub enum Due {
    Tick(u32),
    When(Expr),
}
