//! An expression in plain words. They are made from its compiled form, so they say what is worked out.

use super::label::Meaning;
use super::node::{Among, Binary, LabelCount, Node, Readable, Unary, Whole};
use super::{DiceRoll, Expr, Given, Label, Subject};
use crate::model::Rules;
use crate::text;
use enum_map::EnumMap;

/// What to call those whom an expression is about.
#[derive(Clone, Copy)]
pub struct Naming<'a> {
    pub rules: &'a Rules,
    pub who: EnumMap<Subject, &'a str>,
    /// What `amount` stands for.
    pub amount: &'a str,
}

impl Expr {
    /// "1d6 + the user's will".
    pub fn as_amount(&self, naming: &Naming) -> String {
        naming.amount(&self.0.node)
    }

    /// The same, in brackets if it could run into what is around it.
    pub fn as_operand(&self, naming: &Naming) -> String {
        naming.operand(&self.0.node, Tightness::Single)
    }

    /// "the target's HP is under 30%".
    pub fn as_condition(&self, naming: &Naming) -> String {
        naming.condition(&self.0.node, true)
    }
}

/// How firmly the words of an amount hold together.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Tightness {
    Clause,
    Sum,
    Product,
    Single,
}

fn number(value: f64) -> String {
    ((value * 1000.0).round() / 1000.0 + 0.0).to_string()
}

impl Binary {
    pub(super) fn compares(self) -> bool {
        use Binary::*;
        matches!(self, Less | AtMost | Greater | AtLeast | Equal | Unequal)
    }

    fn opposite(self) -> Self {
        use Binary::*;
        let pairs = [(Less, AtLeast), (AtMost, Greater), (Equal, Unequal), (And, Or)];
        let both_ways = pairs.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]);
        both_ways.into_iter().find(|pair| pair.0 == self).map_or(self, |pair| pair.1)
    }
}

impl Naming<'_> {
    pub(super) fn amount(&self, node: &Node) -> String {
        self.bound(node).0
    }

    fn operand(&self, node: &Node, least: Tightness) -> String {
        let (words, binding) = self.bound(node);
        if binding < least { format!("({words})") } else { words }
    }

    fn bound(&self, node: &Node) -> (String, Tightness) {
        use Tightness::*;
        let infix = |[left, right]: &[Node; 2], sign, binding, right_binding| {
            let (left, right) = (self.operand(left, binding), self.operand(right, right_binding));
            (format!("{left} {sign} {right}"), binding)
        };
        let one_of = |which, [left, right]: &[Node; 2]| {
            let (left, right) = (self.operand(left, Sum), self.operand(right, Sum));
            (format!("the {which} of {left} and {right}"), Clause)
        };
        let rounded = |node, how| (format!("{} rounded{how}", self.operand(node, Product)), Clause);
        match node {
            Node::Number(value) => (number(*value), Single),
            Node::Dice(DiceRoll { count, sides }) => (format!("{count}d{sides}"), Single),
            Node::HpRatio(who) => (format!("{}'s share of HP", self.who[*who]), Single),
            Node::Whole(whole) => self.whole(whole),
            Node::Ask(question) if !node.is_truth() => (self.count(question), Single),
            Node::Unary(Unary::Floor, inner) => rounded(inner, " down"),
            Node::Unary(Unary::Ceil, inner) => rounded(inner, " up"),
            Node::Unary(Unary::Round, inner) => rounded(inner, ""),
            Node::Binary(Binary::Subtract, both) if both[0] == Node::Number(0.0) => {
                (format!("-{}", self.operand(&both[1], Product)), Product)
            }
            Node::Binary(Binary::Add, both) => infix(both, "+", Sum, Sum),
            Node::Binary(Binary::Subtract, both) => infix(both, "-", Sum, Product),
            Node::Binary(Binary::Multiply, both) => infix(both, "×", Product, Product),
            Node::Binary(Binary::Divide, both) => infix(both, "/", Product, Single),
            Node::Binary(Binary::Remainder, both) => infix(both, "modulo", Product, Single),
            Node::Binary(Binary::Min, both) => one_of("lesser", both),
            Node::Binary(Binary::Max, both) => one_of("greater", both),
            Node::If(parts) => {
                let [test, then, otherwise] = &**parts;
                let rest = match otherwise {
                    Node::Number(0.0) => String::new(),
                    _ => format!(", else {}", self.amount(otherwise)),
                };
                let (then, test) = (self.operand(then, Sum), self.condition(test, true));
                (format!("{then} if {test}{rest}"), Clause)
            }
            Node::Ask(_) | Node::Unary(Unary::Not, _) | Node::Binary(..) => {
                (format!("1 if {}", self.condition(node, true)), Clause)
            }
        }
    }

    fn whole(&self, Whole { constant, parts }: &Whole) -> (String, Tightness) {
        let is_alone = parts.len() == 1 && *constant == 0;
        let mut binding = Tightness::Sum;
        let mut terms: Vec<_> = Vec::from_iter(parts.iter().map(|&(factor, input)| {
            let size = factor.unsigned_abs();
            let (words, own) = match self.truth(input, true) {
                Some(test) if is_alone => (format!("{size} if {test}"), Tightness::Clause),
                Some(test) => (format!("({size} if {test})"), Tightness::Single),
                None if size == 1 => (self.input(input), Tightness::Single),
                None => (format!("{size} × {}", self.input(input)), Tightness::Product),
            };
            binding = if is_alone { own } else { binding };
            (factor < 0, words)
        }));
        if *constant != 0 || terms.is_empty() {
            let leads = terms.first().is_some_and(|&(is_taken_off, _)| is_taken_off);
            let place = if leads { 0 } else { terms.len() };
            terms.insert(place, (*constant < 0, constant.unsigned_abs().to_string()));
        }
        let signed = terms.iter().enumerate().map(|(index, (is_taken_off, words))| {
            let signs = if index == 0 { ["", "-"] } else { [" + ", " - "] };
            format!("{}{words}", signs[usize::from(*is_taken_off)])
        });
        (signed.collect(), binding)
    }

    fn input(&self, input: Readable) -> String {
        let (rules, own) = (self.rules, |who, what: &str| format!("{}'s {what}", self.who[who]));
        match input {
            Readable::Tick => "the tick".into(),
            Readable::Given(Given::Base) => "the usual damage".into(),
            Readable::Given(Given::Value) => "the sum so far".into(),
            Readable::Given(Given::Amount) => self.amount.into(),
            Readable::Given(Given::Stacks) => "the stacks".into(),
            Readable::Stat(who, stat) => own(who, &rules.stat_names[stat]),
            Readable::ExtraStat(who, stat) => own(who, &rules.extra_stats.keys()[stat.index()]),
            Readable::Hp(who) => own(who, "HP"),
            Readable::MaxHp(who) => own(who, "max HP"),
            Readable::Morale(who) => own(who, "morale"),
            Readable::Resource(who, resource) => own(who, &rules.resources[resource.index()].name),
            Readable::Allies(who) => format!("the number of {}", own(who, "allies")),
            Readable::Enemies(who) => format!("the number of {}", own(who, "enemies")),
            Readable::Stacks(who, status) => {
                own(who, &format!("stacks of {}", rules.content[status].name))
            }
            Readable::Tagged(_) | Readable::HasState(..) | Readable::HasTag(..) => {
                format!("1 if {}", self.truth(input, true).unwrap_or_default())
            }
        }
    }

    /// An input that is true or false, as a clause that says it is `holds`.
    fn truth(&self, input: Readable, holds: bool) -> Option<String> {
        let (is, tags) = (if holds { "is" } else { "is not" }, &self.rules.asked_tags);
        Some(match input {
            Readable::Tagged(tag) => format!("it {is} tagged {}", tags[tag.index()]),
            Readable::HasState(who, state) => format!("{} {is} {state}", self.who[who]),
            Readable::HasTag(who, tag) => {
                format!("{} {is} tagged {}", self.who[who], tags[tag.index()])
            }
            _ => return None,
        })
    }

    /// What one who matches all the labels is: "undead and in crypt".
    fn labels(&self, labels: &[Label]) -> String {
        let meaning = |meaning: &Meaning| match meaning {
            Meaning::State(state) => state.to_string(),
            Meaning::Tag(tag) => format!("tagged {}", self.rules.asked_tags[tag.index()]),
            Meaning::Status(status) => self.rules.content[*status].name.clone(),
            Meaning::Id(id) => {
                self.rules.sheets.get(id).map_or(id.clone(), |sheet| sheet.name.to_string())
            }
            Meaning::Side(side) => format!("on the side {side}"),
            Meaning::Zone(zone) => format!("in {zone}"),
            Meaning::Terrain(tag) => format!("in a zone tagged {tag}"),
            Meaning::ZoneTag(tag) => format!("in a zone tagged {tag}"),
        };
        text::listed(labels.iter().map(|all| text::listed(all.0.iter().map(meaning), "or")), "and")
    }

    fn count(&self, LabelCount { among, labels }: &LabelCount) -> String {
        let those = match *among {
            Among::Only(who) => {
                return format!("{}'s stacks of {}", self.who[who], self.labels(labels));
            }
            Among::Allies(who) => format!("{}'s allies", self.who[who]),
            Among::Enemies(who) => format!("{}'s enemies", self.who[who]),
            Among::Fighting => "those in the fight".into(),
            Among::Fallen => "the fallen".into(),
            Among::Escaped => "the escaped".into(),
        };
        match self.labels(labels) {
            labels if labels.is_empty() => format!("the number of {those}"),
            labels => format!("the number of {those} who are {labels}"),
        }
    }

    /// That anyone, or nobody, answers a question.
    fn any(&self, LabelCount { among, labels }: &LabelCount, holds: bool) -> String {
        let (what, [someone, a, is]) = (
            self.labels(labels),
            if holds { ["someone", "an", "is"] } else { ["nobody", "no", "is not"] },
        );
        let who = match &labels[..] {
            [] => someone.into(),
            [Label(only)] if matches!(only[..], [Meaning::Id(_)]) => {
                format!("{}{what}", if holds { "" } else { "no " })
            }
            _ => format!("{someone} who is {what}"),
        };
        match *among {
            Among::Only(who) => format!("{} {is} {what}", self.who[who]),
            Among::Allies(who) => format!("{a} ally of {} is {what}", self.who[who]),
            Among::Enemies(who) => format!("{a} enemy of {} is {what}", self.who[who]),
            Among::Fighting => format!("{who} is in the fight"),
            Among::Fallen => format!("{who} has fallen"),
            Among::Escaped => format!("{who} has escaped"),
        }
    }

    /// A clause that says that a condition is `holds`.
    pub(super) fn condition(&self, node: &Node, holds: bool) -> String {
        let turned = |op: Binary| if holds { op } else { op.opposite() };
        match node {
            Node::Unary(Unary::Not, inner) => self.condition(inner, !holds),
            Node::Binary(op @ (Binary::And | Binary::Or), both) => {
                let part = |node: &Node| match node {
                    Node::Binary(inner, _) if *inner == op.opposite() => {
                        format!("({})", self.condition(node, holds))
                    }
                    _ => self.condition(node, holds),
                };
                let joint = if turned(*op) == Binary::And { "and" } else { "or" };
                format!("{} {joint} {}", part(&both[0]), part(&both[1]))
            }
            Node::Binary(op, both) if op.compares() => self.comparison(turned(*op), both),
            Node::Ask(question) => self.any(question, holds),
            _ => match node.input() {
                Some(input) if let Some(clause) = self.truth(input, holds) => clause,
                Some(Readable::Stacks(who, status)) => {
                    let has = if holds { "has" } else { "does not have" };
                    format!("{} {has} {}", self.who[who], self.rules.content[status].name)
                }
                _ => self.comparison(turned(Binary::Unequal), &[node.clone(), Node::Number(0.0)]),
            },
        }
    }

    fn comparison(&self, op: Binary, [left, right]: &[Node; 2]) -> String {
        let is = match op {
            Binary::Less => "is under",
            Binary::AtMost => "is at most",
            Binary::Greater => "is over",
            Binary::AtLeast => "is at least",
            Binary::Equal => "is",
            _ => "is not",
        };
        let is_tick = left.input() == Some(Readable::Tick);
        match (left, op, right) {
            (_, Binary::Greater, Node::Number(tick)) if is_tick => {
                format!("tick {tick} has passed")
            }
            (_, Binary::AtLeast, Node::Number(tick)) if is_tick => format!("tick {tick} has come"),
            (Node::HpRatio(who), _, Node::Number(share)) => {
                format!("{}'s HP {is} {}%", self.who[*who], number(share * 100.0))
            }
            (Node::Ask(question), Binary::Greater | Binary::Unequal, Node::Number(0.0))
            | (Node::Ask(question), Binary::AtLeast, Node::Number(1.0)) => self.any(question, true),
            (Node::Ask(question), Binary::Equal | Binary::AtMost, Node::Number(0.0))
            | (Node::Ask(question), Binary::Less, Node::Number(1.0)) => self.any(question, false),
            _ => {
                let [left, right] = [left, right].map(|side| self.operand(side, Tightness::Sum));
                format!("{left} {is} {right}")
            }
        }
    }
}
