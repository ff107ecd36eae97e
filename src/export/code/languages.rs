//! The languages, each a folder in `assets/code` and a row here.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Extent;
use crate::physics::model::stepper::Host;

#[derive(Debug, PartialEq)]
pub struct Language {
    /// After `--to`.
    pub key: &'static str,
    pub name: &'static str,
    pub extension: &'static str,
    /// What begins a comment.
    pub comment: &'static str,
    /// The engine that it is written for, if only one.
    pub host: Option<Host>,
    /// Whether games rely on its whole export counting in seconds, with both a drag and a damping.
    pub(super) has_fixed_settings: bool,
    /// The text of its [`Syntax`].
    syntax: &'static str,
    pub(super) files: &'static [(&'static str, &'static str)],
}

/// How a language spells what is generated. Its texts are filled in as the source files are.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Syntax {
    pub case: Case,
    pub types: Types,
    /// What follows the digits of a number that is not a precise one.
    #[serde(default)]
    pub suffix: String,
    /// A vector of `$x`, `$y` and `$z`.
    pub vector: String,
    pub functions: Functions,
    /// Phrases that the source files share. Generated steps need `c`, `level_c` and `h`.
    pub values: BTreeMap<String, String>,
    /// Texts to replace in the finished code, by the condition for doing so.
    #[serde(default)]
    pub renames: BTreeMap<String, Vec<(String, String)>>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Case {
    Snake,
    Camel,
    Pascal,
}

#[derive(Deserialize)]
pub struct Types {
    pub number: String,
    pub precise: String,
    pub vector: String,
    pub switch: String,
    pub count: String,
}

/// Of `$a` and `$b`.
#[derive(Deserialize)]
pub struct Functions {
    pub min: String,
    pub pow: String,
    pub exp: String,
}

macro_rules! language {
    ($folder:literal, $name:literal, $extension:literal, $comment:literal) => {
        language!($folder, $name, $extension, $comment:
            main reset vacuum walk search forces operation checks extras bounces arrows)
    };
    ($folder:literal, $name:literal, $extension:literal, $comment:literal: $($file:ident)*) => {
        Language {
            key: $folder,
            name: $name,
            extension: $extension,
            comment: $comment,
            host: None,
            has_fixed_settings: true,
            syntax: include_str!(concat!("../../../assets/code/", $folder, "/syntax.toml")),
            files: &[$((
                stringify!($file),
                include_str!(concat!("../../../assets/code/", $folder, "/", stringify!($file), ".", $extension)),
            )),*],
        }
    };
}

const CSHARP: Language = language!("csharp", "C# for Unity", "cs", "//");
const RUST: Language = language!("rust", "Rust with glam", "rs", "//");

pub static LANGUAGES: [Language; 9] = [
    Language { host: Some(Host::Unity), ..CSHARP },
    Language { key: "csharp-godot", name: "C# for Godot", host: Some(Host::Godot), ..CSHARP },
    Language { host: Some(Host::Godot), ..language!("gdscript", "GDScript for Godot", "gd", "#") },
    RUST,
    Language { key: "bevy", name: "Rust for Bevy", host: Some(Host::Bevy), ..RUST },
    language!("javascript", "JavaScript", "js", "//"),
    language!("cpp", "C++", "hpp", "//"),
    language!("lua", "Lua", "lua", "--"),
    Language { has_fixed_settings: false, ..language!("python", "Python", "py", "#") },
];

impl Language {
    pub fn named(key: &str) -> Option<&'static Self> {
        LANGUAGES.iter().find(|language| language.key == key)
    }

    pub fn may_count_frames(&self, extent: Extent) -> bool {
        extent == Extent::Minimal || !self.has_fixed_settings
    }

    pub(super) fn syntax(&self) -> Syntax {
        toml::from_str(self.syntax).expect("a test exports every language")
    }
}

impl Case {
    /// A name that is given in snake case.
    pub(super) fn spell(self, name: &str) -> String {
        let capital = |word: &str| word[..1].to_uppercase() + &word[1..];
        let words = name.split('_');
        match self {
            Case::Snake => name.to_owned(),
            Case::Camel => words
                .enumerate()
                .map(|(index, word)| if index == 0 { word.to_owned() } else { capital(word) })
                .collect(),
            Case::Pascal => words.map(capital).collect(),
        }
    }
}

impl serde::Serialize for Language {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.key)
    }
}

impl<'de> serde::Deserialize<'de> for &'static Language {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Language::named(&String::deserialize(deserializer)?)
            .ok_or(serde::de::Error::custom("unknown language"))
    }
}
