//! Saving over a hand-written file, so that its comments, order and spelling stay.

use toml::Table;
use toml_edit::{Array, Decor, DocumentMut, Item, Key, RawString, Value};

use super::settings::Settings;
use super::{Scene, file, spelling};

/// `old` changed as little as it must be to describe `scene`.
pub fn rewritten(old: &str, scene: &Scene) -> String {
    let text = edited(&file::as_toml(old), scene).unwrap_or_else(|| file::to_text(scene));
    if old.contains("\r\n") { text.replace('\n', "\r\n") } else { text }
}

fn edited(old: &str, scene: &Scene) -> Option<String> {
    let loaded = file::parse(old).ok()?;
    let (given, before, after) = (loaded.settings, Settings::of(&loaded.scene).0, Settings::of(scene).0);
    let is_right = |settings: &Settings| {
        // `solve` wants a hold spelled out, even if it is the default one.
        (settings.require_hold().is_ok() || given.require_hold().is_err())
            && settings.scene().is_ok_and(|read| read == *scene || Settings::of(&read).0 == after)
    };

    let mut every = after.clone();
    every.extend(given.0.clone().into_iter().filter(|(name, _)| before.get(name) == after.get(name)));
    // A shorthand that is never written, such as `arrow`, may now contradict the other keys.
    let mut plain = every.clone();
    plain.retain(|name, _| after.contains_key(name));
    // Keys such as `angle` may still imply one that would contradict them if it were written.
    let mut implying = every.clone();
    implying.retain(|name, _| given.0.contains_key(name) || before.get(name) != after.get(name));
    let mut wanted =
        [every, implying, plain, after.clone()].into_iter().map(Settings::from).find(is_right)?;
    // Twice, since a key may be needed only to undo what another one implies.
    let added = || after.keys().rev().filter(|name| !given.0.contains_key(*name));
    for name in added().chain(added()) {
        let mut fewer = wanted.clone();
        fewer.0.remove(name);
        if is_right(&fewer) {
            wanted = fewer;
        }
    }
    let text = laid_out(old.parse().ok()?, &given.0, &wanted.0)?;
    is_right(&file::parse(&text).ok()?.settings).then_some(text)
}

/// The keys of `wanted` in the layout of `document`, which holds those of `given`.
fn laid_out(mut document: DocumentMut, given: &Table, wanted: &Table) -> Option<String> {
    let is_hold = |table: &Table, name: &str| {
        let entry = table.get(name).map(|value| (name.to_owned(), value.clone()));
        Settings::from(Table::from_iter(entry)).require_hold().is_ok()
    };
    let new_hold = wanted.keys().find(|name| !given.contains_key(*name) && is_hold(wanted, name));
    let old = std::mem::take(document.as_table_mut());
    // Comments whose key or value has gone, on their way to the next key.
    let mut orphans = String::new();
    for (written, item) in &old {
        let (old_key, name) = (old.key(written)?, spelling::key_named(written)?.name);
        let above = text_of(old_key.leaf_decor().prefix());
        let mut key = match new_hold {
            _ if wanted.contains_key(name) => old_key.clone(),
            Some(hold) if is_hold(given, name) => Key::new(hold),
            _ => {
                orphans += above;
                orphans += &lost_comments(item, &Item::None);
                continue;
            }
        };
        let value = wanted.get(spelling::key_named(key.get())?.name)?;
        let new = match item {
            _ if given.get(name) == Some(value) => item.clone(),
            Item::Value(old) => Item::Value(merged(old, value.to_string().parse().ok()?)),
            _ => Item::Value(value.to_string().parse().ok()?),
        };
        if new.is_value() {
            let lost = lost_comments(item, &new);
            key.leaf_decor_mut().set_prefix(format!("{}{above}{lost}", std::mem::take(&mut orphans)));
        }
        document.insert_formatted(&key, new);
    }
    for (name, value) in wanted {
        if !document
            .iter()
            .any(|(written, _)| spelling::key_named(written).is_some_and(|key| key.name == name))
        {
            let key = Key::new(name).with_leaf_decor(Decor::new(std::mem::take(&mut orphans), " "));
            document.insert_formatted(&key, Item::Value(value.to_string().parse().ok()?));
        }
    }
    document.set_trailing(orphans + text_of(Some(document.trailing())));
    Some(document.to_string())
}

/// `new`, with the spacing and comments of `old`, and its spelling wherever they agree.
fn merged(old: &Value, mut new: Value) -> Value {
    if is_same(old, &new) {
        return old.clone();
    }
    if let (Value::Array(old), Value::Array(new)) = (old, &mut new) {
        *new = merged_list(old, new);
    }
    *new.decor_mut() = old.decor().clone();
    new
}

fn merged_list(old: &Array, new: &Array) -> Array {
    let mut list = old.clone();
    list.clear();
    for (index, value) in new.iter().enumerate() {
        let counterpart =
            if old.len() == new.len() { old.get(index) } else { old.iter().find(|old| is_same(old, value)) };
        list.push_formatted(counterpart.map_or_else(|| value.clone(), |old| merged(old, value.clone())));
    }
    list
}

fn is_same(one: &Value, other: &Value) -> bool {
    let number = |value: &Value| value.as_float().or(value.as_integer().map(|whole| whole as f64));
    match (one, other) {
        (Value::Array(one), Value::Array(other)) => {
            one.len() == other.len() && one.iter().zip(other).all(|(one, other)| is_same(one, other))
        }
        (Value::String(one), Value::String(other)) => one.value() == other.value(),
        _ => number(one).is_some() && number(one) == number(other),
    }
}

/// The comments in and after `old` that `new` lacks, a line each.
fn lost_comments(old: &Item, new: &Item) -> String {
    let written = |item: &Item| match item {
        Item::Value(Value::String(text)) => text_of(text.decor().suffix()).to_owned(),
        // Only a document prints the headers of tables, and the comments above them.
        _ => DocumentMut::from(toml_edit::Table::from_iter([("key", item.clone())])).to_string(),
    };
    let (old, new) = (written(old), written(new));
    let comments = old.lines().filter_map(|line| Some(&line[line.find('#')?..]));
    comments.filter(|comment| !new.contains(comment)).flat_map(|comment| [comment, "\n"]).collect()
}

fn text_of(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::examples;

    fn saved(old: &str, meaning: &str) -> String {
        rewritten(old, &file::parse(meaning).unwrap().scene)
    }

    #[test]
    fn only_what_changed_is_touched() {
        let old = "# Boss\r\nspeed   = 20 # tuned\r\n\r\ntarget = [ 3_0, 4 ] # ledge\r\n# end\r\n";
        assert_eq!(
            saved(old, "speed = 20\ntarget = [30, 4.5]\ngravity = 3.5"),
            "# Boss\r\nspeed   = 20 # tuned\r\n\r\ntarget = [ 3_0, 4.5 ] # ledge\r\ngravity = 3.5\r\n# end\r\n"
        );
    }

    #[test]
    fn comments_outlive_their_keys() {
        let old = "# fixed\nspeed = 20 # tuned\n# floor\nground = -1 # pit\ntarget = [9, 1]\n";
        assert_eq!(
            saved(old, "time = 1.5\ntarget = [9, 1]"),
            "# fixed\ntime = 1.5 # tuned\n# floor\n# pit\ntarget = [9, 1]\n"
        );
    }

    #[test]
    fn any_file_can_become_any_scene_and_keep_its_comments() {
        let every_key = include_str!("../../tests/data/every-key.toml");
        let rivals = include_str!("../../tests/data/every-key-rivals.toml");
        let texts = [&examples::texts()[..], &[every_key, rivals]].concat();
        for old in &texts {
            let old = format!("# first\n{old}# last\n");
            assert_eq!(saved(&old, &old), old);
            for meaning in &texts {
                let new = saved(&old, meaning);
                assert_eq!(file::parse(&new).unwrap().scene, file::parse(meaning).unwrap().scene);
                assert!(
                    old.lines().filter(|line| line.starts_with('#')).all(|line| new.contains(line)),
                    "{new}"
                );
            }
        }
    }
}
