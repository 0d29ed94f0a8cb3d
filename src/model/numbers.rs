//! Every plain number of the rules and of the AI, declared once. Those that go by tag are in
//! `tags.rs`. Formulas, breakdowns, the schema, settings and the manual all read this table.

use std::ops::RangeInclusive;

type Range = RangeInclusive<i32>;

pub const BONUS: Range = super::limits::BONUS;
pub const PERCENT: Range = 0..=100;
const SCALE: Range = 0..=1_000;
const SHIFT: Range = -100..=100;
const TICKS: Range = 0..=1_000;
const STAT: Range = super::limits::STAT;

macro_rules! numbers {
    ($($variant:ident $name:literal $default:literal $range:ident $meaning:literal,)*) => {
        /// A number that a formula reads.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Number { $($variant),* }

        /// The name, default, range and meaning of each `Number`, in the same order.
        pub const NUMBERS: &[(&str, i32, Range, &str)] = &[$(($name, $default, $range, $meaning)),*];
    };
}

numbers! {
    HitBase "hit.base" 50 BONUS "The chance to hit, before anything is added",
    HitPerInstinct "hit.perInstinct" 5 BONUS "For each point of the attacker's instinct",
    HitPerTargetInstinct "hit.perTargetInstinct" -3 BONUS "For each point of the target's instinct",
    HitTargetEngaged "hit.targetEngaged" 5 BONUS "If the target is ENGAGED",
    HitTargetBackline "hit.targetBackline" -10 BONUS "If the target is BACKLINE",
    HitTargetExposed "hit.targetExposed" 20 BONUS "If the target is EXPOSED",
    HitTargetOffBalance "hit.targetOffBalance" 10 BONUS "If the target is OFF_BALANCE",
    HitTargetFleeing "hit.targetFleeing" 10 BONUS "If the target is FLEEING",
    HitOffBalance "hit.offBalance" -15 BONUS "If the attacker is OFF_BALANCE",
    HitMin "hit.min" 5 PERCENT "The lowest chance to hit",
    HitMax "hit.max" 95 PERCENT "The highest chance to hit",

    DamagePerVigor "damage.perVigor" 1 SCALE "Damage for each point of the attacker's vigor",
    DamageBackline "damage.backline" -1 BONUS "If the attacker is BACKLINE",
    DamageTargetIsolated "damage.targetIsolated" 2 BONUS "If the target is ISOLATED",
    DamageMin "damage.min" 1 SCALE "The least that a blow deals, guarded or not",
    DamageVictimExposed "damage.victimExposed" 2 BONUS "If the victim is EXPOSED",
    DamageVictimOffBalance "damage.victimOffBalance" 1 BONUS "If the victim is OFF_BALANCE",

    WillBaseline "will.baseline" 3 STAT "The will above which guard, composure and resolve improve",

    GuardBase "guard.base" 50 PERCENT "The percentage that a guard takes off a blow",
    GuardPerWill "guard.perWill" 3 SCALE "For each point of will over the baseline",
    GuardProtected "guard.protected" 10 BONUS "If the defender is PROTECTED",
    GuardMax "guard.max" 75 PERCENT "The most that a guard takes off",

    CounterBase "counter.base" 25 BONUS "The chance to counter a guarded blow",
    CounterPerInstinct "counter.perInstinct" 2 BONUS "For each point of the defender's instinct",
    CounterPerWill "counter.perWill" 2 BONUS "For each point of the defender's will",
    CounterMax "counter.max" 95 PERCENT "The highest chance to counter",

    BreakthroughBase "breakthrough.base" -10 BONUS "The chance to break through a guard",
    BreakthroughPerVigor "breakthrough.perVigor" 5 BONUS "For each point of the attacker's vigor",
    BreakthroughPerWill "breakthrough.perWill" -5 BONUS "For each point of the defender's will",
    BreakthroughMax "breakthrough.max" 25 PERCENT "The highest chance to break through",

    StabilizeBase "stabilize.base" 70 PERCENT "The chance that one who is braced stands firm",
    StabilizeChokepoint "stabilize.chokepoint" 15 BONUS "In a chokepoint",

    DisengageBase "disengage.base" 40 BONUS "The chance to disengage",
    DisengagePerInstinct "disengage.perInstinct" 5 BONUS "For each point of instinct",
    DisengagePerWill "disengage.perWill" 2 BONUS "For each point of will",
    DisengageEngaged "disengage.engaged" -15 BONUS "If ENGAGED",
    DisengageBackline "disengage.backline" 15 BONUS "If BACKLINE",
    DisengageIsolated "disengage.isolated" -10 BONUS "If ISOLATED",
    DisengageChokepoint "disengage.chokepoint" -10 BONUS "In a chokepoint",
    DisengageMin "disengage.min" 5 PERCENT "The lowest chance to disengage",
    DisengageMax "disengage.max" 90 PERCENT "The highest chance to disengage",

    RepositionBase "reposition.base" 45 BONUS "The chance to reposition or outflank",
    RepositionPerInstinct "reposition.perInstinct" 5 BONUS "For each point of instinct",
    RepositionEngaged "reposition.engaged" -10 BONUS "If ENGAGED",
    RepositionBackline "reposition.backline" 10 BONUS "If BACKLINE",
    RepositionOffBalance "reposition.offBalance" -20 BONUS "If OFF_BALANCE",
    RepositionChokepoint "reposition.chokepoint" -15 BONUS "In a chokepoint",
    RepositionEnemyBraced "reposition.enemyBraced" -20 BONUS "If an enemy is braced",
    RepositionTargetGuarded "reposition.targetGuarded" 15 BONUS "If the target is GUARDED",
    RepositionMin "reposition.min" 10 PERCENT "The lowest chance to reposition",
    RepositionMax "reposition.max" 90 PERCENT "The highest chance to reposition",

    InterceptionBase "interception.base" 8 BONUS "An ally's chance to step in",
    InterceptionReaction "interception.reaction" 250 SCALE "This percentage of its instinct",
    InterceptionComposure "interception.composure" 150 SCALE "This percentage of its will over the baseline",
    InterceptionHealth "interception.health" 8 SCALE "Times its share of HP",
    InterceptionCritical "interception.critical" -15 BONUS "If its HP is critical",
    InterceptionCriticalHp "interception.criticalHp" 25 PERCENT "HP is critical under this percentage",
    InterceptionMorale "interception.morale" 15 SCALE "This percentage of its morale over the midpoint",
    InterceptionOffBalance "interception.offBalance" -10 BONUS "If it is OFF_BALANCE",
    InterceptionGuarded "interception.guarded" 8 BONUS "If it is GUARDED",
    InterceptionProtected "interception.protected" 15 BONUS "If the target is PROTECTED",
    InterceptionMin "interception.min" 5 PERCENT "The lowest chance to step in",
    InterceptionMax "interception.max" 90 PERCENT "The highest chance to step in",
    InterceptionHeroicHp "interception.heroicHp" 30 PERCENT "Stepping in is heroic under this percentage of HP",

    MoraleMidpoint "morale.midpoint" 50 PERCENT "The morale that neither helps nor hinders stepping in and attacking",
    MoraleMiss "morale.miss" -2 SHIFT "For missing",
    MoraleDamage "morale.damage" -5 SHIFT "For taking damage",
    MoraleWound "morale.wound" 20 PERCENT "Also lost, times the share of its HP that the damage took",
    MoraleGuardAbsorb "morale.guardAbsorb" 3 SHIFT "For guarding a blow",
    MoraleKilledEnemy "morale.killedEnemy" 8 SHIFT "For defeating an enemy",
    MoraleEnemyDefeated "morale.enemyDefeated" 5 SHIFT "For seeing an enemy fall",
    MoraleAllyDefeated "morale.allyDefeated" -12 SHIFT "For seeing an ally fall",
    MoraleRout "morale.rout" -10 SHIFT "For a rout",
    MoraleRoutAt "morale.routAt" 20 PERCENT "One left alone with this much or less routs",
    MoraleDefeatCap "morale.defeatCap" 20 SCALE "The most that defeats cost anyone in one tick",
    MoraleFeltPerWill "morale.feltPerWill" 10 PERCENT "Each point of will over the baseline takes this percentage off a shift",
    MoraleFeltMin "morale.feltMin" 30 PERCENT "The least percentage of a shift that is felt",
    MoraleThreshold "morale.threshold" 15 PERCENT "The flee threshold of one whose tags give none",
    MoraleResolvePerWill "morale.resolvePerWill" 3 PERCENT "Resolve for each point of will over the baseline",
    MoraleResolveMax "morale.resolveMax" 10 PERCENT "The most resolve",

    DurationGuarded "duration.guarded" 2 TICKS "The ticks after this one that GUARDED lasts",
    DurationOffBalance "duration.offBalance" 1 TICKS "The same for OFF_BALANCE",
    DurationExposed "duration.exposed" 1 TICKS "The same for EXPOSED",
    DurationFleeing "duration.fleeing" 2 TICKS "The same for FLEEING, unless morale broke",
    DurationBroken "duration.broken" 3 TICKS "The same for FLEEING when morale breaks",
    DurationBraced "duration.braced" 1 TICKS "The turns of its own after this one that a brace lasts",

    AiImpatience "ai.impatience" 5 SCALE "To finish, pressure and attack, for each turn in a row without attacking",
    AiObjective "ai.objective" 15 BONUS "To the same three, if an objective asks for the target's defeat",
    AiBoldMorale "ai.boldMorale" 60 PERCENT "It is bold with morale over this",
    AiWounds "ai.wounds" 20 SCALE "To brace and guard when hurt, times the share of HP lost",
    AiFinishBase "ai.finish.base" 55 BONUS "The score of finishing an enemy",
    AiFinishMomentum "ai.finish.momentum" 10 BONUS "If an enemy fell in this tick",
    AiFinishTargetFleeing "ai.finish.targetFleeing" 20 BONUS "If the target is FLEEING",
    AiFinishTargetExposed "ai.finish.targetExposed" 10 BONUS "If the target is EXPOSED",
    AiFinishTargetWeak "ai.finish.targetWeak" 15 BONUS "If the target is weak",
    AiFinishWeakHp "ai.finish.weakHp" 30 PERCENT "A target is weak under this percentage of HP",
    AiPressureBase "ai.pressure.base" 55 BONUS "The score of pressing a BACKLINE enemy",
    AiPressureBold "ai.pressure.bold" 10 BONUS "If bold",
    AiPressureUnengaged "ai.pressure.unengaged" 10 BONUS "If not ENGAGED",
    AiAttackBase "ai.attack.base" 50 BONUS "The score of attacking",
    AiAttackMorale "ai.attack.morale" 30 SCALE "This percentage of its morale over the midpoint",
    AiAttackHealth "ai.attack.health" 10 SCALE "Times its share of HP",
    AiAttackMomentum "ai.attack.momentum" 8 BONUS "If an enemy fell in this tick",
    AiAttackTargetExposed "ai.attack.targetExposed" 15 BONUS "If the target is EXPOSED",
    AiAttackTargetOffBalance "ai.attack.targetOffBalance" 8 BONUS "If the target is OFF_BALANCE",
    AiAttackTargetFleeing "ai.attack.targetFleeing" 5 BONUS "If the target is FLEEING",
    AiAttackTargetGuarded "ai.attack.targetGuarded" -10 BONUS "If the target is GUARDED",
    AiOutflankBase "ai.outflank.base" 30 BONUS "The score of repositioning against an enemy",
    AiOutflankBold "ai.outflank.bold" 10 BONUS "If bold",
    AiOutflankUnengaged "ai.outflank.unengaged" 10 BONUS "If not ENGAGED",
    AiOutflankOffBalance "ai.outflank.offBalance" -15 BONUS "If OFF_BALANCE",
    AiOutflankTargetGuarded "ai.outflank.targetGuarded" 20 BONUS "If the target is GUARDED",
    AiOutflankTargetBackline "ai.outflank.targetBackline" 15 BONUS "If the target is BACKLINE",
    AiRecoverBase "ai.recover.base" 35 BONUS "The score of repositioning without a target",
    AiRecoverExposed "ai.recover.exposed" 15 BONUS "If EXPOSED",
    AiRecoverOffBalance "ai.recover.offBalance" 10 BONUS "If OFF_BALANCE",
    AiProtectBase "ai.protect.base" 45 BONUS "The score of guarding for a wounded ally",
    AiProtectAllyHp "ai.protect.allyHp" 40 PERCENT "An ally is wounded under this percentage of HP",
    AiProtectHealthy "ai.protect.healthy" 10 BONUS "If healthy",
    AiProtectHealthyHp "ai.protect.healthyHp" 60 PERCENT "It is healthy with this percentage of HP or more",
    AiProtectSteady "ai.protect.steady" 10 BONUS "If steady",
    AiProtectSteadyMorale "ai.protect.steadyMorale" 40 PERCENT "It is steady with morale over this",
    AiBraceBase "ai.brace.base" 25 BONUS "The score of bracing",
    AiBraceEngaged "ai.brace.engaged" 10 BONUS "If ENGAGED",
    AiBraceOffBalance "ai.brace.offBalance" 25 BONUS "If OFF_BALANCE",
    AiBraceExposed "ai.brace.exposed" 15 BONUS "If EXPOSED",
    AiBraceProtected "ai.brace.protected" 8 BONUS "If PROTECTED, or protecting someone",
    AiBraceChokepoint "ai.brace.chokepoint" 10 BONUS "In a chokepoint",
    AiBraceHurtHp "ai.brace.hurtHp" 50 PERCENT "Wounds count under this percentage of HP",
    AiGuardBase "ai.guard.base" 30 BONUS "The score of guarding",
    AiGuardEngaged "ai.guard.engaged" 5 BONUS "If ENGAGED",
    AiGuardExposed "ai.guard.exposed" 20 BONUS "If EXPOSED",
    AiGuardAllyFallen "ai.guard.allyFallen" 8 BONUS "If an ally fell in this tick",
    AiGuardWary "ai.guard.wary" 10 BONUS "If wary",
    AiGuardWaryMin "ai.guard.waryMin" 31 PERCENT "It is wary from this morale",
    AiGuardWaryMax "ai.guard.waryMax" 60 PERCENT "It is wary up to this morale",
    AiGuardHurtHp "ai.guard.hurtHp" 40 PERCENT "Wounds count under this percentage of HP",
    AiDisengageBase "ai.disengage.base" 20 BONUS "The score of disengaging",
    AiDisengageIsolated "ai.disengage.isolated" 10 BONUS "If ISOLATED",
    AiDisengageAllyFallen "ai.disengage.allyFallen" 12 BONUS "If an ally fell in this tick",
    AiDisengageFear "ai.disengage.fear" 2 SCALE "For each point of morale below where it is afraid",
    AiDisengageAfraidBelow "ai.disengage.afraidBelow" 30 PERCENT "One whose bias does not say is afraid below this morale",
    AiDisengageWeak "ai.disengage.weak" 15 BONUS "If weak",
    AiDisengageWeakHp "ai.disengage.weakHp" 25 PERCENT "It is weak under this percentage of HP",
    AiExitOpen "ai.exit.open" 5 SCALE "For an exit that is no chokepoint",
    AiExitAllies "ai.exit.allies" 5 SCALE "For an exit with allies there",
    AiExitSafe "ai.exit.safe" 5 SCALE "For an exit with no enemies there",
    AiCoverOthers "ai.cover.others" 5 PERCENT "The cover that an ally gives whose role gives none",
    AiCoverWeight "ai.cover.weight" 60 SCALE "This percentage of a target's cover is taken off attack and pressure",
    AiCoverMax "ai.cover.max" 10 SCALE "The most that cover takes off",
}

/// Pairs of which the first must not be above the second.
pub const CLAMPS: [[Number; 2]; 5] = {
    use Number::*;
    [
        [HitMin, HitMax],
        [DisengageMin, DisengageMax],
        [RepositionMin, RepositionMax],
        [InterceptionMin, InterceptionMax],
        [AiGuardWaryMin, AiGuardWaryMax],
    ]
};
