//! Short ways to set up a fight, script its dice and read what happened. Only this file reaches
//! into the engine's fields.

use crate::ai::{self, Player, Stop};
use crate::engine::{
    AnySink, By, Change, Dice, Edit, EditError, Event, Fight, KeyedDice, RollKind, Throw, forecast,
};
use crate::formula::Terms;
use crate::model::{AbilityId, Action, At, Encounter, Fighter, Scene, SideId, State, Who, ZoneId};
use crate::pack::Pack;
use serde_json::{Value, json};
use std::ops::Index;
use strum::VariantArray;

pub const BENCHMARK: &str = include_str!("../../benches/benchmark.yaml");
pub const EXAMPLE: &str = include_str!("../../tests/packs/example.yaml");
pub const NO_ENGAGEMENT: &str = "modules: { engagement: false }";
pub const MAP: &str = "zones: [{ id: yard, neighbors: [road, gate, wood] }, { id: road }, \
    { id: gate, tags: [chokepoint] }, { id: wood, tags: [ambush_entry] }, { id: pit }]";

/// A pack from its top-level `rules`, its encounter's `map` and a cast such as
/// `"a player will=5 hp=3; b @gate ranged GUARDED"`. After each id, `@` names the zone (else the
/// yard), `=` sets a stat, a key of the line or a resource, capitals are states and the rest tags.
/// A `|` starts more keys of the entity, in YAML, and a second one those of its line.
pub fn pack(rules: &str, map: &str, cast: &str) -> String {
    let (mut entities, mut lines) = (Vec::new(), Vec::new());
    for member in cast.split(';') {
        let mut parts = member.split('|').map(str::trim);
        let mut words = parts.next().unwrap_or_default().split_whitespace();
        let id = words.next().expect("an id");
        let (mut entity, mut line) = (json!({ "id": id }), json!({ "entity": id, "zone": "yard" }));
        let (mut tags, mut states) = (Vec::new(), Vec::new());
        for word in words {
            if let Some((key, text)) = word.split_once('=') {
                let value: Value = text.parse().unwrap_or_else(|_| text.into());
                match key {
                    "vigor" | "instinct" | "will" => entity["stats"][key] = value,
                    "hp" | "maxHp" | "morale" | "side" | "hold" | "count" => line[key] = value,
                    _ => entity["resources"][key] = value,
                }
            } else if let Some(zone) = word.strip_prefix('@') {
                line["zone"] = zone.into();
            } else if word == word.to_uppercase() {
                states.push(word.to_lowercase());
            } else {
                tags.push(word);
            }
        }
        if !tags.is_empty() {
            entity["tags"] = tags.into();
        }
        line["states"] = states.into();
        let mut with_more = |map: Value| match parts.next().filter(|keys| !keys.is_empty()) {
            Some(keys) => format!("{{ {keys}, {}", &map.to_string()[1..]),
            None => map.to_string(),
        };
        entities.push(with_more(entity));
        lines.push(with_more(line));
    }
    let (entities, lines) = (entities.join(",\n  "), lines.join(",\n  "));
    format!(
        "{rules}\nentities: [{entities}]\nencounters: [{{ id: e, {map}, combatants: [{lines}] }}]"
    )
}

#[track_caller]
pub fn encounter(yaml: &str) -> Encounter {
    let loaded = Pack::from_yaml(yaml, "test.yaml").and_then(|pack| pack.encounter(None));
    loaded.unwrap_or_else(|error| panic!("{error}\n{yaml}"))
}

/// Rolls written as `"hit+ intercept-31"`: the kind, whether it passes and perhaps its chance.
/// Each die falls right on the edge, so that every test also checks "at most the chance".
struct Script<'a>(std::str::SplitWhitespace<'a>);

impl Dice for Script<'_> {
    fn roll(&mut self, throw: Throw) -> i32 {
        let word = self.0.next().unwrap_or_else(|| panic!("an unscripted {} roll", throw.kind));
        let (kind, chance) = word.split_once(['+', '-']).expect("a sign");
        assert_eq!(throw.kind.to_string(), kind, "the kind of roll");
        if !chance.is_empty() {
            assert_eq!(throw.chance.to_string(), chance, "the chance of `{word}`");
        }
        throw.chance + i32::from(word.contains('-'))
    }

    /// Written as `"d6=4"`.
    fn face(&mut self, Throw { sides, .. }: Throw) -> i32 {
        let word = self.0.next().unwrap_or_else(|| panic!("an unscripted d{sides}"));
        let face = word.strip_prefix(&format!("d{sides}=")).and_then(|face| face.parse().ok());
        face.unwrap_or_else(|| panic!("a d{sides} where the script has `{word}`"))
    }
}

/// The given faces, and then 100s.
pub struct Faces<'a>(pub std::slice::Iter<'a, i32>);

impl Dice for Faces<'_> {
    fn roll(&mut self, _: Throw) -> i32 {
        self.0.next().copied().unwrap_or(100)
    }
}

/// A fight under test. Index it with an id for that combatant's numbers.
#[derive(Clone)]
pub struct Bout {
    pub fight: Fight,
    /// Those of the latest action or edit.
    pub events: Vec<Event>,
}

impl Bout {
    #[track_caller]
    pub fn new(cast: &str) -> Self {
        Self::with("", cast)
    }

    #[track_caller]
    pub fn with(rules: &str, cast: &str) -> Self {
        Self::of(encounter(&pack(rules, MAP, cast)))
    }

    #[track_caller]
    pub fn on(map: &str, cast: &str) -> Self {
        Self::of(encounter(&pack("", map, cast)))
    }

    /// Turns go in the order listed, which leaves a test free to choose instincts.
    pub fn of(encounter: Encounter) -> Self {
        let mut bout = Self::seeded(encounter, 0);
        bout.fight.adopt_order(&Vec::from_iter(bout.scene().fighting().iter()));
        bout
    }

    /// With the turn order of the rules.
    pub fn seeded(encounter: Encounter, seed: u64) -> Self {
        Self { fight: Fight::new(encounter, seed), events: Vec::new() }
    }

    /// The AI plays it to its end, and all of its events are kept.
    pub fn played_out(mut self) -> Self {
        let events = AnySink::new(&mut self.events);
        ai::play_out(&mut self.fight, Player::AI, events, &Stop::default()).expect("no fault");
        self
    }

    pub fn scene(&self) -> &Scene {
        self.fight.scene()
    }

    #[track_caller]
    pub fn who(&self, id: &str) -> Who {
        self.scene().encounter().find(id).unwrap_or_else(|| panic!("no combatant `{id}`"))
    }

    pub fn id(&self, who: Who) -> &str {
        &self.scene().encounter()[who].id
    }

    pub fn zone(&self, id: &str) -> ZoneId {
        self.scene().encounter().map.find(id).expect("a zone")
    }

    pub fn actor(&self) -> &str {
        self.id(self.fight.actor().expect("a fight that goes on"))
    }

    /// Reads `"attack b"` or `"move road"`.
    pub fn action(&self, words: &str) -> Action {
        match words.split_once(' ').unwrap_or((words, "")) {
            ("attack", id) => Action::Attack { target: self.who(id) },
            ("guard", "") => Action::Guard,
            ("brace", "") => Action::Brace,
            ("reposition", "") => Action::Reposition { target: None },
            ("reposition", id) => Action::Reposition { target: Some(self.who(id)) },
            ("disengage", id) => Action::Disengage { to: self.zone(id) },
            ("move", id) => Action::Move { to: self.zone(id) },
            ("escape", "") => Action::Escape,
            ("wait", "") => Action::Wait,
            ("use", words) => {
                let (id, aim) = words.split_once(' ').expect("an ability and its aim");
                let mut abilities = self.scene().content().abilities.iter();
                let ability = abilities.position(|own| own.id == id).expect("an ability");
                let one = self.scene().encounter().find(aim);
                let at = one.map_or_else(|| At::Zone(self.zone(aim)), At::One);
                Action::Use { ability: AbilityId::at(ability), at }
            }
            _ => panic!("no action `{words}`"),
        }
    }

    /// Lets the others wait until it is this one's turn.
    pub fn until(&mut self, id: &str) -> &mut Self {
        while self.actor() != id {
            self.wait();
        }
        self
    }

    pub fn next_tick(&mut self) -> &mut Self {
        let tick = self.scene().tick();
        while self.scene().tick() == tick {
            self.wait();
        }
        self
    }

    pub fn wait(&mut self) {
        self.events = self.fight.act(Action::Wait).expect("waiting is always allowed");
    }

    /// Plays `"a attack b"` on a's next turn, with exactly these rolls.
    #[track_caller]
    pub fn play(&mut self, turn: &str, rolls: &str) -> &mut Self {
        let (id, words) = turn.split_once(' ').expect("an actor and an action");
        let (action, mut script) = (self.until(id).action(words), Script(rolls.split_whitespace()));
        assert_eq!(self.fight.check(action), Ok(()), "{turn}");
        self.events.clear();
        self.fight
            .resolve(action, By::User, &mut AnySink::with_dice(&mut self.events, &mut script))
            .expect("no fault");
        assert_eq!(script.0.next(), None, "a roll is left over after `{turn}`");
        self
    }

    pub fn edit(&mut self, edit: Edit) -> Result<(), EditError> {
        self.events.clear();
        self.fight.edit(&edit, &mut self.events)
    }

    pub fn change(&mut self, id: &str, change: Change) -> Result<(), EditError> {
        self.edit(Edit::Change { who: self.who(id), change })
    }

    /// The chance of the first roll of the actor's action.
    pub fn chance(&self, words: &str) -> i32 {
        let events =
            forecast::success::<Terms>(&self.fight, self.action(words), forecast::Faces::Middle)
                .expect("no fault");
        first_chance(&events.events).expect("a roll")
    }

    pub fn states(&self, id: &str) -> String {
        let held = State::VARIANTS.iter().filter(|&&state| self[id].is(state));
        held.map(State::to_string).collect::<Vec<_>>().join(" ")
    }

    /// The tick at whose end a state goes, if everyone waits.
    pub fn lasts_until(&self, id: &str, state: State) -> u32 {
        assert!(self[id].is(state), "{id} is not {state}");
        let mut bout = self.clone();
        while bout[id].is(state) {
            bout.wait();
        }
        assert!(bout.events.contains(&Event::TickEnd), "{state} went in the middle of a tick");
        bout.scene().tick() - 1
    }

    pub fn holds(&self, id: &str, resource: &str) -> Option<i32> {
        self.scene().resource(self.who(id), resource)
    }

    /// The latest events of these kinds in short words, such as `"damage b 5, flee b"`.
    pub fn told(&self, kinds: &str) -> String {
        let is_wanted = |line: &String| kinds.split(' ').any(|kind| line.starts_with(kind));
        let lines = self.events.iter().filter_map(|event| self.tell(event)).filter(is_wanted);
        lines.collect::<Vec<_>>().join(", ")
    }

    fn tell(&self, event: &Event) -> Option<String> {
        let id = event.subject().map_or("", |who| self.id(who));
        let (scene, content) = (self.scene(), self.scene().content());
        Some(match *event {
            Event::Healed { amount, .. } => format!("healed {id} {amount}"),
            Event::Revived { hp, .. } => format!("revived {id} {hp}"),
            Event::StatusApplied { status, stacks, .. } => {
                format!("applied {id} {} {stacks}", content[status].id)
            }
            Event::StatusRemoved { status, stacks, .. } => {
                format!("removed {id} {} {stacks}", content[status].id)
            }
            Event::StatusResisted { status, .. } => format!("resisted {id} {}", content[status].id),
            Event::TriggerFired { trigger, .. } => format!("fired {id} {}", content[trigger].id),
            Event::Arrived { zone, .. } => format!("arrived {id} {}", scene.zone(zone).id),
            Event::Moved { to, .. } => format!("moved {id} {}", scene.zone(to).id),
            Event::Escaped { .. } => format!("escaped {id}"),
            Event::Said { ref text, .. } => format!("said {text}"),
            Event::Dice { count, sides, total, .. } => format!("dice {id} {count}d{sides} {total}"),
            Event::StateLost { state, .. } => format!("loses {id} {state}"),
            Event::TickOrder { ref order } => {
                order.iter().fold("order".into(), |line, &who| line + " " + self.id(who))
            }
            Event::FightEnd { outcome, objective: Some(_) } => {
                format!("end in {outcome}: {}", self.fight.objective()?)
            }
            Event::Roll { kind, .. } => format!("roll {kind} {id}"),
            Event::Intercepted { heroic: true, .. } => format!("intercepted {id} heroically"),
            Event::Intercepted { .. } => format!("intercepted {id}"),
            Event::Damage { damage, .. } => format!("damage {id} {damage}"),
            Event::Defeated { .. } => format!("defeated {id}"),
            Event::MoraleShift { delta, .. } => format!("morale {id} {delta:+}"),
            Event::Flee { .. } => format!("flee {id}"),
            Event::Rout { .. } => format!("rout {id}"),
            Event::Ambush { .. } => format!("ambush {id}"),
            Event::Collapse { exposed, .. } => {
                exposed.iter().fold("collapse".into(), |line, who| line + " " + self.id(who))
            }
            Event::StateGained { state, .. } => format!("gains {id} {state}"),
            Event::Resource { delta, .. } => format!("resource {id} {delta:+}"),
            Event::TickEnd => "end of tick".into(),
            Event::FightEnd { outcome, .. } => format!("end in {outcome}"),
            _ => return None,
        })
    }

    /// The AI's score for `"finish b"` or `"guard"`, if that intent is offered.
    pub fn score(&self, id: &str, intent: &str) -> Option<i32> {
        let candidates = ai::explain(self.scene(), self.who(id), Player::AI).unwrap().1.scored;
        assert!(!candidates.is_empty(), "{id} scores nothing");
        let name = |candidate: &ai::Candidate| match candidate.action {
            Action::Attack { target } | Action::Reposition { target: Some(target) } => {
                format!("{} {}", candidate.intent, self.id(target))
            }
            _ => candidate.intent.to_string(),
        };
        candidates.iter().find(|own| name(own) == intent).map(|own| own.score.value)
    }

    pub fn choice(&self, id: &str) -> Action {
        ai::choose(self.scene(), self.who(id)).unwrap()
    }

    /// The real die for this key.
    pub fn die(&self, seed: u64, tick: u32, turn_of: &str, roller: &str, kind: RollKind) -> i32 {
        let (turn_of, roller) = (self[turn_of].identity, self[roller].identity);
        KeyedDice::new(seed).roll(Throw {
            kind,
            tick,
            turn_of,
            roller,
            chance: 50,
            ordinal: 0,
            sides: 100,
        })
    }
}

impl Index<&str> for Bout {
    type Output = Fighter;

    fn index(&self, id: &str) -> &Fighter {
        &self.scene()[self.who(id)]
    }
}

pub fn first_chance<'a>(events: impl IntoIterator<Item = &'a Event>) -> Option<i32> {
    events.into_iter().find_map(|event| match *event {
        Event::Roll { chance, .. } => Some(chance),
        _ => None,
    })
}

/// The same moment, with other dice to come.
pub fn reseeded(fight: &Fight, seed: u64) -> Fight {
    let mut fight = fight.clone();
    fight.scene.seed = crate::model::Seed::new(seed);
    fight
}

pub fn in_fight(scene: &Scene) -> Vec<Who> {
    scene.encounter().everyone().filter(|&who| scene[who].is_fighting()).collect()
}

pub fn zones(scene: &Scene) -> Vec<ZoneId> {
    scene.encounter().map.ids().collect()
}

pub fn side(scene: &Scene, who: Who) -> SideId {
    scene[who].side
}

pub fn entity(scene: &Scene, who: Who) -> String {
    scene.encounter()[who].entity.clone()
}

pub fn tick_limit(scene: &Scene) -> u32 {
    scene.encounter().tick_limit
}

pub fn has_engagement(scene: &Scene) -> bool {
    scene.rules().engagement
}

pub fn in_chokepoint(scene: &Scene, who: Who) -> bool {
    scene.zone(scene[who].zone).chokepoint
}

pub fn is_outflanked(scene: &Scene, who: Who) -> bool {
    scene[who].memory.outflanked
}

/// The engine's running totals of a combatant's allies, enemies and cover.
pub fn totals(scene: &Scene, who: Who) -> [i32; 3] {
    [scene.ally_count(who), scene.enemy_count(who), scene[who].company.cover.into()]
}
