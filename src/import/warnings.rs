//! What a reader left out of a file that it could still use.

const MOST: usize = 20;

/// Each is told once, and a file with very many is cut short.
#[derive(Default)]
pub struct Warnings(Vec<String>);

impl Warnings {
    pub fn add(&mut self, warning: impl Into<String>) {
        let warning = warning.into();
        if self.0.contains(&warning) {
            return;
        }
        if self.0.len() < MOST {
            self.0.push(warning);
        } else if self.0.len() == MOST {
            self.0.push("more is left out than can be listed".into());
        }
    }

    pub fn texture_left_out(&mut self, name: &str, cause: &str) {
        self.add(format!("the texture `{name}` is left out: {cause}"));
    }

    pub fn cut_outs_block_sight(&mut self) {
        self.add("a texture has see-through parts, but its whole triangles block sight");
    }

    pub fn into_list(self) -> Vec<String> {
        self.0
    }
}
