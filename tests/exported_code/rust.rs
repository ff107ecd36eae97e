use crate::cases::{self, Case, Kind};
use crate::workshop::Workshop;
use crate::{export, judge};

const MANIFEST: &str = r#"
[package]
name = "exported"
edition = "2021"
[lib]
path = "lib.rs"
[[bin]]
name = "driver"
path = "main.rs"
[dependencies]
glam = "0.30"
[profile.dev]
debug = false
[workspace]
"#;

/// Bevy's `math` is glam.
const BEVY: &str = "extern crate self as bevy;\npub use glam as math;\n";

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
        Kind::Arrow => format!(
            "let mut arrow = {code}::Arrow::loose({start}, {target});
            for frame in n[6..].chunks(4) {{
                let hit = arrow.update(frame[0], {slice}(&frame[1..]));
                out.extend(arrow.position.to_array());
                if hit {{ break; }}
            }}"
        ),
        Kind::Aim | Kind::Lead => {
            let held = case.held().map(|name| format!("s.{name} = n[13];"));
            let moving =
                case.vector_settings().into_iter().map(|(name, at)| format!("s.{name} = {};", vector(at)));
            let is_speed = case.held() == Some("speed");
            let settings: String = held
                .into_iter()
                .chain(moving)
                .chain(is_speed.then(|| "s.high = n[14] > 0.0;".to_owned()))
                .collect();
            let otherwise = format!(
                "out.extend({code}::best_effort({start}, {target}, &s).to_array()); out.push({code}::max_range({start}, {target}, &s));"
            );
            format!(
                "#[allow(unused_mut)] let mut s = {code}::SCENE;
                {settings}
                let shot = if n[12] > 0.0 {{ {code}::aim_with({start}, {target}, &s) }} else {{ {code}::aim({}) }};
                if let Some((v, t)) = shot {{
                    let (launch, mut path) = (v + {}, [v; 5]);
                    {code}::fill_path(&mut path, {start}, launch, t, &s);
                    out.extend(v.to_array());
                    out.push(t);
                    out.extend({code}::position_at({start}, launch, t.into()).to_array());
                    out.extend(path[2].to_array());
                }} else {{ {} }}",
                case.arguments(vector),
                vector(9),
                if is_speed { &otherwise } else { "" },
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
        workshop.write(&format!("case{index}.rs"), &export(&case.scene, "rust").text);
        modules += &format!("pub mod case{index};\n");
        calls += &call(index, case);
    }
    // In a library all that is public counts as used, so any warning is of code that should be left out.
    workshop.write("lib.rs", &format!("#![deny(warnings)]\n{BEVY}{modules}pub mod whole;"));
    workshop.write("whole.rs", include_str!("../../assets/code/ballistics.rs"));
    workshop.write(
        "cases.rs",
        &format!("use exported::*;\nconst CASES: &[(fn(&[f32], &mut Vec<f32>), fn())] = &[{calls}];"),
    );
    workshop.write("main.rs", DRIVER);
    workshop.write("Cargo.toml", MANIFEST);
    // The app's own lock file names a glam that is already downloaded.
    workshop.write("Cargo.lock", include_str!("../../Cargo.lock"));
    workshop.write("input.txt", &judge::input(&cases));
    let output =
        workshop.run(env!("CARGO"), &["run", "--quiet", "--offline", "--target-dir", "../rust-target"]);
    judge::check("Rust", &cases, &output);
}
