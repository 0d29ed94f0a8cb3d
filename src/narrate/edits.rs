//! A live edit in words.

use super::about::stacked;
use crate::engine::{Change, Edit};
use crate::model::Scene;
use crate::text::count;

pub fn words(scene: &Scene, edit: &Edit) -> String {
    let (name, change) = match *edit {
        Edit::Change { who, ref change } => (scene.name(who), change),
        Edit::ZoneTag { zone, tag, on } => {
            let verb = if on { "gets" } else { "loses" };
            return format!("{} {verb} the tag {tag}", scene.zone(zone).name);
        }
        Edit::Add { ref entity, zone } => {
            return format!("another {entity} joins in {}", scene.zone(zone).name);
        }
        Edit::Force { success: Some(true) } => return "the next roll succeeds".into(),
        Edit::Force { success: Some(false) } => return "the next roll fails".into(),
        Edit::Force { success: None } => return "the next roll is left to the dice".into(),
    };
    let rules = scene.rules();
    match *change {
        Change::Hp { value } => format!("{name} has {value} HP"),
        Change::MaxHp { value } => format!("{name} has a maximum of {value} HP"),
        Change::Morale { value } => format!("{name} has morale {value}"),
        Change::Stat { stat, value } => format!("{name} has {} {value}", rules.stat_names[stat]),
        Change::Resource { resource, value } => {
            format!("{name} has {} {value}", rules.resources[resource.index()].name)
        }
        Change::ExtraStat { stat, value } => {
            format!("{name} has {} {value}", rules.extra_stats.keys()[stat.index()])
        }
        Change::Status { status, stacks: ..=0, .. } => {
            format!("{name} loses {}", rules.content[status].name)
        }
        Change::Status { status, stacks, .. } => {
            format!("{name} has {}", stacked(&rules.content, status, stacks))
        }
        Change::Cooldown { ability, turns: 0 } => {
            format!("{name} has {} ready", rules.content[ability].name)
        }
        Change::Cooldown { ability, turns } => {
            let (ability, turns) = (&rules.content[ability].name, count(turns.into(), "turn"));
            format!("{name} cannot use {ability} for {turns}")
        }
        Change::Uses { ability, times } => {
            let times = count(times.into(), "time");
            format!("{name} has used {} {times}", rules.content[ability].name)
        }
        Change::Tags { ref tags } => format!("{name} has the tags [{}]", tags.join(", ")),
        Change::State { state, on } => {
            format!("{name} is {}{state}", if on { "" } else { "no longer " })
        }
        Change::Zone { zone } => format!("{name} is placed in {}", scene.zone(zone).name),
        Change::Remove => format!("{name} is removed"),
    }
}
