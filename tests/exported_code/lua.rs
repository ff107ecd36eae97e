use crate::cases::{self, Case, Kind};
use crate::workshop::Workshop;
use crate::{export, judge, scene};

const COST: &str = r#"
local aim, calls, began = require("timed").aim, 0, os.clock()
repeat
    assert(aim({ x = 0, y = 0 }, { x = 30, y = 0 }))
    calls = calls + 1
until os.clock() > began + 0.1
io.write(("%9.1f us"):format((os.clock() - began) / calls * 1e6))
"#;

fn row(case: &Case) -> String {
    let vectors =
        case.vector_settings().into_iter().map(|(name, at)| format!("{{ name = {name:?}, at = {at} }}"));
    format!(
        "{{ axes = {}, is_arrow = {}, held = {:?}, vectors = {{ {} }} }},\n",
        case.axes(),
        case.kind == Kind::Arrow,
        case.held().unwrap_or_default(),
        vectors.collect::<Vec<_>>().join(", "),
    )
}

#[test]
#[ignore = "runs lua5.1 and luacheck"]
fn lua_agrees_with_the_app() {
    let (cases, workshop) = (cases::all(), Workshop::new("lua"));
    for (index, case) in cases.iter().enumerate() {
        workshop.write(&format!("case{index}.lua"), &export(&case.scene, "lua").text);
    }
    workshop.write("whole.lua", include_str!("../../assets/code/ballistics.lua"));
    workshop.write("cases.lua", &format!("return {{\n{}}}\n", cases.iter().map(row).collect::<String>()));
    workshop.write("driver.lua", include_str!("driver.lua"));
    workshop.write("input.txt", &judge::input(&cases));
    judge::check("Lua", &cases, &workshop.run("lua5.1", &["driver.lua"]));
    // A generated line is as long as the scene's numbers make it.
    workshop.run("luacheck", &[".", "--std", "lua51", "--no-max-line-length", "--quiet", "--no-color"]);
}

#[test]
#[ignore = "runs lua5.1"]
fn lua_prints_its_cost() {
    let workshop = Workshop::new("lua-cost");
    for world in ["", "stepper='godot';", "stepper='godot'; quadratic-drag=0.005;"] {
        for arc in ["low", "high"] {
            let keys = format!("{world} target=[30,0]; speed=25; arc='{arc}'");
            workshop.write("timed.lua", &export(&scene(&keys), "lua").text);
            println!("{}: {keys}", workshop.run("lua5.1", &["-e", COST]));
        }
    }
}
