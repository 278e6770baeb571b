//! What stands in for the window: an egui context that is given events and read as a screen reader
//! would read it.

use std::sync::Arc;

use bevy::prelude::{Resource, World};
use bevy_egui::egui::epaint::ClippedShape;
use bevy_egui::egui::mutex::Mutex;
use bevy_egui::egui::os::OperatingSystem;
use bevy_egui::egui::style::ScrollAnimation;
use bevy_egui::egui::{
    Context, Event, Galley, Key, Modifiers, OutputCommand, PointerButton, Pos2, RawInput, Rect,
    Shape, Vec2, vec2,
};
use egui_kittest::{Node, kittest};
use sandtable::app::frame::draw_panels;

#[derive(Resource)]
pub struct Monitor {
    pub context: Context,
    /// The input of the next pass.
    pub input: RawInput,
    /// Events that are each to have a frame of their own.
    queue: Mutex<Vec<Event>>,
    tree: Option<kittest::State>,
    /// The width and the height of the last picture that was put on the clipboard.
    pub copied_picture: Option<[usize; 2]>,
    pub cut_off_words: Vec<String>,
    pub texts: Vec<Arc<Galley>>,
}

impl Monitor {
    pub fn new() -> Self {
        let context = Context::default();
        context.set_os(OperatingSystem::Nix);
        context.enable_accesskit();
        context.all_styles_mut(|style| style.scroll_animation = ScrollAnimation::none());
        let mut monitor = Self {
            context,
            input: RawInput::default(),
            queue: Mutex::default(),
            tree: None,
            copied_picture: None,
            cut_off_words: Vec::new(),
            texts: Vec::new(),
        };
        monitor.set_size(vec2(1280.0, 720.0));
        monitor
    }

    /// The system that runs one of egui's passes, as bevy_egui does in the real window.
    pub fn run_pass(world: &mut World) {
        let mut monitor = world.resource_mut::<Self>();
        // It is long enough between passes that no two clicks make a double click.
        monitor.input.predicted_dt = 0.3;
        let input = monitor.input.take();
        let context = monitor.context.clone();
        let mut output = context.run_ui(input, |ui| draw_panels(world, ui.ctx()));
        output.textures_delta.clear();
        for command in &output.platform_output.commands {
            if let OutputCommand::CopyImage(image) = command {
                world.resource_mut::<Self>().copied_picture = Some(image.size);
            }
        }
        world.resource_mut::<Self>().cut_off_words = cut_off_words(&output.shapes);
        let texts = output
            .shapes
            .iter()
            .filter_map(|clipped| match &clipped.shape {
                Shape::Text(text) => Some(text.galley.clone()),
                _ => None,
            });
        world.resource_mut::<Self>().texts = texts.collect();
        let update = output.platform_output.accesskit_update.take().unwrap();
        match &mut world.resource_mut::<Self>().tree {
            Some(tree) => tree.update(update),
            none => *none = Some(kittest::State::new(update)),
        }
    }

    pub fn set_size(&mut self, size: Vec2) {
        self.input.screen_rect = Some(Rect::from_min_size(Pos2::ZERO, size));
    }

    /// The root of the accessibility tree.
    pub fn root(&self) -> Node<'_> {
        let tree = self.tree.as_ref().expect("a frame has been drawn");
        Node::new(tree.root(), &self.queue, self.context.pixels_per_point())
    }

    pub fn take_events(&self) -> Vec<Event> {
        std::mem::take(&mut self.queue.lock())
    }

    pub fn event(&self, event: Event) {
        self.queue.lock().push(event);
    }

    pub fn key(&self, modifiers: Modifiers, key: Key, pressed: bool) {
        self.event(Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        });
    }

    pub fn key_press(&self, key: Key) {
        self.key_press_modifiers(Modifiers::NONE, key);
    }

    pub fn key_press_modifiers(&self, modifiers: Modifiers, key: Key) {
        if modifiers.any() {
            self.event(Event::ModifiersChanged(modifiers));
        }
        self.key(modifiers, key, true);
        self.key(modifiers, key, false);
        if modifiers.any() {
            self.event(Event::ModifiersChanged(Modifiers::NONE));
        }
    }

    pub fn hover_at(&self, pos: Pos2) {
        self.event(Event::PointerMoved(pos));
    }

    pub fn drag_at(&self, pos: Pos2) {
        self.button(pos, true);
    }

    pub fn drop_at(&self, pos: Pos2) {
        self.button(pos, false);
        self.event(Event::PointerGone);
    }

    fn button(&self, pos: Pos2, pressed: bool) {
        self.event(Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        });
    }
}

fn cut_off_words(shapes: &[ClippedShape]) -> Vec<String> {
    let mut words = Vec::new();
    for ClippedShape { clip_rect, shape } in shapes {
        let Shape::Text(text) = shape else { continue };
        let ink = text.visual_bounding_rect();
        let is_clipped = ink.is_positive() && !clip_rect.expand(1.0).contains_rect(ink);
        if is_clipped || text.galley.elided {
            words.push(text.galley.text().to_owned());
        }
    }
    words
}
