//! Settings that are lists of objects, each with settings of its own.

use std::ops::RangeInclusive;

use super::{Setting, SettingType};
use crate::{Entries, Error, Value};

/// Is told of a key that means nothing: the path to it, the key, and the keys that would mean something there.
pub(crate) type OnUnknown<'a> = dyn FnMut(&str, &str, &[&'static str]) + 'a;

/// An object in such a list.
pub(crate) trait Nested: Sized {
    #[cfg(feature = "text")]
    fn kind() -> crate::Kind;

    /// What it must be, in words.
    fn expected() -> String;

    /// Errors name keys from the object on.
    fn from_entries(entries: Entries) -> Result<Self, Error>;

    fn to_entries(&self) -> Entries;

    fn each_unknown(&self, path: &str, each: &mut OnUnknown);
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
        Value::List(self.iter().map(|item| Value::Object(item.to_entries())).collect())
    }

    fn describe(range: &RangeInclusive<f64>) -> String {
        format!("a list of up to {} items, each {}", range.end(), T::expected())
    }

    fn accepts(value: &Value, range: &RangeInclusive<f64>) -> bool {
        value.as_list().is_some_and(|items| range.contains(&(items.len() as f64))) && Self::read(value).is_some()
    }

    fn inner_fault(value: &Value) -> Option<Error> {
        let mut items = value.as_list()?.iter().enumerate();
        items.find_map(|(index, item)| Some(read_item::<T>(item).err()?.within(&format!("[{index}]"))))
    }

    fn each_unknown(&self, path: &str, each: &mut OnUnknown) {
        self.iter().enumerate().for_each(|(index, item)| item.each_unknown(&format!("{path}[{index}]."), each));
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
        Value::Object(self.to_entries())
    }

    fn describe(_: &RangeInclusive<f64>) -> String {
        T::expected()
    }

    fn inner_fault(value: &Value) -> Option<Error> {
        read_item::<T>(value).err()
    }

    fn each_unknown(&self, path: &str, each: &mut OnUnknown) {
        T::each_unknown(self, &format!("{path}."), each);
    }
}

fn read_item<T: Nested>(item: &Value) -> Result<T, Error> {
    match item {
        Value::Object(entries) => T::from_entries(entries.clone()).map_err(|error| error.within(".")),
        _ => Err(Error::invalid("", item, T::expected())),
    }
}

/// Sets the known keys of a fresh `S`, and returns the rest beside it.
pub(crate) fn fill<S: Default>(all: &[Setting<S>], entries: Entries) -> Result<(S, Entries), Error> {
    let (mut settings, mut unknown) = (S::default(), Entries::new());
    for (key, value) in entries {
        match all.iter().find(|setting| setting.key == key) {
            Some(setting) => setting.set(&mut settings, &value)?,
            None => unknown.push((key, value)),
        }
    }
    Ok((settings, unknown))
}

/// What differs from the defaults.
pub(crate) fn changed<S: Default>(settings: &S, all: &[Setting<S>]) -> impl Iterator<Item = (String, Value)> {
    let defaults = S::default();
    all.iter().filter_map(move |setting| {
        let value = setting.get(settings);
        (value != setting.get(&defaults)).then(|| (setting.key.into(), value))
    })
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
            #[cfg(feature = "text")]
            fn kind() -> $crate::Kind {
                $crate::Kind::Typed(vec![$($crate::Field::of_type($written, concat!($($help),+), $variant::kind())),+])
            }

            fn expected() -> String {
                format!(r#"an object whose "type" is one of {}"#, [$(concat!('"', $written, '"')),+].join(", "))
            }

            fn from_entries(mut entries: $crate::Entries) -> Result<Self, $crate::Error> {
                let kind = entries.extract_if(.., |(key, _)| key == "type").last();
                let kind = kind.map_or($crate::Value::Null, |(_, kind)| kind);
                $(if kind.as_text().is_some_and(|kind| kind.trim().eq_ignore_ascii_case($written)) {
                    return $variant::from_entries(entries).map(Self::$variant);
                })+
                let expected = format!("one of {}", [$(concat!('"', $written, '"')),+].join(", "));
                Err($crate::Error::invalid("type", &kind, expected))
            }

            fn to_entries(&self) -> $crate::Entries {
                let mut entries = vec![("type".into(), self.type_name().into())];
                match self { $(Self::$variant(settings) => entries.extend(settings.to_entries()),)+ }
                entries
            }

            fn each_unknown(&self, path: &str, each: &mut $crate::settings::nested::OnUnknown) {
                match self { $(Self::$variant(settings) => settings.each_unknown(path, each),)+ }
            }
        }
    };
}
pub(crate) use declare_kinds;

/// The same for one settings struct, which has no `type`.
macro_rules! declare_nested {
    ($name:ident) => {
        impl $crate::settings::nested::Nested for $name {
            #[cfg(feature = "text")]
            fn kind() -> $crate::Kind {
                $crate::Kind::Object(Self::ALL.iter().map($crate::Setting::field).collect())
            }

            fn expected() -> String {
                let keys: Vec<_> = Self::ALL.iter().map(|setting| format!("\"{}\"", setting.key)).collect();
                format!("an object of {}", keys.join(", "))
            }

            fn from_entries(entries: $crate::Entries) -> Result<Self, $crate::Error> {
                $crate::settings::nested::fill(Self::ALL, entries)
                    .map(|(settings, unknown)| Self { unknown, ..settings })
            }

            fn to_entries(&self) -> $crate::Entries {
                $crate::settings::nested::changed(self, Self::ALL).chain(self.unknown.iter().cloned()).collect()
            }

            fn each_unknown(&self, path: &str, each: &mut $crate::settings::nested::OnUnknown) {
                let known: Vec<_> = Self::ALL.iter().map(|setting| setting.key).collect();
                self.unknown.iter().for_each(|(key, _)| each(path, key, &known));
            }
        }
    };
}
pub(crate) use declare_nested;
