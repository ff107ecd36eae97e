//! The scenes that are exported, and the other targets on which their code is tried.

use arclab::physics::aim::Arcs;
use arclab::physics::arrow::ArrowKind;
use arclab::physics::arrow::bezier::Control;
use arclab::physics::stepper::STEPPERS;
use arclab::scene::{Scene, TargetMotion, View};
use glam::DVec3;

use crate::{scene, titled};

pub const HOSTILE_TITLE: &str =
    "\"a\" <b> */ {{speed}} <<x:y>>\nboom(\r}\u{85})\u{2028}]\u{2029}(\u{202e}\u{2066}\0\u{1a} é \\";

pub const HOLDS: [&str; 6] =
    ["speed=24; arc='low'", "speed=24; arc='high'", "angle=50", "time=1.7", "apex=9", "min-speed=true"];
const UNITS: [&str; 3] = ["", "units='pixels'; y-down=true; radians=true", "units='feet'"];
const WORLDS: [&str; 7] = [
    "target=[30,0]",
    "target=[24,2,-18]",
    "target=[30,0]; linear-drag=0.15; wind=[-3,1]",
    "target=[30,0]; target-velocity=[-2,0.5]",
    "target=[24,2,18]; target-velocity=[1,0,-2]; shooter-velocity=[3,1,0]; linear-drag=0.1; wind=[2,0,3]",
    "target=[30,0]; stepper='godot'",
    "target=[24,2,18]; stepper='physx'; shooter-velocity=[0,-1,2]; linear-drag=0.1; wind=[2,0,3]",
];
const FOUR_HITS: &str = "target=[10,10]; target-velocity=[-10,-25]; speed=10";
const CORNERS: [&str; 15] = [
    "target=[0,10]; angle=90",
    "target=[30,0]; angle=60; stepper='physx'; linear-drag=0.2; arc='high'",
    "target=[30,0]; speed=20; gravity=0",
    "target=[30,0]; speed=20; linear-drag=1e-9",
    "target=[30,0]; speed=60; linear-drag=1.5; arc='high'",
    "target=[30,0]; speed=900; stepper='physx'",
    "target=[30,0]; speed=20; stepper='godot'; view='simulate'; simulate-arc='high'",
    "target=[30,0]; speed=20; wall=[14,0,16,6]",
    "target=[0,10]; speed=20; arc='high'",
    "target=[0,0]; speed=20",
    "target=[30,8]; apex=8",
    "target=[30,-12]; angle=-10; stepper='jolt'",
    "target=[30,-5]; angle=0; stepper='box2d2'",
    "target=[30,0]; angle=45; stepper='godot'",
    "target=[30,0]; angle=45",
];
const ARROWS: [&str; 10] = [
    "arrow='bezier'",
    "arrow='bezier'; control=[10,14]",
    "arrow='bezier'; constant-speed=true",
    "arrow='bezier'; constant-speed=true; control=[36,9]",
    "arrow='chase'",
    "arrow='chase'; control=[10,14]; arrow-speed=25; climb-multiplier=0.7",
    "arrow='steered'",
    "arrow='steered'; steered-pace=17",
    "arrow='lead'",
    "arrow='lead'; linear-drag=0.1; wind=[2,0]",
];

/// Which functions the exported code offers.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Aim,
    Lead,
    Arrow,
    Baked,
}

pub struct Case {
    pub keys: String,
    pub scene: Scene,
    pub kind: Kind,
    /// The scene itself, and then others that the same code must serve.
    pub trials: Vec<Scene>,
}

pub fn all() -> Vec<Case> {
    let mut keys = Vec::new();
    for (w, world) in WORLDS.iter().enumerate() {
        for (h, hold) in HOLDS.iter().enumerate() {
            keys.extend([0, 1].map(|turn| format!("{world}; {hold}; {}", UNITS[(w + h + turn) % 3])));
        }
    }
    for (s, stepper) in STEPPERS.iter().enumerate() {
        for (h, hold) in HOLDS.iter().enumerate() {
            let damping = match stepper.key {
                // On their defaults the target is out of reach.
                "matter" | "minecraft" => "gravity=9.81; damping=0.2",
                _ if (s + h) % 3 == 0 => "",
                _ => "damping=0.2",
            };
            keys.push(format!(
                "target=[30,0]; stepper='{}'; {damping}; {hold}; {}",
                stepper.key,
                UNITS[s % 3]
            ));
        }
    }
    keys.extend(CORNERS.map(String::from));
    // At the edge of reach both arcs lie between two samples of the search.
    for world in ["stepper='godot'", "linear-drag=0.2"] {
        let least =
            scene(&format!("{world}; min-speed=true")).inputs.problem().solve(Arcs::Low).unwrap()[0].speed();
        keys.extend(["low", "high"].map(|arc| format!("{world}; speed={}; arc='{arc}'", least * 1.0005)));
    }
    // The wall stops only the quickest of the four.
    keys.extend(["arc='low'", "arc='high'", "wall=[4,-3,4.5,-1]"].map(|arc| format!("{FOUR_HITS}; {arc}")));
    for arrow in ARROWS {
        let places = ["target=[30,0]", "start=[1,2]; target=[30,0]", "target=[24,1,18]"];
        keys.extend(places.iter().zip(UNITS).map(|(place, units)| format!("{place}; {arrow}; {units}")));
    }
    keys.extend(UNITS.map(|units| format!("target=[30,0]; speed=25; quadratic-drag=0.005; {units}")));
    keys.into_iter().map(Case::new).collect()
}

/// The steppers whose loops the templates cannot write.
const NO_TEMPLATE: [&str; 4] = ["fitted", "unreal", "minecraft", "forward-euler"];

impl Case {
    pub fn new(keys: String) -> Self {
        let scene = titled(HOSTILE_TITLE, scene(&keys));
        let kind = match (scene.inputs.view, scene.inputs.arrows.chosen) {
            _ if scene.inputs.world.quadratic_drag > 0.0 => Kind::Baked,
            _ if scene.inputs.engine.aimed_for && NO_TEMPLATE.contains(&scene.inputs.engine.stepper.key) => {
                Kind::Baked
            }
            (View::Arrow, ArrowKind::Lead) => Kind::Lead,
            (View::Arrow, _) => Kind::Arrow,
            _ => Kind::Aim,
        };
        let others = match kind {
            Kind::Baked => Vec::new(),
            Kind::Aim if keys.contains(FOUR_HITS) => vec![moved(&scene, [0.0; 3], [10.1, 10.2, 0.0])],
            Kind::Aim => other_targets(&scene),
            Kind::Lead | Kind::Arrow => other_motions(&scene),
        };
        Self { trials: [vec![scene.clone()], others].concat(), keys, scene, kind }
    }

    pub fn axes(&self) -> usize {
        if self.scene.inputs.three_d { 3 } else { 2 }
    }

    /// Which of a trial's first four vectors the aiming function takes.
    pub fn arguments(&self, vector: impl Fn(usize) -> String) -> String {
        let has_moving_target = self.kind == Kind::Lead || self.scene.inputs.target_velocity != DVec3::ZERO;
        let taken = [true, true, has_moving_target, self.scene.inputs.shooter_velocity != DVec3::ZERO];
        (0..4).filter(|&index| taken[index]).map(|index| vector(3 * index)).collect::<Vec<_>>().join(", ")
    }
}

fn moved(scene: &Scene, start: [f64; 3], target: [f64; 3]) -> Scene {
    let mut moved = scene.clone();
    (moved.inputs.start, moved.inputs.target) = (start.into(), target.into());
    if let Control::At(point) = &mut moved.inputs.arrows.tuning.control {
        *point += moved.inputs.start - scene.inputs.start;
    }
    moved.inputs.set_three_d(scene.inputs.three_d);
    moved
}

/// Left and right, up and down, near, out of reach, and then at random.
fn other_targets(scene: &Scene) -> Vec<Scene> {
    let chosen = [
        ([0.0, 0.0, 0.0], [-30.0, 0.0, 0.0]),
        ([5.0, 2.0, -3.0], [31.0, 6.0, 9.0]),
        ([-4.0, 7.0, 1.0], [-25.0, -6.0, -14.0]),
        ([0.0, 0.0, 0.0], [1.0, 0.25, 0.5]),
        ([0.0, 0.0, 0.0], [12.0, 45.0, 3.0]),
    ];
    let mut random = fastrand::Rng::with_seed(7);
    let mut point = |reach: f64| [1.0, 0.4, 0.6].map(|share| (2.0 * random.f64() - 1.0) * reach * share);
    let places = chosen.into_iter().chain(std::iter::repeat_with(|| (point(5.0), point(28.0))).take(15));
    let trial = |(start, target)| {
        let mut trial = moved(scene, start, target);
        trial.inputs.target_velocity *= -0.7;
        trial.inputs.shooter_velocity *= 1.3;
        trial
    };
    places.map(trial).collect()
}

fn other_motions(scene: &Scene) -> Vec<Scene> {
    let motions = [TargetMotion::Constant, TargetMotion::Patrol, TargetMotion::Circle, TargetMotion::Rush];
    let trial = |motion| {
        let mut trial = moved(scene, [3.0, 1.0, -2.0], [-26.0, 4.0, 6.0]);
        (trial.inputs.arrows.motion, trial.inputs.target_velocity) = (motion, DVec3::new(3.0, -1.0, 0.0));
        trial
    };
    motions.map(trial).into()
}
