//! A line of narration, with its numbers as they were at that moment.

use super::combatant::source_words;
use super::decision::{decider, decision};
use super::remarks;
use crate::engine::forecast::{Screen, Story};
use crate::engine::{AnySink, By, Event, Fight, Remark, RollKind, Sink};
use crate::formula::{Terms, intercept, resistance, resisters};
use crate::model::{Action, Cause, Number, Player, Scene, StatusId, Who};
use crate::narrate::{Entry, Page, about, cascade};

/// A step played once more, for what a log does not keep.
#[derive(Default)]
struct Replayed {
    story: Story<Terms>,
    /// The position of one event, and the scene as that left it.
    index: usize,
    scene: Option<Scene>,
}

impl Sink for Replayed {
    type Terms = Terms;

    fn emit(&mut self, scene: &Scene, event: Event) {
        if self.story.events.len() == self.index {
            self.scene = Some(scene.clone());
        }
        self.story.emit(scene, event);
    }

    fn remark(&mut self, remark: impl FnOnce() -> Remark) {
        self.story.remark(remark);
    }
}

impl Replayed {
    /// It is empty if today's rules do not give these entries.
    fn of(before: &Fight, turn: &[Entry], index: usize) -> Self {
        let mut fight = before.clone();
        let mut told = Self { index, ..Self::default() };
        let is_played = match turn[0].event {
            Event::Action { action, by, .. } => {
                fight.check(action).is_ok()
                    && fight.resolve(action, by, &mut AnySink::new(&mut told)).is_ok()
            }
            Event::Edit { ref edit, .. } => fight.edit(edit, &mut AnySink::new(&mut told)).is_ok(),
            ref first => {
                if matches!(first, Event::StageStart { .. }) {
                    told.emit(fight.scene(), first.clone());
                }
                fight.open(&mut AnySink::new(&mut told)).is_ok()
            }
        };
        let is_same = told.story.events.iter().eq(turn.iter().map(|entry| &entry.event));
        if is_played && is_same { told } else { Self::default() }
    }
}

/// `turn` holds the entries of one step, and `before` is the fight as it was before them.
pub fn past(before: &Fight, turn: &[Entry], index: usize, player: Player) -> Page {
    let (entry, told) = (&turn[index], Replayed::of(before, turn, index));
    let scene = told.scene.as_ref().unwrap_or(before.scene());
    let mut page = Page::new(entry.description.as_deref().unwrap_or(entry.event.kind().into()));

    let latest =
        |is_meant: fn(&Event) -> bool| turn[..=index].iter().rposition(|own| is_meant(&own.event));
    let defeat = latest(|event| matches!(event, Event::Defeated { .. })).unwrap_or(0);
    let since_defeat = || turn[defeat..].iter().map(|own| (&own.event, own.cause));
    let swing =
        latest(|event| matches!(event, Event::Roll { kind: RollKind::Hit, .. })).unwrap_or(0);
    let blow = turn[swing..].iter().position(|own| matches!(own.event, Event::Damage { .. }));
    let attack = &turn[swing..=swing + blow.unwrap_or(0)];
    match entry.event {
        Event::Roll { kind: RollKind::Hit, target: Some(target), success, .. } => {
            add_roll(&mut page, &entry.event);
            if success && let [earlier @ .., last] = attack {
                add_screen(&mut page, scene, target, attack);
                if let Event::Damage { damage, ref terms, .. } = last.event {
                    page.heading("Damage");
                    page.terms(terms, "damage", damage);
                    add_dice(&mut page, earlier);
                }
            }
        }
        Event::Roll { .. } => add_roll(&mut page, &entry.event),
        Event::Intercepted { target, heroic, .. } => {
            turn[..index].last().into_iter().for_each(|roll| add_roll(&mut page, &roll.event));
            if heroic {
                let hp = scene.constants()[Number::InterceptionHeroicHp];
                page.text(format!("Heroic: it was under {hp}% HP."));
            }
            add_screen(&mut page, scene, target, attack);
        }
        Event::Healed { amount, hp, ref terms, .. } => {
            page.terms(terms, "healing", amount);
            page.figure("HP now", hp);
        }
        Event::StatusApplied { status, .. }
        | Event::StatusResisted { status, .. }
        | Event::StatusRemoved { status, .. } => {
            if let Event::StatusResisted { who, .. } = entry.event {
                add_resistance(&mut page, scene, who, status);
            }
            let roll = turn[..index].iter().rfind(|own| remarks::dice(&own.event).is_none());
            if let Some(Entry {
                event: roll @ Event::Roll { kind: RollKind::Effect, .. }, ..
            }) = roll
            {
                add_roll(&mut page, roll);
            }
            page.section(&scene.content()[status].name, super::status(scene.rules(), status));
        }
        Event::TriggerFired { trigger, .. } => page.text(about::trigger(scene.rules(), trigger)),
        Event::Action { action: Action::Use { ability, .. }, .. } => {
            page.rows.extend(super::ability(scene.rules(), ability).rows)
        }
        Event::Arrived { who, summoner: None, .. }
            if let Some(line) =
                scene.encounter().arrivals.iter().find(|own| own.members.contains(who)) =>
        {
            page.text(about::arrival(scene.encounter(), line))
        }
        Event::FightEnd { objective: Some(id), .. }
            if let Some(objective) = scene.encounter().objective(id) =>
        {
            page.text(about::objective(scene.rules(), objective))
        }
        Event::Damage { damage, hp, ref terms, .. } => {
            page.terms(terms, "damage", damage);
            page.figure("HP left", hp);
        }
        Event::MoraleShift { delta, morale, ref terms, .. } => {
            page.terms(terms, "shift", format!("{delta:+}"));
            page.figure("morale", format!("{} → {morale}", morale.saturating_sub(delta)));
        }
        Event::Flee { morale, threshold, ref terms, .. } => {
            page.terms(terms, "flee threshold", threshold);
            page.figure("morale, which is under it", morale);
        }
        Event::Defeated { who, by, .. } => {
            page.text(format!("{} falls to {}", scene.name(who), scene.name(by)));
            cascade::add(&mut page, scene, since_defeat());
        }
        Event::Rout { .. } => {
            let most = scene.constants()[Number::MoraleRoutAt];
            page.text(format!(
                "Its last ally here fell, and left it with morale of {most} or less."
            ));
            cascade::add(&mut page, scene, since_defeat());
        }
        Event::Collapse { .. } => {
            if let Event::Defeated { who, .. } = turn[defeat].event {
                let (name, side) =
                    (scene.name(who), &scene.encounter().sides[scene[who].side.index()]);
                page.text(format!("{name} fell, the last one ENGAGED here of the side {side}."));
            }
            cascade::add(&mut page, scene, since_defeat());
        }
        Event::Ambush { .. } => {
            page.text("It entered a zone tagged ambush_entry with enemies in it, and is EXPOSED.")
        }
        Event::StateGained { state, source, until, .. } => {
            page.text(format!("{state}: {}.", source_words(source, state)));
            if let Some(tick) = until {
                page.text(format!("It lasts until the end of tick {tick}."));
            }
        }
        Event::StateLost { state, source, .. } => {
            page.text(format!("{state} ended: {}.", source_words(source, state)))
        }
        Event::Resource { trigger: Some(trigger), .. } => {
            page.text(format!("The pack's rule for {trigger} fired."))
        }
        Event::Resource { delta: ..0, .. } if entry.cause.is_none() => {
            page.text("A spend is paid whenever the actor can afford it.")
        }
        _ => page.text(entry.description.clone().unwrap_or_default()),
    }
    add_dice(&mut page, &turn[..index]);
    add_cause(&mut page, scene, &entry.event, entry.cause);

    let is_lead = entry.is_lead() && entry.cause.is_none();
    let is_about_it = |remark: &&Remark| match **remark {
        _ if is_lead => true,
        Remark::Trigger { bearer, trigger, .. } => {
            let holder = scene.content()[trigger].holder;
            Some(bearer) == entry.event.subject()
                || match entry.cause {
                    Some(Cause::Status(status)) => scene.content()[status].holder == holder,
                    cause => cause == Some(Cause::Trigger(trigger)),
                }
        }
        Remark::Condition { cause, .. } => cause == entry.cause,
    };
    let all = told.story.remarks.iter().map(|(_, remark)| remark);
    remarks::add(&mut page, scene, "Triggers and conditions", all.filter(is_about_it));
    if let (true, &Event::Action { actor, action, by }) = (is_lead, &turn[0].event) {
        add_choice(&mut page, before.scene(), actor, action, by, player);
    }
    page
}

/// The dice that were thrown last among some entries, with nothing after them.
fn add_dice(page: &mut Page, entries: &[Entry]) {
    let throws = Vec::from_iter(entries.iter().rev().map_while(|own| remarks::dice(&own.event)));
    throws.into_iter().rev().for_each(|(dice, total)| page.figure(format!("rolled {dice}"), total));
}

fn add_cause(page: &mut Page, scene: &Scene, event: &Event, cause: Option<Cause>) {
    let rules = scene.rules();
    let (cause, rule) = match (cause, event) {
        (None, _) | (_, Event::TriggerFired { .. }) => return,
        (Some(Cause::Status(own)), &Event::StatusRemoved { status, .. }) if own == status => return,
        (Some(cause @ Cause::Ability(id)), _) => (cause, about::ability(rules, id)),
        (Some(cause @ Cause::Status(id)), _) => (cause, about::status(rules, id)),
        (Some(cause @ Cause::Trigger(id)), _) => (cause, about::trigger(rules, id)),
    };
    page.heading(format!("Caused by {}", about::cause_name(scene.content(), cause)));
    page.text(rule);
}

fn add_resistance(page: &mut Page, scene: &Scene, who: Who, status: StatusId) {
    let tags = scene.content().tags(scene.content()[status].tags);
    if let Some((tag, percent)) = resistance(scene, who, tags) {
        let (holders, tag) = (resisters(scene, who, tag), &scene.rules().asked_tags[tag.index()]);
        page.figure(format!("{holders}: resists {tag}"), format!("{percent}%"));
    }
}

fn add_roll(page: &mut Page, event: &Event) {
    if let Event::Roll { kind, chance, roll, success, forced, terms, .. } = event {
        page.terms(terms, format!("{kind} chance"), format!("{chance}%"));
        let result = if *success { "success" } else { "failure" };
        page.figure(if *forced { "forced".into() } else { format!("rolled {roll}") }, result);
    }
}

/// What each of the target's allies did about a blow that hit.
fn add_screen(page: &mut Page, scene: &Scene, target: Who, turn: &[Entry]) {
    if Screen::order(scene, target).next().is_none() {
        return;
    }
    page.heading(format!("Who covered {}", scene.name(target)));
    if !intercept::is_screened(&scene[target]) {
        return page.text(format!("Nobody could: the {}.", intercept::Ineligible::Unscreened));
    }
    for ally in Screen::order(scene, target) {
        let rolled =
            turn.iter().find_map(|entry| match entry.event {
                Event::Roll {
                    kind: RollKind::Intercept, roller, roll, chance, success, ..
                } if roller == ally => Some(if success {
                    format!("{roll} ≤ {chance}: did")
                } else {
                    format!("{roll} > {chance}: failed")
                }),
                _ => None,
            });
        let unrolled = || {
            intercept::eligibility(scene, ally, target)
                .map_or_else(|reason| reason.to_string(), |()| "not needed".into())
        };
        page.figure(scene.name(ally), rolled.unwrap_or_else(unrolled));
    }
}

fn add_choice(page: &mut Page, scene: &Scene, actor: Who, action: Action, by: By, player: Player) {
    if !scene[actor].is_fighting() {
        return;
    }
    let player = if by == By::Ai { Player::AI } else { player };
    let (decider, stands_in) = (decider(scene, actor, player), player.of(scene, actor).1 == by);
    let agrees = crate::ai::explain(scene, actor, player).is_ok_and(|(own, _)| own == action);
    let heading = match by {
        By::Ai if agrees => format!("Why {decider} chose it"),
        By::Ai => format!("As recorded; today {decider} would weigh"),
        By::User if agrees && stands_in => format!("Why {decider} would choose it"),
        By::User => format!("Your choice; {decider} would have weighed"),
    };
    page.section(heading, decision(scene, actor, player));
}
