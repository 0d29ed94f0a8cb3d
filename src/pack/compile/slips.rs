//! The slips that are natural in writing content.

use super::effects::{Crowd, Situation, is_group};
use super::{Compiler, deeds};
use crate::expr::Expr;
use crate::model::{Deed, Reach, Recipient, StatusId};
use crate::pack::format::EffectFile;
use crate::pack::place::{Place, at};
use std::collections::HashSet;

impl Compiler<'_> {
    /// Reports keys that do not go together.
    pub(super) fn check_keys(&mut self, file: &EffectFile, situation: Situation) {
        let deeds = deeds::written(file);
        let has_sequel = !(file.then.is_empty() && file.r#else.is_empty());
        let chooses = file.r#if.is_some()
            || file.chance.is_some()
            || file.pick.is_some()
            || file.times.is_some();
        match &deeds[..] {
            [(first, _), (second, at), ..] => {
                let help = "give each its own item in the list, or put the second under `then`";
                let message = format!("this effect has two deeds, `{first}` and `{second}`");
                return self.problems.error(at.clone().key(), message, help);
            }
            [] if !has_sequel => {
                let help = "give it a deed, such as `damage: 3`, `attack: {}` or `apply: STATUS`";
                return self.problems.error(file.at.place(), "this effect does nothing", help);
            }
            [] if !chooses && file.to.is_empty() => {
                let help = "write it in the effect that it follows: remove the `- ` or the `{ }` that part them";
                return self.problems.error(
                    file.at.place(),
                    "this `then` or `else` has nothing before it",
                    help,
                );
            }
            [(deed, at)] if situation.in_rest && !deeds::suits_a_rest(*deed) => {
                let help = "a rest can `heal`, `revive`, `add`, `apply` and `remove`";
                return self.problems.error(
                    at.clone().key(),
                    format!("a rest cannot `{deed}`"),
                    help,
                );
            }
            _ => {}
        }
        for (is_stray, at, key, owner) in [
            (
                file.stacks.is_some() && file.apply.is_none() && file.remove.is_none(),
                at!(file.stacks),
                "stacks",
                "`apply` or `remove`",
            ),
            (
                file.duration.is_some() && file.apply.is_none(),
                at!(file.duration),
                "duration",
                "`apply`",
            ),
            (
                file.limit.is_some() && file.summon.is_none(),
                at!(file.limit),
                "limit",
                "`summon`, or on a trigger",
            ),
            (
                file.reach.is_some() && !file.to.iter().any(is_group),
                at!(file.reach),
                "reach",
                "`to: allies`, `enemies` or `fallen`, or on an ability",
            ),
            (
                situation.in_rest && !file.to.is_empty(),
                at!(file.to),
                "to",
                "an ability or a trigger; a rest falls on each member",
            ),
        ] {
            if is_stray {
                self.problems.error(
                    at.key(),
                    format!("`{key}` does nothing here"),
                    format!("it goes with {owner}"),
                );
            }
        }
    }

    pub(super) fn check_expression(&mut self, expr: &Expr, at: &Place) {
        if let Some(percent) = expr.percent_for_ratio() {
            let help = format!("write `{}` for {percent}%", percent / 100.0);
            self.problems.warn(at.clone(), "`hpRatio` is never more than 1", help);
        } else if expr.is_void() {
            self.problems.warn(
                at.clone(),
                "this never has a value",
                "take out the division by zero",
            );
        }
    }

    /// Reports healing for one who lies fallen, where nothing revives it. `is_meant` picks those effects.
    pub(super) fn check_healing_of_fallen(
        &mut self,
        files: &[EffectFile],
        is_meant: impl Fn(&[Recipient]) -> bool,
    ) {
        let mut unrevived =
            files.iter().take_while(|file| file.revive.is_none() && file.then.is_empty());
        if let Some(file) = unrevived.find(|file| file.heal.is_some() && is_meant(&file.to)) {
            self.problems.warn(
                at!(file.heal).key(),
                "one who has fallen cannot be healed",
                "write `revive`",
            );
        }
    }

    /// Reports a status that waits to expire, and is never given a time.
    pub(super) fn check_expiries(&mut self) {
        if self.review.is_none() || self.problems.errors() > 0 {
            return;
        }
        let mut timed = HashSet::new();
        self.content.visit_effects(|effect| {
            let has_time = matches!(effect.deed, Some(Deed::Apply { duration: Some(_), .. }));
            timed.extend(effect.applied_status().filter(|_| has_time));
        });
        for (file, status) in self.file.statuses.iter().zip((0..).map(StatusId::at)) {
            if file.duration.is_none()
                && !timed.contains(&status)
                && self.content.is_wind_up(status)
            {
                let message =
                    format!("`{}` never expires, so its `expire` trigger never fires", file.id);
                self.problems.warn(at!(file.id), message, "give it a `duration`");
            }
        }
    }

    /// Reports an effect that is likely to fall on others than were meant.
    pub(super) fn check_recipients(
        &mut self,
        file: &EffectFile,
        crowd: Crowd,
        situation: Situation,
    ) {
        let is_default = file.to.is_empty();
        let (at, message, help) = if crowd == Crowd::Unsaid && file.say.is_none() {
            let message = "this trigger has two parties, so its effect must say whom it falls on";
            return self.problems.error(file.at.place(), message, "add `to: self` or `to: other`");
        } else if file.heal.is_some()
            && is_default
            && matches!(crowd, Crowd::Enemy | Crowd::Enemies)
        {
            (
                at!(file.heal).key(),
                "this heals the enemy",
                "add `to: self`; or `to: other`, if that is meant",
            )
        } else if file.summon.is_some()
            && is_default
            && matches!(crowd, Crowd::Enemies | Crowd::Several)
        {
            (
                at!(file.summon).key(),
                "this summons one for each target",
                "add `to: self`, and `times` for more than one",
            )
        } else if file.revive.is_some() && crowd != Crowd::Unknown {
            (
                at!(file.revive).key(),
                "this falls on nobody who is fallen",
                "add `to: fallen`, or give the ability `target: fallen`",
            )
        } else if file.attack.is_some() && is_default && crowd == Crowd::Own {
            (
                at!(file.attack).key(),
                "this attacks its own user",
                "add `to: enemies`, or give the ability `target: enemy`",
            )
        } else if situation.reach != Reach::Here
            && file.reach.is_none()
            && file.to.iter().any(is_group)
        {
            (
                at!(file.to),
                "the ability reaches further than this effect does",
                "add `reach: there` for the zone that it is aimed at, or `reach: here` for the actor's",
            )
        } else if file.to.contains(&Recipient::Other) && !situation.has_other {
            (
                at!(file.to),
                "there is no `other` here, so it falls on `self`",
                "write `self`, `allies` or `enemies`",
            )
        } else {
            return;
        };
        self.problems.warn(at, message, help);
    }
}
