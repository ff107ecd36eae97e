//! Text that is typed in a field but not yet in the scene, and the commands that wait for it.

use egui::{Context, Id, IdMap, Response};

use super::App;
use super::message::Message;

#[derive(Clone)]
pub struct Draft {
    pub name: String,
    pub text: String,
    /// Until then the text is only a rounding of the value, and is never taken for it.
    pub is_edited: bool,
    pub may_be_negative: bool,
}

/// What a keyboard on the screen must offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keys {
    Letters,
    Digits,
    DigitsAndMinus,
}

/// Call after a frame. `None` unless a field has the focus.
pub fn wanted_keys(ctx: &Context) -> Option<Keys> {
    let number = drafts(ctx, |drafts| drafts.waiting.values().next().map(|draft| draft.may_be_negative));
    let number =
        number.map(|may_be_negative| if may_be_negative { Keys::DigitsAndMinus } else { Keys::Digits });
    number.or(ctx.output(|output| output.ime.map(|_| Keys::Letters)))
}

#[derive(Clone, Default)]
struct Drafts {
    /// From the last frame. Each field takes its own, so what is left has lost its field.
    waiting: IdMap<Draft>,
    renewed: IdMap<Draft>,
    was_refused: bool,
}

fn drafts<R>(ctx: &Context, visit: impl FnOnce(&mut Drafts) -> R) -> R {
    ctx.data_mut(|data| visit(data.get_temp_mut_or_default(Id::NULL)))
}

pub fn take_draft(ctx: &Context, field: Id) -> Option<Draft> {
    drafts(ctx, |drafts| drafts.waiting.remove(&field))
}

pub fn keep_draft(ctx: &Context, field: Id, draft: Draft) {
    drafts(ctx, |drafts| drafts.renewed.insert(field, draft));
}

/// Calls off the commands that were waiting for a value.
pub fn refuse(ctx: &Context) {
    drafts(ctx, |drafts| drafts.was_refused = true);
}

/// For a control that can hide a field or change its units. A tap that begins and ends within one
/// frame is reported in the next, when the field has taken its value.
pub fn clicked(response: &Response) -> bool {
    let (ctx, id) = (&response.ctx, response.id.with("late click"));
    if response.clicked() && drafts(ctx, |drafts| !drafts.waiting.is_empty()) {
        ctx.data_mut(|data| data.insert_temp(id, true));
        ctx.request_repaint();
        return false;
    }
    response.clicked() || ctx.data_mut(|data| data.remove_temp(id)) == Some(true)
}

type Action = Box<dyn FnOnce(&mut App)>;

#[derive(Default)]
pub struct Typing {
    pub(super) is_going_on: bool,
    /// The press that is still held took the focus from a value that was refused, so its click is void.
    is_click_void: bool,
    queue: Vec<Action>,
}

impl App {
    /// Does it at once, or else as soon as what is being typed has reached the scene.
    pub(super) fn after_typing(&mut self, action: impl FnOnce(&mut Self) + 'static) {
        if self.typing.is_click_void {
            return;
        }
        if self.typing.is_going_on { self.typing.queue.push(Box::new(action)) } else { action(self) }
    }

    /// Call when every field of the frame has been shown.
    pub(super) fn finish_typing(&mut self, ctx: &Context) {
        let Drafts { waiting, renewed, mut was_refused } = drafts(ctx, std::mem::take);
        if let Some(Draft { name, text, .. }) = waiting.values().find(|draft| draft.is_edited) {
            self.message = Some(Message::error(format!("{name} was not set to “{text}”: its field closed")));
            was_refused = true;
            ctx.request_repaint();
        }
        let has_draft = !renewed.is_empty();
        drafts(ctx, |drafts| drafts.waiting = renewed);
        let is_held = ctx.input(|input| input.pointer.any_down());
        self.typing.is_click_void = is_held && (was_refused || self.typing.is_click_void);
        if was_refused {
            self.typing.queue.clear();
        }
        if !self.typing.queue.is_empty() {
            ctx.memory_mut(|memory| memory.stop_text_input());
            ctx.request_repaint();
        }
        if !has_draft {
            self.typing.is_going_on = false;
            std::mem::take(&mut self.typing.queue).into_iter().for_each(|action| action(self));
        }
        self.typing.is_going_on = has_draft || ctx.wants_keyboard_input();
    }
}
