use std::{fmt, io::Read};
use crate::db::Pool as P;
mod views;
pub const LIMIT: usize = 10;

/// A cart.
#[derive(Debug)]
pub struct Cart<T> { items: Vec<T> }
pub trait Store { fn load(&self); }
pub(crate) enum Level { Low }

impl<T> Cart<T> {
    #[deprecated(note = "use sum")]
    pub fn total(&self, tax: f64) -> Result<u32> {
        let f = || 1;
        match read()? { 1 if a && b => 1, 2 => 2, _ => 3 }
    }
    fn hide() {}
}
impl fmt::Display for Cart<u8> { fn fmt(&self) {} }

#[cfg(test)]
mod tests {
    #[tokio::test]
    async fn adds_items() {}
    fn helper() {}
}
