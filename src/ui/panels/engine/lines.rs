//! The lines that can be added to a loop, and their values.

use egui::{Align, Button, Rect, Ui, WidgetInfo, WidgetType, vec2};
use glam::DVec3;

use crate::physics::model::lines::Lines;
use crate::physics::model::stepper::StepperKind;
use crate::scene::limits::{self, Limit};
use crate::scene::{Engine, Inputs};
use crate::ui::form::{Form, Number};
use crate::ui::theme::{self, GAP};
use crate::ui::{typing, widgets};
use crate::units::{Quantity, read_back, significant};

/// The room that the list of lines to add takes while it is closed.
pub const ADD_WIDTH: f32 = 104.0;
/// An acceleration per frame is long, and would lose its unit in the usual field.
const VALUE_WIDTH: f32 = 120.0;

#[derive(Clone, Copy)]
enum Line {
    FallGravity,
    Push,
    HorizontalDamping,
    Braking,
    FallCap,
    SpeedCap,
}

impl Line {
    const ALL: [(Self, &str, &str); 6] = [
        (Self::FallGravity, "Fall gravity", "Another gravity on the way down"),
        (Self::Push, "Push", "A constant acceleration, such as a game's wind"),
        (Self::HorizontalDamping, "Horizontal damping", "As in v.x *= 0.99"),
        (Self::Braking, "Braking", "Slows the horizontal speed steadily, down to zero"),
        (Self::FallCap, "Cap on the fall", "It falls no faster than this"),
        (Self::SpeedCap, "Cap on the speed", "It flies no faster than this"),
    ];

    /// Every line but the push has one number.
    fn number(self, lines: &mut Lines) -> Option<(&mut Option<f64>, Quantity, Limit)> {
        Some(match self {
            Self::Push => return None,
            Self::FallGravity => (&mut lines.fall_gravity, Quantity::Acceleration, limits::GRAVITY),
            Self::HorizontalDamping => {
                (&mut lines.horizontal_damping, Quantity::Plain(" /s"), limits::DAMPING)
            }
            Self::Braking => (&mut lines.braking, Quantity::Acceleration, limits::GRAVITY),
            Self::FallCap => (&mut lines.fall_speed_cap, Quantity::Speed, limits::SPEED),
            Self::SpeedCap => (&mut lines.speed_cap, Quantity::Speed, limits::SPEED),
        })
    }

    fn is_in(self, mut lines: Lines) -> bool {
        let has_push = lines.push.is_some();
        self.number(&mut lines).map_or(has_push, |(value, ..)| value.is_some())
    }

    /// `None` removes the line. A push is set along x.
    fn set(self, lines: &mut Lines, to: Option<f64>) {
        match self.number(lines) {
            Some((value, _, limit)) => *value = to.map(|to| limit.clamp(to)),
            None => lines.push = to.map(|to| DVec3::X * limits::ACCELERATION.clamp(to)),
        }
    }

    /// A first value, small enough to keep most shots and large enough to be seen at the scene's scale.
    fn usual(self, inputs: &Inputs) -> f64 {
        let gravity = inputs.world.gravity;
        let needed = (gravity * inputs.start.distance(inputs.target)).sqrt();
        let speed = inputs.fixed_speed().unwrap_or(needed);
        let round = |value: f64| read_back(&significant(value, 1)).unwrap_or(value);
        match self {
            Self::FallGravity => 1.5 * gravity,
            Self::Push | Self::Braking => round(gravity / 10.0),
            Self::HorizontalDamping => 0.1,
            Self::FallCap => round(speed / 4.0),
            Self::SpeedCap => speed,
        }
    }
}

/// The list of the lines that the loop lacks.
pub fn add(ui: &mut Ui, inputs: &mut Inputs) {
    let lines = inputs.engine.stepping.lines;
    let lacking: Vec<_> = Line::ALL.into_iter().filter(|(line, ..)| !line.is_in(lines)).collect();
    if lacking.is_empty() {
        return;
    }
    let list = widgets::drop_down("add a line", ADD_WIDTH, "Add a line").show_ui(ui, |ui| {
        for (line, name, meaning) in lacking {
            if ui.selectable_label(false, name).on_hover_text(meaning).clicked() {
                let value = line.usual(inputs);
                line.set(&mut inputs.engine.stepping.lines, Some(value));
            }
        }
    });
    list.response.widget_info(|| WidgetInfo::labeled(WidgetType::ComboBox, true, "Add a line"));
}

/// A row for each line that the loop has, with its value and a button that removes it.
pub fn values(ui: &mut Ui, form: &mut Form, engine: &mut Engine) {
    for (line, name, _) in Line::ALL {
        if !line.is_in(engine.stepping.lines) {
            continue;
        }
        ui.push_id(name, |ui| {
            let row = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), theme::row_height(ui)));
            ui.scope(|ui| {
                ui.set_max_width((row.width() - theme::row_height(ui) - GAP / 2.0).max(0.0));
                value(ui, form, line, name, engine);
            });
            let remove = widgets::within(ui, row, Align::Max, |ui| {
                ui.spacing_mut().button_padding.x = 0.0;
                ui.add(Button::new("×").min_size(vec2(theme::row_height(ui), theme::row_height(ui))))
            });
            let words = format!("Remove {}", name.to_lowercase());
            remove.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &words));
            if typing::clicked(&remove.on_hover_text(words)) {
                line.set(&mut engine.stepping.lines, None);
            }
        });
    }
}

fn value(ui: &mut Ui, form: &mut Form, line: Line, name: &str, engine: &mut Engine) {
    let (stepping, is_damping) = (engine.stepping, matches!(line, Line::HorizontalDamping));
    let counts_frames = form.units.per_frame && engine.stepper.kind == StepperKind::Own;
    let lines = &mut engine.stepping.lines;
    if let Some((Some(value), quantity, limit)) = line.number(lines) {
        form.damped = is_damping.then_some(stepping);
        form.typed_in_width(ui, Number { name, quantity, limit }, value, VALUE_WIDTH);
        form.damped = None;
        if is_damping && counts_frames {
            super::factor(ui, form, "Each frame, v.x *=", stepping, value);
        }
    } else if let Some(push) = &mut lines.push {
        form.vector(ui, Number { name, quantity: Quantity::Acceleration, limit: limits::ACCELERATION }, push);
    }
}
