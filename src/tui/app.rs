//! Routes each message to the screen or dialog that it is for.

use super::canvas::{Canvas, Drawn};
use super::chrome::{self, Notice};
use super::click::Click;
use super::keymap::{self, Command};
use super::message::Task;
use super::overlay::{DialogNext, Overlay, Question};
use super::picker::Picker;
use super::reply::{AppEffect, Opener, Opening, Places, Reply, SearchText};
use super::sandbox::Sandbox;
use super::{Launch, Message, theme};
use crate::playtest::Autosave;
use crossterm::event::{Event, KeyEvent, KeyEventKind, MouseButton, MouseEvent, MouseEventKind};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Position};
use std::mem::discriminant;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

const SMALLEST: (u16, u16) = (80, 24);
/// Something that opens within this time is not announced first.
const BRIEF_WAIT: Duration = Duration::from_millis(15);

pub struct App {
    /// In front of the sandbox while it is open.
    picker: Option<Picker>,
    sandbox: Option<Sandbox>,
    /// What is being opened, and the keys that were typed ahead for it.
    opening: Option<(Task<anyhow::Result<Opening>>, Vec<KeyEvent>)>,
    /// Those of earlier sandboxes that could not be saved yet.
    unsaved: Vec<Autosave>,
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
            opening: None,
            unsaved: Vec::new(),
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
            Launch::Reading(opener) => _ = app.follow(Some(Reply::Start(opener))),
        }
        app
    }

    /// When autoplay's next action is due.
    pub fn autoplay_due(&self) -> Option<Instant> {
        let is_in_front = self.picker.is_none() && self.overlays.is_empty();
        self.sandbox.as_ref()?.autoplay_due.filter(|_| is_in_front)
    }

    /// Whether something that the user asked for is still being worked on.
    pub fn is_busy(&self) -> bool {
        self.opening.is_some() || self.sandbox.as_ref().is_some_and(Sandbox::is_busy)
    }

    pub fn update(&mut self, message: Message) -> Option<AppEffect> {
        let reply = match message {
            Message::Quit => return Some(AppEffect::Quit),
            Message::Suspend => return Some(AppEffect::Suspend),
            Message::Input(event) if self.opening.is_some() => self.type_ahead(event),
            Message::Input(Event::Key(key)) if key.kind != KeyEventKind::Release => self.press(key),
            Message::Input(Event::Mouse(mouse)) => self.point(mouse),
            Message::Input(Event::Paste(text)) => self.paste(&text),
            Message::Input(_) => None,
            Message::TaskDone => return self.collect(),
            news => self.sandbox.as_mut()?.receive(news),
        };
        self.follow(reply)
    }

    /// Saves all that is still unsaved, or says what is lost.
    pub fn close(mut self) -> Result<(), String> {
        let unwritten = self.close_sandbox();
        let failures = self.unsaved.iter_mut().filter_map(|autosave| {
            let error = autosave.retry().err()?;
            let folder = autosave.folder().display();
            Some(format!("the fight was not saved, as {folder} cannot be written: {error}"))
        });
        failures.last().or(unwritten).map_or(Ok(()), Err)
    }

    /// Returns what to say about a file that it was still writing.
    fn close_sandbox(&mut self) -> Option<String> {
        let (unsaved, unwritten) = self.sandbox.take()?.close();
        self.unsaved.extend(unsaved);
        unwritten
    }

    /// Tries again to save what could not be, and returns whether all is saved now.
    fn save_the_rest(&mut self) -> bool {
        self.unsaved.retain_mut(|autosave| autosave.retry().is_err());
        self.sandbox.as_mut().is_none_or(Sandbox::save_the_rest) && self.unsaved.is_empty()
    }

    /// Takes the results of the tasks that have ended.
    fn collect(&mut self) -> Option<AppEffect> {
        while let Some(reply) = self.sandbox.as_mut().and_then(Sandbox::finish_task) {
            self.follow(reply);
        }
        self.finish_opening(Duration::ZERO)
    }

    fn open(&mut self, opener: Opener) -> Option<AppEffect> {
        self.opening = Some((Task::start(&self.outbox, opener), Vec::new()));
        self.finish_opening(BRIEF_WAIT)
    }

    fn finish_opening(&mut self, patience: Duration) -> Option<AppEffect> {
        let result = self.opening.as_ref()?.0.take(patience)?;
        let (_, typed_ahead) = self.opening.take()?;
        match result {
            Ok(opening) => self.start(opening),
            Err(error) => {
                self.picker.get_or_insert_with(|| Picker::new(&self.places));
                return self.follow(Reply::open(Overlay::report("This cannot be opened", error)));
            }
        }
        typed_ahead.into_iter().find_map(|key| self.update(Message::Input(Event::Key(key))))
    }

    /// While something opens, a key cancels that, quits, or is kept for it.
    fn type_ahead(&mut self, event: Event) -> Option<Reply> {
        let key = event.as_key_event().filter(|key| key.kind != KeyEventKind::Release)?;
        match keymap::command(key, &[]) {
            Some(Command::Back) => {
                self.opening = None;
                self.picker.get_or_insert_with(|| Picker::new(&self.places));
            }
            Some(command @ (Command::Quit | Command::Interrupt | Command::Suspend)) => {
                return self.run(command);
            }
            _ => self.opening.as_mut()?.1.push(key),
        }
        None
    }

    /// Pasted text is never taken for keys.
    fn paste(&mut self, text: &str) -> Option<Reply> {
        let Some(Overlay::Prompt(prompt)) = self.overlays.last_mut() else {
            return Reply::info("There is nowhere to paste here");
        };
        prompt.paste(text);
        None
    }

    pub fn back_from_editor(&mut self, result: Result<(), String>) {
        self.picker.iter_mut().for_each(Picker::refresh);
        self.overlays.retain(|_| self.picker.is_none());
        self.update(Message::FolderChanged);
        self.follow(result.err().and_then(Reply::error));
    }

    fn follow(&mut self, reply: Option<Reply>) -> Option<AppEffect> {
        match reply {
            None => {}
            Some(Reply::Do(effect)) => return Some(effect),
            Some(Reply::Say(notice)) => self.notice = Some(notice),
            Some(Reply::Open(overlay)) => {
                self.overlays.retain(|open| discriminant(open) != discriminant(&overlay));
                self.overlays.push(overlay);
            }
            Some(Reply::Reloaded(notice)) => {
                self.overlays.retain(Overlay::outlives_reload);
                self.notice = Some(notice);
            }
            Some(Reply::Start(opener)) => return self.open(opener),
            Some(Reply::Leave) if self.picker.is_some() && self.sandbox.is_some() => {
                self.picker = None
            }
            Some(Reply::Leave) => self.picker = Some(Picker::new(&self.places)),
        }
        if let Some(failure) = self.sandbox.as_mut().and_then(Sandbox::refresh) {
            self.notice = Some(failure);
        }
        None
    }

    fn start(&mut self, opening: Opening) {
        let unwritten = self.close_sandbox();
        let (sandbox, reply) = Sandbox::open(opening, &self.places, &self.outbox);
        (self.picker, self.sandbox) = (None, Some(sandbox));
        self.follow(unwritten.and_then(Reply::error).or(reply));
    }

    fn press(&mut self, key: KeyEvent) -> Option<Reply> {
        let scopes = match (&self.picker, &self.sandbox, self.overlays.last()) {
            (None, Some(sandbox), None) => sandbox.scopes(),
            (Some(_), _, None) => &[keymap::KeyScope::Picker, keymap::KeyScope::Sandbox],
            (_, _, Some(Overlay::Report(_))) => &[keymap::KeyScope::Sandbox],
            _ => &[],
        };
        let command = keymap::command(key, scopes);
        if let Some(Overlay::Prompt(prompt)) = self.overlays.last_mut()
            && !matches!(command, Some(Command::Interrupt | Command::Suspend))
        {
            let next = prompt.press(key);
            return self.follow_dialog(next);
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
        if let Some(&panel) =
            under.iter().find(|click| matches!(click, Click::Panel(_) | Click::Section(_)))
        {
            self.click(panel);
        }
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
        let is_at_risk = command == Command::Quit && !self.save_the_rest();
        match (command, self.overlays.last_mut()) {
            (Command::Interrupt, _) => Some(Reply::Do(AppEffect::Quit)),
            (Command::Suspend, _) => Some(Reply::Do(AppEffect::Suspend)),
            (Command::OpenPack, _) => self.pass(command),
            (Command::Help, None | Some(Overlay::Editor(_) | Overlay::Report(_))) => {
                Reply::open(Overlay::Help(0))
            }
            (_, Some(overlay)) => {
                let scene = self.sandbox.as_ref().map(Sandbox::scene);
                let next = overlay.run(command, scene, self.drawn.scroll_limit);
                self.follow_dialog(next)
            }
            _ if is_at_risk && !was_warned => {
                self.is_warned = true;
                let [save, again] = [Command::Save, command].map(keymap::key);
                Reply::error(format!(
                    "Not all of your play could be saved. Make room, or press {save} to save the open fight here; {again} again loses it"
                ))
            }
            (Command::Quit, _) => Some(Reply::Do(AppEffect::Quit)),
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

    fn follow_dialog(&mut self, next: DialogNext) -> Option<Reply> {
        match next {
            DialogNext::Stay => None,
            DialogNext::Close => self.overlays.pop().and(None),
            DialogNext::Ask(prompt) => Reply::open(prompt),
            DialogNext::Search(text) => {
                self.overlays.pop();
                self.search = text;
                self.search()
            }
            DialogNext::Answer(answer) => {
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
        let sought = SearchText::new(&self.search);
        match &mut self.picker {
            Some(picker) => sought.unless_found(picker.search(|text| sought.is_in(text))),
            None => self.sandbox.as_mut()?.search(sought),
        }
    }

    /// Draws a frame, and remembers where things landed for the mouse.
    pub fn show(&mut self, frame: &mut Frame) {
        let mut canvas = Canvas { buffer: frame.buffer_mut(), drawn: Drawn::default() };
        self.draw(&mut canvas);
        self.drawn = canvas.drawn;
        if !self.has_color {
            theme::remove_color(frame.buffer_mut());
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
        let (mut hints, mut last) =
            (&hints[..], &[(Command::Help, "help"), (Command::Quit, "quit")][..]);
        for overlay in &self.overlays {
            (hints, last) = (overlay.draw(canvas, body, scene), &[(Command::Back, "close")]);
        }
        chrome::footer(canvas, footer, hints, last);
        if self.opening.is_some() {
            let back = keymap::key(Command::Back);
            chrome::notice(canvas, body, &Notice::Info(format!("Opening… {back} cancels")));
        } else if let Some(notice) = &self.notice {
            chrome::notice(canvas, body, notice);
        }
    }
}
