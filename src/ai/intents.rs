//! Scores each intent of a combatant that faces an enemy.

use super::ballot::Ballot;
use crate::formula::{Recorder, StateTerms, Sum, intercept};
use crate::model::State::*;
use crate::model::{Action, Fighter, Intent, Scene, Who, ZoneId, tags};

const EXIT_MERITS: [&str; 3] = ["no chokepoint", "allies there", "no enemies there"];
const PER_MERIT: i32 = 5;

#[inline(always)]
pub fn weigh<R: Recorder>(scene: &Scene, actor: Who, ballot: &mut impl Ballot<R>) {
    let me = &scene[actor];
    let (ally_fallen, momentum) = (scene.fallen.has(me.side), scene.fallen.has_other_than(me.side));
    let mind = Mind { scene, actor, me, ally_fallen, momentum };
    mind.offense(ballot);
    mind.recover(ballot);
    mind.protect(ballot);
    mind.brace(ballot);
    mind.guard(ballot);
    mind.disengage(ballot);
}

struct Mind<'a> {
    scene: &'a Scene,
    actor: Who,
    me: &'a Fighter,
    ally_fallen: bool,
    momentum: bool,
}

impl Mind<'_> {
    /// The intents that have a target. The actor's own terms are added up once for all targets.
    #[inline(always)]
    fn offense<R: Recorder>(&self, ballot: &mut impl Ballot<R>) {
        static FINISH: StateTerms = StateTerms::target(&[(Fleeing, 20), (Exposed, 10)]);
        static ATTACK: StateTerms =
            StateTerms::target(&[(Exposed, 15), (OffBalance, 8), (Fleeing, 5), (Guarded, -10)]);
        static OUTFLANK: StateTerms = StateTerms::target(&[(Guarded, 20), (Backline, 15)]);

        let me = self.me;
        let mut attack = self.strike(Intent::Attack, 50);
        attack.add("morale", (me.morale as u32 * 3 / 10) as i32 - 15, || {
            format!("({} - 50) × 0.3", me.morale)
        });
        attack.add("health", me.hp_share(10), || format!("HP {}/{} × 10", me.hp, me.max_hp));
        attack.add_if(self.momentum, "momentum", 8);

        let mut outflank = self.start(Intent::Reposition, 30);
        self.boldness(&mut outflank);
        outflank.add_if(me.is(OffBalance), "OFF_BALANCE", -15);

        for target in self.scene.enemies(self.actor) {
            let foe = &self.scene[target];
            let aim = Action::Attack { target };

            let mut score = attack.clone();
            score.states(&ATTACK, foe.states);
            self.cover(&mut score, foe);
            ballot.offer(Intent::Attack, aim, score);

            if foe.is(Fleeing) || (foe.is(Exposed) && foe.is_under(30)) {
                let mut score = self.strike(Intent::Finish, 55);
                score.states(&FINISH, foe.states);
                score.add_if(foe.is_under(30), "target under 30% HP", 15);
                score.add_if(self.momentum, "momentum", 10);
                ballot.offer(Intent::Finish, aim, score);
            }

            if foe.is(Backline) {
                let mut score = self.strike(Intent::Pressure, 55);
                self.boldness(&mut score);
                self.cover(&mut score, foe);
                ballot.offer(Intent::Pressure, aim, score);
            }

            let mut score = outflank.clone();
            score.states(&OUTFLANK, foe.states);
            ballot.offer(Intent::Reposition, Action::Reposition { target: Some(target) }, score);
        }
    }

    #[inline(always)]
    fn recover<R: Recorder>(&self, ballot: &mut impl Ballot<R>) {
        static OWN: StateTerms = StateTerms::own(&[(Exposed, 15), (OffBalance, 10)]);

        if self.me.is(Exposed) || self.me.is(OffBalance) {
            let mut score = self.start(Intent::Reposition, 35);
            score.states(&OWN, self.me.states);
            ballot.offer(Intent::Reposition, Action::Reposition { target: None }, score);
        }
    }

    #[inline(always)]
    fn protect<R: Recorder>(&self, ballot: &mut impl Ballot<R>) {
        let (scene, actor) = (self.scene, self.actor);
        if !scene.has_wounded_ally(actor) {
            return;
        }
        let needs_me =
            |ally| scene[ally].is_wounded() && intercept::eligibility(scene, actor, ally).is_ok();
        let mut score = self.start(Intent::Protect, 45);
        score.add_if(!self.me.is_under(60), "60% HP or more", 10);
        score.add_if(self.me.morale > 40, "morale over 40", 10);
        if ballot.is_open_to(score.value) && scene.allies(actor).any(needs_me) {
            ballot.offer(Intent::Protect, Action::Guard, score);
        }
    }

    #[inline(always)]
    fn brace<R: Recorder>(&self, ballot: &mut impl Ballot<R>) {
        static OWN: StateTerms = StateTerms::own(&[(Engaged, 10), (OffBalance, 25), (Exposed, 15)]);

        let (scene, me) = (self.scene, self.me);
        let mut score = self.start(Intent::Brace, 25);
        score.states(&OWN, me.states);
        let protects = || {
            me.traits.bodyguard && scene.allies(self.actor).any(|ally| scene[ally].is(Protected))
        };
        score.add_if(me.is(Protected) || protects(), "PROTECTED or protecting", 8);
        score.add_if(scene.is_in_chokepoint(self.actor), "chokepoint", 10);
        self.wounds(&mut score, 50);
        ballot.offer(Intent::Brace, Action::Brace, score);
    }

    #[inline(always)]
    fn guard<R: Recorder>(&self, ballot: &mut impl Ballot<R>) {
        static OWN: StateTerms = StateTerms::own(&[(Engaged, 5), (Exposed, 20)]);

        let mut score = self.start(Intent::Guard, 30);
        score.states(&OWN, self.me.states);
        score.add_if(self.ally_fallen, "ally fallen", 8);
        score.add_if((31..=60).contains(&self.me.morale), "morale 31 to 60", 10);
        self.wounds(&mut score, 40);
        ballot.offer(Intent::Guard, Action::Guard, score);
    }

    #[inline(always)]
    fn disengage<R: Recorder>(&self, ballot: &mut impl Ballot<R>) {
        let (scene, me) = (self.scene, self.me);

        let mut score = self.start(Intent::Disengage, 20);

        score.add_if(me.is(Isolated), "ISOLATED", 10);
        score.add_if(self.ally_fallen, "ally fallen", 12);
        let nerve = me.traits.bias.nerve;
        score.add_nonzero("fear", 2 * (nerve - me.morale).max(0), || {
            format!("({nerve} - morale {}) × 2", me.morale)
        });
        score.add_if(me.is_under(25), "under 25% HP", 15);
        score.steady(scene, self.actor);
        if ballot.is_open_to(score.value + EXIT_MERITS.len() as i32 * PER_MERIT)
            && let Some((to, quality)) = best_exit(scene, self.actor)
        {
            score.add("best exit", quality, || scene.zone(to).name.clone());
            ballot.offer(Intent::Disengage, Action::Disengage { to }, score);
        }
    }

    #[inline(always)]
    fn start<R: Recorder>(&self, intent: Intent, base: i32) -> Sum<R> {
        let mut score = Sum::base(base);
        score.add_nonzero("bias", self.me.traits.bias.scores[intent as usize].into(), || {
            let bias = tags::bias_of(&self.scene.encounter[self.actor].tags, self.scene.rules());
            bias.map_or("", |(tag, _)| tag).into()
        });
        score
    }

    /// The start of an intent that attacks.
    #[inline(always)]
    fn strike<R: Recorder>(&self, intent: Intent, base: i32) -> Sum<R> {
        let mut score = self.start(intent, base);
        let idle = self.me.idle_turns;
        score.add_nonzero("impatience", 5 * idle, || {
            format!("{idle} × 5 for turns without attacking")
        });
        score
    }

    #[inline(always)]
    fn boldness<R: Recorder>(&self, score: &mut Sum<R>) {
        score.add_if(self.me.morale > 60, "morale over 60", 10);
        score.add_if(!self.me.is(Engaged), "not ENGAGED", 10);
    }

    #[inline(always)]
    fn cover<R: Recorder>(&self, score: &mut Sum<R>, foe: &Fighter) {
        let cover = self.scene.cover(foe);
        score.add_nonzero("cover", -cover_penalty(cover), || format!("{cover} × 0.6, at most 10"));
    }

    #[inline(always)]
    fn wounds<R: Recorder>(&self, score: &mut Sum<R>, under_percent: i32) {
        let me = self.me;
        if me.is_under(under_percent) {
            let lost = me.max_hp - me.hp;
            score.add("wounds", 20 * lost / me.max_hp, || {
                format!("{lost}/{} HP lost × 20", me.max_hp)
            });
        }
    }
}

/// What a target's cover takes off the score of attacking it.
pub fn cover_penalty(cover: i32) -> i32 {
    (cover as u16 * 3 / 5).min(10).into()
}

#[inline(always)]
pub fn exit_quality<R: Recorder>(scene: &Scene, actor: Who, exit: ZoneId) -> Sum<R> {
    let there = scene.squad(exit, scene[actor].side);
    let merits = [!there.chokepoint, there.friends > 0, there.foes == 0];
    let mut quality = Sum::default();
    for (holds, name) in merits.into_iter().zip(EXIT_MERITS) {
        quality.add_if(holds, name, PER_MERIT);
    }
    quality
}

/// The first exit of the highest quality.
#[inline(always)]
pub fn best_exit(scene: &Scene, actor: Who) -> Option<(ZoneId, i32)> {
    let mut best = None;
    for &exit in &scene.zone(scene[actor].zone).neighbors {
        let quality = exit_quality::<()>(scene, actor, exit).value;
        if best.is_none_or(|(_, highest)| quality > highest) {
            best = Some((exit, quality));
        }
    }
    best
}
