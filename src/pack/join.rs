//! Joins a later file of a pack to those before it.

use super::format::{HolderFile, Modules, PackFile, PlayerFile, ResourceProfile, StatMapping};
use super::place::Site;
use super::problem::Problems;
use indexmap::IndexMap;

/// One field of a record, and where each of two files has that record.
struct Field<'a> {
    name: &'static str,
    sites: [&'a Site; 2],
    problems: &'a mut Problems,
}

impl Field<'_> {
    fn list<T>(self, first: &mut Vec<T>, mut second: Vec<T>) {
        first.append(&mut second);
    }

    fn optional_list<T>(self, first: &mut Option<Vec<T>>, second: Option<Vec<T>>) {
        second.into_iter().for_each(|second| first.get_or_insert_default().extend(second));
    }

    fn table<T>(mut self, first: &mut IndexMap<String, T>, second: IndexMap<String, T>) {
        for (key, value) in second {
            if first.insert(key.clone(), value).is_some() {
                self.twice(Some(&key));
            }
        }
    }

    fn single<T>(mut self, first: &mut Option<T>, second: Option<T>) {
        if second.and_then(|second| first.replace(second)).is_some() {
            self.twice(None);
        }
    }

    #[cold]
    fn twice(&mut self, key: Option<&str>) {
        let [first, second] = self.sites.map(|site| {
            let field = site.field(self.name);
            key.map_or_else(|| field.clone(), |key| field.entry(key)).key()
        });
        let what = key.map_or("this".into(), |key| format!("`{key}`"));
        self.problems.twice(second, &first, format!("{what} is defined twice"));
    }
}

/// Joins the fields of two records, each in the way named before it. Those in brackets are left to
/// the caller. A field that is not named does not compile.
macro_rules! join {
    ($first:expr, $second:expr, $problems:ident, $record:ident [$($left:tt)*]; $($way:ident: $($field:ident),+);+) => {
        let (first, $record { $($($field,)+)+ at, $($left)* }) = ($first, $second);
        $($(
            Field { name: stringify!($field), sites: [&first.at, &at], problems: $problems }
                .$way(&mut first.$field, $field);
        )+)+
        first.at.join(at);
    };
}

pub fn join(whole: &mut PackFile, part: PackFile, problems: &mut Problems) {
    join!(&mut *whole, part, problems, PackFile
        [name: _, description: _, include: _, player, stat_mapping, modules, resource_profile, everyone];
        table: rules, params, extra_stats, morale_flee_thresholds, pack_flavor, formulas;
        list: pack_biases, statuses, abilities, entities, parties, encounters, campaigns);
    if let Some(part) = player {
        join!(whole.player.get_or_insert_default(), part, problems, PlayerFile [];
            single: controls, policy);
    }
    if let Some(part) = stat_mapping {
        join!(whole.stat_mapping.get_or_insert_default(), part, problems, StatMapping [];
            single: attack, precision, resolve);
    }
    if let Some(part) = modules {
        join!(whole.modules.get_or_insert_default(), part, problems, Modules [];
            single: engagement, narration);
    }
    if let Some(part) = resource_profile {
        join!(whole.resource_profile.get_or_insert_default(), part, problems, ResourceProfile [];
            table: caps;
            list: gains, drains, spends);
    }
    if let Some(part) = everyone {
        join!(whole.everyone.get_or_insert_default(), part, problems, HolderFile [];
            table: modifiers, resist;
            single: threat, covered;
            optional_list: forbids, abilities, tactics, triggers);
    }
}
