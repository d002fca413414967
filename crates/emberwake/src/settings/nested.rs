//! Settings that are lists of objects, each with settings of its own.

use std::ops::RangeInclusive;

use super::{
    Setting, SettingType,
    declare::{Declared, position_among, quoted},
};
use crate::{Entries, Error, Value};

/// Is told of a key that means nothing: the path to it, the key, and the keys that would mean something there.
pub(crate) type OnUnknown<'a> = dyn FnMut(&str, &str, &[&'static str]) + 'a;

/// The settings of an object in such a list. All are read and written by the same code.
pub(crate) trait Object: Declared {
    fn settings(&self) -> &'static [Setting<dyn Object>];

    fn unknown(&self) -> &Entries;

    fn unknown_mut(&mut self) -> &mut Entries;
}

/// An [`Object`], or an enum of them that files tell apart by `type`.
pub(crate) trait Nested: Sized + 'static {
    /// An enum's types.
    const TYPES: &[&str] = &[];
    /// One for each type, or the only one.
    const DEFAULTS: &[fn() -> Self];

    #[cfg(feature = "text")]
    fn kind() -> crate::Kind;

    /// Its type, if it has one, and its settings.
    fn parts(&self) -> (Option<&'static str>, &(dyn Object + 'static));

    fn object_mut(&mut self) -> &mut (dyn Object + 'static);
}

/// The range gives the most that it may hold.
impl<T: Nested> SettingType for Vec<T> {
    #[cfg(feature = "text")]
    fn kind() -> crate::Kind {
        T::kind().list()
    }

    fn read(value: &Value) -> Option<Self> {
        value.as_list()?.iter().map(|item| read_item(item).ok()).collect()
    }

    fn write(&self) -> Value {
        Value::List(self.iter().map(write_item).collect())
    }

    fn describe(range: &RangeInclusive<f64>) -> String {
        format!("a list of up to {} items, each {}", range.end(), expected::<T>())
    }

    fn accepts(value: &Value, range: &RangeInclusive<f64>) -> bool {
        value.as_list().is_some_and(|items| range.contains(&(items.len() as f64))) && Self::read(value).is_some()
    }

    fn inner_fault(value: &Value) -> Option<Error> {
        let mut items = value.as_list()?.iter().enumerate();
        items.find_map(|(index, item)| Some(read_item::<T>(item).err()?.within(&format!("[{index}]"))))
    }

    fn each_unknown(&self, path: &str, each: &mut OnUnknown) {
        for (index, item) in self.iter().enumerate() {
            each_unknown(item.parts().1, &format!("{path}[{index}]."), each);
        }
    }
}

/// One object.
impl<T: Nested> SettingType for Box<T> {
    #[cfg(feature = "text")]
    fn kind() -> crate::Kind {
        T::kind()
    }

    fn read(value: &Value) -> Option<Self> {
        read_item(value).ok().map(Box::new)
    }

    fn write(&self) -> Value {
        write_item::<T>(self)
    }

    fn describe(_: &RangeInclusive<f64>) -> String {
        expected::<T>()
    }

    fn inner_fault(value: &Value) -> Option<Error> {
        read_item::<T>(value).err()
    }

    fn each_unknown(&self, path: &str, each: &mut OnUnknown) {
        each_unknown(self.parts().1, &format!("{path}."), each);
    }
}

/// What an item must be, in words.
fn expected<T: Nested>() -> String {
    match T::TYPES {
        [] => format!("an object of {}", quoted(&keys_of(T::DEFAULTS[0]().parts().1))),
        types => format!(r#"an object whose "type" is one of {}"#, quoted(types)),
    }
}

/// Errors name keys from the item on.
fn read_item<T: Nested>(item: &Value) -> Result<T, Error> {
    let entries = item.as_object().ok_or_else(|| Error::invalid("", item, expected::<T>()))?;
    let mut read = T::DEFAULTS[type_among(T::TYPES, entries)?]();
    fill(read.object_mut(), entries, !T::TYPES.is_empty())?;
    Ok(read)
}

fn write_item<T: Nested>(item: &T) -> Value {
    let (type_name, object) = item.parts();
    let defaults = T::DEFAULTS[T::TYPES.iter().position(|name| Some(*name) == type_name).unwrap_or(0)]();
    write_object(type_name, object, defaults.parts().1)
}

fn type_among(types: &[&str], entries: &Entries) -> Result<usize, Error> {
    if types.is_empty() {
        return Ok(0);
    }
    let given = entries.iter().rfind(|(key, _)| key == "type").map_or(&Value::Null, |(_, given)| given);
    let found = given.as_text().and_then(|name| position_among(types, name));
    found.ok_or_else(|| Error::invalid(".type", given, format!("one of {}", quoted(types))))
}

fn fill(object: &mut (dyn Object + 'static), entries: &Entries, is_typed: bool) -> Result<(), Error> {
    for entry @ (key, value) in entries {
        match object.settings().iter().find(|setting| setting.key == key) {
            Some(setting) => setting.set(object, value).map_err(|error| error.within("."))?,
            None if is_typed && key == "type" => {}
            None => object.unknown_mut().push(entry.clone()),
        }
    }
    Ok(())
}

fn write_object(type_name: Option<&str>, object: &(dyn Object + 'static), defaults: &(dyn Object + 'static)) -> Value {
    let mut entries = Entries::new();
    if let Some(name) = type_name {
        entries.push(("type".into(), name.into()));
    }
    add_changes(&mut entries, object, defaults, object.settings());
    entries.extend_from_slice(object.unknown());
    Value::Object(entries)
}

fn each_unknown(object: &dyn Object, path: &str, each: &mut OnUnknown) {
    let known = keys_of(object);
    object.unknown().iter().for_each(|(key, _)| each(path, key, &known));
}

fn keys_of(object: &dyn Object) -> Vec<&'static str> {
    object.settings().iter().map(|setting| setting.key).collect()
}

fn add_changes<S: ?Sized>(entries: &mut Entries, settings: &S, defaults: &S, all: &[Setting<S>]) {
    for setting in all {
        let value = setting.get(settings);
        if value != setting.get(defaults) {
            entries.push((setting.key.into(), value));
        }
    }
}

/// What differs from the defaults.
pub(crate) fn changed<S: Default>(settings: &S, all: &[Setting<S>]) -> impl Iterator<Item = (String, Value)> {
    let mut entries = Entries::new();
    add_changes(&mut entries, settings, &S::default(), all);
    entries.into_iter()
}

/// Declares an enum whose variants each hold the settings struct of the same name, which has a field `unknown`.
macro_rules! declare_kinds {
    (
        $(#[$meta:meta])*
        pub enum $name:ident { $($(#[doc = $help:literal])+ $variant:ident = $written:literal,)+ }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        pub enum $name { $($(#[doc = $help])+ $variant($variant),)+ }

        $($crate::settings::nested::declare_nested!($variant);)+

        $(impl From<$variant> for $name {
            fn from(settings: $variant) -> Self {
                Self::$variant(settings)
            }
        })+

        impl $name {
            /// Its `type` in files.
            pub fn type_name(&self) -> &'static str {
                match self { $(Self::$variant(_) => $written,)+ }
            }
        }

        impl $crate::settings::nested::Nested for $name {
            const TYPES: &[&str] = &[$($written),+];
            const DEFAULTS: &[fn() -> Self] = &[$(|| Self::$variant(Default::default())),+];

            #[cfg(feature = "text")]
            fn kind() -> $crate::Kind {
                $crate::Kind::Typed(vec![$($crate::Field::of_type($written, concat!($($help),+), $variant::kind())),+])
            }

            fn parts(&self) -> (Option<&'static str>, &(dyn $crate::settings::nested::Object + 'static)) {
                (Some(self.type_name()), match self { $(Self::$variant(settings) => settings,)+ })
            }

            fn object_mut(&mut self) -> &mut (dyn $crate::settings::nested::Object + 'static) {
                match self { $(Self::$variant(settings) => settings,)+ }
            }
        }
    };
}
pub(crate) use declare_kinds;

/// The same for one settings struct, which has no `type`.
macro_rules! declare_nested {
    ($name:ident) => {
        impl $crate::settings::nested::Object for $name {
            fn settings(&self) -> &'static [$crate::Setting<dyn $crate::settings::nested::Object>] {
                const { &Self::table() }
            }

            fn unknown(&self) -> &$crate::Entries {
                &self.unknown
            }

            fn unknown_mut(&mut self) -> &mut $crate::Entries {
                &mut self.unknown
            }
        }

        impl $crate::settings::nested::Nested for $name {
            const DEFAULTS: &[fn() -> Self] = &[Self::default];

            #[cfg(feature = "text")]
            fn kind() -> $crate::Kind {
                $crate::Kind::Object(Self::ALL.iter().map($crate::Setting::field).collect())
            }

            fn parts(&self) -> (Option<&'static str>, &(dyn $crate::settings::nested::Object + 'static)) {
                (None, self)
            }

            fn object_mut(&mut self) -> &mut (dyn $crate::settings::nested::Object + 'static) {
                self
            }
        }
    };
}
pub(crate) use declare_nested;
