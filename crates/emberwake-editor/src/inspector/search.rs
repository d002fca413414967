//! How well a setting answers a search.

use emberwake::Field;

/// The best comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    Exact,
    Start,
    Name,
    Help,
    #[default]
    None,
}

pub fn squeezed(text: &str) -> String {
    text.to_lowercase().replace([' ', '-', '_'], "").replace("colour", "color")
}

pub fn likeness(field: &Field, group: &str, query: &str) -> Likeness {
    let key = if query.is_empty() { return Likeness::Name } else { squeezed(field.key) };
    match () {
        () if key == query => Likeness::Exact,
        () if key.starts_with(query) => Likeness::Start,
        () if key.contains(query) || squeezed(group).starts_with(query) => Likeness::Name,
        () if squeezed(field.help).contains(query) => Likeness::Help,
        () => Likeness::None,
    }
}
