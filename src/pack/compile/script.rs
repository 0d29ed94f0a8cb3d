//! What entities, encounters and campaigns have of a pack's content.

use super::Compiler;
use super::effects::Situation;
use super::holders::Owner;
use crate::expr::Scope;
use crate::model::{
    Ability, Aim, Deed, Due, Effect, Holder, HolderId, Objective, Pool, Recipient, Sheet, StatusId,
    limits,
};
use crate::pack::entities::parents_first;
use crate::pack::format::{EncounterFile, EntityFile, LineFile};
use crate::pack::place::{Place, at};
use indexmap::{IndexMap, IndexSet};
use std::collections::HashMap;
use std::sync::Arc;

/// In the order of the file.
#[derive(Debug)]
pub struct Scripts {
    pub encounters: Vec<Script>,
    /// For each campaign, the effects of each stage. A fight has none.
    pub rests: Vec<Vec<Vec<Effect>>>,
    /// Whether a label is something other than a tag or a state.
    pub has_wide_label: bool,
    /// The resources that expressions read.
    pub read: IndexSet<Pool>,
}

/// An encounter's part.
#[derive(Debug)]
pub struct Script {
    pub zones: Vec<Option<HolderId>>,
    pub lines: Vec<LineScript>,
    pub victory: Vec<Objective>,
    pub defeat: Vec<Objective>,
}

#[derive(Debug)]
pub struct LineScript {
    /// Replaces its entity's.
    pub holder: Option<HolderId>,
    /// Beside its entity's.
    pub statuses: Vec<StatusId>,
    pub due: Option<Due>,
}

type Holders<'a> = HashMap<&'a str, HolderId>;

impl<'a> Compiler<'a> {
    pub(super) fn scripts(&mut self) -> Scripts {
        let file = self.file;
        self.content.everyone =
            file.everyone.as_ref().filter(|own| own.says_anything()).map(|everyone| {
                let holder = Holder { name: "everyone".into(), ..Holder::default() };
                self.holder(holder, Some(everyone), Owner { id: "everyone", status_tags: None })
            });
        let mut holders = Holders::new();
        if file.entities.iter().any(|entity| entity.holder.is_some() || entity.statuses.is_some()) {
            parents_first(file).into_iter().for_each(|entity| self.entity(entity, &mut holders));
        }
        let encounters =
            file.encounters.iter().map(|encounter| self.script(encounter, &holders)).collect();
        let rest = Situation { in_rest: true, ..Situation::default() };
        let rests = file.campaigns.iter().map(|campaign| {
            let stages = campaign.stages.iter();
            stages
                .map(|stage| self.effects(stage.rest.as_deref().unwrap_or_default(), rest))
                .collect()
        });
        let (rests, read) = (rests.collect(), std::mem::take(&mut self.read));
        Scripts { encounters, rests, has_wide_label: self.has_wide_label, read }
    }

    fn inherited(&self, holder: Option<&HolderId>) -> Holder {
        holder.map(|&holder| self.content[holder].clone()).unwrap_or_default()
    }

    fn entity(&mut self, file: &'a EntityFile, holders: &mut Holders<'a>) {
        let Some(sheet) = self.rules.sheets.get(&file.id).cloned() else { return };
        let parent = file.extends.as_deref().unwrap_or_default();
        if file.holder.as_ref().is_some_and(|own| own.says_anything())
            || holders.contains_key(parent)
        {
            let holder =
                Holder { name: sheet.name.to_string(), ..self.inherited(holders.get(parent)) };
            let id = self.holder(
                holder,
                file.holder.as_deref(),
                Owner { id: &file.id, status_tags: None },
            );
            holders.insert(&file.id, id);
        }
        // Sheets hold only positions, which are the same when all is compiled again.
        let Some(review) = self.review else { return };
        let holder = holders.get(&*file.id).copied();
        let statuses = match (&file.statuses, self.rules.sheets.get(parent)) {
            (Some(ids), _) => self.starting_statuses(ids, at!(file.statuses)),
            (None, parent) => parent.map(|parent| parent.statuses.clone()).unwrap_or_default(),
        };
        if let Some(holder) = holder.filter(|_| review.knows_names && file.holder.is_some()) {
            self.check_resources(file, &sheet, holder);
        }
        let sheet = &mut Arc::make_mut(&mut self.rules.sheets)[&file.id];
        (sheet.holder, sheet.statuses) = (holder, statuses);
    }

    fn starting_statuses(&mut self, ids: &[String], at: Place) -> Vec<StatusId> {
        let find =
            |(index, id): (usize, &String)| self.statuses.find(id, at.item(index), self.problems);
        IndexSet::<_>::from_iter(ids.iter().enumerate().filter_map(find))
            .into_iter()
            .map(StatusId::at)
            .collect()
    }

    /// Warns of a resource that an entity would pay or gain, and does not have.
    fn check_resources(&mut self, file: &EntityFile, sheet: &Sheet, holder: HolderId) {
        let (content, mut needs) = (&self.content, IndexMap::new());
        for ability in content[holder].abilities.iter().map(|&id| &content[id]) {
            let mut pools: Vec<_> = ability.cost.iter().map(|&(pool, _)| pool).collect();
            gains(&ability.effects, ability.aim == Aim::Own, &mut pools);
            needs.insert(&ability.id, pools);
            if let Some(name) = self.given_in_vain(ability, &file.id) {
                let message = format!(
                    "`{}` changes an enemy's `{name}`, but no other entity has any",
                    ability.id
                );
                self.problems.warn(at!(file.id), message, "add `to: self` to its `add`");
            }
        }
        for trigger in content[holder].triggers.iter().map(|&id| &content[id]) {
            gains(&trigger.effects, true, needs.entry(&trigger.id).or_default());
        }
        for (user, pools) in needs {
            let is_lacking = |pool: &Pool| {
                *pool != Pool::Morale
                    && sheet.resources.iter().all(|&(held, _)| *pool != Pool::Resource(held))
            };
            if let Some(name) =
                pools.into_iter().find(is_lacking).map(|pool| self.rules.pool_name(pool))
            {
                let message =
                    format!("`{}` has no `{name}`, which `{user}` takes or gives", file.id);
                self.problems.warn(
                    at!(file.id),
                    message,
                    format!("give it some: `resources: {{ {name}: 0 }}`"),
                );
            }
        }
    }

    /// A resource that an ability adds to its enemies, and that no entity but its user has.
    fn given_in_vain(&self, ability: &Ability, user: &str) -> Option<String> {
        let (mut own, mut all) = (Vec::new(), Vec::new());
        gains(&ability.effects, false, &mut own);
        gains(&ability.effects, ability.aim.is_hostile(), &mut all);
        let is_shared = |pool: Pool| {
            let mut others = self.rules.sheets.iter().filter(|(id, _)| *id != user);
            others
                .any(|(_, sheet)| sheet.resources.iter().any(|&(id, _)| pool == Pool::Resource(id)))
        };
        let is_vain =
            |&pool: &Pool| pool != Pool::Morale && !own.contains(&pool) && !is_shared(pool);
        all.into_iter().find(is_vain).map(|pool| self.rules.pool_name(pool).to_string())
    }

    fn script(&mut self, file: &EncounterFile, holders: &Holders) -> Script {
        let zones = file.zones.iter().map(|zone| {
            let holder =
                Holder { name: zone.name.clone().unwrap_or(zone.id.clone()), ..Holder::default() };
            Some(self.holder(
                holder,
                Some(zone.holder.as_deref().filter(|own| own.says_anything())?),
                Owner { id: &zone.id, status_tags: None },
            ))
        });
        Script {
            zones: zones.collect(),
            lines: file.combatants.iter().map(|line| self.line(line, holders)).collect(),
            victory: self.objectives(&file.victory, at!(file.victory)),
            defeat: self.objectives(&file.defeat, at!(file.defeat)),
        }
    }

    fn objectives(&mut self, written: &IndexMap<String, String>, at: Place) -> Vec<Objective> {
        let scope = Scope { name: "an objective", ..Scope::default() };
        let objective = |(words, source): (&String, &String)| {
            Some(Objective {
                words: words.clone(),
                condition: self.condition(Some(source), scope, at.entry(words))?,
            })
        };
        written.iter().filter_map(objective).collect()
    }

    fn line(&mut self, file: &LineFile, holders: &Holders) -> LineScript {
        let owner = Owner { id: &file.entity, status_tags: None };
        let holder = file.tactics.as_ref().map(|tactics| {
            let holder = Holder {
                tactics: self.tactics(tactics, owner),
                ..self.inherited(holders.get(owner.id))
            };
            self.holder(holder, None, owner)
        });
        LineScript {
            holder,
            statuses: self.starting_statuses(&file.statuses, at!(file.statuses)),
            due: self.due(file),
        }
    }

    fn due(&mut self, file: &LineFile) -> Option<Due> {
        let (source, at) = (file.arrives.as_ref()?, at!(file.arrives));
        if self.rules.sheets.get(&file.entity).is_some_and(Sheet::is_player) {
            self.problems.error(
                at.clone().key(),
                "the player cannot arrive late",
                "remove `arrives` from this line",
            );
        }
        let expr = self.expression(source, Scope { name: "`arrives`", ..Scope::default() }, &at)?;
        let Some(tick) = expr.constant() else { return Some(Due::When(expr)) };
        let last = f64::from(*limits::TICKS.end());
        if expr.literal().is_some() && !((1.0..=last).contains(&tick) && tick.fract() == 0.0) {
            let help = format!(
                "write a tick from 1 to {last}, or a condition such as `count(\"enemy\") < 2`"
            );
            self.problems.error(at, "`arrives` is out of range", help);
        }
        Some(Due::Tick(tick.clamp(1.0, last) as u32))
    }
}

/// Collects what these effects add to `self`. `is_own` says whether they fall on it by default.
fn gains(effects: &[Effect], is_own: bool, pools: &mut Vec<Pool>) {
    for effect in effects {
        let is_own = if effect.to.is_empty() { is_own } else { effect.to == [Recipient::Own] };
        if let Some(Deed::Add(added)) = effect.deed.as_ref().filter(|_| is_own) {
            pools.extend(added.iter().map(|&(pool, _)| pool));
        }
        gains(&effect.then, is_own, pools);
        gains(&effect.otherwise, is_own, pools);
    }
}
