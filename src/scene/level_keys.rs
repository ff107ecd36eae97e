//! The keys of the ground and of bounces.

use glam::DVec2;
use toml::Value;

use super::key::{Field, Kind};
use super::limits::{BOUNCES, FRICTION, MAX_TERRAIN_POINTS, POSITION, RESTITUTION, SLOPE};
use super::values::{self, Read};
use super::{Material, Scene};
use crate::physics::model::terrain::Ground;

/// Each of the two keys of a plane keeps what the other has read.
fn set_plane(scene: &mut Scene, new_height: Option<f64>, new_slope: Option<f64>) {
    let (height, slope) = plane(scene).unwrap_or_default();
    scene.inputs.obstacles.ground =
        Some(Ground::Plane { height: new_height.unwrap_or(height), slope: new_slope.unwrap_or(slope) });
}

fn plane(scene: &Scene) -> Option<(f64, f64)> {
    if let Some(Ground::Plane { height, slope }) = scene.inputs.obstacles.ground {
        Some((height, slope))
    } else {
        None
    }
}

fn material(scene: &mut Scene) -> &mut Material {
    scene.inputs.material.get_or_insert(Material::USUAL)
}

pub const GROUND: Field = Field {
    kind: Kind::Number(POSITION),
    read: |scene, value| values::number(value, POSITION).map(|height| set_plane(scene, Some(height), None)),
    write: |scene| plane(scene).map(|(height, _)| height.into()),
};

pub const TILT: Field = Field {
    kind: Kind::Number(SLOPE),
    read: |scene, value| values::number(value, SLOPE).map(|slope| set_plane(scene, None, Some(slope))),
    write: |scene| plane(scene).filter(|(_, slope)| *slope != 0.0).map(|(_, slope)| slope.into()),
};

pub const TERRAIN: Field = Field {
    kind: Kind::Points,
    read: |scene, value| hills(value).map(|hills| scene.inputs.obstacles.ground = Some(hills)),
    write: |scene| match &scene.inputs.obstacles.ground {
        Some(Ground::Hills(points)) => {
            Some(points.iter().map(|point| point.to_array().to_vec()).collect::<Vec<_>>().into())
        }
        _ => None,
    },
};

fn hills(value: &Value) -> Read<Ground> {
    let point = |value: &Value| match values::vector(value, POSITION)? {
        (point, false) => Ok(point.truncate()),
        _ => values::wrong_type("points of two numbers (x, y), since the ground is endless along z", value),
    };
    let mut points: Vec<DVec2> = values::list(value, MAX_TERRAIN_POINTS, point)?;
    // They may be listed from either end.
    if points
        .first()
        .zip(points.last())
        .ok_or("needs at least one point".to_owned())
        .map(|(first, last)| first.x > last.x)?
    {
        points.reverse();
    }
    match points.windows(2).find(|pair| pair[1].x <= pair[0].x) {
        Some(pair) => Err(format!(
            "must go one way along x, but x = {} follows x = {}; use a wall for a cliff",
            pair[1].x, pair[0].x
        )),
        None => Ok(Ground::Hills(points)),
    }
}

pub const ELASTICITY: Field = Field {
    kind: Kind::Number(RESTITUTION),
    read: |scene, value| values::number(value, RESTITUTION).map(|read| material(scene).restitution = read),
    write: |scene| scene.inputs.material.map(|material| material.restitution.into()),
};

pub const GRIP: Field = Field {
    kind: Kind::Number(FRICTION),
    read: |scene, value| values::number(value, FRICTION).map(|read| material(scene).friction = read),
    write: |scene| scene.inputs.material.map(|material| material.friction.into()),
};

pub const MOST_BOUNCES: Field = Field {
    kind: Kind::Number(BOUNCES),
    read: |scene, value| match values::number(value, BOUNCES)? {
        count if count.fract() == 0.0 => {
            material(scene).bounces = count as usize;
            Ok(())
        }
        _ => values::wrong_type("a whole number", value),
    },
    write: |scene| scene.inputs.material.map(|material| (material.bounces as i64).into()),
};
