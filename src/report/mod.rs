//! The review as one web page. It lays out what the lab has found, and works out no figure itself.

mod board;
mod chapter;
mod glossary;
mod panel;
mod story;

use crate::ai::Stop;
use crate::lab::{Review, Trial};
use crate::pack::Pack;
use chapter::Chapter;
use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{Environment, UndefinedBehavior};
use serde::Serialize;

/// How every report starts. Only such a file is ever written over.
pub const SIGNATURE: &str = "<!doctype html><!-- shieldwall report -->";

/// Those whose names end in `.html` escape all that is put into them.
const TEMPLATES: [(&str, &str); 5] = [
    ("page.html", include_str!("page/page.html")),
    ("chapter.html", include_str!("page/chapter.html")),
    ("parts.html", include_str!("page/parts.html")),
    ("style.css", include_str!("page/style.css")),
    ("story.js", include_str!("page/story.js")),
];

/// All that a page shows.
pub struct Report<'a> {
    pub pack: &'a Pack,
    pub seed: u64,
    /// Whether the values were left out.
    pub is_quick: bool,
    pub reviewed: Vec<Reviewed<'a>>,
    /// What differs from an older pack, if one is given.
    pub changes: Option<Changes>,
}

/// One encounter or campaign.
pub struct Reviewed<'a> {
    pub review: &'a Review,
    /// For each finding, the command that opens its fight.
    pub play_commands: Vec<Option<String>>,
    /// The same one in an older pack, and then this one against it on the same seeds.
    pub earlier: Option<[Trial; 2]>,
}

#[derive(Serialize)]
pub struct Changes {
    /// What the older pack is called.
    pub since: String,
    pub lines: Vec<String>,
}

#[derive(Serialize)]
struct ReportPage<'a> {
    signature: &'a str,
    version: &'a str,
    name: &'a str,
    description: &'a str,
    seed: u64,
    is_quick: bool,
    bans: &'a [String],
    settings: Vec<String>,
    findings: Vec<FindingCard<'a>>,
    changes: &'a Option<Changes>,
    effects: Option<panel::Card>,
    chapters: Vec<Chapter<'a>>,
    glossary: Vec<glossary::GlossarySection>,
}

#[derive(Serialize)]
pub struct FindingCard<'a> {
    /// The position of its chapter.
    chapter: usize,
    heading: &'static str,
    is_grave: bool,
    text: &'a str,
    seed: u64,
    play_command: Option<&'a str>,
}

impl Report<'_> {
    pub fn html(&self, stop: &Stop) -> anyhow::Result<String> {
        let chapters = self.reviewed.iter().map(|own| Chapter::new(own.review, stop));
        let sheet = ReportPage {
            signature: SIGNATURE,
            version: env!("CARGO_PKG_VERSION"),
            name: self.pack.name(),
            description: self.pack.description(),
            seed: self.seed,
            is_quick: self.is_quick,
            bans: self.reviewed.first().map_or(&[], |own| &own.review.bans),
            settings: self.pack.settings().iter().map(ToString::to_string).collect(),
            findings: self.findings(),
            changes: &self.changes,
            effects: self.changes.as_ref().map(|_| panel::effects(&self.reviewed)),
            chapters: chapters.collect::<Result<_, _>>()?,
            glossary: glossary::of(&self.reviewed),
        };
        let mut templates = Environment::new();
        templates.set_undefined_behavior(UndefinedBehavior::Strict);
        templates
            .set_syntax(SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build()?);
        for (name, source) in TEMPLATES {
            templates.add_template(name, source)?;
        }
        Ok(templates.get_template("page.html")?.render(Serde(&sheet))?)
    }

    /// Those of all the reviews together, the most important first.
    pub fn findings(&self) -> Vec<FindingCard<'_>> {
        let reviews: Vec<_> = self.reviewed.iter().map(|own| own.review).collect();
        let card = |(chapter, index): (usize, usize)| {
            let finding = &reviews[chapter].findings[index];
            FindingCard {
                chapter,
                heading: finding.kind.heading(),
                is_grave: finding.kind.is_grave(),
                text: &finding.text,
                seed: finding.example.seed,
                play_command: self.reviewed[chapter].play_commands[index].as_deref(),
            }
        };
        Review::ranked_findings(&reviews).into_iter().map(card).collect()
    }
}
