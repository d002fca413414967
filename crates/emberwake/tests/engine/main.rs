//! The engine, through its public API.

mod any_input;
mod axes;
mod clock;
mod draw_list;
mod effects;
mod files;
mod finish;
mod launch;
mod looks;
mod manual;
mod memory;
mod mesh;
mod recordings;
mod ribbons;
mod scene;
mod spaces;
mod streams;
mod support;
mod trail_points;
mod trails_3d;
