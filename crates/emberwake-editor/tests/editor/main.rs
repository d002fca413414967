//! The editor, driven by mouse and keyboard as a user would drive it, and drawn by the real renderer.

mod controls;
mod every_setting;
mod exports;
mod files;
mod layers;
mod playing;
mod user;
mod view;
