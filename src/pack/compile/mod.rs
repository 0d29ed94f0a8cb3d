//! Compiles all in a pack that holds expressions. It can be done again with other params, and
//! gives everything the same position each time.

mod content;
mod deeds;
mod effects;
mod formulas;
mod holders;
mod script;
mod slips;

pub use script::Scripts;

use super::format::PackFile;
use super::lint::EntityTags;
use super::place::{Place, at};
use super::problem::Problems;
use super::resources::knows_resources;
use super::rules::knows_stats;
use crate::expr::{self, Compiled, Expr, Extremes, Labels, NameProblem, Scope};
use crate::model::{Content, Goal, Pool, Rules, StatusId, TagId};
use indexmap::{IndexMap, IndexSet};

/// Everything that a label can name in a pack.
pub fn labels(file: &PackFile, rules: &Rules, worn: &EntityTags) -> Labels {
    let zones = || file.encounters.iter().flat_map(|encounter| &encounter.zones);
    let lines = file.encounters.iter().flat_map(|encounter| &encounter.combatants);
    let sides = rules.sheets.values().map(|sheet| &*sheet.side);
    let mut statuses: IndexMap<_, Vec<_>> = IndexMap::new();
    for (index, status) in file.statuses.iter().enumerate() {
        let names = status.tags.iter().chain([&status.id]).map(|name| name.to_lowercase());
        for name in IndexSet::<_>::from_iter(names) {
            statuses.entry(name).or_default().push(StatusId::at(index));
        }
    }
    Labels {
        tags: worn.tags.clone(),
        has_ids: true,
        sides: distinct(
            sides.chain(lines.filter_map(|line| line.side.as_deref())).map(str::to_lowercase),
        ),
        zones: zones().map(|zone| zone.id.clone()).collect(),
        zone_tags: zones().flat_map(|zone| &zone.tags).map(|tag| tag.to_lowercase()).collect(),
        statuses,
    }
}

/// Unlike `collect`, it sets no room aside for the repeats.
fn distinct(names: impl Iterator<Item = String>) -> IndexSet<String> {
    let mut set = IndexSet::new();
    names.for_each(|name| _ = set.insert(name));
    set
}

/// What is needed to look for slips, which is done once, when a pack is loaded.
pub struct SlipCheck<'a> {
    worn: &'a EntityTags,
    extremes: Extremes,
    /// Whether all stats, resources and params could be read.
    knows_names: bool,
}

impl<'a> SlipCheck<'a> {
    pub fn new(file: &PackFile, rules: &Rules, worn: &'a EntityTags) -> Self {
        let knows_names = knows_stats(file) && knows_resources(file) && at!(file.params).is_whole();
        Self { worn, extremes: Extremes::of(rules), knows_names }
    }
}

/// The ids of one list of a pack.
struct Ids<'a> {
    noun: &'static str,
    positions: IndexMap<&'a str, usize>,
    is_complete: bool,
}

impl<'a> Ids<'a> {
    fn new<T>(
        noun: &'static str,
        (list, place): (&'a [T], Place),
        id_of: impl Fn(&'a T) -> (&'a str, Place),
        problems: &mut Problems,
    ) -> Self {
        let is_complete = place.is_whole() && list.iter().all(|own| id_of(own).1.is_whole());
        Self { noun, positions: problems.positions(noun, list, id_of), is_complete }
    }

    fn find(&self, id: &str, at: Place, problems: &mut Problems) -> Option<usize> {
        let found = self.positions.get(id).copied();
        if found.is_none() && self.is_complete {
            problems.unknown(at, self.noun, id, self.positions.keys().copied());
        }
        found
    }
}

pub struct Compiler<'a> {
    file: &'a PackFile,
    rules: &'a mut Rules,
    labels: &'a Labels,
    review: Option<&'a SlipCheck<'a>>,
    problems: &'a mut Problems,
    abilities: Ids<'a>,
    statuses: Ids<'a>,
    content: Content,
    tag_lists: IndexSet<Vec<TagId>>,
    trigger_ids: IndexMap<String, usize>,
    /// The tags that `tagged` and `resist` ask about, to be checked once all deeds are known.
    asked: Vec<(String, Place)>,
    /// The resources that expressions read.
    read: IndexSet<Pool>,
    has_wide_label: bool,
}

/// Puts a pack's formulas and content into its rules, and returns the rest.
pub fn compile<'a>(
    file: &'a PackFile,
    rules: &'a mut Rules,
    labels: &'a Labels,
    review: Option<&'a SlipCheck<'a>>,
    problems: &'a mut Problems,
) -> Scripts {
    let Content { resource_rules, spends, .. } = (*rules.content).clone();
    let content = Content { resource_rules, spends, ..Content::default() };
    let mut compiler = Compiler {
        abilities: Ids::new(
            "ability",
            (&file.abilities, at!(file.abilities)),
            |own| (&own.id, at!(own.id)),
            problems,
        ),
        statuses: Ids::new(
            "status",
            (&file.statuses, at!(file.statuses)),
            |own| (&own.id, at!(own.id)),
            problems,
        ),
        file,
        rules,
        labels,
        review,
        problems,
        content,
        tag_lists: IndexSet::new(),
        trigger_ids: IndexMap::new(),
        asked: Vec::new(),
        read: IndexSet::new(),
        has_wide_label: false,
    };
    compiler.formulas();
    compiler.abilities_and_statuses();
    let scripts = compiler.scripts();
    compiler.check_asked_tags();
    compiler.check_expiries();
    compiler.content.tag_lists = compiler.tag_lists.into_iter().collect();
    compiler.rules.content = compiler.content.indexed().into();
    scripts
}

impl Compiler<'_> {
    fn expression(&mut self, source: &str, scope: Scope, at: &Place) -> Option<Expr> {
        let compiled = expr::compile(source, scope, self.rules, self.labels);
        let errors = self.problems.errors();
        self.report(source, &compiled, at);
        let expr = compiled.expr.filter(|_| self.problems.errors() == errors)?;
        self.read.extend(expr.pools());
        self.check_expression(&expr, at);
        Some(expr)
    }

    fn report(&mut self, source: &str, compiled: &Compiled, at: &Place) {
        self.has_wide_label |= compiled.has_wide_label;
        let Some(review) = self.review else { return };
        for span in compiled.tags.iter().filter(|_| self.statuses.is_complete) {
            review.worn.check_label(
                &source[span.clone()],
                at.inside(span.clone()),
                self.labels,
                self.rules,
                self.problems,
            );
        }
        let asked = compiled
            .deed_tags
            .iter()
            .map(|span| (source[span.clone()].into(), at.inside(span.clone())));
        self.asked.extend(asked);
        for complaint in &compiled.complaints {
            let (at, message, help) =
                (at.inside(complaint.span.clone()), &complaint.message, &complaint.help);
            match complaint.problem {
                NameProblem::Undeclared if !review.knows_names => {}
                NameProblem::Undeclared | NameProblem::Invalid => {
                    self.problems.error(at, message, help)
                }
                NameProblem::Misread => self.problems.misread(at, message, help),
            }
        }
    }

    /// A number that is rounded down.
    fn amount(&mut self, source: Option<&String>, scope: Scope, at: Place) -> Option<Expr> {
        let expr = self.expression(source?, scope, &at)?;
        self.check_vanishing(&expr, scope.name, at);
        Some(expr)
    }

    fn chance(&mut self, source: Option<&String>, scope: Scope, at: Place) -> Option<Expr> {
        let expr = self.expression(source?, Scope { dice: false, ..scope }, &at)?;
        self.is_share(&[&expr], scope.name, at);
        Some(expr)
    }

    fn condition(&mut self, source: Option<&String>, scope: Scope, at: Place) -> Option<Expr> {
        let expr = self.expression(source?, Scope { dice: false, ..scope }, &at)?;
        if let Some(value) = expr.literal() {
            let help =
                "compare something that changes, such as `tick > 3`; for luck, write `chance`";
            self.problems.warn(at, format!("this condition is always {}", value != 0.0), help);
        }
        Some(expr)
    }

    /// Reports a chance that is written as a share of 1.
    fn is_share(&mut self, terms: &[&Expr], name: &str, at: Place) -> bool {
        let is_share = self.review.is_some_and(|review| review.extremes.is_share(terms));
        if is_share {
            let help = "chances are in percent: write `75` for 0.75, or multiply by 100";
            self.problems.misread(at, format!("{name} is a fraction, not a percentage"), help);
        }
        is_share
    }

    fn check_vanishing(&mut self, expr: &Expr, name: &str, at: Place) {
        if self.review.is_some_and(|review| review.extremes.vanishes(expr)) {
            let help = "it is rounded down by itself, and chances are in percent; multiply it by what it is a share of";
            self.problems.warn(at, format!("{name} always comes to 0"), help);
        }
    }

    fn goal(&mut self, text: &str, at: Place) -> Goal {
        let (label, compiled) = expr::label(text, self.rules, self.labels);
        self.report(text, &compiled, &at);
        Goal { text: text.into(), label }
    }
}
