//! The templates in `assets/templates`, and the little language in which they are written.
//!
//! | Mark | Meaning |
//! | --- | --- |
//! | `{{name}}` | a value |
//! | `<<flag:yes>>`, `<<flag:yes\|no>>` | text that depends on a flag; `!flag` is its opposite |
//! | `@if flag`, `@elif flag`, `@else`, `@end` | lines that depend on a flag |
//! | `@let name text` | a value for the lines and parts that follow |

use std::collections::{HashMap, HashSet};

use super::Language;

#[derive(Clone, Copy, Debug)]
pub enum Part {
    /// The constants and the head of the aiming function.
    Settings,
    /// That function's body, where the flight time has a closed form.
    Formula,
    /// Its body otherwise.
    Search,
    /// How a launch and a flight time are related under drag, stepping or motion.
    Flight,
    Call,
    Baked,
    Arrow,
}

impl Part {
    fn source(self, language: Language) -> &'static str {
        macro_rules! part {
            ($name:literal) => {
                match language {
                    Language::CSharp => part!("csharp", $name),
                    Language::GdScript => part!("gdscript", $name),
                    Language::Rust => part!("rust", $name),
                }
            };
            ($folder:literal, $name:literal) => {
                include_str!(concat!("../../../assets/templates/", $folder, "/", $name, ".tmpl"))
            };
        }
        match self {
            Self::Settings => part!("settings"),
            Self::Formula => part!("formula"),
            Self::Search => part!("search"),
            Self::Flight => part!("flight"),
            Self::Call => part!("call"),
            Self::Baked => part!("baked"),
            Self::Arrow => part!("arrow"),
        }
    }
}

/// What a template is filled in with.
#[derive(Default)]
pub struct Blanks {
    flags: HashSet<&'static str>,
    values: HashMap<&'static str, String>,
}

/// Where an `@if` stands.
#[derive(Clone, Copy, PartialEq)]
enum Branch {
    Waiting,
    Taken,
    Done,
}

impl Blanks {
    pub fn flag(&mut self, name: &'static str, is_on: bool) {
        if is_on {
            self.flags.insert(name);
        }
    }

    pub fn set(&mut self, name: &'static str, value: impl ToString) {
        self.values.insert(name, value.to_string());
    }

    /// Sets a value along with the flag of the same name.
    pub fn offer(&mut self, name: &'static str, value: impl ToString) {
        self.flag(name, true);
        self.set(name, value);
    }

    pub fn render(self, parts: &[Part], language: Language) -> String {
        self.render_lines(parts.iter().flat_map(|part| part.source(language).lines()))
    }

    fn render_lines(mut self, lines: impl Iterator<Item = &'static str>) -> String {
        let mut text = String::new();
        let mut branches = Vec::new();
        for line in lines {
            let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
            match word {
                "@if" => branches.push(if self.holds(rest) { Branch::Taken } else { Branch::Waiting }),
                "@elif" | "@else" => {
                    let next = branches.pop().map(|branch| match branch {
                        Branch::Waiting if word == "@else" || self.holds(rest) => Branch::Taken,
                        Branch::Waiting => Branch::Waiting,
                        Branch::Taken | Branch::Done => Branch::Done,
                    });
                    branches.extend(next);
                }
                "@end" => drop(branches.pop()),
                _ if branches.iter().any(|branch| *branch != Branch::Taken) => {}
                "@let" => {
                    let (name, value) = rest.split_once(' ').unwrap_or((rest, ""));
                    self.set(name, self.fill(value));
                }
                _ => text.extend([&self.fill(line), "\n"]),
            }
        }
        text
    }

    fn holds(&self, condition: &str) -> bool {
        self.flags.contains(condition.trim_start_matches('!')) != condition.starts_with('!')
    }

    fn fill(&self, line: &str) -> String {
        let chosen = replace_marks(line, ["<<", ">>"], |choice| {
            let (condition, texts) = choice.split_once(':')?;
            let (yes, no) = texts.split_once('|').unwrap_or((texts, ""));
            Some(if self.holds(condition) { yes } else { no })
        });
        replace_marks(&chosen, ["{{", "}}"], |name| self.values.get(name).map(String::as_str))
    }
}

/// A mark with no replacement stays, so that the mistake shows.
fn replace_marks<'a>(
    mut rest: &'a str,
    [open, close]: [&str; 2],
    replacement: impl Fn(&'a str) -> Option<&'a str>,
) -> String {
    let mut text = String::new();
    while let Some((before, marked)) = rest.split_once(open)
        && let Some((mark, after)) = marked.split_once(close)
    {
        match replacement(mark) {
            Some(value) => text.extend([before, value]),
            None => text.extend([before, open, mark, close]),
        }
        rest = after;
    }
    text + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_first_branch_that_holds_is_kept() {
        let mut blanks = Blanks::default();
        blanks.offer("a", 1);
        let source =
            "@if b\n@if a\nno\n@end\n@elif a\n@let c <<!b:{{a}}|2>>\n@else\nno\n@end\nc = {{c}}<<b:?>>";
        assert_eq!(blanks.render_lines(source.lines()), "c = 1\n");
    }
}
