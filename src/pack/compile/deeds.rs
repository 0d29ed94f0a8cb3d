//! Reads each kind of deed.

use super::Compiler;
use crate::expr::{Expr, Given, Scope};
use crate::model::{Applied, Deed, DeedKind, Destination, State, StatusId, Summon, SummonId};
use crate::pack::form::Either;
use crate::pack::format::{EffectFile, NamedPlace};
use crate::pack::place::{Place, at};
use crate::pack::rules::check_placeholders;
use strum::VariantArray;

const DEFAULT_SUMMONS: u32 = 8;

/// The place of a deed's key, and whether that has a value.
fn key(kind: DeedKind, file: &EffectFile) -> (Place, bool) {
    match kind {
        DeedKind::Attack => (at!(file.attack), file.attack.is_some()),
        DeedKind::Damage => (at!(file.damage), file.damage.is_some()),
        DeedKind::Heal => (at!(file.heal), file.heal.is_some()),
        DeedKind::Revive => (at!(file.revive), file.revive.is_some()),
        DeedKind::Add => (at!(file.add), !file.add.is_empty()),
        DeedKind::Apply => (at!(file.apply), file.apply.is_some()),
        DeedKind::Remove => (at!(file.remove), file.remove.is_some()),
        DeedKind::Move => (at!(file.r#move), file.r#move.is_some()),
        DeedKind::Summon => (at!(file.summon), file.summon.is_some()),
        DeedKind::Leave => (at!(file.leave), file.leave == Some(true)),
        DeedKind::Say => (at!(file.say), file.say.is_some()),
    }
}

fn keys(file: &EffectFile) -> impl Iterator<Item = (DeedKind, (Place, bool))> {
    DeedKind::VARIANTS.iter().map(|&kind| (kind, key(kind, file)))
}

/// The deeds that an effect has, or tried to have.
pub fn written(file: &EffectFile) -> Vec<(DeedKind, Place)> {
    let written = keys(file).filter(|(_, (at, is_set))| *is_set || !at.is_whole());
    written.map(|(kind, (at, _))| (kind, at)).collect()
}

pub fn suits_a_rest(kind: DeedKind) -> bool {
    use DeedKind::*;
    matches!(kind, Heal | Revive | Add | Apply | Remove)
}

impl Compiler<'_> {
    pub(super) fn deed(&mut self, file: &EffectFile, scope: Scope) -> Option<Deed> {
        let stacks = self.amount(file.stacks.as_ref(), scope, at!(file.stacks));
        let (kind, (at, _)) = keys(file).find(|&(_, (_, is_set))| is_set)?;
        Some(match kind {
            DeedKind::Attack => {
                let (attack, given) =
                    (file.attack.as_ref()?, [scope.given, &[Given::Base]].concat());
                let (with_base, of_bonus) =
                    (Scope { given: &given, ..scope }, Scope { name: "`hitBonus`", ..scope });
                Deed::Attack {
                    damage: self.amount(attack.damage.as_ref(), with_base, at!(attack.damage)),
                    hit_bonus: self.chance(
                        attack.hit_bonus.as_ref(),
                        of_bonus,
                        at!(attack.hit_bonus),
                    ),
                }
            }
            DeedKind::Damage => Deed::Damage(self.hp(file.damage.as_ref(), scope, at, "heal")?),
            DeedKind::Heal => Deed::Heal(self.hp(file.heal.as_ref(), scope, at, "damage")?),
            DeedKind::Revive => Deed::Revive(self.amount(file.revive.as_ref(), scope, at)?),
            DeedKind::Add => Deed::Add(self.pools(&file.add, scope, at)),
            DeedKind::Apply => {
                let (id, duration) = (
                    file.apply.as_ref()?,
                    self.amount(file.duration.as_ref(), scope, at!(file.duration)),
                );
                let what = self.applied(id, at)?;
                let most =
                    if let Applied::Status(status) = what { self.max_stacks(status) } else { 1 };
                if stacks.as_ref().and_then(|stacks| stacks.literal()) > Some(most.into()) {
                    let help = "lower `stacks`, or give the status a higher `maxStacks`";
                    self.problems.warn(
                        at!(file.stacks),
                        format!("`{id}` stacks only up to {most}"),
                        help,
                    );
                }
                Deed::Apply { what, stacks, duration }
            }
            DeedKind::Remove => {
                let (statuses, state) = self.removed(file.remove.as_ref()?, at);
                Deed::Remove { statuses, state, stacks }
            }
            DeedKind::Move => Deed::Move(match file.r#move.as_ref()? {
                Either::One(NamedPlace::Here) => Destination::Here,
                Either::One(NamedPlace::There) => Destination::There,
                Either::One(NamedPlace::Exit) => Destination::Exit,
                Either::Map(step) => Destination::Toward(self.goal(&step.toward, at!(step.toward))),
            }),
            DeedKind::Summon => {
                let (entity, limit) = (file.summon.clone()?, file.limit.unwrap_or(DEFAULT_SUMMONS));
                self.check_summoned(&entity, at);
                self.content.summons.push(Summon { entity, limit });
                Deed::Summon(SummonId::at(self.content.summons.len() - 1))
            }
            DeedKind::Leave => Deed::Leave,
            DeedKind::Say => {
                let line = file.say.clone()?;
                check_placeholders(&line, &["{self}", "{target}"], at, self.problems);
                Deed::Say(line)
            }
        })
    }

    /// An amount of damage or of healing. `opposite` is the other's key.
    fn hp(
        &mut self,
        source: Option<&String>,
        scope: Scope,
        at: Place,
        opposite: &str,
    ) -> Option<Expr> {
        let amount = self.amount(source, scope, at.clone())?;
        if amount.literal().is_some_and(|amount| amount < 0.0) {
            let help = format!("take off the sign, or write `{opposite}`");
            self.problems.warn(at, "an amount below 0 counts as 0", help);
        }
        Some(amount)
    }

    fn applied(&mut self, id: &str, at: Place) -> Option<Applied> {
        match id.parse::<State>() {
            Ok(state) if state.is_combat() => Some(Applied::State(state, self.rules.ask_about(id))),
            Ok(state) => {
                let help = "write a status, or `guarded`, `off_balance`, `exposed` or `fleeing`";
                self.problems.error(at, format!("{state} follows from who stands where"), help);
                None
            }
            Err(_) => {
                self.statuses.find(id, at, self.problems).map(StatusId::at).map(Applied::Status)
            }
        }
    }

    /// The statuses with this id or tag, or the combat state of that name.
    fn removed(&mut self, id: &str, at: Place) -> (Vec<StatusId>, Option<State>) {
        let is_named = |name: &String| name.to_lowercase() == id.to_lowercase();
        let statuses = self.file.statuses.iter().enumerate();
        let statuses =
            statuses.filter(|(_, status)| status.id == id || status.tags.iter().any(is_named));
        let statuses: Vec<_> = statuses.map(|(index, _)| StatusId::at(index)).collect();
        let state = id.parse::<State>().ok().filter(|state| state.is_combat());
        if statuses.is_empty() && state.is_none() {
            self.applied(id, at);
        }
        (statuses, state)
    }

    fn check_summoned(&mut self, entity: &str, at: Place) {
        match self.rules.sheets.get(entity) {
            Some(sheet) if sheet.is_player() => {
                self.problems.error(
                    at,
                    "the player cannot be summoned",
                    "name an entity without the tag `player`",
                );
            }
            None if self.file.every_entity(|entity| at!(entity.id)) => {
                self.problems.unknown(
                    at,
                    "entity",
                    entity,
                    self.rules.sheets.keys().map(String::as_str),
                );
            }
            _ => {}
        }
    }
}
