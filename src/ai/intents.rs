//! Scores each intent of a combatant that faces an enemy.

use super::ranking::Ranking;
use crate::formula::places::best_exit;
use crate::formula::{Recorder, StateTerms, Sum, factor, intercept};
use crate::model::Number::{self, *};
use crate::model::State::*;
use crate::model::{Action, Constants, Fighter, Intent, Scene, States, Who, tags};

const OUTFLANK: StateTerms =
    StateTerms::target(&[(Guarded, AiOutflankTargetGuarded), (Backline, AiOutflankTargetBackline)]);

/// `targets` are the enemies whom it may single out.
#[inline(always)]
pub fn weigh<R: Recorder, T: Iterator<Item = Who>>(
    scene: &Scene,
    actor: Who,
    targets: impl Fn() -> T,
    ranking: &mut impl Ranking<R>,
) {
    let me = &scene[actor];
    let (ally_fallen, momentum) = match scene.fallen.is_empty() {
        true => (false, false),
        false => losses(scene, me),
    };
    let scorer = Scorer { scene, numbers: scene.constants(), actor, me, ally_fallen, momentum };
    scorer.offense(targets(), ranking);
    scorer.recover(ranking);
    scorer.protect(ranking);
    scorer.brace(ranking);
    scorer.guard(ranking);
    scorer.disengage(ranking);
    // Those with nothing to be outflanked for all have one score, which is seldom the best.
    if ranking.is_open_to(scorer.outflanking::<()>().value) {
        let unmarked = targets().filter(|&target| !OUTFLANK.applies(scene[target].states));
        unmarked.for_each(|target| scorer.outflank(target, ranking));
    }
}

/// Whether its own side has lost someone in this tick, and whether another has.
#[inline(never)]
fn losses(scene: &Scene, me: &Fighter) -> (bool, bool) {
    (scene.fallen.contains(me.side), !scene.fallen.without(me.side).is_empty())
}

/// Whether it could step in for an ally who is badly hurt.
#[inline(always)]
fn has_ward(scene: &Scene, actor: Who) -> bool {
    for ally in scene.hurt_squadmates(actor) {
        if intercept::is_screened(&scene[ally])
            && intercept::eligibility(scene, actor, ally).is_ok()
        {
            return true;
        }
    }
    false
}

struct Scorer<'a> {
    scene: &'a Scene,
    numbers: &'a Constants,
    actor: Who,
    me: &'a Fighter,
    ally_fallen: bool,
    momentum: bool,
}

impl Scorer<'_> {
    /// The intents that have a target. The actor's own terms of an attack are added up once for all.
    #[inline(always)]
    fn offense<R: Recorder>(
        &self,
        targets: impl Iterator<Item = Who>,
        ranking: &mut impl Ranking<R>,
    ) {
        const ATTACK: StateTerms = StateTerms::target(&[
            (Exposed, AiAttackTargetExposed),
            (OffBalance, AiAttackTargetOffBalance),
            (Fleeing, AiAttackTargetFleeing),
            (Guarded, AiAttackTargetGuarded),
        ]);

        let Self { me, numbers, .. } = *self;
        let mut attack = self.strike(Intent::Attack, AiAttackBase);
        attack.morale(me, numbers[AiAttackMorale], numbers);
        attack.health(me, numbers[AiAttackHealth]);
        attack.add_if(self.momentum, "momentum", numbers[AiAttackMomentum]);

        for target in targets {
            let foe = &self.scene[target];
            if foe.states.has_any(const { States::of(&[Fleeing, Exposed, Backline, Guarded]) }) {
                std::hint::cold_path();
                self.openings(target, ranking);
            }
            let mut score = attack.clone();
            score.states(&ATTACK, foe.states, numbers);
            score.cover(foe, numbers);
            ranking.offer(Intent::Attack, Action::Attack { target }, score);
        }
    }

    /// The intents that only a target's states give rise to.
    #[inline(always)]
    fn openings<R: Recorder>(&self, target: Who, ranking: &mut impl Ranking<R>) {
        const FINISH: StateTerms = StateTerms::target(&[
            (Fleeing, AiFinishTargetFleeing),
            (Exposed, AiFinishTargetExposed),
        ]);

        let (foe, blow, numbers) = (&self.scene[target], Action::Attack { target }, self.numbers);
        if OUTFLANK.applies(foe.states) {
            self.outflank(target, ranking);
        }

        let weak = numbers[AiFinishWeakHp];
        if foe.is(Fleeing) || (foe.is(Exposed) && foe.is_under(weak)) {
            let mut score = self.strike(Intent::Finish, AiFinishBase);
            score.states(&FINISH, foe.states, numbers);
            score.add_when(
                foe.is_under(weak),
                || format!("target under {weak}% HP"),
                numbers[AiFinishTargetWeak],
            );
            score.add_if(self.momentum, "momentum", numbers[AiFinishMomentum]);
            ranking.offer(Intent::Finish, blow, score);
        }

        if foe.is(Backline) {
            let mut score = self.strike(Intent::Pressure, AiPressureBase);
            self.boldness(&mut score, AiPressureBold, AiPressureUnengaged);
            score.cover(foe, numbers);
            ranking.offer(Intent::Pressure, blow, score);
        }
    }

    #[inline(always)]
    fn outflank<R: Recorder>(&self, target: Who, ranking: &mut impl Ranking<R>) {
        let mut score = self.outflanking();
        score.states(&OUTFLANK, self.scene[target].states, self.numbers);
        ranking.offer(Intent::Reposition, Action::Reposition { target: Some(target) }, score);
    }

    /// The actor's own terms of that.
    #[inline(always)]
    fn outflanking<R: Recorder>(&self) -> Sum<R> {
        let mut own = self.start(Intent::Reposition, AiOutflankBase);
        self.boldness(&mut own, AiOutflankBold, AiOutflankUnengaged);
        own.add_if(self.me.is(OffBalance), "OFF_BALANCE", self.numbers[AiOutflankOffBalance]);
        own
    }

    #[inline(always)]
    fn recover<R: Recorder>(&self, ranking: &mut impl Ranking<R>) {
        const OWN: StateTerms =
            StateTerms::own(&[(Exposed, AiRecoverExposed), (OffBalance, AiRecoverOffBalance)]);

        let Self { me, numbers, .. } = *self;
        if me.is(Exposed) || me.is(OffBalance) {
            let mut score = self.start(Intent::Reposition, AiRecoverBase);
            score.states(&OWN, me.states, numbers);
            ranking.offer(Intent::Reposition, Action::Reposition { target: None }, score);
        }
    }

    #[inline(always)]
    fn protect<R: Recorder>(&self, ranking: &mut impl Ranking<R>) {
        let Self { scene, actor, me, numbers, .. } = *self;
        let (healthy, steady) = (numbers[AiProtectHealthyHp], numbers[AiProtectSteadyMorale]);
        let mut score = self.start(Intent::Protect, AiProtectBase);
        score.add_when(
            !me.is_under(healthy),
            || format!("{healthy}% HP or more"),
            numbers[AiProtectHealthy],
        );
        score.add_when(
            me.morale > steady,
            || format!("morale over {steady}"),
            numbers[AiProtectSteady],
        );
        if ranking.is_open_to(score.value) && has_ward(scene, actor) {
            ranking.offer(Intent::Protect, Action::Guard, score);
        }
    }

    #[inline(always)]
    fn brace<R: Recorder>(&self, ranking: &mut impl Ranking<R>) {
        const OWN: StateTerms = StateTerms::own(&[
            (Engaged, AiBraceEngaged),
            (OffBalance, AiBraceOffBalance),
            (Exposed, AiBraceExposed),
        ]);

        let Self { scene, actor, me, numbers, .. } = *self;
        let mut score = self.start(Intent::Brace, AiBraceBase);
        score.states(&OWN, me.states, numbers);
        score.add_if(me.company.in_chokepoint, "chokepoint", numbers[AiBraceChokepoint]);
        self.wounds(&mut score, AiBraceHurtHp);
        if ranking.is_open_to(score.value + numbers[AiBraceProtected].max(0)) {
            let protects =
                || me.traits.bodyguard && scene.allies(actor).any(|ally| scene[ally].is(Protected));
            score.add_if(
                me.is(Protected) || protects(),
                "PROTECTED or protecting",
                numbers[AiBraceProtected],
            );
            ranking.offer(Intent::Brace, Action::Brace, score);
        }
    }

    #[inline(always)]
    fn guard<R: Recorder>(&self, ranking: &mut impl Ranking<R>) {
        const OWN: StateTerms =
            StateTerms::own(&[(Engaged, AiGuardEngaged), (Exposed, AiGuardExposed)]);

        let Self { me, numbers, .. } = *self;
        let mut score = self.start(Intent::Guard, AiGuardBase);
        score.states(&OWN, me.states, numbers);
        score.add_if(self.ally_fallen, "ally fallen", numbers[AiGuardAllyFallen]);
        let (from, to) = (numbers[AiGuardWaryMin], numbers[AiGuardWaryMax]);
        score.add_when(
            (from..=to).contains(&me.morale),
            || format!("morale {from} to {to}"),
            numbers[AiGuardWary],
        );
        self.wounds(&mut score, AiGuardHurtHp);
        ranking.offer(Intent::Guard, Action::Guard, score);
    }

    #[inline(always)]
    fn disengage<R: Recorder>(&self, ranking: &mut impl Ranking<R>) {
        let Self { scene, actor, me, numbers, .. } = *self;
        let mut score = self.start(Intent::Disengage, AiDisengageBase);
        score.add_if(me.is(Isolated), "ISOLATED", numbers[AiDisengageIsolated]);
        score.add_if(self.ally_fallen, "ally fallen", numbers[AiDisengageAllyFallen]);
        let (afraid_below, fear) = (i32::from(me.traits.afraid_below), numbers[AiDisengageFear]);
        score.add_nonzero("fear", fear * (afraid_below - me.morale).max(0), || {
            format!("({afraid_below} - morale {}) × {fear}", me.morale)
        });
        let weak = numbers[AiDisengageWeakHp];
        score.add_when(me.is_under(weak), || format!("under {weak}% HP"), numbers[AiDisengageWeak]);
        // Resolve only takes off, and no exit is better than one with every merit.
        if !ranking.is_open_to(
            score.value + numbers[AiExitOpen] + numbers[AiExitAllies] + numbers[AiExitSafe],
        ) {
            return;
        }
        score.resolve(scene, actor);
        if let Some((to, quality)) = best_exit(scene, actor) {
            score.add("best exit", quality, || scene.zone(to).name.clone());
            ranking.offer(Intent::Disengage, Action::Disengage { to }, score);
        }
    }

    #[inline(always)]
    fn start<R: Recorder>(&self, intent: Intent, base: Number) -> Sum<R> {
        let mut score = Sum::base(self.numbers[base]);
        score.add_nonzero("bias", self.me.traits.bias[intent as usize].into(), || {
            let bias = tags::bias_of(&self.scene.encounter[self.actor].tags, self.scene.rules());
            bias.map_or("", |(tag, _)| tag).into()
        });
        score
    }

    /// The start of an intent that attacks.
    #[inline(always)]
    fn strike<R: Recorder>(&self, intent: Intent, base: Number) -> Sum<R> {
        let mut score = self.start(intent, base);
        let (idle, each) = (self.me.memory.idle_turns, self.numbers[AiImpatience]);
        score.add_nonzero("impatience", idle * each, || {
            format!("{idle} × {each} for turns without attacking")
        });
        score
    }

    #[inline(always)]
    fn boldness<R: Recorder>(&self, score: &mut Sum<R>, bold: Number, unengaged: Number) {
        let Self { me, numbers, .. } = *self;
        let over = numbers[AiBoldMorale];
        score.add_when(me.morale > over, || format!("morale over {over}"), numbers[bold]);
        score.add_if(!me.is(Engaged), "not ENGAGED", numbers[unengaged]);
    }

    #[inline(always)]
    fn wounds<R: Recorder>(&self, score: &mut Sum<R>, under: Number) {
        let Self { me, numbers, .. } = *self;
        if me.is_under(numbers[under]) {
            let (lost, scale) = (me.max_hp - me.hp, numbers[AiWounds]);
            score.add("wounds", scale * lost / me.max_hp, || {
                format!("{lost}/{} HP lost × {scale}", me.max_hp)
            });
        }
    }
}

impl<R: Recorder> Sum<R> {
    /// Takes off what a target's cover does to the score of attacking it.
    #[inline(always)]
    pub fn cover(&mut self, target: &Fighter, numbers: &Constants) {
        let (cover, weight, most) =
            (target.company.cover, numbers[AiCoverWeight], numbers[AiCoverMax]);
        self.add_nonzero("cover", -i32::from(target.company.deterrence), || {
            format!("{cover} × {}, at most {most}", factor(weight))
        });
    }
}
