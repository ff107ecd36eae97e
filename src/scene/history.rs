//! Undo and redo.

use std::collections::VecDeque;

use super::Scene;

const DEPTH: usize = 500;

#[derive(Debug)]
struct Step {
    scene: Scene,
    /// Which of the scenes that were opened this is a state of.
    document: usize,
}

/// Steps are made by [`History::commit`], so a whole drag is one if it is committed once.
#[derive(Debug)]
pub struct History {
    past: VecDeque<Step>,
    present: Step,
    future: Vec<Step>,
}

impl History {
    pub fn new(scene: Scene) -> Self {
        Self { past: VecDeque::new(), present: Step { scene, document: 0 }, future: Vec::new() }
    }

    /// Makes a step of whatever changed, and says whether anything did. Changing view is no step.
    pub fn commit(&mut self, scene: &Scene) -> bool {
        if *scene == self.present.scene {
            return false;
        }
        if scene.is_same_but_for_view(&self.present.scene) {
            self.present.scene.clone_from(scene);
        } else {
            self.open(scene, self.document());
        }
        true
    }

    /// Makes a step to a scene of this document.
    pub fn open(&mut self, scene: &Scene, document: usize) {
        self.past.push_back(std::mem::replace(&mut self.present, Step { scene: scene.clone(), document }));
        self.future.clear();
        if self.past.len() > DEPTH {
            self.past.pop_front();
        }
    }

    pub fn document(&self) -> usize {
        self.present.document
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
            scene.clone_from(&self.present.scene);
        }
    }

    pub fn redo(&mut self, scene: &mut Scene) {
        self.commit(scene);
        if let Some(later) = self.future.pop() {
            self.past.push_back(std::mem::replace(&mut self.present, later));
            scene.clone_from(&self.present.scene);
        }
    }
}
