//! Compiles the expression of a formula override.

use super::lint;
use super::node::Path;
use super::problem::{Place, Problems};
use crate::model::{
    Binary, CustomTerm, Expr, FormulaKind, Input, Property, Rules, Subject, Unary, limits,
};
use indexmap::IndexSet;
use std::ops::Range;
use winnow::ascii::{digit0, digit1, multispace0};
use winnow::combinator::{
    Infix, alt, delimited, expression, not, opt, preceded, separated, terminated,
};
use winnow::error::{EmptyError, ErrMode};
use winnow::token::{one_of, take_till, take_while};
use winnow::{Parser, Stateful};

const FUNCTIONS: [&str; 8] = ["floor", "ceil", "round", "min", "max", "clamp", "if", "has"];
const PROPERTIES: [(&str, Property); 5] = [
    ("hp", Property::Hp),
    ("maxHp", Property::MaxHp),
    ("hpRatio", Property::HpRatio),
    ("allies", Property::Allies),
    ("enemies", Property::Enemies),
];
/// `not` binds tighter than `and`, and looser than a comparison.
const NOT_POWER: i64 = 5;

pub struct Compiler<'a> {
    rules: &'a mut Rules,
    problems: &'a mut Problems,
    worn_tags: IndexSet<String>,
}

/// What is known while one expression is read.
struct Scope<'a, 'c> {
    compiler: &'a mut Compiler<'c>,
    kind: FormulaKind,
    at: &'a Path,
    source: &'a str,
    inputs: Vec<(String, Input)>,
    depth: usize,
}

impl std::fmt::Debug for Scope<'_, '_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.source)
    }
}

type Text<'a, 'c> = Stateful<&'a str, Scope<'a, 'c>>;
/// A `Cut` has been reported already.
type Parsed<T> = Result<T, ErrMode<EmptyError>>;

impl<'c> Compiler<'c> {
    pub fn new(rules: &'c mut Rules, problems: &'c mut Problems) -> Self {
        Self { worn_tags: lint::worn_tags(rules), rules, problems }
    }

    pub fn compile(
        &mut self,
        kind: FormulaKind,
        name: &str,
        source: &str,
        at: &Path,
    ) -> Option<CustomTerm> {
        let scope = Scope { compiler: self, kind, at, source, inputs: Vec::new(), depth: 0 };
        let mut text = Stateful { input: source, state: scope };
        let expr = operation(&mut text, 0).ok()?;
        if !text.input.trim().is_empty() {
            let help = match text.input.trim().chars().next() {
                Some('=') => "compare with `==`",
                Some('<' | '>') => "join two comparisons with `and`",
                Some('?') => "write `if(test, then, else)`",
                Some(')') => "remove it, or add the `(` that it closes",
                Some('&' | '|') => "write `and` or `or`",
                _ => "the operators are + - * / % < <= > >= == != and or not",
            };
            return syntax_error(&mut text, "an operator", help).ok();
        }
        Some(CustomTerm {
            name: name.into(),
            source: source.into(),
            expr,
            inputs: text.state.inputs,
        })
    }
}

impl Scope<'_, '_> {
    fn place(&self, span: Range<usize>) -> Place {
        Place::Inside(self.at.clone(), span)
    }

    /// Reports an unknown name. Reading goes on, to find any others.
    fn unknown<'k>(
        &mut self,
        word: &Word,
        noun: &str,
        known: impl IntoIterator<Item = &'k str, IntoIter: Clone>,
    ) {
        let place = self.place(word.span.clone());
        self.compiler.problems.unknown(place, noun, word.text, known);
    }

    fn subject(&mut self, word: &Word) -> Subject {
        let subjects = self.kind.subjects();
        subjects
            .iter()
            .find(|(name, _)| *name == word.text)
            .map(|&(_, subject)| subject)
            .unwrap_or_else(|| {
                self.unknown(word, "name", subjects.iter().map(|&(name, _)| name));
                Subject::Actor
            })
    }

    fn property(&mut self, word: &Word) -> Parsed<Property> {
        let (place, rest) = (self.place(word.span.clone()), &self.source[word.span.start..]);
        let (rules, problems) = (&*self.compiler.rules, &mut *self.compiler.problems);
        let fixed = PROPERTIES.iter().find(|(name, _)| *name == word.text).map(|row| row.1);
        let stat = rules.stat_names.named(word.text).map(Property::Stat);
        if let Some(property) = fixed.or(stat).or(rules.pool_named(word.text).map(Property::Pool)) {
            return Ok(property);
        }
        let resources = rules.resources.iter().map(|resource| &*resource.name);
        let known = rules
            .stat_names
            .names()
            .into_iter()
            .chain(resources)
            .chain(["morale"])
            .chain(PROPERTIES.map(|(name, _)| name));
        if let Some(name) = known.clone().find(|name| {
            name.contains('-') && name.len() > word.text.len() && rest.starts_with(name)
        }) {
            let place =
                Place::Inside(self.at.clone(), word.span.start..word.span.start + name.len());
            let help = format!("write it in brackets, without the dot: `[\"{name}\"]`");
            problems.error(place, format!("`{name}` reads as a subtraction here"), help);
            return Err(ErrMode::Cut(EmptyError));
        }
        if !problems.lacks(&["statMapping", "entities.resources"]) {
            problems.unknown(place, "name", word.text, known);
        }
        Ok(Property::Hp)
    }

    fn read(&mut self, span: Range<usize>, input: Input) -> Expr {
        if self.inputs.iter().all(|(_, known)| *known != input) {
            self.inputs.push((self.source[span].into(), input));
        }
        Expr::Read(input)
    }
}

struct Word<'a> {
    text: &'a str,
    span: Range<usize>,
}

fn offset(text: &Text) -> usize {
    text.state.source.len() - text.input.len()
}

fn fail<T>(text: &mut Text, span: Range<usize>, message: String, help: &str) -> Parsed<T> {
    let place = text.state.place(span);
    text.state.compiler.problems.error(place, message, help);
    Err(ErrMode::Cut(EmptyError))
}

fn syntax_error<T>(text: &mut Text, expected: &str, help: &str) -> Parsed<T> {
    text.input = text.input.trim_start();
    let found = text.input.chars().next();
    let is_typographic = found.is_some_and(|found| "“”‘’–—−×÷".contains(found));
    let help = if is_typographic { "retype it as a plain `\"`, `-`, `*` or `/`" } else { help };
    let span = offset(text)..offset(text) + found.map_or(0, char::len_utf8);
    let found = found.map_or("the end".into(), |found| format!("`{found}`"));
    fail(
        text,
        span,
        format!("syntax error in {}: expected {expected}, found {found}", text.state.kind),
        help,
    )
}

fn accept(text: &mut Text, symbol: char) -> Parsed<bool> {
    Ok(opt(preceded(multispace0, symbol)).parse_next(text)?.is_some())
}

fn expect(text: &mut Text, symbol: char) -> Parsed<()> {
    if accept(text, symbol)? {
        Ok(())
    } else {
        syntax_error(text, &format!("`{symbol}`"), "add it here")
    }
}

fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn word<'a>(text: &mut Text<'a, '_>) -> Parsed<Word<'a>> {
    let found: Option<&str> =
        opt(preceded(multispace0, take_while(1.., is_letter))).parse_next(text)?;
    match found {
        Some(word) => Ok(Word { text: word, span: offset(text) - word.len()..offset(text) }),
        None => {
            syntax_error(text, "a number or a name", "write a value here, such as `5` or `tick`")
        }
    }
}

fn quoted<'a>(text: &mut Text<'a, '_>) -> Parsed<Word<'a>> {
    let between = |quote| delimited(quote, take_till(0.., quote), quote);
    let found: Option<&str> =
        opt(preceded(multispace0, alt((between('"'), between('\''))))).parse_next(text)?;
    match found {
        Some(inner) => {
            Ok(Word { text: inner, span: offset(text) - 1 - inner.len()..offset(text) - 1 })
        }
        None => syntax_error(text, "a name in quotes", "write it like \"guarded\""),
    }
}

fn binary(op: Binary, left: Expr, right: Expr) -> Expr {
    Expr::Binary(op, Box::new([left, right]))
}

/// Operands joined by operators that bind at least as tightly as `power`.
fn operation(text: &mut Text, power: i64) -> Parsed<Expr> {
    macro_rules! operator {
        ($symbol:expr, $side:ident $power:literal, $op:ident) => {
            $symbol
                .value(Infix::$side($power, |_, left, right| Ok(binary(Binary::$op, left, right))))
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

fn operand(text: &mut Text) -> Parsed<Expr> {
    if text.state.depth > limits::EXPRESSION_DEPTH {
        let help =
            format!("the limit is {} levels; split it into named terms", limits::EXPRESSION_DEPTH);
        return fail(
            text,
            offset(text)..offset(text),
            "this expression is nested too deeply".into(),
            &help,
        );
    }
    text.state.depth += 1;
    let digits = alt(((digit1, opt(('.', digit0))).void(), ('.', digit1).void()));
    let number = (digits, opt((one_of(['e', 'E']), opt(one_of(['+', '-'])), digit1)))
        .take()
        .parse_to::<f64>();
    let expr = if let Some(number) = opt(preceded(multispace0, number)).parse_next(text)? {
        Expr::Number(number)
    } else if accept(text, '-')? {
        Expr::Unary(Unary::Negate, operand(text)?.into())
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
    Ok(expr)
}

fn named(text: &mut Text) -> Parsed<Expr> {
    let name = word(text)?;
    let input = match name.text {
        "not" => return Ok(Expr::Unary(Unary::Not, operation(text, NOT_POWER)?.into())),
        "true" | "false" => return Ok(Expr::Number((name.text == "true").into())),
        "tick" => Input::Tick,
        "has" if accept(text, '(')? => has(text)?,
        _ if accept(text, '(')? => return call(text, &name),
        _ if accept(text, '.')? => {
            let property = word(text)?;
            Input::Of(text.state.subject(&name), text.state.property(&property)?)
        }
        _ if accept(text, '[')? => {
            let property = quoted(text)?;
            expect(text, ']')?;
            Input::Of(text.state.subject(&name), text.state.property(&property)?)
        }
        _ => {
            let (place, subject) = (text.state.place(name.span), text.state.kind.subjects()[0].0);
            let help =
                format!("say whose value it is, as in `{subject}.hp`; only `tick` stands alone");
            text.state.compiler.problems.error(
                place,
                format!("unknown name `{}`", name.text),
                help,
            );
            return Ok(Expr::Number(0.0));
        }
    };
    let span = name.span.start..offset(text);
    Ok(text.state.read(span, input))
}

fn has(text: &mut Text) -> Parsed<Input> {
    let who = word(text)?;
    expect(text, ',')?;
    let what = quoted(text)?;
    expect(text, ')')?;
    let scope = &mut text.state;
    let property = what.text.parse().map(Property::HasState).unwrap_or_else(|_| {
        let place = scope.place(what.span);
        lint::unworn(what.text, place, &scope.compiler.worn_tags, scope.compiler.problems);
        Property::HasTag(scope.compiler.rules.ask_about(what.text))
    });
    Ok(Input::Of(scope.subject(&who), property))
}

fn call(text: &mut Text, name: &Word) -> Parsed<Expr> {
    let arguments: Vec<Expr> =
        separated(1.., |text: &mut Text| operation(text, 0), (multispace0, ','))
            .parse_next(text)?;
    expect(text, ')')?;
    let one = |op, arguments: Vec<Expr>| {
        <[Expr; 1]>::try_from(arguments).ok().map(|[value]| Expr::Unary(op, value.into()))
    };
    let three = |arguments: Vec<Expr>| <[Expr; 3]>::try_from(arguments).ok();
    let fold = |op, arguments: Vec<Expr>| {
        let enough = arguments.len() > 1;
        arguments.into_iter().reduce(|left, right| binary(op, left, right)).filter(|_| enough)
    };
    let (expr, usage) = match name.text {
        "floor" => (one(Unary::Floor, arguments), "floor(x)"),
        "ceil" => (one(Unary::Ceil, arguments), "ceil(x)"),
        "round" => (one(Unary::Round, arguments), "round(x)"),
        "min" => (fold(Binary::Min, arguments), "min(a, b)"),
        "max" => (fold(Binary::Max, arguments), "max(a, b)"),
        "if" => (three(arguments).map(|parts| Expr::If(parts.into())), "if(test, then, else)"),
        "clamp" => {
            let clamp = |[value, low, high]: [Expr; 3]| {
                binary(Binary::Min, binary(Binary::Max, value, low), high)
            };
            (three(arguments).map(clamp), "clamp(x, low, high)")
        }
        _ => {
            text.state.unknown(name, "function", FUNCTIONS);
            return Ok(Expr::Number(0.0));
        }
    };
    let message = format!("`{}` has the wrong number of arguments", name.text);
    expr.map_or_else(|| fail(text, name.span.clone(), message, &format!("write `{usage}`")), Ok)
}
