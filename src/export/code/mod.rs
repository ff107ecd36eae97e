//! Engine code that aims the way the scene does.

use crate::scene::solution::Solution;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    CSharp,
    GdScript,
    Rust,
}

impl Language {
    pub const ALL: [Self; 3] = [Self::CSharp, Self::GdScript, Self::Rust];

    pub fn name(self) -> &'static str {
        match self {
            Self::CSharp => "C# for Unity",
            Self::GdScript => "GDScript for Godot",
            Self::Rust => "Rust with glam",
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::CSharp => "cs",
            Self::GdScript => "gd",
            Self::Rust => "rs",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Code {
    pub text: String,
    /// What the user must know before relying on it. The code's opening comment says the same.
    pub caveats: Vec<String>,
}

/// Why there is no code.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum CodeError {
    #[error("{0}")]
    NoShot(crate::physics::aim::Unreachable),
}

pub fn generate(_solution: &Solution, _language: Language) -> Result<Code, CodeError> {
    Err(CodeError::NoShot(crate::physics::aim::Unreachable::GaveUp))
}
