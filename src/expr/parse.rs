//! The grammar of an expression.

use super::names::{Compiled, NameProblem, NameReader, NameWord, Parsed};
use super::node::{Among, Binary, LabelCount, Node, Readable, Unary};
use super::{DiceRoll, Expr, Labels, Scope, slips};
use crate::model::{Rules, limits};
use crate::text;
use winnow::ascii::{digit0, digit1, multispace0};
use winnow::combinator::{
    Infix, alt, delimited, expression, not, opt, preceded, separated, terminated,
};
use winnow::token::{one_of, take_till, take_while};
use winnow::{Parser, Stateful};

#[rustfmt::skip]
const FUNCTIONS: [&str; 13] = [
    "floor", "ceil", "round", "min", "max", "clamp", "if",
    "has", "count", "fallen", "escaped", "allies", "enemies",
];
/// `not` binds tighter than `and`, and looser than a comparison.
const NOT_POWER: i64 = 5;
const MOST_DICE: DiceRoll = DiceRoll { count: 100, sides: 1_000 };

type SourceText<'a> = Stateful<&'a str, NameReader<'a>>;

/// Compiles an expression. The tags that it asks about are added to the rules.
pub fn compile(source: &str, scope: Scope, rules: &mut Rules, labels: &Labels) -> Compiled {
    let (readings, compiled) = Default::default();
    let state =
        NameReader { source, scope, rules, labels, readings, depth: 0, has_dice: false, compiled };
    let mut text = Stateful { input: source, state };
    let node = operation(&mut text, 0).and_then(|node| end(&mut text).map(|()| node));
    let NameReader { readings, has_dice, mut compiled, .. } = text.state;
    let is_sound = compiled.complaints.is_empty();
    compiled.expr = node
        .ok()
        .filter(|_| is_sound)
        .map(|node| Expr::new(source.into(), node, readings, has_dice));
    if let Some(mut slip) = slips::find(source) {
        // A slip such as `75%` is also the better account of the syntax error that it causes.
        if compiled.complaints.pop_if(|last| last.problem == NameProblem::Invalid).is_some() {
            slip.problem = NameProblem::Invalid;
        }
        compiled.complaints.push(slip);
    }
    compiled
}

fn offset(text: &SourceText) -> usize {
    text.state.source.len() - text.input.len()
}

fn end(text: &mut SourceText) -> Parsed<()> {
    let help = match text.input.trim().chars().next() {
        None => return Ok(()),
        Some('=') => "compare with `==`",
        Some('<' | '>') => "join two comparisons with `and`",
        Some('?') => "write `if(test, then, else)`",
        Some(')') => "remove it, or add the `(` that it closes",
        Some('&' | '|') => "write `and` or `or`",
        _ => "the operators are + - * / % < <= > >= == != and or not",
    };
    syntax_error(text, "an operator", help)
}

fn syntax_error<T>(text: &mut SourceText, expected: &str, help: &str) -> Parsed<T> {
    text.input = text.input.trim_start();
    let found = text.input.chars().next();
    let is_typographic = found.is_some_and(|found| "“”‘’–—−×÷".contains(found));
    let help = if is_typographic { "retype it as a plain `\"`, `-`, `*` or `/`" } else { help };
    let span = offset(text)..offset(text) + found.map_or(0, char::len_utf8);
    let found = found.map_or("the end".into(), |found| format!("`{found}`"));
    let message =
        format!("syntax error in {}: expected {expected}, found {found}", text.state.scope.name);
    text.state.fail(span, message, help)
}

fn accept(text: &mut SourceText, symbol: char) -> Parsed<bool> {
    Ok(opt(preceded(multispace0, symbol)).parse_next(text)?.is_some())
}

fn expect(text: &mut SourceText, symbol: char) -> Parsed<()> {
    if accept(text, symbol)? {
        Ok(())
    } else {
        syntax_error(text, &format!("`{symbol}`"), "add it here")
    }
}

fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn word<'a>(text: &mut SourceText<'a>) -> Parsed<NameWord<'a>> {
    let found: Option<&str> =
        opt(preceded(multispace0, take_while(1.., is_letter))).parse_next(text)?;
    match found {
        Some(word) => Ok(NameWord { text: word, span: offset(text) - word.len()..offset(text) }),
        None => {
            syntax_error(text, "a number or a name", "write a value here, such as `5` or `tick`")
        }
    }
}

fn quoted<'a>(text: &mut SourceText<'a>) -> Parsed<NameWord<'a>> {
    let between = |quote| delimited(quote, take_till(0.., quote), quote);
    let found: Option<&str> =
        opt(preceded(multispace0, alt((between('"'), between('\''))))).parse_next(text)?;
    match found {
        Some(inner) => {
            Ok(NameWord { text: inner, span: offset(text) - 1 - inner.len()..offset(text) - 1 })
        }
        None => syntax_error(text, "a name in quotes", "write it like \"guarded\""),
    }
}

/// Operands joined by operators that bind at least as tightly as `power`.
fn operation(text: &mut SourceText, power: i64) -> Parsed<Node> {
    macro_rules! operator {
        ($symbol:expr, $side:ident $power:literal, $op:ident) => {
            $symbol.value(Infix::$side($power, |_, left, right| {
                Ok(Node::binary(Binary::$op, left, right))
            }))
        };
    }
    let keyword = |keyword| terminated(keyword, not(one_of(is_letter)));
    let operators = alt((
        alt((operator!(keyword("or"), Left 1, Or), operator!(keyword("and"), Left 3, And))),
        alt((operator!("<=", Neither 7, AtMost), operator!(">=", Neither 7, AtLeast))),
        alt((operator!("<", Neither 7, Less), operator!(">", Neither 7, Greater))),
        alt((operator!("==", Neither 7, Equal), operator!("!=", Neither 7, Unequal))),
        alt((operator!("+", Left 9, Add), operator!("-", Left 9, Subtract))),
        alt((
            operator!("*", Left 11, Multiply),
            operator!("/", Left 11, Divide),
            operator!("%", Left 11, Remainder),
        )),
    ));
    expression(operand)
        .current_precedence_level(power)
        .infix(preceded(multispace0, operators))
        .parse_next(text)
}

fn operand(text: &mut SourceText) -> Parsed<Node> {
    text.input = text.input.trim_start();
    let start = offset(text);
    if text.state.depth > limits::EXPRESSION_DEPTH {
        let help =
            format!("the limit is {} levels; split it into named terms", limits::EXPRESSION_DEPTH);
        return text.state.fail(start..start, "this expression is nested too deeply".into(), &help);
    }
    text.state.depth += 1;
    let digits = alt(((digit1, opt(('.', digit0))).void(), ('.', digit1).void()));
    let number = (digits, opt((one_of(['e', 'E']), opt(one_of(['+', '-'])), digit1)))
        .take()
        .parse_to::<f64>();
    let throw = (digit0, one_of(['d', 'D']), digit1, not(one_of(is_letter)));
    let node = if let Some((count, _, sides, ())) = opt(throw).parse_next(text)? {
        dice(text, start, count, sides)?
    } else if let Some(number) = opt(number).parse_next(text)? {
        Node::Number(number)
    } else if accept(text, '-')? {
        Node::binary(Binary::Subtract, Node::Number(0.0), operand(text)?)
    } else if accept(text, '+')? {
        operand(text)?
    } else if accept(text, '(')? {
        let inner = operation(text, 0)?;
        expect(text, ')')?;
        inner
    } else {
        named(text)?
    };
    text.state.depth -= 1;
    Ok(node)
}

fn dice(text: &mut SourceText, start: usize, count: &str, sides: &str) -> Parsed<Node> {
    let within =
        |digits: &str, most| digits.parse().ok().filter(|number| (1..=most).contains(number));
    let count = if count.is_empty() { Some(1) } else { within(count, MOST_DICE.count) };
    let span = start..offset(text);
    let Some(dice) =
        count.zip(within(sides, MOST_DICE.sides)).map(|(count, sides)| DiceRoll { count, sides })
    else {
        let help = format!("roll 1 to {} dice, of 1 to {} sides", MOST_DICE.count, MOST_DICE.sides);
        return text.state.fail(span, "these dice are out of range".into(), &help);
    };
    if !text.state.scope.dice {
        let message = format!("dice cannot be rolled in {}", text.state.scope.name);
        return text.state.fail(
            span,
            message,
            &format!("write their average, `{}`", dice.average()),
        );
    }
    text.state.has_dice = true;
    Ok(Node::Dice(dice))
}

fn named(text: &mut SourceText) -> Parsed<Node> {
    let name = word(text)?;
    let node = match name.text {
        "not" => return Ok(Node::unary(Unary::Not, operation(text, NOT_POWER)?)),
        "true" | "false" => return Ok(Node::Number((name.text == "true").into())),
        _ if accept(text, '(')? => match question(text, &name)? {
            Some(node) => node,
            None => return call(text, &name),
        },
        _ if accept(text, '.')? => {
            let member = word(text)?;
            text.state.member(&name, &member)?
        }
        _ if accept(text, '[')? => {
            let member = quoted(text)?;
            expect(text, ']')?;
            text.state.member(&name, &member)?
        }
        _ => text.state.bare(&name),
    };
    let written = &text.state.source[name.span.start..offset(text)];
    let is_same = |(own, read): &(String, Node)| {
        *read == node && (own == written || !matches!(node, Node::Number(_)))
    };
    if !text.state.readings.iter().any(is_same) {
        text.state.readings.push((written.into(), node.clone()));
    }
    Ok(node)
}

/// The rest of a call that takes labels, if this is one.
fn question(text: &mut SourceText, name: &NameWord) -> Parsed<Option<Node>> {
    let mut subject = || word(text).map(|who| text.state.subject(&who));
    let among = match name.text {
        "has" => Among::Only(subject()?),
        "allies" => Among::Allies(subject()?),
        "enemies" => Among::Enemies(subject()?),
        "count" => Among::Fighting,
        "fallen" => Among::Fallen,
        "escaped" => Among::Escaped,
        "tagged" if text.state.scope.tagged => {
            let tag = quoted(text)?;
            expect(text, ')')?;
            text.state.compiled.deed_tags.push(tag.span);
            return Ok(Some(Readable::Tagged(text.state.rules.ask_about(tag.text)).into()));
        }
        _ => return Ok(None),
    };
    let mut words = Vec::new();
    match among {
        Among::Only(_) => words.push(expect(text, ',').and_then(|()| quoted(text))?),
        Among::Allies(_) | Among::Enemies(_) => {}
        _ if text.input.trim_start().starts_with(')') => {}
        _ => words.push(quoted(text)?),
    }
    while !matches!(among, Among::Only(_)) && accept(text, ',')? {
        words.push(quoted(text)?);
    }
    expect(text, ')')?;
    let labels = words.iter().map(|word| text.state.label(word)).collect();
    Ok(Some(LabelCount { among, labels }.into()))
}

/// The rest of a call that takes numbers.
fn call(text: &mut SourceText, name: &NameWord) -> Parsed<Node> {
    if name.text == "tagged" {
        let message = format!("`tagged` has nothing to ask about in {}", text.state.scope.name);
        return text.state.fail(
            name.span.clone(),
            message,
            "for a combatant's tag, write `has(who, \"tag\")`",
        );
    }
    if !FUNCTIONS.contains(&name.text) {
        let message = format!("unknown function `{}`", name.text);
        return text.state.fail(name.span.clone(), message, &text::suggest(name.text, FUNCTIONS));
    }
    let arguments: Vec<Node> =
        separated(1.., |text: &mut SourceText| operation(text, 0), (multispace0, ','))
            .parse_next(text)?;
    expect(text, ')')?;
    let one = |op, arguments: Vec<Node>| {
        <[Node; 1]>::try_from(arguments).ok().map(|[value]| Node::unary(op, value))
    };
    let three = |arguments: Vec<Node>| <[Node; 3]>::try_from(arguments).ok();
    let fold = |op, arguments: Vec<Node>| {
        let enough = arguments.len() > 1;
        arguments.into_iter().reduce(|left, right| Node::binary(op, left, right)).filter(|_| enough)
    };
    let clamp = |[value, low, high]: [Node; 3]| {
        Node::binary(Binary::Min, Node::binary(Binary::Max, value, low), high)
    };
    let (node, usage) = match name.text {
        "floor" => (one(Unary::Floor, arguments), "floor(x)"),
        "ceil" => (one(Unary::Ceil, arguments), "ceil(x)"),
        "round" => (one(Unary::Round, arguments), "round(x)"),
        "min" => (fold(Binary::Min, arguments), "min(a, b)"),
        "max" => (fold(Binary::Max, arguments), "max(a, b)"),
        "clamp" => (three(arguments).map(clamp), "clamp(x, low, high)"),
        _ => (three(arguments).map(Node::branch), "if(test, then, else)"),
    };
    let message = format!("`{}` has the wrong number of arguments", name.text);
    node.map_or_else(
        || text.state.fail(name.span.clone(), message, &format!("write `{usage}`")),
        Ok,
    )
}
