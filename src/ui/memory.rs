//! What the user entered and the scene cannot hold for now, such as hills while the ground is flat.
//!
//! It lasts as long as the window, and each opened scene has its own.

use std::collections::HashMap;
use std::hash::Hash;

use egui::{Context, Id};

use crate::scene::settings::SettingError;
use crate::scene::{Inputs, Scene};

/// The scene as it was when each side of each switch was last left.
type Sides = HashMap<(Id, bool), Inputs>;

/// Call at the start of a frame, with the number of the document on show.
pub fn follow(ctx: &Context, document: usize) {
    ctx.data_mut(|data| data.insert_temp(Id::new("document"), document));
}

/// Where egui keeps something for the document on show.
pub fn id(ctx: &Context, name: impl Hash) -> Id {
    Id::new((ctx.data(|data| data.get_temp::<usize>(Id::new("document"))), name))
}

fn sides<R>(ctx: &Context, visit: impl FnOnce(&mut Sides) -> R) -> R {
    let id = id(ctx, "switches");
    ctx.data_mut(|data| visit(data.get_temp_mut_or_default(id)))
}

/// Call when a switch is turned on or off, before anything is dropped. It remembers `inputs`, and returns
/// them as they were when the side that is now entered was left, for the caller to take its part from.
pub fn switch(ctx: &Context, name: impl Hash, is_on: bool, inputs: &Inputs) -> Option<Inputs> {
    let name = Id::new(name);
    let mut earlier = sides(ctx, |sides| {
        sides.insert((name, !is_on), inputs.clone());
        sides.get(&(name, is_on)).cloned()
    })?;
    earlier.set_three_d(inputs.three_d);
    Some(earlier)
}

/// Call before the numbers of `scene` are rescaled by `change`, so that those which come back fit the rest.
pub fn rescale(ctx: &Context, scene: &Scene, change: impl Fn(&Scene) -> Result<Scene, SettingError>) {
    sides(ctx, |sides| {
        sides.retain(|_, inputs| {
            let earlier = Scene { inputs: inputs.clone(), presentation: scene.presentation.clone() };
            change(&earlier).map(|changed| *inputs = changed.inputs).is_ok()
        });
    });
}

/// Two ends that the scene holds in order. They are typed one at a time, and may cross on the way.
/// `edit` is given them as they were entered, and returns them in order.
pub fn ends<T>(ctx: &Context, name: impl Hash, held: &mut T, edit: impl FnOnce(&mut T) -> T)
where
    T: Copy + PartialEq + Send + Sync + 'static,
{
    let id = id(ctx, name);
    let last = ctx.data(|data| data.get_temp::<[T; 2]>(id)).filter(|[_, ordered]| ordered == held);
    let mut entered = last.map_or(*held, |[entered, _]| entered);
    *held = edit(&mut entered);
    ctx.data_mut(|data| data.insert_temp(id, [entered, *held]));
}

/// Enters or leaves 3D.
pub fn set_three_d(ctx: &Context, inputs: &mut Inputs, three_d: bool) {
    inputs.three_d = true;
    match switch(ctx, "3D", three_d, inputs) {
        Some(earlier) if three_d => inputs.take_depth_from(earlier),
        _ => inputs.turn_to_x(),
    }
    inputs.set_three_d(three_d);
}
