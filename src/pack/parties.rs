//! Writes each line that names a party out as a line for each member.

use super::format::{LineFile, PackFile};
use super::place::at;
use super::problem::Problems;
use crate::model::limits;
use indexmap::IndexSet;

/// The lines keep their `party`, so that it is known whom they stand for.
pub fn write_out(file: &mut PackFile, problems: &mut Problems) {
    let parties = problems.positions("party", &file.parties, |own| (&own.id, at!(own.id)));
    let party_of = |id: &str| parties.get(id).map(|&index| &file.parties[index]);
    let knows_entities = file.every_entity(|entity| at!(entity.id));
    let ids = file.entities.iter().map(|entity| entity.id.as_str());
    let entities: IndexSet<_> = ids.filter(|_| !file.parties.is_empty()).collect();
    for party in &file.parties {
        for (index, member) in party.members.iter().enumerate() {
            if knows_entities && !entities.contains(member.as_str()) {
                problems.unknown(
                    at!(party.members).item(index),
                    "entity",
                    member,
                    entities.iter().copied(),
                );
            }
        }
    }
    let knows_parties =
        at!(file.parties).is_whole() && file.parties.iter().all(|party| at!(party.id).is_whole());
    for encounter in &mut file.encounters {
        let mut lines = Vec::with_capacity(encounter.combatants.len());
        for line in std::mem::take(&mut encounter.combatants) {
            let party =
                line.party.as_deref().filter(|_| line.entity.is_empty() && line.at.is_whole());
            // A pack that the program saves has its parties written out already.
            let is_written_out = || {
                let party = line.party.as_deref().and_then(party_of);
                party.is_some_and(|party| party.members.contains(&line.entity))
            };
            match party.map(|id| (id, party_of(id))) {
                Some((_, Some(party)))
                    if !party.members.is_empty() && lines.len() <= limits::COMBATANTS =>
                {
                    // A line without an entity has had its error.
                    let known = |member: &String| {
                        entities.contains(member.as_str()).then(|| member.clone())
                    };
                    let member = |member| LineFile {
                        entity: known(member).unwrap_or_default(),
                        ..line.clone()
                    };
                    lines.extend(party.members.iter().map(member));
                    continue;
                }
                Some((id, None)) if knows_parties => {
                    problems.unknown(at!(line.party), "party", id, parties.keys().copied())
                }
                None if line.entity.is_empty() && line.party.is_none() && line.at.is_whole() => {
                    problems.error(
                        line.at.place(),
                        "an item of `combatants` needs `entity`",
                        "add `entity:` or `party:`",
                    );
                }
                None if line.party.is_some() && !line.entity.is_empty() && !is_written_out() => {
                    problems.misread(
                        at!(line.party).key(),
                        "a line has both `entity` and `party`",
                        "give each its own line",
                    );
                }
                _ => {}
            }
            lines.push(line);
        }
        encounter.combatants = lines;
    }
}
