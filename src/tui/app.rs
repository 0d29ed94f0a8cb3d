//! Routes each message to the screen or dialog that it is for.

use super::canvas::{Canvas, Click, Drawn};
use super::chrome::{self, Notice};
use super::keymap::{self, Command};
use super::overlay::{Overlay, Question, Verdict};
use super::picker::Picker;
use super::reply::{Effect, Opening, Places, Reply};
use super::sandbox::Sandbox;
use super::{Launch, Message, theme};
use crossterm::event::{Event, KeyEvent, KeyEventKind, MouseButton, MouseEvent, MouseEventKind};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Position};
use std::sync::mpsc::Sender;
use std::time::Instant;

const SMALLEST: (u16, u16) = (80, 24);

pub struct App {
    /// In front of the sandbox while it is open.
    picker: Option<Picker>,
    sandbox: Option<Sandbox>,
    /// The last is in front.
    overlays: Vec<Overlay>,
    notice: Option<Notice>,
    search: String,
    /// Whether the last key was held back, because it would lose an unsaved fight.
    is_warned: bool,
    drawn: Drawn,
    has_color: bool,
    places: Places,
    outbox: Sender<Message>,
}

impl App {
    pub fn new(launch: Launch, places: Places, outbox: Sender<Message>) -> Self {
        let mut app = Self {
            picker: None,
            sandbox: None,
            overlays: Vec::new(),
            notice: None,
            search: String::new(),
            is_warned: false,
            drawn: Drawn::default(),
            has_color: std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
            places,
            outbox,
        };
        match launch {
            Launch::Picker => app.picker = Some(Picker::new(&app.places)),
            Launch::Choose { lineage, seed } => app.picker = Some(Picker::of_one(lineage, seed)),
            Launch::Sandbox(opening) => app.start(*opening),
        }
        app
    }

    /// When autoplay's next action is due.
    pub fn next_beat(&self) -> Option<Instant> {
        self.sandbox
            .as_ref()?
            .next_beat
            .filter(|_| self.picker.is_none() && self.overlays.is_empty())
    }

    pub fn update(&mut self, message: Message) -> Option<Effect> {
        let reply = match message {
            Message::Quit => return Some(Effect::Quit),
            Message::Suspend => return Some(Effect::Suspend),
            Message::Input(Event::Key(key)) if key.kind != KeyEventKind::Release => self.press(key),
            Message::Input(Event::Mouse(mouse)) => self.point(mouse),
            Message::Input(_) => None,
            news => self.sandbox.as_mut()?.hear(news),
        };
        self.follow(reply)
    }

    pub fn back_from_editor(&mut self, result: Result<(), String>) {
        self.picker.iter_mut().for_each(Picker::refresh);
        self.overlays.retain(|_| self.picker.is_none());
        self.update(Message::FolderChanged);
        self.follow(result.err().and_then(Reply::error));
    }

    fn follow(&mut self, reply: Option<Reply>) -> Option<Effect> {
        match reply {
            None => {}
            Some(Reply::Do(effect)) => return Some(effect),
            Some(Reply::Say(notice)) => self.notice = Some(notice),
            Some(Reply::Open(overlay)) => {
                self.overlays.retain(|open| {
                    std::mem::discriminant(open) != std::mem::discriminant(&overlay)
                });
                self.overlays.push(overlay);
            }
            Some(Reply::Reloaded(notice)) => {
                self.overlays.retain(Overlay::outlives_reload);
                self.notice = Some(notice);
            }
            Some(Reply::Start(opening)) => self.start(*opening),
            Some(Reply::Leave) if self.picker.is_some() && self.sandbox.is_some() => {
                self.picker = None
            }
            Some(Reply::Leave) => self.picker = Some(Picker::new(&self.places)),
        }
        if let Some(failure) = self.sandbox.as_mut().and_then(Sandbox::settle) {
            self.notice = Some(failure);
        }
        None
    }

    fn start(&mut self, opening: Opening) {
        // The old sandbox lets go of its autosave first, which may be the one being resumed.
        self.sandbox = None;
        let (sandbox, reply) = Sandbox::open(opening, &self.places, &self.outbox);
        (self.picker, self.sandbox) = (None, Some(sandbox));
        self.follow(reply);
    }

    fn press(&mut self, key: KeyEvent) -> Option<Reply> {
        let scopes = match (&self.picker, &self.sandbox, self.overlays.last()) {
            (None, Some(sandbox), None) => sandbox.scopes(),
            (_, _, Some(Overlay::Report(_))) | (Some(_), _, None) => &[keymap::Scope::Sandbox],
            _ => &[],
        };
        let command = keymap::command(key, scopes);
        if let Some(Overlay::Prompt(prompt)) = self.overlays.last_mut()
            && !matches!(command, Some(Command::Interrupt | Command::Suspend))
        {
            let verdict = prompt.press(key);
            return self.conclude(verdict);
        }
        self.run(command?)
    }

    fn point(&mut self, mouse: MouseEvent) -> Option<Reply> {
        let under: Vec<_> = self.drawn.at(Position::new(mouse.column, mouse.row)).collect();
        let scroll = match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => return self.click(*under.first()?),
            MouseEventKind::ScrollUp => Command::Up,
            MouseEventKind::ScrollDown => Command::Down,
            _ => return None,
        };
        under
            .into_iter()
            .find(|click| matches!(click, Click::Panel(_)))
            .and_then(|panel| self.click(panel));
        self.run(scroll)
    }

    /// A click on what is selected already chooses it.
    fn click(&mut self, click: Click) -> Option<Reply> {
        self.notice = None;
        let was_selected =
            match (click, self.overlays.last_mut(), &mut self.picker, &mut self.sandbox) {
                (Click::Command(command), ..) => return self.run(command),
                (_, Some(overlay), ..) => overlay.click(click),
                (_, _, Some(picker), _) => picker.click(click),
                (_, _, _, sandbox) => sandbox.as_mut()?.click(click),
            };
        if was_selected { self.run(Command::Confirm) } else { None }
    }

    fn run(&mut self, command: Command) -> Option<Reply> {
        self.notice = None;
        let was_warned = std::mem::take(&mut self.is_warned);
        let is_at_risk = self.sandbox.as_ref().is_some_and(Sandbox::is_unsaved);
        let drops_fight = match command {
            Command::Confirm => self.picker.is_some(),
            _ => matches!(
                command,
                Command::Quit | Command::Restart | Command::NewSeed | Command::TypeSeed
            ),
        };
        match (command, self.overlays.last_mut()) {
            (Command::Interrupt, _) => Some(Reply::Do(Effect::Quit)),
            (Command::Suspend, _) => Some(Reply::Do(Effect::Suspend)),
            (Command::OpenPack, _) => self.pass(command),
            (Command::Help, None | Some(Overlay::Editor(_) | Overlay::Report(_))) => {
                Reply::open(Overlay::Help(0))
            }
            (_, Some(overlay)) => {
                let scene = self.sandbox.as_ref().map(Sandbox::scene);
                let verdict = overlay.run(command, scene, self.drawn.scroll_limit);
                self.conclude(verdict)
            }
            _ if is_at_risk && drops_fight && !was_warned => {
                self.is_warned = true;
                let [save, again] = [Command::Save, command].map(keymap::key);
                Reply::error(format!(
                    "The open fight could not be saved as it went. {save} in it saves it here; {again} again loses it"
                ))
            }
            (Command::Quit, _) => Some(Reply::Do(Effect::Quit)),
            (Command::Search, _) => Reply::open(Question::Search.ask("Search", "")),
            (Command::SearchAgain, _) => self.search(),
            _ => self.pass(command),
        }
    }

    /// Gives a command to the screen in front.
    fn pass(&mut self, command: Command) -> Option<Reply> {
        match &mut self.picker {
            Some(picker) => picker.run(command),
            None => self.sandbox.as_mut()?.run(command, self.drawn.scroll_limit),
        }
    }

    fn conclude(&mut self, verdict: Verdict) -> Option<Reply> {
        match verdict {
            Verdict::Stay => None,
            Verdict::Close => self.overlays.pop().and(None),
            Verdict::Ask(prompt) => Reply::open(prompt),
            Verdict::Search(text) => {
                self.overlays.pop();
                self.search = text.to_lowercase();
                self.search()
            }
            Verdict::Answer(answer) => {
                let result = self.sandbox.as_mut()?.answer(answer);
                // A prompt stays open for another try.
                match (result, self.overlays.last_mut()) {
                    (Err(error), Some(Overlay::Prompt(prompt))) => prompt.refuse(error),
                    (Err(error), _) => return Reply::error(error),
                    (Ok(reply), _) => {
                        self.overlays.pop_if(|overlay| matches!(overlay, Overlay::Prompt(_)));
                        return reply;
                    }
                }
                None
            }
        }
    }

    fn search(&mut self) -> Option<Reply> {
        let is_match = |text: &str| text.to_lowercase().contains(&self.search);
        let is_found = match &mut self.picker {
            Some(picker) => picker.search(is_match),
            None => self.sandbox.as_mut()?.search(is_match),
        };
        if is_found { None } else { Reply::error(format!("Nothing matches \"{}\"", self.search)) }
    }

    /// Draws a frame, and remembers where things landed for the mouse.
    pub fn show(&mut self, frame: &mut Frame) {
        let mut canvas = Canvas { buffer: frame.buffer_mut(), drawn: Drawn::default() };
        self.draw(&mut canvas);
        self.drawn = canvas.drawn;
        if !self.has_color {
            theme::drain_color(frame.buffer_mut());
        }
        self.drawn.cursor.into_iter().for_each(|cursor| frame.set_cursor_position(cursor));
    }

    fn draw(&self, canvas: &mut Canvas) {
        let area = canvas.buffer.area;
        if area.width < SMALLEST.0 || area.height < SMALLEST.1 {
            return chrome::too_small(canvas, area, SMALLEST);
        }
        let [body, footer] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
        let hints = match (&self.picker, &self.sandbox) {
            (Some(picker), sandbox) => picker.draw(canvas, body, sandbox.is_some()),
            (None, Some(sandbox)) => sandbox.draw(canvas, body),
            (None, None) => Vec::new(),
        };
        let scene = self.sandbox.as_ref().map(Sandbox::scene);
        match self
            .overlays
            .iter()
            .map(|overlay| overlay.draw(canvas, body, scene))
            .fold(None, |_, hints| Some(hints))
        {
            Some(hints) => chrome::footer(canvas, footer, hints, &[(Command::Back, "close")]),
            None => chrome::footer(
                canvas,
                footer,
                &hints,
                &[(Command::Help, "help"), (Command::Quit, "quit")],
            ),
        }
        if let Some(notice) = &self.notice {
            chrome::notice(canvas, body, notice);
        }
    }
}
