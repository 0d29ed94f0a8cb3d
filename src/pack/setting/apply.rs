//! Applies settings to a plan. Each does what the same edit of the file would do, in their order.

use super::field::{EntityField, SheetField};
use super::{Field, Knob, Operator, Setting};
use crate::model::{Rules, limits};
use crate::pack::compile::compile;
use crate::pack::encounters::is_numbered_copy;
use crate::pack::format::{EntityFile, LineFile};
use crate::pack::plan::{Plan, PlannedLine};
use crate::pack::problem::Problems;
use crate::pack::{Pack, PackError};
use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

impl Pack {
    /// The rules, with the settings that are the same for every encounter.
    pub(crate) fn rules_as_set(&self) -> Result<Rules, PackError> {
        let mut rules = self.rules.clone();
        for setting in &self.settings {
            let field = self.field(&setting.knob)?;
            let number = match field {
                Field::Rule(constant) => &mut rules.constants[constant],
                Field::Param(position) => &mut rules.params[position],
                Field::Entity(_) | Field::Content(_) => continue,
            };
            *number = changed(setting, *number, &field.range(&self.rules))?;
        }
        if let Some(clamp) = rules.constants.upside_down().next() {
            return Err(
                self.refusal(&clamp.to_string(), "keep the low end at or below the high end")
            );
        }
        Ok(rules)
    }

    fn refusal(&self, message: &str, help: &str) -> PackError {
        let settings: Vec<_> = self.settings.iter().map(Setting::to_string).collect();
        PackError::plain(format!("with {}, {message}", settings.join(", ")), help)
    }

    /// Applies the settings of abilities, statuses and entities.
    pub(in crate::pack) fn apply_settings(&self, plan: &mut Plan) -> Result<(), PackError> {
        if let Cow::Owned(file) = self.file_as_set()? {
            let problems = &mut Problems::default();
            plan.scripts = compile(&file, &mut plan.rules, &self.labels, None, problems).into();
        }
        for (done, setting) in self.settings.iter().enumerate() {
            match self.field(&setting.knob)? {
                Field::Entity(EntityField::Sheet(field)) => {
                    let heirs = self.heirs(&setting.knob, field, &self.settings[..done]);
                    plan.change_sheets(setting, field, &heirs)?
                }
                Field::Entity(EntityField::Hp) => plan.change_hp(setting)?,
                Field::Entity(EntityField::Count) => plan.change_count(setting)?,
                Field::Rule(_) | Field::Param(_) | Field::Content(_) => {}
            }
        }
        plan.check().map_err(|(message, help)| self.refusal(&message, &help))
    }

    /// The entities that take this number from the setting's own through `extends`.
    pub(super) fn heirs(
        &self,
        knob: &Knob,
        field: SheetField,
        earlier: &[Setting],
    ) -> HashSet<&str> {
        let has_its_own = |entity: &EntityFile| {
            let is_set = |set: &Setting| set.knob.owner == entity.id && set.knob.key == knob.key;
            field.is_written_on(entity, &self.rules) || earlier.iter().any(is_set)
        };
        let mut children: HashMap<_, Vec<_>> = HashMap::new();
        for entity in self.file.entities.iter().filter(|entity| !has_its_own(entity)) {
            if let Some(parent) = entity.extends.as_deref() {
                children.entry(parent).or_default().push(entity.id.as_str());
            }
        }
        let mut heirs = HashSet::new();
        let mut pending = children.remove(knob.owner.as_str()).unwrap_or_default();
        while let Some(heir) = pending.pop() {
            pending.extend(children.remove(heir).unwrap_or_default());
            heirs.insert(heir);
        }
        heirs
    }
}

impl SheetField {
    fn is_written_on(self, entity: &EntityFile, rules: &Rules) -> bool {
        match self {
            Self::Stat(_) | Self::Extra(_) => entity.stats.contains_key(self.name(rules)),
            Self::MaxHp => entity.max_hp.is_some(),
            Self::Morale => entity.morale.is_some(),
            Self::Resource(_) => entity.resources.contains_key(self.name(rules)),
        }
    }

    pub(super) fn is_replaced_by(self, line: &LineFile, rules: &Rules) -> bool {
        match self {
            Self::Stat(_) | Self::Extra(_) => line.stats.contains_key(self.name(rules)),
            Self::MaxHp => line.max_hp.is_some(),
            Self::Morale => line.morale.is_some(),
            Self::Resource(_) => false,
        }
    }
}

impl<'a> Plan<'a> {
    fn lines_of(&mut self, setting: &Setting) -> impl Iterator<Item = &mut PlannedLine<'a>> {
        self.lines.iter_mut().filter(|line| line.sheet.entity == setting.knob.owner)
    }

    fn change_sheets(
        &mut self,
        setting: &Setting,
        field: SheetField,
        heirs: &HashSet<&str>,
    ) -> Result<(), PackError> {
        let (owner, range) = (setting.knob.owner.as_str(), field.range(&self.rules));
        for line in &mut self.lines {
            let entity = line.sheet.entity.as_str();
            let inherits = heirs.contains(entity) && !field.is_replaced_by(line.file, &self.rules);
            if entity == owner || inherits {
                let value =
                    changed(setting, field.get(&line.sheet, &self.rules).unwrap_or(0), &range)?;
                field.set(&mut line.sheet, value);
                line.needs_max_hp &= line.hp > Some(line.sheet.max_hp);
            }
        }
        // These matter only to those whom a summons or a live edit adds, so they are no reason to refuse.
        for &entity in heirs.iter().chain([&owner]) {
            let old = field.get(&self.rules.sheets[entity], &self.rules);
            let value = setting.applied_to(old.unwrap_or(0));
            let sheet = &mut Arc::make_mut(&mut self.rules.sheets)[entity];
            field.set(sheet, value.clamp(*range.start(), *range.end()));
        }
        Ok(())
    }

    fn change_hp(&mut self, setting: &Setting) -> Result<(), PackError> {
        for line in self.lines_of(setting) {
            let hp = changed(setting, line.start_hp(), &limits::HP)?;
            (line.hp, line.needs_max_hp) = (Some(hp), hp > line.sheet.max_hp);
        }
        Ok(())
    }

    /// Copies are dealt out to the lines one by one from the first, and taken away from the last.
    fn change_count(&mut self, setting: &Setting) -> Result<(), PackError> {
        let mut counts: Vec<_> = self.lines_of(setting).map(|line| &mut line.copies).collect();
        let lines = counts.len();
        if lines == 0 {
            return Ok(());
        }
        if setting.operator == Operator::Set {
            counts.iter_mut().for_each(|count| **count = 0);
        }
        let mut total = counts.iter().map(|count| **count as i32).sum();
        let wanted = changed(setting, total, &(0..=limits::COMBATANTS as i32))?;
        for line in (0..lines).cycle().take((wanted - total).max(0) as usize) {
            *counts[line] += 1;
        }
        for line in (0..lines).rev().cycle() {
            if total <= wanted {
                break;
            }
            if *counts[line] > 0 {
                *counts[line] -= 1;
                total -= 1;
            }
        }
        Ok(())
    }

    /// What only the settings together can get wrong, with the remedy.
    fn check(&self) -> Result<(), (String, String)> {
        let refuse = |message: &str, help: &str| Err((message.into(), help.into()));
        let present = || self.lines.iter().filter(|line| line.copies > 0);
        let total: u32 = present().map(|line| line.copies).sum();
        let players = present().filter(|line| line.sheet.is_player()).map(|line| line.copies);
        let copies = self.copies();
        if total == 0 {
            refuse("nobody is left in the encounter", "give someone a count of 1 or more")
        } else if total as usize > limits::COMBATANTS {
            let help = format!("the limit is {} in an encounter", limits::COMBATANTS);
            refuse("there are too many combatants", &help)
        } else if players.sum::<u32>() > 1 {
            refuse("this encounter has two players", "the player's count is 0 or 1")
        } else if let Some((id, _)) =
            copies.iter().find(|&(id, &n)| n == 1 && is_numbered_copy(id, &copies))
        {
            refuse(&format!("a numbered copy has the id `{id}` too"), "give that entity another id")
        } else if let Some(line) =
            present().find(|line| line.needs_max_hp && self.file.resume.is_none())
        {
            let (entity, most) = (&line.sheet.entity, line.sheet.max_hp);
            let message = format!("{entity}.hp is out of range: `maxHp` is {most}");
            refuse(&message, "lower `hp`, or raise `maxHp`")
        } else {
            Ok(())
        }
    }
}

pub(super) fn changed(
    setting: &Setting,
    old: i32,
    range: &RangeInclusive<i32>,
) -> Result<i32, PackError> {
    let new = setting.applied_to(old);
    if range.contains(&new) {
        return Ok(new);
    }
    Err(PackError::plain(
        format!("{setting} is out of range: it makes {old} into {new}"),
        format!("the result must be from {} to {}", range.start(), range.end()),
    ))
}
