//! An expression that had no value, told so that its author can find it.

use super::{Context, CustomTerm, Subject, Trouble};
use std::fmt::Display;

/// An expression had no usable value, or effects ran away. Its text names the cause and its inputs.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Fault(Box<FaultText>);

/// Boxed, so that a result that may be a fault stays as small as a pointer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
struct FaultText(String);

impl Fault {
    pub(crate) fn new(text: String) -> Self {
        Self(FaultText(text).into())
    }
}

impl Context<'_> {
    #[cold]
    pub fn fault(
        &self,
        formula: &dyn Display,
        trouble: Trouble,
        term: Option<&CustomTerm>,
    ) -> Fault {
        let (scene, own, target) = (self.scene, self.who[Subject::Own], self.who[Subject::Target]);
        let mut text = format!(
            "the formula {formula} {trouble} in tick {} for {}",
            scene.tick(),
            scene.name(own)
        );
        if target != own {
            text = format!("{text} and {}", scene.name(target));
        }
        if let Some(CustomTerm { name, expr }) = term {
            let detail = Some(expr.detail(self)).filter(|detail| !detail.is_empty());
            text = format!("{text}: `{name}` is {}", detail.as_ref().unwrap_or(&expr.0.source));
        }
        Fault::new(text)
    }
}
