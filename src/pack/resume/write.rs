//! Saves a moment of a fight as a pack: its encounter as it was written, and a `resume`.

use crate::engine::Fight;
use crate::model::{
    Encounter, Fighter, Held, Presence, Scene, State, StatusId, TriggerId, Used, Who, ZoneTag,
    limits,
};
use crate::pack::format::{HeldFile, PackFile, PlayerFile, ResumeFile, StandingFile};
use crate::pack::{Pack, PackError, yaml};
use indexmap::IndexMap;

impl Pack {
    /// The text of a pack whose one encounter goes on as this fight would.
    pub(crate) fn snapshot(&self, fight: &Fight) -> Result<String, PackError> {
        let (scene, name) = (fight.scene(), "the exported pack");
        let Some(actor) = fight.actor() else {
            return Err(PackError::plain("the fight is over", "go back a step, and export that"));
        };
        let mut file = self.alone(scene.encounter())?;
        let written = Self::revise(&file, name)?.encounter(None)?;
        let own = &mut file.encounters[0];
        own.name = Some(format!("{}, from tick {}", usual_name(&scene.encounter), scene.tick()));
        own.resume = Some(resume(fight, actor, &written));
        let text = format!(
            "# With `--seed {}` this goes on with the same dice as the fight that it is from.\n{}",
            fight.seed(),
            yaml::print(&serde_json::json!(file))
        );
        if text.len() > limits::PACK_BYTES {
            return Err(PackError::plain("as one file it is too large", "the limit is 4 MiB"));
        }
        Self::from_yaml(&text, name).map(|_| text)
    }

    /// The pack with only this encounter, as settings and edits have left its numbers and its map.
    fn alone(&self, encounter: &Encounter) -> Result<PackFile, PackError> {
        let mut file = self.written_out(&encounter.id)?;
        let (usual, played_by) = (file.played_by(None), encounter.played_by);
        let own = &mut file.encounters[0];
        (own.resume, own.expect) = Default::default();
        own.player = (played_by != usual).then(|| PlayerFile {
            controls: Some(played_by.controls),
            policy: Some(played_by.policy),
            ..PlayerFile::default()
        });
        for (written, zone) in own.zones.iter_mut().zip(&encounter.map.zones) {
            written.tags.retain(|tag| tag.parse::<ZoneTag>().is_err());
            written.tags.extend(zone.tags().map(|tag| tag.to_string()));
        }
        Ok(file)
    }
}

/// An encounter's name, without the tick that an earlier export has added.
fn usual_name(encounter: &Encounter) -> &str {
    let earlier = encounter.resume.as_ref().map(|own| format!(", from tick {}", own.tick));
    earlier.and_then(|ending| encounter.name.strip_suffix(&ending)).unwrap_or(&encounter.name)
}

/// A value, unless it is the one that leaving it out gives.
fn unless<T: PartialEq>(value: T, usual: T) -> Option<T> {
    (value != usual).then_some(value)
}

/// `written` is the encounter as the exported pack has it without a `resume`.
fn resume(fight: &Fight, actor: Who, written: &Encounter) -> ResumeFile {
    let (scene, (ties, throws)) = (fight.scene(), fight.luck());
    let encounter = scene.encounter();
    let id = |who: Who| encounter[who].id.clone();
    let placed = fight.order().iter().filter(|&&who| scene[who].place != Fighter::NO_PLACE);
    let summons = super::summons(encounter).into_iter().filter_map(|(name, summon)| {
        Some((name, unless(scene.summons.iter().filter(|&&own| own == summon).count() as u32, 0)?))
    });
    let (start, triggers) = (Scene::new(scene.encounter.0.clone()), super::triggers(encounter));
    let writer = ResumeWriter { scene, start: &start, written, triggers, actor };
    let has_news =
        |own: &StandingFile| serde_json::json!(own).as_object().is_some_and(|keys| keys.len() > 1);
    let [party, usual] = [encounter, written].map(|own| own.sides[own.party.index()].to_string());
    ResumeFile {
        tick: Some(scene.tick()),
        turn: Some(id(actor)),
        order: placed.map(|&who| id(who)).collect(),
        ties: Some(ties.to_string()),
        used_free: unless(scene.has_used_free, false),
        rolls_made: unless(throws, 0),
        forced_roll: scene.forced,
        lost_someone: scene
            .fallen
            .iter()
            .map(|side| encounter.sides[side.index()].to_string())
            .collect(),
        summons: summons.collect(),
        party: unless(party, usual),
        saves_resources: unless(encounter.saves_resources, false),
        combatants: encounter.everyone().map(|who| writer.standing(who)).filter(has_news).collect(),
        at: Default::default(),
    }
}

struct ResumeWriter<'a> {
    scene: &'a Scene,
    /// The same cast before anything has happened.
    start: &'a Scene,
    written: &'a Encounter,
    triggers: IndexMap<String, TriggerId>,
    actor: Who,
}

impl ResumeWriter<'_> {
    fn standing(&self, who: Who) -> StandingFile {
        let (scene, rules) = (self.scene, self.scene.rules());
        let (combatant, own, kit) = (&scene.encounter[who], &scene[who], scene.kit(who));
        // One whom an edit has added is compared with a fresh copy of its entity.
        let added;
        let (is_added, usual) = match self.written.cast.get(who.index()) {
            Some(usual) => (false, usual),
            None => {
                let sheet = &self.written.rules.sheets[&combatant.entity];
                added = self.written.clone().enlist(sheet, own.zone, None).clone();
                (true, &added)
            }
        };
        let is_here = own.presence != Presence::Waiting;
        let side = scene.encounter.sides[own.side.index()].to_string();
        let [stats, usual_stats] =
            [combatant, usual].map(|own| rules.named_stats(own.start.stats, &own.start_extra));
        let usual_hp =
            if own.presence == Presence::Defeated { 0 } else { usual.start.hp.min(own.max_hp) };
        let resources =
            scene.holdings(who).filter(|&(id, amount)| Some(amount) != usual.start_amount(id));
        let ends = State::COMBAT.into_iter().filter(|_| is_here).filter_map(|state| {
            Some((state.to_string().to_lowercase(), own.last_tick_of(state)?.try_into().ok()?))
        });
        let [statuses, usual_statuses] = [scene, self.start].map(|scene| {
            scene
                .statuses(who)
                .map(|(status, held)| self.held(who, status, held))
                .collect::<Vec<_>>()
        });
        let has_usual_statuses = serde_json::json!(statuses) == serde_json::json!(usual_statuses);
        let of_abilities = |number: fn(&Used) -> u32| {
            let numbers = kit
                .known()
                .iter()
                .map(|own| (scene.content()[own.id].id.clone(), number(&own.used)));
            let mut numbers: IndexMap<_, _> = numbers.filter(|&(_, number)| number > 0).collect();
            numbers.sort_keys();
            numbers
        };
        let fired = self
            .triggers
            .iter()
            .filter_map(|(name, &id)| Some((name.clone(), unless(kit.firings(id), 0)?)));
        StandingFile {
            id: combatant.id.clone(),
            entity: is_added.then(|| combatant.entity.clone()),
            summoned: unless(is_added && combatant.is_summoned, false),
            is: unless(own.presence, combatant.start.presence),
            zone: is_here.then(|| scene.zone(own.zone).id.clone()),
            side: (own.side != combatant.start.side || (is_added && !combatant.is_summoned))
                .then_some(side),
            hp: unless(own.hp, usual_hp),
            max_hp: unless(own.max_hp, usual.start.max_hp),
            morale: unless(own.morale, usual.start.morale),
            stats: stats.into_iter().filter(|(name, value)| usual_stats[name] != *value).collect(),
            tags: unless(&combatant.tags, &usual.tags).map(|tags| tags.to_vec()),
            resources: resources
                .map(|(id, amount)| (rules.resources[id.index()].name.clone(), amount))
                .collect(),
            states: is_here.then(|| own.states.iter().collect()),
            until: ends.collect(),
            statuses: (!has_usual_statuses || (who == self.actor && !statuses.is_empty()))
                .then_some(statuses),
            cooldowns: of_abilities(|used| used.cooldown),
            uses: of_abilities(|used| used.times),
            fired: fired.collect(),
            outflanked: unless(own.memory.outflanked, false),
            braced_turns: unless(own.memory.braced_turns, 0),
            idle_turns: unless(own.memory.idle_turns, 0),
            waited_turns: unless(own.memory.waited, 0),
            morale_lost: unless(own.memory.lost_to_defeats, 0),
            at: Default::default(),
        }
    }

    fn held(&self, bearer: Who, status: StatusId, held: &Held) -> HeldFile {
        HeldFile {
            id: self.scene.content()[status].id.clone(),
            stacks: unless(held.stacks, 1),
            turns: held.turns,
            source: unless(held.source, bearer).map(|who| self.scene.encounter[who].id.clone()),
            // For anyone else it is forgotten as their next turn begins.
            fresh: unless(held.is_fresh && bearer == self.actor, false),
            at: Default::default(),
        }
    }
}
