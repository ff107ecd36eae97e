//! Asking a long search to stop.

/// Tells a search whether its answer is still wanted. A cancelled search returns soon, with an
/// answer that means nothing.
#[derive(Clone, Copy)]
pub struct Cancel<'a>(pub &'a dyn Fn() -> bool);

impl Cancel<'_> {
    pub const NEVER: Cancel<'static> = Cancel(&|| false);

    pub fn is_requested(self) -> bool {
        self.0()
    }
}
