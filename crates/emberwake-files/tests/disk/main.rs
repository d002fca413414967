//! Files, as they lie on a disk.

mod drafts;
mod manual;
mod pictures;
mod samples;
