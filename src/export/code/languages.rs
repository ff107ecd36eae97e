//! The languages, each a source file in `assets/code` and a row here.

use crate::physics::model::stepper::Host;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Case {
    Snake,
    Camel,
    Pascal,
}

/// In each pattern, `#` stands for the next argument.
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
    pub(super) source: &'static str,
    pub(super) case: Case,
    /// The types of a number, a precise number, a vector, a switch and a count.
    pub(super) types: [&'static str; 5],
    /// What follows the digits of a number that is not a precise one.
    pub(super) suffix: &'static str,
    pub(super) vector: &'static str,
    /// For a 2D scene: the vector's pattern, and words to replace. Without it, z is 0.
    pub(super) flat: Option<(&'static str, &'static [(&'static str, &'static str)])>,
    /// Words to replace in any scene.
    pub(super) renames: &'static [(&'static str, &'static str)],
    /// The greater of two, a power, and e to a power.
    pub(super) functions: [&'static str; 3],
    /// Whether it has `+=` and the like.
    pub(super) has_compound_assignment: bool,
}

const CSHARP: Language = Language {
    key: "csharp",
    name: "C# for Unity",
    extension: "cs",
    comment: "//",
    host: Some(Host::Unity),
    source: include_str!("../../../assets/code/ballistics.cs"),
    case: Case::Pascal,
    types: ["float", "double", "Vector3", "bool", "int"],
    suffix: "f",
    vector: "new Vector3(#, #, #)",
    flat: None,
    renames: &[],
    functions: ["Math.Max(#, #)", "Math.Pow(#, #)", "Math.Exp(#)"],
    has_compound_assignment: true,
};

const CSHARP_GODOT: Language = Language {
    key: "csharp-godot",
    name: "C# for Godot",
    host: Some(Host::Godot),
    // Godot never converts between its vectors, so a 2D scene can use the small one throughout.
    flat: Some(("new Vector2(#, #)", &[("Vector3", "Vector2")])),
    renames: &[
        ("UnityEngine", "Godot"),
        ("Debug.Log", "GD.Print"),
        ("Mathf.PI", "Mathf.Pi"),
        (".magnitude", ".Length()"),
        (".sqrMagnitude", ".LengthSquared()"),
        (".normalized", ".Normalized()"),
        (".zero", ".Zero"),
        (".right", ".Right"),
        ("Vector3.Dot", "Dot"),
        ("Vector.Dot", "Dot"),
        ("Vector.MoveTowards", "MoveTowards"),
    ],
    ..CSHARP
};

const GDSCRIPT: Language = Language {
    key: "gdscript",
    name: "GDScript for Godot",
    extension: "gd",
    comment: "#",
    host: Some(Host::Godot),
    source: include_str!("../../../assets/code/ballistics.gd"),
    case: Case::Snake,
    types: ["float", "float", "Vector3", "bool", "int"],
    suffix: "",
    vector: "Vector3(#, #, #)",
    flat: Some(("Vector2(#, #)", &[("Vector3", "Vector2")])),
    // Its style guide puts two blank lines before a function.
    renames: &[("\n\nfunc ", "\n\n\nfunc "), ("\n\n## ", "\n\n\n## ")],
    functions: ["_greater(#, #)", "pow(#, #)", "exp(#)"],
    has_compound_assignment: true,
};

const RUST: Language = Language {
    key: "rust",
    name: "Rust with glam",
    extension: "rs",
    comment: "//",
    host: None,
    source: include_str!("../../../assets/code/ballistics.rs"),
    case: Case::Snake,
    types: ["f32", "f64", "Vec3", "bool", "u32"],
    suffix: "",
    vector: "Vec3::new(#, #, #)",
    flat: Some(("Vec2::new(#, #)", &[("Vec3", "Vec2")])),
    renames: &[],
    functions: ["f64::max(#, #)", "f64::powf(#, #)", "f64::exp(#)"],
    has_compound_assignment: true,
};

const BEVY: Language = Language { key: "bevy", name: "Rust for Bevy", host: Some(Host::Bevy), ..RUST };

const JAVASCRIPT: Language = Language {
    key: "javascript",
    name: "JavaScript",
    extension: "js",
    comment: "//",
    host: None,
    source: include_str!("../../../assets/code/ballistics.js"),
    case: Case::Camel,
    types: ["number", "number", "Vector", "boolean", "number"],
    suffix: "",
    vector: "{ x: #, y: #, z: # }",
    flat: Some(("{ x: #, y: # }", &[])),
    renames: &[
        // With the space, a type checker would take the directive itself for a tag.
        ("*@property", "* @property"),
        // The arc is a word here, not a switch.
        ("{boolean} high", r#"{"low" | "high"} arc"#),
        ("high: false, //", r#"arc: "low", // "high" is"#),
        ("high: true, //", r#"arc: "high", //"#),
    ],
    functions: ["Math.max(#, #)", "Math.pow(#, #)", "Math.exp(#)"],
    has_compound_assignment: true,
};

const CPP: Language = Language {
    key: "cpp",
    name: "C++",
    extension: "hpp",
    comment: "//",
    host: None,
    source: include_str!("../../../assets/code/ballistics.hpp"),
    case: Case::Snake,
    types: ["double", "double", "Vec", "bool", "int"],
    suffix: "",
    vector: "Vec{#, #, #}",
    flat: None,
    renames: &[],
    functions: ["std::fmax(#, #)", "std::pow(#, #)", "std::exp(#)"],
    has_compound_assignment: true,
};

const LUA: Language = Language {
    key: "lua",
    name: "Lua",
    extension: "lua",
    comment: "--",
    host: None,
    source: include_str!("../../../assets/code/ballistics.lua"),
    case: Case::Snake,
    types: ["number", "number", "AnyVector", "boolean", "integer"],
    suffix: "",
    vector: "{ x = #, y = #, z = # }",
    flat: None,
    renames: &[],
    functions: ["math.max(#, #)", "(#) ^ #", "math.exp(#)"],
    has_compound_assignment: false,
};

pub static LANGUAGES: [Language; 8] = [CSHARP, CSHARP_GODOT, GDSCRIPT, RUST, BEVY, JAVASCRIPT, CPP, LUA];

impl Language {
    pub fn named(key: &str) -> Option<&'static Self> {
        LANGUAGES.iter().find(|language| language.key == key)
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

pub(super) fn apply(pattern: &str, arguments: &[&str]) -> String {
    pattern
        .split('#')
        .zip(arguments.iter().chain(&[""]))
        .flat_map(|(text, argument)| [text, argument])
        .collect()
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
