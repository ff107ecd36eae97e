//! Every line that the log panel offers is run, and what it prints is read back as a log.
//! Unity, Unreal, Roblox and Godot's C# are stand-ins with the engine's own names and types.

use std::fs;
use std::process::{Command, Stdio};

use arclab::log::{self, printing::PRINTERS};
use arclab::physics::fit::Clock;
use glam::DVec3;

/// Each program prints this flight for t = 0, 0.125, … 0.875. The numbers are exact in 32 bits.
fn position(t: f64) -> DVec3 {
    DVec3::new(1200.5 + 14.0 * t, 3.0 * t - 8.0 * t * t, -2.0 - 5.0 * t)
}
const POSITION: &str = "1200.5 + 14.0 * t, 3.0 * t - 8.0 * t * t, -2.0 - 5.0 * t";

/// The line goes at `LINE`, and the flight's three expressions at `POSITION`.
struct Program {
    file: &'static str,
    source: &'static str,
    command: &'static str,
}

// Both C# programs run in German, which has a decimal comma.
const UNITY: &str = r#"
struct Vector3 {
    public float x, y, z;
    public Vector3(double a, double b, double c) { x = (float)a; y = (float)b; z = (float)c; }
}
static class Debug {
    public static void Log(object message) {
        System.Console.WriteLine(message + "\nUnityEngine.Debug:Log (object)\nBall:FixedUpdate () (at Assets/Ball.cs:21)\n");
    }
}
class Ball {
    static void Main() {
        System.Threading.Thread.CurrentThread.CurrentCulture = new System.Globalization.CultureInfo("de-DE");
        for (float t = 0; t < 1; t += 0.125f) { var p = new Vector3(POSITION); LINE }
    }
}"#;

const GODOT_CSHARP: &str = r#"
struct Vector3 {
    public float X, Y, Z;
    public Vector3(double x, double y, double z) { X = (float)x; Y = (float)y; Z = (float)z; }
}
static class GD {
    public static void Print(string what) { System.Console.WriteLine(what); }
}
class Ball {
    static void Main() {
        System.Threading.Thread.CurrentThread.CurrentCulture = new System.Globalization.CultureInfo("de-DE");
        for (double t = 0; t < 1; t += 0.125) { var p = new Vector3(POSITION); LINE }
    }
}"#;

/// As in Unreal, the format must be wide, and the log file gives each line a date and a frame.
const UNREAL: &str = r#"
#include <cwchar>
struct FVector { double X, Y, Z; };
struct FLogCategory {} LogTemp;
namespace ELogVerbosity { enum Type { Fatal, Error, Warning, Display, Log, Verbose }; }
int Frame = 412;
#define TEXT(text) L##text
#define UE_LOG(Category, Verbosity, Format, ...) { \
    (void)Category; (void)ELogVerbosity::Verbosity; Frame++; \
    wprintf(L"[2025.03.01-10.15.42:%03d][%3d]%s: %s: ", Frame, Frame, #Category, #Verbosity); \
    wprintf(Format, __VA_ARGS__); wprintf(L"\n"); }
int main() {
    for (float t = 0; t < 1; t += 0.125f) { FVector p{POSITION}; LINE }
}"#;

const CPP: &str = "
#include <cstdio>
struct Vector { double x, y, z; };
int main() {
    for (float t = 0; t < 1; t += 0.125f) { Vector p{POSITION}; LINE }
}";

const RUST: &str = "
struct Vec3 { x: f32, y: f32, z: f32 }
fn main() {
    for t in (0..8).map(|step| step as f32 / 8.0) {
        let (x, y, z) = (POSITION);
        let p = Vec3 { x, y, z };
        LINE
    }
}";

const GDSCRIPT: &str = "extends SceneTree
func _init():
    for step in range(8):
        var t = step / 8.0
        var p = Vector3(POSITION)
        LINE
    quit()
";

const JAVASCRIPT: &str =
    "for (let t = 0; t < 1; t += 0.125) { const [x, y, z] = [POSITION], p = { x, y, z }; LINE }";

const PYTHON: &str = "
from collections import namedtuple
for t in (step / 8 for step in range(8)):
    p = namedtuple('Vector', 'x y z')(POSITION)
    LINE
";

const LUA: &str = "for t = 0, 0.875, 0.125 do local p = {}; p.x, p.y, p.z = POSITION; LINE end";

/// Roblox's `Vector3` is Luau's own vector.
const ROBLOX: &str = "for t = 0, 0.875, 0.125 do local p = vector.create(POSITION); LINE end";

/// With a metre of 32 pixels, a body keeps its position exactly.
const LOVE: &str = "
love.physics.setMeter(32)
local body = love.physics.newBody(love.physics.newWorld(), 0, 0, 'dynamic')
for t = 0, 0.875, 0.125 do local x, y = POSITION; body:setPosition(x, y); LINE end
os.exit(0)";
const LOVE_SETTINGS: &str = "function love.conf(t)
    for _, name in ipairs({'window', 'graphics', 'audio', 'sound', 'joystick'}) do t.modules[name] = false end
end";

fn program(printer: &str) -> Program {
    let mono = "mcs main.cs && mono main.exe";
    let gcc = "g++ -Wall -Werror main.cpp && ./a.out";
    let (file, source, command) = match printer {
        "Unity C#" => ("main.cs", UNITY, mono),
        "Godot C#" => ("main.cs", GODOT_CSHARP, mono),
        "GDScript" => ("main.gd", GDSCRIPT, "godot3-server -s main.gd"),
        "Unreal C++" => ("main.cpp", UNREAL, gcc),
        "C++" => ("main.cpp", CPP, gcc),
        "Rust" => ("main.rs", RUST, "rustc main.rs && ./main"),
        "JavaScript" => ("main.js", JAVASCRIPT, "node main.js"),
        "Python" => ("main.py", PYTHON, "python3 main.py"),
        "Lua" => ("main.lua", LUA, "lua5.1 main.lua"),
        "Roblox" => ("main.luau", ROBLOX, r#""$TOOLS/checkers/bin/luau" main.luau"#),
        "LÖVE" => ("main.lua", LOVE, "love ."),
        _ => panic!("no program runs the line for {printer}"),
    };
    Program { file, source, command }
}

fn output(program: &Program, line: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let source = program.source.replace("POSITION", POSITION).replace("LINE", line);
    fs::write(folder.path().join(program.file), source).unwrap();
    fs::write(folder.path().join("conf.lua"), LOVE_SETTINGS).unwrap();
    // Godot hangs on a broken script.
    let mut command = Command::new("timeout");
    command.args(["120", "sh", "-c", program.command]).current_dir(folder.path()).stdin(Stdio::null());
    let output = command.env("TOOLS", concat!(env!("CARGO_MANIFEST_DIR"), "/target")).output().unwrap();
    assert!(output.status.success(), "{line}\n{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn assert_logs_the_flight(program: &Program, line: &str, has_z: bool) {
    let log = log::read(&output(program, line)[..]).unwrap_or_else(|error| panic!("{line}: {error}")).log;
    let expected: Vec<_> = (0..8).map(|step| f64::from(step) / 8.0).collect();
    let positions = expected.iter().map(|&t| if has_z { position(t) } else { position(t).with_z(0.0) });
    assert_eq!(log.positions, positions.collect::<Vec<_>>(), "{line}");
    assert!(matches!(&log.clock, Clock::Seconds { times, .. } if *times == expected), "{line}: {log:?}");
    assert_eq!((log.three_d, log.decimals), (has_z, 5), "{line}");
}

#[test]
#[ignore = "needs Mono, g++, Node, Python, Lua, Luau, LÖVE and Godot 3"]
fn every_line_prints_a_log_that_is_read() {
    for printer in PRINTERS {
        for wants_z in [false, true] {
            let has_z = printer.fixed_z.unwrap_or(wants_z);
            assert_logs_the_flight(&program(printer.name), &printer.line(wants_z), has_z);
        }
    }
}

#[test]
#[ignore = "needs the Godot that .ci/godot4 unpacks"]
fn the_gdscript_line_runs_in_godot4() {
    let printer = PRINTERS.iter().find(|printer| printer.name == "GDScript").unwrap();
    let program =
        Program { command: r#""$TOOLS/godot4/godot" --headless -s main.gd"#, ..program(printer.name) };
    for has_z in [false, true] {
        assert_logs_the_flight(&program, &printer.line(has_z), has_z);
    }
}
