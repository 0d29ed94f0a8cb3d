//! Where the events of a fight go.

use super::{Dice, Event, Remark};
use crate::formula::Recorder;
use crate::model::Scene;

/// The engine is compiled once for each type of sink. Only `()` and a batch's tally are worth that:
/// every other goes in as an [`AnySink`].
pub trait Sink {
    /// Whether the events' numbers come with their terms.
    type Terms: Recorder;

    /// Whether it is only for scenes without content, so that the tests for that compile away.
    const IS_PLAIN: bool = false;

    /// `scene` already shows the event's effect.
    fn emit(&mut self, scene: &Scene, event: Event<Self::Terms>);

    fn remark(&mut self, _: impl FnOnce() -> Remark) {}

    /// Dice to roll in place of the fight's own.
    #[inline]
    fn dice(&mut self) -> Option<&mut dyn Dice> {
        None
    }
}

impl Sink for () {
    type Terms = ();

    #[inline(always)]
    fn emit(&mut self, _: &Scene, event: Event<()>) {
        event.discard();
    }
}

impl<R: Recorder> Sink for Vec<Event<R>> {
    type Terms = R;

    fn emit(&mut self, _: &Scene, event: Event<R>) {
        self.push(event);
    }
}

impl<S: Sink> Sink for &mut S {
    type Terms = S::Terms;

    const IS_PLAIN: bool = S::IS_PLAIN;

    #[inline(always)]
    fn emit(&mut self, scene: &Scene, event: Event<S::Terms>) {
        S::emit(self, scene, event);
    }

    fn remark(&mut self, remark: impl FnOnce() -> Remark) {
        S::remark(self, remark);
    }

    #[inline]
    fn dice(&mut self) -> Option<&mut dyn Dice> {
        S::dice(self)
    }
}

/// A sink for a scene without content.
pub struct Plain<S>(pub S);

impl<S: Sink> Sink for Plain<S> {
    type Terms = S::Terms;

    const IS_PLAIN: bool = true;

    #[inline(always)]
    fn emit(&mut self, scene: &Scene, event: Event<S::Terms>) {
        self.0.emit(scene, event);
    }

    fn remark(&mut self, remark: impl FnOnce() -> Remark) {
        self.0.remark(remark);
    }

    #[inline]
    fn dice(&mut self) -> Option<&mut dyn Dice> {
        self.0.dice()
    }
}

/// Any sink, and perhaps dice to go with it.
pub struct AnySink<'a, R> {
    sink: &'a mut dyn DynSink<R>,
    dice: Option<&'a mut dyn Dice>,
}

impl<'a, R> AnySink<'a, R> {
    pub fn new(sink: &'a mut impl Sink<Terms = R>) -> Self {
        Self { sink, dice: None }
    }

    pub fn with_dice(sink: &'a mut impl Sink<Terms = R>, dice: &'a mut dyn Dice) -> Self {
        Self { sink, dice: Some(dice) }
    }
}

impl<R: Recorder> Sink for AnySink<'_, R> {
    type Terms = R;

    fn emit(&mut self, scene: &Scene, event: Event<R>) {
        self.sink.pass_event(scene, event);
    }

    fn remark(&mut self, remark: impl FnOnce() -> Remark) {
        let mut remark = Some(remark);
        self.sink.pass_remark(&mut || remark.take().expect("a remark is made once")());
    }

    #[inline]
    fn dice(&mut self) -> Option<&mut dyn Dice> {
        Some(&mut **self.dice.as_mut()?)
    }
}

trait DynSink<R> {
    fn pass_event(&mut self, scene: &Scene, event: Event<R>);
    fn pass_remark(&mut self, remark: &mut dyn FnMut() -> Remark);
}

impl<S: Sink> DynSink<S::Terms> for S {
    fn pass_event(&mut self, scene: &Scene, event: Event<S::Terms>) {
        self.emit(scene, event);
    }

    fn pass_remark(&mut self, remark: &mut dyn FnMut() -> Remark) {
        self.remark(remark);
    }
}
