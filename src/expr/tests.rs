use super::eval::{Trouble, binary};
use super::node::Binary;
use super::*;
use crate::engine::Fight;
use crate::model::Who;
use crate::pack::Pack;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use std::sync::LazyLock;

const PACK: &str = "
params: { venom: 3 }
abilities: [{ id: burn, tags: [fire], target: enemy, effects: [{ damage: 1 }] }]
entities: [{ id: a, abilities: [burn], tags: [player], maxHp: 7 }, { id: b, maxHp: 11 }, { id: c, maxHp: 13 }]
encounters:
  - id: e
    zones: [{ id: z }]
    combatants: [{ entity: a, zone: z }, { entity: b, zone: z }, { entity: c, zone: z }]
";
const EFFECT: Scope = Scope {
    name: "an effect",
    subjects: &[
        ("self", Subject::Own),
        ("target", Subject::Target),
        ("other", Subject::Other),
        ("source", Subject::Source),
    ],
    given: &[Given::Amount, Given::Stacks],
    dice: true,
    tagged: true,
    tags_first: false,
};

static FIGHT: LazyLock<Fight> =
    LazyLock::new(|| Fight::new(Pack::from_yaml(PACK, "p").unwrap().encounter(None).unwrap(), 0));

fn compiled(source: &str) -> Expr {
    let mut rules = FIGHT.scene().rules().clone();
    rules.ask_about("fire");
    compile(source, EFFECT, &mut rules, &Labels::default()).expr.unwrap()
}

fn context() -> Context<'static> {
    Context::new(FIGHT.scene(), Who::at(0), Who::at(1))
}

#[test]
fn names_stand_for_what_the_context_gives() {
    let tags = FIGHT.scene().content().abilities[0].tags;
    let mut context = Context { tags, ..context() };
    context.who[Subject::Source] = Who::at(2);
    (context.given[Given::Amount], context.given[Given::Stacks]) = (9, 4);
    for (source, value) in [
        ("self.hp * 100 + target.hp", 711),
        ("other.hp * 100 + source.hp", 713),
        ("amount / 2 + params.venom * stacks", 16),
        (r#"tagged("Fire") + tagged("holy") * 10"#, 1),
    ] {
        assert_eq!(compiled(source).whole(&context, &mut average), Ok(value), "{source}");
    }
}

#[test]
fn dice_are_rolled_left_to_right_and_only_in_branches_taken() {
    let mut rolled = Vec::new();
    let expr = compiled("2d6 + if(d20 > 10, 1d4, 1D8) + (0 and 1d10) + 0 * 1d12 + (tick or 1d3)");
    let mut highest = |_, dice: DiceRoll| {
        rolled.push((dice.count, dice.sides));
        f64::from(dice.count * dice.sides)
    };
    assert_eq!(expr.whole(&context(), &mut highest), Ok(17));
    assert_eq!(rolled, [(2, 6), (1, 20), (1, 4), (1, 12)]);
    assert_eq!(compiled("2d6 + 1d4").value(&context(), &mut average), Ok(9.5));
}

#[test]
fn what_the_scope_lacks_is_refused() {
    for source in ["base", "ally.hp", "101d6", "1d0", "0d6", "1d1001", "2d6x"] {
        let compiled =
            compile(source, EFFECT, &mut FIGHT.scene().rules().clone(), &Labels::default());
        assert!(compiled.expr.is_none() && compiled.complaints.len() == 1, "{source}");
    }
}

#[test]
fn what_is_known_at_load_is_folded() {
    assert_eq!(compiled("if(params.venom > 2, max(1, 7 / 2), self.hp)").0.node, Node::Number(3.5));
    let sum = compiled("floor(40 - (self.will - 2) * 5) + if(has(self, 'guarded'), 15, 5)");
    assert!(
        matches!(&sum.0.node, Node::Whole(whole) if whole.constant == 55 && whole.parts.len() == 2)
    );
}

/// An expression, and its value when worked out step by step as written.
fn sums() -> impl Strategy<Value = (String, Result<f64, Trouble>)> {
    #[rustfmt::skip]
    let leaves = [
        ("0", 0.0), ("3", 3.0), ("2.5", 2.5), ("999999", 999_999.0), ("1e12", 1e12), ("tick", 1.0),
        ("self.hp", 7.0), ("-target.hp", -11.0), ("has(self, 'exposed')", 0.0), ("params.venom", 3.0),
    ];
    #[rustfmt::skip]
    let operators = [
        ("+", Binary::Add), ("-", Binary::Subtract), ("*", Binary::Multiply), ("/", Binary::Divide),
        ("%", Binary::Remainder), ("<", Binary::Less),
    ];
    let leaf = select(leaves.to_vec()).prop_map(|(text, value)| (text.to_owned(), Ok(value)));
    leaf.prop_recursive(4, 16, 2, move |inner| {
        (inner.clone(), select(operators.to_vec()), inner).prop_map(
            |(left, (symbol, op), right)| {
                let value = left.1.and_then(|left| binary(op, left, right.1?));
                (format!("({} {symbol} {})", left.0, right.0), value)
            },
        )
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2_000,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_value_is_floored_within_the_limit_and_refused_beyond(quarters in -4_000_000_400_i64..4_000_000_400, scale in 0..32_u32) {
        let quarters = quarters >> scale;
        let whole = i32::try_from(quarters.div_euclid(4)).ok().filter(|whole| whole.abs() <= 1_000_000_000);
        assert_eq!(Trouble::floored(quarters as f64 / 4.0), whole.ok_or(Trouble::TooLarge));
    }

    #[test]
    fn folding_changes_no_value((source, value) in sums()) {
        let whole = compiled(&source).whole(&context(), &mut average);
        prop_assert_eq!(whole, value.and_then(Trouble::floored));
    }
}

#[test]
fn flooring_holds_at_its_edges() {
    let (large, infinite) = (Err(Trouble::TooLarge), Err(Trouble::NotFinite));
    for (value, whole) in [
        (1e9 + 0.5, Ok(1_000_000_000)),
        (1e9 + 1.0, large),
        (-1e9, Ok(-1_000_000_000)),
        (-1e9 - 0.5, large),
        (-1.5 * 2_f64.powi(52), large),
        (1e300, large),
        (f64::INFINITY, infinite),
        (f64::NAN, infinite),
    ] {
        assert_eq!(Trouble::floored(value), whole, "{value}");
    }
    for whole in (49..54).flat_map(|power| [1.0, -1.0].map(|sign| sign * 2_f64.powi(power) + 1.0)) {
        assert_eq!(super::eval::floor(whole), whole);
    }
}
