use crate::cases::{self, Case, Kind};
use crate::workshop::Workshop;
use crate::{export, judge, scene};

const FLAGS: &str =
    "-std=c++17 -Wall -Wextra -Wshadow -Wconversion -Wpedantic -Werror -fno-exceptions -fno-rtti";

/// Uses every template of the file as it stands, on 32-bit vectors.
const WHOLE: &str = "
#include \"whole.hpp\"
bool use_whole(Float3 v) {
    ballistics::fill_path(&v, 1, v, ballistics::best_effort(v, v), ballistics::max_range(v, v));
    return ballistics::Arrow(v, v).update(0.1, ballistics::position_at(v, v, 1.0));
}
";

/// Writes the header, and returns the lines that include it under a namespace of its own.
fn include(workshop: &Workshop, index: usize, code: &str) -> String {
    // `#pragma once` takes files with the same text for one.
    workshop.write(&format!("case{index}.hpp"), &format!("{code}// {index}\n"));
    format!("#define ballistics case{index}\n#include \"case{index}.hpp\"\n#undef ballistics\n")
}

fn compile_and_run(workshop: &Workshop, level: &str, source: &str) -> String {
    workshop.write("driver.hpp", include_str!("driver.hpp"));
    workshop.write("main.cpp", &format!("#include \"driver.hpp\"\n{source}"));
    workshop.run("g++", &FLAGS.split(' ').chain([level, "main.cpp", "-o", "driver"]).collect::<Vec<_>>());
    workshop.run("./driver", &[])
}

fn call(index: usize, case: &Case) -> String {
    let axes = case.axes();
    let kind = if index.is_multiple_of(2) { "FVector".to_owned() } else { format!("Plain{axes}") };
    let vector = |at: usize| format!("at<V>(n, {at})");
    let body = match case.kind {
        Kind::Arrow => format!(
            "Arrow arrow(start, target);
            for (std::size_t i = 6; i < n.size(); i += 4) {{
                const bool has_hit = arrow.update(n[i], at<V>(n, i + 1));
                put(to_vec(arrow.position), {axes});
                if (has_hit) break;
            }}"
        ),
        Kind::Aim | Kind::Lead => {
            let held = case.held().map(|name| format!("s.{name} = n[13];"));
            let moving = case.vector_settings().into_iter();
            let moving = moving.map(|(name, at)| format!("s.{name} = to_vec({});", vector(at)));
            let is_speed = case.held() == Some("speed");
            let high = is_speed.then(|| "s.high = n[14] > 0.0;".to_owned());
            let settings: String = held.into_iter().chain(moving).chain(high).collect();
            let otherwise = format!(
                "put(to_vec(best_effort(start, target, s)), {axes}); put(max_range(start, target, s));"
            );
            format!(
                "Settings s; {settings}
                if (const auto shot = n[12] > 0.0 ? aim_with(start, target, s) : aim({})) {{
                    const V launch = from_vec<V>(to_vec(shot->velocity) + to_vec(at<V>(n, 9)));
                    V path[5];
                    fill_path(path, 5, start, launch, shot->time, s);
                    put(to_vec(shot->velocity), {axes});
                    put(shot->time);
                    put(to_vec(position_at(start, launch, shot->time)), {axes});
                    put(to_vec(path[2]), {axes});
                }} else {{ {} }}",
                case.arguments(vector),
                if is_speed { &otherwise } else { "" },
            )
        }
    };
    format!(
        "namespace case{index} {{ void answer(const Numbers& n) {{
            using V = {kind};
            const V start = at<V>(n, 0), target = at<V>(n, 3);
            {body}
        }} }}\n"
    )
}

#[test]
#[ignore = "compiles C++ with g++"]
fn cpp_agrees_with_the_app() {
    let (cases, workshop) = (cases::all(), Workshop::new("cpp"));
    let (mut source, mut table) = (WHOLE.to_owned(), String::new());
    for (index, case) in cases.iter().enumerate() {
        source += &(include(&workshop, index, &export(&case.scene, "cpp").text) + &call(index, case));
        table += &format!("{{case{index}::answer, case{index}::example}},\n");
    }
    workshop.write("whole.hpp", include_str!("../../assets/code/ballistics.hpp"));
    workshop.write("input.txt", &judge::input(&cases));
    let output = compile_and_run(&workshop, "-O0", &format!("{source}int main() {{ run({{{table}}}); }}\n"));
    judge::check("C++", &cases, &output);
}

/// Some warnings come only from the optimiser. The costs are printed, for `--nocapture`.
#[test]
#[ignore = "compiles C++ with g++"]
fn cpp_compiles_optimised_and_prints_its_cost() {
    let workshop = Workshop::new("cpp-cost");
    let (mut source, mut calls) = (String::new(), String::new());
    let worlds = [
        "",
        "stepper='godot';",
        "stepper='godot'; quadratic-drag=0.005;",
        "stepper='rk4'; dt='1/60'; quadratic-drag=0.005;",
    ];
    let scenes = worlds
        .iter()
        .flat_map(|world| cases::HOLDS.map(|hold| format!("{world} {}", hold.replace("24", "25"))));
    for (index, keys) in scenes.enumerate() {
        source += &include(&workshop, index, &export(&scene(&format!("target=[30,0]; {keys}")), "cpp").text);
        calls += &format!("measure({keys:?}, case{index}::aim<FVector>);\n");
    }
    print!("{}", compile_and_run(&workshop, "-O2", &format!("{source}int main() {{ {calls} }}\n")));
}
