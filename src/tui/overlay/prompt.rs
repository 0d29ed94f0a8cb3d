//! A line to type, with or without a list to pick from.

use super::{Answer, DialogNext};
use crate::engine::{Change, Edit};
use crate::model::{Who, limits};
use crate::text::printable;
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
        let (title, input) = (title.into(), start.into());
        Prompt { question: self, title, input, error: None, selected: 0 }
    }
}

impl Prompt {
    pub fn press(&mut self, key: KeyEvent) -> DialogNext {
        let is_typing = matches!(key.code, KeyCode::Char(_) | KeyCode::Left | KeyCode::Right);
        match keymap::command(key, &[]).filter(|_| !is_typing) {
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
        for letter in printable(line).chars().take(LONGEST_PASTE) {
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
            Question::Seed => {
                let seed = text.parse().ok().filter(|&seed| seed < limits::SEEDS);
                Answer::Seed(seed.ok_or("type a whole number below 10^15")?)
            }
            Question::Tick => Answer::Tick(text.parse().map_err(not_a_number)?),
            Question::Sweep => Answer::Sweep(text.parse()?),
            Question::Number(who, set) => Answer::Edit(Edit::Change {
                who: *who,
                change: set(text.parse().map_err(not_a_number)?),
            }),
            &Question::Tags(who) => {
                let tag = |tag: &str| printable(tag.trim()).to_lowercase().replace(": ", ":");
                let tags = text.split(',').map(tag).filter(|tag| !tag.is_empty()).collect();
                Answer::Edit(Edit::Change { who, change: Change::Tags { tags } })
            }
            Question::OneOf(_) => {
                self.options().nth(self.selected).ok_or("nothing matches")?.1.clone()
            }
        }))
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) -> &'static [Hint] {
        const WIDTH: u16 = 60;
        let wrapped = |error| cells::paragraph(&printable(error), usize::from(WIDTH) - 4, ALERT);
        let errors = self.error.as_deref().map(wrapped).unwrap_or_default();
        let options = self.options().enumerate().map(|(row, (label, _))| {
            let line = vec![pointer(row == self.selected), Span::raw(format!(" {label}"))];
            (Line::from(line), Some(Click::DialogRow(row)))
        });
        let options: Vec<_> = options.collect();
        let heights = [1, errors.len().min(5) as u16, options.len().min(12) as u16];
        let height = heights.iter().sum::<u16>() + 2;
        let panel = area.centered(Constraint::Length(WIDTH), Constraint::Length(height));
        canvas.dialog(panel, &self.title);
        let [field, error, list] =
            Layout::vertical(heights.map(Constraint::Length)).areas(padded(panel));
        let scroll = self.input.visual_scroll(usize::from(field.width) - 1);
        Paragraph::new(self.input.value())
            .style(STRONG)
            .scroll((0, scroll as u16))
            .render(field, canvas.buffer);
        let cursor = self.input.visual_cursor().saturating_sub(scroll) as u16;
        canvas.drawn.cursor = Some(Position::new(field.x + cursor, field.y));
        canvas.text(error, errors, 0);
        canvas.list(list, options, self.selected);
        &[(Command::Confirm, "accept")]
    }
}
