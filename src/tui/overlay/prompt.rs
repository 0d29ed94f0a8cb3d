//! A line to type, with or without a list to pick from.

use super::{Answer, DialogNext};
use crate::engine::{Change, Edit};
use crate::model::{Who, limits};
use crate::tui::canvas::{Canvas, padded};
use crate::tui::cells::{self, pointer};
use crate::tui::chrome::Hint;
use crate::tui::click::Click;
use crate::tui::keymap::{self, Command, moved};
use crate::tui::theme::{ALERT, STRONG};
use crossterm::event::{Event, KeyCode, KeyEvent};
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};
use tui_input::backend::crossterm::EventHandler;
use tui_input::{Input, InputRequest};

const LONGEST_PASTE: usize = 1_000;

pub enum Question {
    Search,
    Seed,
    Tick,
    Sweep,
    Number(Who, Box<dyn Fn(i32) -> Change>),
    Tags(Who),
    /// Typing narrows the list.
    OneOf(Vec<(String, Answer)>),
}

pub struct Prompt {
    question: Question,
    title: String,
    input: Input,
    error: Option<String>,
    pub selected: usize,
}

impl Question {
    pub fn ask(self, title: impl Into<String>, start: &str) -> Prompt {
        Prompt {
            question: self,
            title: title.into(),
            input: start.into(),
            error: None,
            selected: 0,
        }
    }
}

impl Prompt {
    pub fn press(&mut self, key: KeyEvent) -> DialogNext {
        match keymap::command(key, &[])
            .filter(|_| !matches!(key.code, KeyCode::Char(_) | KeyCode::Left | KeyCode::Right))
        {
            Some(command) => self.run(command),
            None => {
                self.input.handle_event(&Event::Key(key));
                (self.error, self.selected) = (None, 0);
                DialogNext::Stay
            }
        }
    }

    /// Types the first line of a text.
    pub fn paste(&mut self, text: &str) {
        let line = text.trim().split(['\r', '\n']).next().unwrap_or_default();
        for letter in crate::text::printable(line).chars().take(LONGEST_PASTE) {
            self.input.handle(InputRequest::InsertChar(letter));
        }
        (self.error, self.selected) = (None, 0);
    }

    pub fn run(&mut self, command: Command) -> DialogNext {
        match command {
            Command::Back => return DialogNext::Close,
            Command::Confirm => match self.answer() {
                Ok(next) => return next,
                Err(error) => self.refuse(error),
            },
            _ => {
                self.selected =
                    moved(self.selected, command.rows().unwrap_or(0), self.options().count())
            }
        }
        DialogNext::Stay
    }

    pub fn is_edit(&self) -> bool {
        matches!(self.question, Question::Number(..) | Question::Tags(_) | Question::OneOf(_))
    }

    pub fn refuse(&mut self, error: String) {
        self.error = Some(error);
    }

    fn options(&self) -> impl Iterator<Item = &(String, Answer)> {
        let all = if let Question::OneOf(options) = &self.question { &options[..] } else { &[] };
        let typed = self.input.value().to_lowercase();
        all.iter().filter(move |(label, _)| label.to_lowercase().contains(&typed))
    }

    fn answer(&self) -> Result<DialogNext, String> {
        let text = self.input.value().trim();
        let not_a_number = |_| "type a whole number".to_owned();
        Ok(DialogNext::Answer(match &self.question {
            Question::Search => return Ok(DialogNext::Search(text.into())),
            Question::Seed => Answer::Seed(
                text.parse()
                    .ok()
                    .filter(|&seed| seed < limits::SEEDS)
                    .ok_or("type a whole number below 10^15")?,
            ),
            Question::Tick => Answer::Tick(text.parse().map_err(not_a_number)?),
            Question::Sweep => Answer::Sweep(text.parse()?),
            Question::Number(who, set) => Answer::Edit(Edit::Change {
                who: *who,
                change: set(text.parse().map_err(not_a_number)?),
            }),
            &Question::Tags(who) => {
                let tags = text.split(',').map(|tag| {
                    crate::text::printable(tag.trim()).to_lowercase().replace(": ", ":")
                });
                Answer::Edit(Edit::Change {
                    who,
                    change: Change::Tags { tags: tags.filter(|tag| !tag.is_empty()).collect() },
                })
            }
            Question::OneOf(_) => {
                self.options().nth(self.selected).ok_or("nothing matches")?.1.clone()
            }
        }))
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) -> &'static [Hint] {
        const WIDTH: u16 = 60;
        let errors: Vec<_> = self
            .error
            .iter()
            .flat_map(|error| {
                cells::paragraph(&crate::text::printable(error), usize::from(WIDTH) - 4, ALERT)
            })
            .collect();
        let options: Vec<_> = self
            .options()
            .enumerate()
            .map(|(row, (label, _))| {
                (
                    Line::from(vec![pointer(row == self.selected), Span::raw(format!(" {label}"))]),
                    Some(Click::DialogRow(row)),
                )
            })
            .collect();
        let heights = [1, errors.len().min(5) as u16, options.len().min(12) as u16];
        let panel = area.centered(
            Constraint::Length(WIDTH),
            Constraint::Length(heights.iter().sum::<u16>() + 2),
        );
        canvas.dialog(panel, &self.title);
        let [field, error, list] =
            Layout::vertical(heights.map(Constraint::Length)).areas(padded(panel));
        let scroll = self.input.visual_scroll(usize::from(field.width) - 1);
        Paragraph::new(self.input.value())
            .style(STRONG)
            .scroll((0, scroll as u16))
            .render(field, canvas.buffer);
        canvas.drawn.cursor = Some(Position::new(
            field.x + self.input.visual_cursor().saturating_sub(scroll) as u16,
            field.y,
        ));
        canvas.text(error, errors, 0);
        canvas.list(list, options, self.selected);
        &[(Command::Confirm, "accept")]
    }
}
