//! The compiled form. Its constructors fold whatever is known at load.

use super::eval::{self, is_true};
use super::label::Meaning;
use super::{DiceRoll, Given, Label, Subject};
use crate::model::{ExtraId, ResourceId, Stat, State, StatusId, TagId};

/// The largest number in a [`Whole`]. It keeps their sums exact, and far from overflow.
const LARGEST_FACTOR: i64 = 1_000_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    Number(f64),
    Whole(Whole),
    HpRatio(Subject),
    Ask(Box<LabelCount>),
    Dice(DiceRoll),
    Unary(Unary, Box<Node>),
    Binary(Binary, Box<[Node; 2]>),
    If(Box<[Node; 3]>),
}

/// A sum of whole multiples of inputs, such as `15 + 2 * ally.instinct`. Most expressions are no
/// more than this, and it needs no check.
#[derive(Clone, Debug, PartialEq)]
pub struct Whole {
    pub constant: i64,
    pub parts: Vec<(i64, Readable)>,
}

/// A whole number that is there to be read. True is 1 and false is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Readable {
    Tick,
    Given(Given),
    Tagged(TagId),
    Stat(Subject, Stat),
    ExtraStat(Subject, ExtraId),
    Hp(Subject),
    MaxHp(Subject),
    Morale(Subject),
    Resource(Subject, ResourceId),
    Allies(Subject),
    Enemies(Subject),
    HasState(Subject, State),
    HasTag(Subject, TagId),
    Stacks(Subject, StatusId),
}

/// How many of some combatants match every label.
#[derive(Clone, Debug, PartialEq)]
pub struct LabelCount {
    pub among: Among,
    pub labels: Vec<Label>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Among {
    Only(Subject),
    Allies(Subject),
    Enemies(Subject),
    Fighting,
    Fallen,
    Escaped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Not,
    Floor,
    Ceil,
    Round,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    And,
    Or,
}

impl Binary {
    pub fn commutes(self) -> bool {
        matches!(self, Self::Add | Self::Multiply | Self::Min | Self::Max)
    }
}

impl From<Readable> for Node {
    fn from(input: Readable) -> Self {
        Self::Whole(Whole { constant: 0, parts: vec![(1, input)] })
    }
}

impl From<LabelCount> for Node {
    fn from(question: LabelCount) -> Self {
        match (question.among, question.labels.first().map(|label| &label.0[..])) {
            (Among::Only(who), Some(&[Meaning::State(state)])) => {
                Readable::HasState(who, state).into()
            }
            (Among::Only(who), Some(&[Meaning::Tag(tag)])) => Readable::HasTag(who, tag).into(),
            (Among::Only(who), Some(&[Meaning::Status(status)])) => {
                Readable::Stacks(who, status).into()
            }
            (Among::Allies(who), None) => Readable::Allies(who).into(),
            (Among::Enemies(who), None) => Readable::Enemies(who).into(),
            _ => Self::Ask(question.into()),
        }
    }
}

impl Node {
    pub fn unary(op: Unary, operand: Self) -> Self {
        match operand {
            Self::Number(number) => Self::Number(eval::unary(op, number)),
            Self::Whole(_) if op != Unary::Not => operand,
            _ => Self::Unary(op, operand.into()),
        }
    }

    /// What would go wrong, such as `1 / 0`, is not folded: its branch may never be taken.
    pub fn binary(op: Binary, left: Self, right: Self) -> Self {
        let folded = match (&left, &right) {
            (&Self::Number(a), &Self::Number(b)) => eval::binary(op, a, b).ok().map(Self::Number),
            (&Self::Number(a), _) => eval::shortcut(op, a).map(Self::Number),
            _ => None,
        };
        folded
            .or_else(|| Whole::join(op, left.whole()?, right.whole()?).map(Self::Whole))
            .unwrap_or_else(|| Self::Binary(op, Box::new([left, right])))
    }

    pub fn branch([test, then, otherwise]: [Self; 3]) -> Self {
        match (&test, &then, &otherwise) {
            (&Self::Number(test), ..) => {
                if is_true(test) {
                    then
                } else {
                    otherwise
                }
            }
            // `if(has(…), 20, 5)` is `5 + 15 * has(…)`.
            (_, &Self::Number(a), &Self::Number(b))
                if test.is_truth() && then.whole().is_some() && otherwise.whole().is_some() =>
            {
                let bonus = Self::binary(Binary::Multiply, test, Self::Number(a - b));
                Self::binary(Binary::Add, bonus, otherwise)
            }
            _ => Self::If(Box::new([test, then, otherwise])),
        }
    }

    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) = *self { Some(number) } else { None }
    }

    /// Whether it can never have a fraction, as the average of dice can.
    pub fn is_whole(&self) -> bool {
        match self {
            Self::Number(number) => number.fract() == 0.0,
            Self::Whole(_) | Self::Ask(_) | Self::Unary(..) => true,
            Self::HpRatio(_) | Self::Dice(_) | Self::Binary(Binary::Divide, _) => false,
            Self::Binary(op, both) => op.compares() || both.iter().all(Self::is_whole),
            Self::If(parts) => parts[1..].iter().all(Self::is_whole),
        }
    }

    /// The input, if it is that and no more.
    pub fn input(&self) -> Option<Readable> {
        match self {
            Self::Whole(Whole { constant: 0, parts }) if let [(1, input)] = parts[..] => {
                Some(input)
            }
            _ => None,
        }
    }

    /// Whether it reads something that is either true or false.
    pub fn is_truth(&self) -> bool {
        matches!(self, Self::Ask(question) if matches!(question.among, Among::Only(_)) && !question.labels[0].is_status())
            || matches!(
                self.input(),
                Some(Readable::HasState(..) | Readable::HasTag(..) | Readable::Tagged(_))
            )
    }

    fn whole(&self) -> Option<Whole> {
        match self {
            Self::Whole(whole) => Some(whole.clone()),
            Self::Number(number) if number.fract() == 0.0 => {
                Whole { constant: *number as i64, parts: Vec::new() }.within_bounds()
            }
            _ => None,
        }
    }
}

impl Whole {
    fn join(op: Binary, left: Self, right: Self) -> Option<Self> {
        let joined = match op {
            Binary::Add => left.plus(right),
            Binary::Subtract => left.plus(right.times(-1)),
            Binary::Multiply if left.parts.is_empty() => right.times(left.constant),
            Binary::Multiply if right.parts.is_empty() => left.times(right.constant),
            _ => return None,
        };
        joined.within_bounds()
    }

    fn plus(self, other: Self) -> Self {
        Self { constant: self.constant + other.constant, parts: [self.parts, other.parts].concat() }
    }

    fn times(self, by: i64) -> Self {
        let parts = self.parts.into_iter().map(|(factor, input)| (factor * by, input));
        Self { constant: self.constant * by, parts: parts.collect() }
    }

    fn within_bounds(self) -> Option<Self> {
        let mut numbers = self.parts.iter().map(|part| part.0).chain([self.constant]);
        numbers.all(|number| (-LARGEST_FACTOR..=LARGEST_FACTOR).contains(&number)).then_some(self)
    }
}
