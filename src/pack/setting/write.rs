//! Which numbers of the user's files a setting stands for.

use super::field::{EntityField, SheetField};
use super::rewrite::{Rewrite, cannot_write};
use super::{Field, Setting};
use crate::pack::format::EntityFile;
use crate::pack::plan::{Plan, PlannedLine};
use crate::pack::{Pack, PackError};

impl Pack {
    /// The changes to its files that do what these settings do to an encounter or a campaign.
    pub(crate) fn rewrite_for(&self, settings: &[Setting], id: &str) -> Result<Rewrite, PackError> {
        let (changed, mut rewrite) = (self.with(settings, Some(id))?, Rewrite::default());
        for Setting { knob, .. } in settings {
            let name = knob.to_string();
            if self.settings.iter().any(|earlier| earlier.knob == *knob) {
                return Err(cannot_write(&name, "--set gives it too", "leave that --set out"));
            }
            match self.field(knob)? {
                Field::Rule(constant) => {
                    let value = changed.rules_as_set()?.constants[constant];
                    if value != self.rules.constants[constant] {
                        rewrite.number(&name, &self.file.at, &["rules", constant.name()], value)?
                    }
                }
                Field::Param(position) => {
                    let value = changed.rules_as_set()?.params[position];
                    rewrite.number(&name, &self.file.at, &["params", &knob.key], value)?
                }
                Field::Content(field) => {
                    let (path, value) =
                        (field.path(&self.file), field.get(&*changed.file_as_set()?));
                    let path: Vec<_> = path.iter().map(String::as_str).collect();
                    rewrite.number(&name, field.record.site(&self.file), &path, value)?
                }
                Field::Entity(field) => {
                    for encounter in self.fights_of(id) {
                        let plans =
                            [self.plan(Some(&encounter.id))?, changed.plan(Some(&encounter.id))?];
                        self.rewrite_entity(&mut rewrite, &name, (&knob.owner, field), &plans)?;
                    }
                }
            }
        }
        Ok(rewrite)
    }

    /// A number that a line has of its own is changed there, and any other on the entity.
    fn rewrite_entity(
        &self,
        rewrite: &mut Rewrite,
        name: &str,
        (owner, field): (&str, EntityField),
        [before, after]: &[Plan; 2],
    ) -> Result<(), PackError> {
        let refuse = |reason: &str, help: &str| Err(cannot_write(name, reason, help));
        let (rules, entity) = (&self.rules, self.file.entities.iter().find(|own| own.id == owner));
        let read = |line: &PlannedLine| match field {
            EntityField::Sheet(field) => field.get(&line.sheet, rules).unwrap_or(0),
            EntityField::Hp => line.start_hp(),
            EntityField::Count => line.copies as i32,
        };
        let path = match field {
            EntityField::Sheet(field) => {
                field.table().into_iter().chain([field.name(rules)]).collect()
            }
            EntityField::Hp => vec!["hp"],
            EntityField::Count => vec!["count"],
        };
        let lines =
            before.lines.iter().zip(&after.lines).filter(|(old, new)| read(old) != read(new));
        for (_, line) in lines {
            match (field, entity) {
                (EntityField::Sheet(field), Some(EntityFile { at, .. }))
                    if !field.is_replaced_by(line.file, rules) =>
                {
                    let value = field.get(&after.rules.sheets[owner], rules).unwrap_or(0);
                    if field == SheetField::MaxHp
                        && let Some(id) = self.starts_above(owner, value)
                    {
                        return refuse(
                            &format!("in `{id}` it starts with an `hp` above {value}"),
                            "lower that `hp` first",
                        );
                    }
                    rewrite.number(name, at, &path, value)?
                }
                _ if line.sheet.entity != owner => {}
                _ if let Some(party) = &line.file.party => {
                    return refuse(
                        &format!("its line stands for all of the party `{party}`"),
                        "give it a line of its own",
                    );
                }
                _ if line.copies == 0 => {
                    return refuse(
                        "one of its lines would have no copies",
                        "remove that line by hand",
                    );
                }
                _ if line.file.hp > Some(line.sheet.max_hp) && field != EntityField::Hp => {
                    return refuse("its line has a higher `hp`", "lower that `hp` first");
                }
                _ => rewrite.number(name, &line.file.at, &path, read(line))?,
            }
        }
        Ok(())
    }

    /// An encounter in which one who takes its `maxHp` from this entity would start with more.
    fn starts_above(&self, entity: &str, max_hp: i32) -> Option<&str> {
        let heirs = self.heirs(&super::Knob::new(entity, "maxHp"), SheetField::MaxHp, &[]);
        let mut encounters = self.file.encounters.iter();
        let found = encounters.find(|encounter| {
            let mut lines = encounter.combatants.iter().filter(|line| line.max_hp.is_none());
            lines.any(|line| {
                line.hp > Some(max_hp) && (line.entity == entity || heirs.contains(&*line.entity))
            })
        });
        found.map(|encounter| encounter.id.as_str())
    }
}
