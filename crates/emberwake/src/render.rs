//! What only a renderer needs of a [`DrawList`](crate::DrawList): posed shapes, plates and their steps.
//!
//! A renderer that poses particles on a GPU also needs [`gpu`](crate::gpu).

pub use crate::{
    color::gain,
    draw::{Area, Corner, Haze, Kernel, Noise, Plate, Sprite, Stage, Step, Triangle},
    id::Watch,
    texture::{External, mipmap_level},
};
