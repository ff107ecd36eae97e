//! Cuts a language's source file down to what a scene needs, and fills in the generated part.
//!
//! The file is valid code as it stands, with every feature. Its comments steer this (`//` stands for
//! the language's own mark):
//!
//! | Line | Meaning |
//! | --- | --- |
//! | `//% if a & !b`, `//% if a \| b`, `//% else`, `//% end` | Keeps or drops what lies between |
//! | `//\| code` | An alternative, which is uncommented where it is kept |
//! | `//% write text` | Replaces the next line, which is a sample |
//! | `//% each list text` ... `//% end` | Replaces the sample lines with one for each item |
//!
//! In a text, `$name` is a value and `[[text]]` is repeated for each of the aiming call's arguments.
//! A name that does not exist is an error, even in a part that is dropped.

use std::collections::BTreeMap;

pub type Values = BTreeMap<&'static str, String>;

#[derive(Default)]
pub struct Context {
    pub flags: BTreeMap<&'static str, bool>,
    pub values: Values,
    pub lists: BTreeMap<&'static str, Vec<Values>>,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("line {line} of the code template: {problem}")]
pub struct TemplateError {
    line: usize,
    problem: String,
}

impl Context {
    pub fn render(&self, source: &str, mark: &str) -> Result<String, TemplateError> {
        let (mut out, mut open, mut is_sample) = (Vec::<String>::new(), Vec::new(), false);
        for (index, line) in source.lines().enumerate() {
            let fail = |problem| TemplateError { line: index + 1, problem };
            let (body, is_kept) = (line.trim_start(), open.iter().all(|is_on| *is_on));
            let indent = &line[..line.len() - body.len()];
            let marked = body.strip_prefix(mark).unwrap_or_default();
            let Some(directive) = marked.strip_prefix("% ") else {
                if !std::mem::take(&mut is_sample) && is_kept {
                    let code = marked.strip_prefix('|').map(|code| code.strip_prefix(' ').unwrap_or(code));
                    out.push(format!("{indent}{}", code.unwrap_or(body)).trim_end().to_owned());
                }
                continue;
            };
            let mut written = Vec::new();
            match directive.split_once(' ').unwrap_or((directive, "")) {
                ("if", condition) => open.push(self.holds(condition).map_err(fail)?),
                ("else", _) => *open.last_mut().ok_or_else(|| fail("`else` without `if`".into()))? ^= true,
                ("end", _) => drop(open.pop().ok_or_else(|| fail("`end` without `if`".into()))?),
                ("write", text) => {
                    (written, is_sample) = (vec![self.fill(text, &Values::new()).map_err(fail)?], true)
                }
                ("each", rest) => {
                    let (list, text) = rest.split_once(' ').unwrap_or((rest, ""));
                    written = self.for_each(list, text).map_err(fail)?;
                    open.push(false);
                }
                (other, _) => return Err(fail(format!("unknown directive `{other}`"))),
            }
            out.extend(written.into_iter().filter(|_| is_kept).map(|text| format!("{indent}{text}")));
        }
        if !open.is_empty() {
            return Err(TemplateError { line: source.lines().count(), problem: "`end` is missing".into() });
        }
        // Dropped parts leave their blank lines behind.
        out.dedup_by(|a, b| a.is_empty() && b.is_empty());
        Ok(out.join("\n").trim().to_owned() + "\n")
    }

    fn holds(&self, condition: &str) -> Result<bool, String> {
        let term = |term: &str| {
            let name = term.trim().trim_start_matches('!');
            Ok(*self.flags.get(name).ok_or(format!("unknown flag `{name}`"))? != term.contains('!'))
        };
        let all =
            |terms: &str| terms.split('&').try_fold(true, |all, it| term(it).map(|is_on: bool| all & is_on));
        condition.split('|').try_fold(false, |any, terms| all(terms).map(|is_on| any | is_on))
    }

    fn for_each(&self, list: &str, text: &str) -> Result<Vec<String>, String> {
        self.lists
            .get(list)
            .ok_or(format!("unknown list `{list}`"))?
            .iter()
            .map(|item| self.fill(text, item))
            .collect()
    }

    fn fill(&self, text: &str, item: &Values) -> Result<String, String> {
        if let Some((before, rest)) = text.split_once("[[")
            && let Some((repeated, after)) = rest.split_once("]]")
        {
            return Ok(self.fill(before, item)?
                + &self.for_each("argument", repeated)?.concat()
                + &self.fill(after, item)?);
        }
        let mut pieces = text.split('$');
        let first = pieces.next().unwrap_or_default().to_owned();
        pieces.try_fold(first, |filled, piece| {
            let (name, rest) = piece
                .split_at(piece.find(|c: char| !c.is_ascii_lowercase() && c != '_').unwrap_or(piece.len()));
            Ok(filled
                + item.get(name).or(self.values.get(name)).ok_or(format!("unknown value `{name}`"))?
                + rest)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_are_chosen_and_a_mistyped_name_is_an_error() {
        let context = Context {
            flags: [("on", true)].into(),
            values: [("n", "3".into())].into(),
            ..Context::default()
        };
        let source = "#% if !on\na\n#% else\n  #| b\n  #% write c = $n;\n  c = 0;\n#% end";
        assert_eq!(context.render(&format!("start\n{source}"), "#").unwrap(), "start\n  b\n  c = 3;\n");
        for (wrong, named) in
            [("#% if onn\n#% end", "onn"), ("#% if !on\n#% write $m\n#% end", "`m`"), ("#% if on", "missing")]
        {
            assert!(context.render(wrong, "#").unwrap_err().to_string().contains(named));
        }
    }
}
