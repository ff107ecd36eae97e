use arclab::export::code::Language;

use crate::cases::{self, Case, Kind};
use crate::workshop::Workshop;
use crate::{export, judge};

const MANIFEST: &str = r#"
[package]
name = "exported"
edition = "2021"
[[bin]]
name = "exported"
path = "main.rs"
[dependencies]
glam = "0.30"
[profile.dev]
debug = false
[workspace]
"#;

const DRIVER: &str = r#"
#![deny(warnings)]
use glam::{Vec2, Vec3};
include!("cases.rs");
fn main() {
    for line in std::fs::read_to_string("input.txt").unwrap().lines() {
        let numbers: Vec<f32> = line.split(' ').map(|word| word.parse().unwrap()).collect();
        let mut out = Vec::new();
        CASES[numbers[0] as usize].0(&numbers[1..], &mut out);
        println!("={}", out.iter().map(|&number| format!(" {}", f64::from(number))).collect::<String>());
    }
    for (_, example) in CASES {
        println!("example");
        example();
    }
}
"#;

fn call(index: usize, case: &Case) -> String {
    let slice = format!("Vec{}::from_slice", case.axes());
    let vector = |at: usize| format!("{slice}(&n[{at}..])");
    let (code, start, target) = (format!("case{index}"), vector(0), vector(3));
    let body = match case.kind {
        Kind::Baked => return format!("(|_, out| out.extend({code}::LAUNCH_VELOCITY.to_array()), || ()),\n"),
        Kind::Arrow => format!(
            "let mut arrow = {code}::Arrow::loose({start}, {target});
            for frame in n[6..].chunks(4) {{
                let hit = arrow.update(frame[0], {slice}(&frame[1..]));
                out.extend(arrow.position.to_array());
                if hit {{ break; }}
            }}"
        ),
        Kind::Aim | Kind::Lead => {
            let flown = format!("out.extend({code}::position_at({start}, v, t.into()).to_array());");
            format!(
                "if let Some((v, t)) = {code}::aim({}) {{ out.extend(v.to_array()); out.push(t); {} }}",
                case.arguments(vector),
                if case.kind == Kind::Lead { &flown } else { "" },
            )
        }
    };
    format!("(|n, out| {{ {body} }}, {code}::example),\n")
}

#[test]
#[ignore = "compiles Rust with cargo"]
fn rust_agrees_with_the_app() {
    let (cases, workshop) = (cases::all(), Workshop::new("rust"));
    let (mut modules, mut calls) = (String::new(), String::new());
    for (index, case) in cases.iter().enumerate() {
        workshop.write(&format!("case{index}.rs"), &export(&case.scene, Language::Rust).text);
        modules += &format!("mod case{index};\n");
        calls += &call(index, case);
    }
    let table = format!("const CASES: &[(fn(&[f32], &mut Vec<f32>), fn())] = &[{calls}];");
    workshop.write("cases.rs", &(modules + &table));
    workshop.write("main.rs", DRIVER);
    workshop.write("Cargo.toml", MANIFEST);
    // The app's own lock file names a glam that is already downloaded.
    workshop.write("Cargo.lock", include_str!("../../Cargo.lock"));
    workshop.write("input.txt", &judge::input(&cases));
    let output =
        workshop.run(env!("CARGO"), &["run", "--quiet", "--offline", "--target-dir", "../rust-target"]);
    judge::check("Rust", &cases, &output);
}
