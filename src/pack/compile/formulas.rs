//! Overrides of the built-in formulas.

use super::Compiler;
use crate::expr::{CustomTerm, FormulaKind, Override, Scope};
use crate::pack::form::Either;
use crate::pack::place::{Place, at};
use crate::text;
use strum::VariantArray;

const MOST_TERMS: usize = 256;

impl Compiler<'_> {
    pub(super) fn formulas(&mut self) {
        FormulaKind::VARIANTS.iter().for_each(|&kind| self.formula(kind));
    }

    fn formula(&mut self, kind: FormulaKind) {
        let (file, key) = (self.file, kind.to_string());
        let at = at!(file.formulas).entry(&key);
        let written = match file.formulas.get(&key) {
            None => return,
            Some(Either::One(source)) => vec![(&key, source, at.clone())],
            Some(Either::Map(terms)) => {
                terms.iter().map(|(name, source)| (name, source, at.entry(name))).collect()
            }
        };
        if !(1..=MOST_TERMS).contains(&written.len()) {
            if at.is_whole() {
                let message = format!("`{key}` has {}", text::count(written.len() as u64, "term"));
                self.problems.error(at, message, format!("write from 1 to {MOST_TERMS}"));
            }
            return;
        }
        let scope = Scope {
            name: &key,
            subjects: kind.subjects(),
            tags_first: true,
            dice: kind == FormulaKind::Damage,
            ..Scope::default()
        };
        let term = |(name, source, at): &(&String, &String, Place)| {
            Some(CustomTerm { name: name.to_string(), expr: self.expression(source, scope, at)? })
        };
        let terms: Vec<_> = written.iter().filter_map(term).collect();
        let exprs: Vec<_> = terms.iter().map(|term| &term.expr).collect();
        let is_whole = terms.len() == written.len() && at.is_whole();
        if is_whole && !(kind.is_chance() && self.is_share(&exprs, &key, at)) {
            for (expr, (name, _, at)) in exprs.into_iter().zip(written) {
                self.check_vanishing(expr, &format!("`{name}`"), at);
            }
        }
        self.rules.overrides[kind as usize] = Some(Override::Terms(terms));
    }
}
