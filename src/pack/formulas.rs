//! Compiles a pack's expressions, and reports on them.

use super::form::Either;
use super::format::PackFile;
use super::lint::WornTags;
use super::place::{Place, at};
use super::problem::Problems;
use super::resources::knows_resources;
use super::rules::knows_stats;
use crate::expr::{
    self, CustomTerm, Expr, Extremes, FormulaKind, Labels, Override, Problem, Scope,
};
use crate::model::Rules;
use crate::text;
use strum::VariantArray;

const MOST_TERMS: usize = 256;

/// Every id, side, zone and zone tag of a pack.
pub fn labels(file: &PackFile, rules: &Rules) -> Labels {
    let zones = || file.encounters.iter().flat_map(|encounter| &encounter.zones);
    let lines = file.encounters.iter().flat_map(|encounter| &encounter.combatants);
    let sides = rules.sheets.values().map(|sheet| &*sheet.side);
    Labels {
        entities: rules.sheets.keys().cloned().collect(),
        sides: sides
            .chain(lines.filter_map(|line| line.side.as_deref()))
            .map(str::to_lowercase)
            .collect(),
        zones: zones().map(|zone| zone.id.clone()).collect(),
        zone_tags: zones().flat_map(|zone| &zone.tags).map(|tag| tag.to_lowercase()).collect(),
    }
}

/// What is needed to report on expressions, which is done once, when their pack is loaded.
pub struct Review<'a> {
    problems: &'a mut Problems,
    worn: &'a WornTags,
    /// Whether all stats, resources and params could be read.
    knows_names: bool,
    pub has_wide_label: bool,
}

impl<'a> Review<'a> {
    pub fn new(file: &PackFile, worn: &'a WornTags, problems: &'a mut Problems) -> Self {
        let knows_names = knows_stats(file) && knows_resources(file) && at!(file.params).is_whole();
        Self { problems, worn, knows_names, has_wide_label: false }
    }
}

pub struct Compiler<'a> {
    pub rules: &'a mut Rules,
    pub labels: &'a Labels,
    pub review: Option<Review<'a>>,
}

impl Compiler<'_> {
    /// Compiles all of a pack's expressions into the rules.
    pub fn compile(&mut self, file: &PackFile) {
        for &kind in FormulaKind::VARIANTS {
            self.formula(file, kind);
        }
    }

    fn expression(&mut self, source: &str, scope: Scope, at: &Place) -> Option<Expr> {
        let compiled = expr::compile(source, scope, self.rules, self.labels);
        let Some(review) = &mut self.review else { return compiled.expr };
        review.has_wide_label |= compiled.has_wide_label;
        for span in compiled.tags {
            review.worn.check_label(
                &source[span.clone()],
                at.inside(span),
                self.labels,
                review.problems,
            );
        }
        let errors = review.problems.errors();
        for complaint in compiled.complaints {
            let (at, message, help) =
                (at.inside(complaint.span), complaint.message, complaint.help);
            match complaint.problem {
                Problem::Undeclared if !review.knows_names => {}
                Problem::Undeclared | Problem::Invalid => review.problems.error(at, message, help),
                Problem::Misread => review.problems.misread(at, message, help),
            }
        }
        compiled.expr.filter(|_| review.problems.errors() == errors)
    }

    fn formula(&mut self, file: &PackFile, kind: FormulaKind) {
        let key = kind.to_string();
        let at = at!(file.formulas).entry(&key);
        let written = match file.formulas.get(&key) {
            None => return,
            Some(Either::One(source)) => vec![(&key, source, at.clone())],
            Some(Either::Map(terms)) => {
                terms.iter().map(|(name, source)| (name, source, at.entry(name))).collect()
            }
        };
        if !(1..=MOST_TERMS).contains(&written.len()) {
            if let Some(review) = self.review.as_mut().filter(|_| at.is_whole()) {
                let message = format!("`{key}` has {}", text::count(written.len() as u64, "term"));
                review.problems.error(at, message, format!("write from 1 to {MOST_TERMS}"));
            }
            return;
        }
        let scope = Scope { name: &key, subjects: kind.subjects(), ..Scope::default() };
        let term = |(name, source, at): &(&String, &String, Place)| {
            Some(CustomTerm { name: name.to_string(), expr: self.expression(source, scope, at)? })
        };
        let terms: Vec<_> = written.iter().filter_map(term).collect();
        if let Some(review) =
            self.review.as_mut().filter(|_| terms.len() == written.len() && at.is_whole())
        {
            let extremes = Extremes::of(self.rules);
            if kind.is_chance()
                && extremes.is_share(&Vec::from_iter(terms.iter().map(|term| &term.expr)))
            {
                let help = "chances are in percent: write `75` for 0.75, or multiply by 100";
                review.problems.misread(
                    at,
                    format!("`{key}` is a fraction, not a percentage"),
                    help,
                );
            } else {
                let places =
                    terms.iter().zip(written).filter(|(term, _)| extremes.vanishes(&term.expr));
                for (_, (name, _, at)) in places {
                    let help = "each term is rounded down by itself, and chances are in percent; multiply it, or join it to another";
                    review.problems.warn(at, format!("`{name}` always comes to 0"), help);
                }
            }
        }
        self.rules.overrides[kind as usize] = Some(Override::Terms(terms));
    }
}
