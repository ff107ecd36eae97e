//! Undo and redo.

use std::collections::VecDeque;

use super::{Inputs, Scene};

const DEPTH: usize = 500;

/// Steps are made by [`History::commit`], so a whole drag is one if it is committed once.
#[derive(Debug)]
pub struct History {
    past: VecDeque<Scene>,
    present: Scene,
    future: Vec<Scene>,
    /// Steps that have dropped off the far end of the past.
    forgotten: usize,
}

impl History {
    pub fn new(scene: Scene) -> Self {
        Self { past: VecDeque::new(), present: scene, future: Vec::new(), forgotten: 0 }
    }

    /// Makes a step of whatever changed, and says whether anything did. Changing view is no step.
    pub fn commit(&mut self, scene: &Scene) -> bool {
        if *scene == self.present {
            return false;
        }
        let before = std::mem::replace(&mut self.present, scene.clone());
        let in_this_view = Inputs { view: scene.inputs.view, ..before.inputs.clone() };
        if in_this_view != scene.inputs || before.presentation != scene.presentation {
            self.past.push_back(before);
            self.future.clear();
            if self.past.len() > DEPTH {
                self.past.pop_front();
                self.forgotten += 1;
            }
        }
        true
    }

    /// How many steps lie between the first scene and this one.
    pub fn position(&self) -> usize {
        self.forgotten + self.past.len()
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self, scene: &mut Scene) {
        self.commit(scene);
        if let Some(earlier) = self.past.pop_back() {
            self.future.push(std::mem::replace(&mut self.present, earlier));
            scene.clone_from(&self.present);
        }
    }

    pub fn redo(&mut self, scene: &mut Scene) {
        self.commit(scene);
        if let Some(later) = self.future.pop() {
            self.past.push_back(std::mem::replace(&mut self.present, later));
            scene.clone_from(&self.present);
        }
    }
}
