//! Puts a language's source files together, and keeps only the lines that a scene needs.
//!
//! A tag is a comment at the end of a line (`//` stands for the language's own mark). It applies to the line
//! and to the block that the line opens.
//!
//! | Written | Meaning |
//! | --- | --- |
//! | `code //? a !b c\|d` | Kept, with the comment above it, if a, not b, and c or d |
//! | `code //~ a` | Unless a, the block is kept without the line that wraps it |
//! | `code //* list` | Once for each item of a list, with the item's own flags and values |
//! | `//: name` | The file of that name |
//! | `«a: text»` | The text, if a |
//! | `$name` | A value, which may itself hold values and `«»` |

use std::collections::BTreeMap;

#[derive(Clone, Default)]
pub struct Context {
    pub flags: BTreeMap<&'static str, bool>,
    pub values: BTreeMap<String, String>,
    pub lists: BTreeMap<&'static str, Vec<Context>>,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("the code's template names an unknown {kind}, `{name}`")]
pub struct TemplateError {
    kind: &'static str,
    name: String,
}

fn unknown(kind: &'static str, name: &str) -> TemplateError {
    TemplateError { kind, name: name.to_owned() }
}

pub struct Template<'a> {
    /// Each file by its name. Rendering begins with `main`.
    pub files: &'a [(&'a str, &'a str)],
    /// What begins a comment.
    pub mark: &'a str,
}

impl Template<'_> {
    pub fn render(&self, context: &Context) -> Result<String, TemplateError> {
        let mut lines = self.file("main", context)?;
        // Dropped parts leave their blank lines behind.
        lines.dedup_by(|line, last| line.is_empty() && (last.is_empty() || last.ends_with('{')));
        let is_spare = |at: usize| {
            lines[at].is_empty() && lines.get(at + 1).is_none_or(|next| next.trim_start().starts_with('}'))
        };
        Ok((0..lines.len()).filter(|at| !is_spare(*at)).flat_map(|at| [&lines[at], "\n"]).collect())
    }

    fn file(&self, name: &str, context: &Context) -> Result<Vec<String>, TemplateError> {
        let (_, text) = self.files.iter().find(|(it, _)| *it == name).ok_or_else(|| unknown("file", name))?;
        self.lines(&text.lines().collect::<Vec<_>>(), context)
    }

    fn lines(&self, mut rest: &[&str], context: &Context) -> Result<Vec<String>, TemplateError> {
        let (mut out, mut heading) = (Vec::new(), 0);
        while let [line, ..] = rest {
            let Some((code, tag, argument)) = self.tag(line) else {
                heading = if self.is_heading(line) { heading + 1 } else { 0 };
                out.extend(self.plain(line, context)?);
                rest = &rest[1..];
                continue;
            };
            let (block, after) = rest.split_at(self.block_length(rest));
            let whole = [&[code], &block[1..]].concat();
            match tag {
                '*' => {
                    for item in context.lists.get(argument).ok_or_else(|| unknown("list", argument))? {
                        out.extend(self.lines(&whole, &context.with(item))?);
                    }
                }
                _ if context.holds(argument)? => out.extend(self.lines(&whole, context)?),
                '~' => {
                    let inside: Vec<_> = block
                        .iter()
                        .copied()
                        .filter(|it| it.is_empty() || indent(it) != indent(line))
                        .collect();
                    let depth = inside.first().map_or(0, |first| indent(first).len() - indent(line).len());
                    let outdented = |line: String| line.get(depth..).unwrap_or_default().to_owned();
                    out.extend(self.lines(&inside, context)?.into_iter().map(outdented));
                }
                _ if self.is_heading(line) => {}
                _ => out.truncate(out.len() - heading),
            }
            (rest, heading) = (after, 0);
        }
        Ok(out)
    }

    fn plain(&self, line: &str, context: &Context) -> Result<Vec<String>, TemplateError> {
        let Some(name) = self.included(line) else {
            return Ok(vec![context.fill(line)?.trim_end().to_owned()]);
        };
        let indented = |text: String| format!("{}{text}", indent(line)).trim_end().to_owned();
        Ok(self.file(name, context)?.into_iter().map(indented).collect())
    }

    fn included<'a>(&self, line: &'a str) -> Option<&'a str> {
        line.trim().strip_prefix(self.mark)?.strip_prefix(": ")
    }

    /// The code before a tag, the tag's sign, and what follows that.
    fn tag<'a>(&self, line: &'a str) -> Option<(&'a str, char, &'a str)> {
        let (code, tag) = line.rsplit_once(&format!(" {}", self.mark))?;
        let sign = tag.chars().next().filter(|sign| "?~*".contains(*sign))?;
        Some((code.trim_end(), sign, tag[1..].strip_prefix(' ')?))
    }

    /// The first line, the deeper ones below it, and those at its own depth that go on with it or close it.
    /// An `else` with a tag of its own is a block of its own.
    fn block_length(&self, lines: &[&str]) -> usize {
        let depth = indent(lines[0]).len();
        let is_inside = |line: &str| {
            let word = line.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next();
            let goes_on = line.trim_start().starts_with(['{', '}', ')', ']'])
                || matches!(word, Some("else" | "elseif" | "elif" | "end"));
            indent(line).len() > depth || indent(line).len() == depth && goes_on && self.tag(line).is_none()
        };
        let written = lines.iter().enumerate().skip(1).filter(|(_, line)| !line.is_empty());
        written.take_while(|(_, line)| is_inside(line)).last().map_or(1, |(last, _)| last + 1)
    }

    /// Whether it is a comment or an attribute, and so belongs to the line below.
    fn is_heading(&self, line: &str) -> bool {
        let starts = [self.mark, "/*", "* ", "*/", "#[", "@", "template "];
        self.included(line).is_none() && starts.iter().any(|start| line.trim_start().starts_with(start))
    }
}

fn indent(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}

impl Context {
    pub fn set(&mut self, name: &str, value: impl ToString) {
        self.values.insert(name.to_owned(), value.to_string());
    }

    fn with(&self, item: &Self) -> Self {
        let mut both = self.clone();
        both.flags.extend(&item.flags);
        both.values.extend(item.values.clone());
        both
    }

    pub fn holds(&self, condition: &str) -> Result<bool, TemplateError> {
        let flag = |text: &str| {
            let name = text.trim_start_matches('!');
            Ok(*self.flags.get(name).ok_or_else(|| unknown("flag", name))? != text.starts_with('!'))
        };
        let any = |term: &str| term.split('|').try_fold(false, |any, it| flag(it).map(|is_on| any | is_on));
        condition.split_whitespace().try_fold(true, |all, term| any(term).map(|is_on| all & is_on))
    }

    /// The first `»` closes the last `«` before it, so choices are made from the inside out.
    pub fn fill(&self, text: &str) -> Result<String, TemplateError> {
        if let Some((opened, after)) = text.split_once('»') {
            let parts = opened.rsplit_once('«').and_then(|(before, it)| Some((before, it.split_once(": ")?)));
            let (before, (condition, chosen)) = parts.ok_or_else(|| unknown("choice", text))?;
            // The mark ends the name of a value that stands just before it.
            let chosen = if self.holds(condition)? { chosen } else { "" };
            return self.fill(&[before, chosen, after].join("\0"));
        }
        let mut pieces = text.split('$');
        let first = pieces.next().unwrap_or_default().to_owned();
        let filled = pieces.try_fold(first, |filled, piece| {
            let end = piece.find(|c: char| !c.is_ascii_lowercase() && c != '_').unwrap_or(piece.len());
            let value = match &piece[..end] {
                "" => "$".to_owned(),
                name => self.fill(self.values.get(name).ok_or_else(|| unknown("value", name))?)?,
            };
            Ok(filled + &value + &piece[end..])
        });
        Ok(filled?.replace('\0', ""))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn render(main: &str) -> Result<String, TemplateError> {
        let item = |n: &str| Context { values: [("n".into(), n.into())].into(), ..Context::default() };
        let context = Context {
            flags: [("on", true), ("off", false)].into(),
            lists: [("items", vec![item("1"), item("«on: 2»")])].into(),
            ..item("3")
        };
        Template { files: &[("main", main), ("part", "p$n\nq //? off")], mark: "//" }.render(&context)
    }

    #[test]
    fn each_kind_of_tag_does_what_the_table_says() {
        for (source, expected) in [
            ("a\n// b\nif b { //? on off\n  c\n\n  d\n}\ne //? on|off !off", "a\ne\n"),
            ("if a //~ off\n{\n  b\n    c\n}\nd", "b\n  c\nd\n"),
            ("x$n //* items\n  //: part", "x1\n  p1\nx2\n  p2\n"),
            ("«on: $n«off: b»»c«off: $missing» ${d}", "3c ${d}\n"),
        ] {
            assert_eq!(render(source).unwrap(), expected);
        }
    }

    #[test]
    fn a_mistyped_name_is_an_error() {
        for source in ["a //? typo", "$typo", "//: typo", "a //* typo", "«typo: a»"] {
            assert!(render(source).unwrap_err().to_string().contains("`typo`"));
        }
    }
}
