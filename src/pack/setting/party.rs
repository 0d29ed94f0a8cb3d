//! A pack in which one of its parties has other members.

use crate::pack::format::LineFile;
use crate::pack::{Pack, PackError};
use crate::text;
use std::sync::Arc;

impl Pack {
    /// The id and members of the party with this id or, given none, the only one.
    pub(crate) fn party(&self, id: Option<&str>) -> Result<(&str, &[String]), PackError> {
        let parties = &self.file.parties;
        let ids = parties.iter().map(|party| party.id.as_str());
        let mut meant = parties.iter().filter(|party| id.is_none_or(|id| party.id == id));
        let (message, help) = match (meant.next(), meant.next()) {
            (Some(party), None) => return Ok((&party.id, &party.members)),
            _ if parties.is_empty() => (
                "has no `parties`".into(),
                "add `parties: [{ id: heroes, members: [ … ] }]`, and a line `{ party: heroes, zone: … }`".into(),
            ),
            (Some(_), _) => ("has several parties".into(), format!("with --party, {}", text::suggest("", ids))),
            (None, _) => (format!("has no party `{}`", id.unwrap_or_default()), text::suggest(id.unwrap_or_default(), ids)),
        };
        Err(PackError::plain(format!("{} {message}", self.name()), help))
    }

    /// The entities with a tag, in the order written.
    pub(crate) fn tagged(&self, tag: &str) -> Result<Vec<&str>, PackError> {
        let (sheets, tag) = (self.rules.sheets.values(), tag.to_lowercase());
        let found = self.file.entities.iter().map(|entity| entity.id.as_str());
        let found: Vec<_> = found.filter(|&id| self.rules.sheets[id].tags.contains(&tag)).collect();
        let worn: indexmap::IndexSet<_> =
            sheets.flat_map(|sheet| &*sheet.tags).map(String::as_str).collect();
        let unknown = || {
            PackError::plain(
                format!("no entity has the tag `{tag}`"),
                text::suggest(&tag, worn.iter().copied()),
            )
        };
        if found.is_empty() { Err(unknown()) } else { Ok(found) }
    }

    /// Of the tags that all of these entities have and some other has too, the rarest.
    pub(crate) fn shared_tag(&self, members: &[String]) -> Option<&str> {
        let sheets = &self.rules.sheets;
        let shared = sheets[members.first()?]
            .tags
            .iter()
            .rev()
            .filter(|tag| members.iter().all(|id| sheets[id].tags.contains(tag)));
        let others = |tag: &String| {
            sheets
                .values()
                .filter(|own| own.tags.contains(tag) && !members.contains(&own.entity))
                .count()
        };
        shared.filter(|tag| others(tag) > 0).min_by_key(|tag| others(tag)).map(String::as_str)
    }

    /// Whether a line of an encounter, or of a campaign's fights, stands for this party.
    pub(crate) fn fields_party(&self, party: &str, id: &str) -> bool {
        let mut lines = self.fights_of(id).flat_map(|encounter| &encounter.combatants);
        lines.any(|line| line.party.as_deref() == Some(party))
    }

    /// Whether these entities can be in one fight: it has at most one player.
    pub(crate) fn can_team_up(&self, members: &[&str]) -> bool {
        members.iter().filter(|&&id| self.rules.sheets[id].is_player()).count() < 2
    }

    /// A copy in which a party has these members.
    pub(crate) fn with_members(&self, party: &str, members: &[&str]) -> Result<Self, PackError> {
        let (size, mut pack) = (self.party(Some(party))?.1.len(), self.clone());
        let file = Arc::make_mut(&mut pack.file);
        for encounter in &mut file.encounters {
            // Each line that named the party has been written out as one for each member.
            let mut seen = 0..;
            let lines = std::mem::take(&mut encounter.combatants).into_iter().flat_map(|line| {
                let member = |&id: &&str| LineFile { entity: id.into(), ..line.clone() };
                match line.party.as_deref() == Some(party) {
                    true if seen.next().is_some_and(|seen| seen % size == 0) => {
                        members.iter().map(member).collect()
                    }
                    true => Vec::new(),
                    false => vec![line],
                }
            });
            encounter.combatants = lines.collect();
        }
        let mut rules = pack.rules.clone();
        (pack.scripts, pack.rules) = (pack.recompile(&mut rules), rules);
        Ok(pack)
    }
}
