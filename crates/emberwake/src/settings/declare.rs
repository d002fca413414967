//! The one declaration of a setting, from which its default, validation, reading, writing and reference all follow.

use std::ops::RangeInclusive;

use super::nested::OnUnknown;
use crate::{Error, Value};

/// The description of one field of the settings `S`, with access to it by its key.
#[derive(Debug)]
pub struct Setting<S> {
    /// Its name in effect files and in JavaScript.
    pub key: &'static str,
    /// The unit of its numbers, or nothing.
    pub unit: &'static str,
    /// The range of its numbers, if it has any.
    pub range: RangeInclusive<f64>,
    /// What it does. Without the feature `text`, it is empty.
    pub help: &'static str,
    #[cfg(feature = "text")]
    pub(crate) kind: fn() -> crate::Kind,
    pub(crate) get: fn(&S) -> Value,
    pub(crate) set: fn(&mut S, &Value) -> Option<()>,
    pub(crate) accepts: fn(&Value, &RangeInclusive<f64>) -> bool,
    pub(crate) describe: fn(&RangeInclusive<f64>) -> String,
    pub(crate) inner_fault: fn(&Value) -> Option<Error>,
    pub(crate) each_unknown: fn(&S, &str, &mut OnUnknown),
}

impl<S> Setting<S> {
    /// Its value in `settings`, as a file would hold it.
    pub fn get(&self, settings: &S) -> Value {
        (self.get)(settings)
    }

    /// Gives it a value from a file.
    ///
    /// # Errors
    /// If the value is not what [`expected`](Self::expected) describes.
    pub fn set(&self, settings: &mut S, value: &Value) -> Result<(), Error> {
        self.check(value)?;
        (self.set)(settings, value).ok_or_else(|| self.refusal(value))
    }

    /// The values that it takes, in words.
    pub fn expected(&self) -> String {
        let unit = if self.unit.is_empty() { String::new() } else { format!(" ({})", self.unit) };
        (self.describe)(&self.range) + &unit
    }

    pub(crate) fn check_all(all: &[Self], settings: &S) -> Result<(), Error> {
        all.iter().try_for_each(|setting| setting.check(&setting.get(settings)))
    }

    /// Checks `number` as a value for the setting `key` among `all`, with no allocation unless it is refused.
    pub(crate) fn check_number(all: &[Self], key: &str, number: f64) -> Result<(), Error> {
        all.iter().filter(|setting| setting.key == key).try_for_each(|setting| setting.check(&Value::Number(number)))
    }

    pub(crate) fn check(&self, value: &Value) -> Result<(), Error> {
        if (self.accepts)(value, &self.range) { Ok(()) } else { Err(self.refusal(value)) }
    }

    fn refusal(&self, value: &Value) -> Error {
        if let Some(fault) = (self.inner_fault)(value) {
            return fault.within(self.key);
        }
        // In a long list, the message names the item at fault.
        let alone = |item: &Value| (self.accepts)(&Value::List(vec![item.clone()]), &self.range);
        let items = value.as_list().filter(|items| items.iter().any(alone)).unwrap_or_default();
        match items.iter().position(|item| !alone(item)) {
            Some(index) => {
                let expected = format!("an item of {}", self.expected());
                Error::invalid(format!("{}[{index}]", self.key), &items[index], expected)
            }
            None => Error::invalid(self.key, value, self.expected()),
        }
    }
}

/// A type that a setting can have.
pub(crate) trait SettingType: Sized {
    #[cfg(feature = "text")]
    fn kind() -> crate::Kind;

    fn read(value: &Value) -> Option<Self>;

    fn write(&self) -> Value;

    fn describe(range: &RangeInclusive<f64>) -> String;

    fn accepts(value: &Value, _range: &RangeInclusive<f64>) -> bool {
        Self::read(value).is_some()
    }

    /// For a value with keys of its own: which of them is wrong.
    fn inner_fault(_value: &Value) -> Option<Error> {
        None
    }

    /// For the same: which of them mean nothing.
    fn each_unknown(&self, _path: &str, _each: &mut OnUnknown) {}
}

/// Declares a settings struct, its `Default` and its table `ALL`. Fields before the `;` are not in files.
macro_rules! declare_settings {
    (
        $(#[$meta:meta])*
        pub struct $name:ident {
            $($(#[$code_meta:meta])* $code_field:ident: $code_type:ty = $code_default:expr,)*
            ;
            $(
                $(#[doc = $help:literal])+
                $field:ident as $key:literal: $type:ty = $default:expr $(, $unit:literal, $range:expr)?;
            )*
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {
            $($(#[$code_meta])* pub $code_field: $code_type,)*
            $(
                $(#[doc = $help])+
                #[doc = concat!("\n\nIn files: `", $key, "`. Default: `", stringify!($default), "`" $(, " ", $unit)?)]
                pub $field: $type,
            )*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($code_field: $code_default,)* $($field: $default,)* }
            }
        }

        impl $name {
            /// Every setting that a file can hold, in the order of the manual.
            pub const ALL: &[$crate::Setting<Self>] = {
                use $crate::settings::SettingType;
                &[$($crate::Setting {
                    key: $key,
                    unit: concat!($($unit)?),
                    range: ($($range,)? 0.0..=0.0,).0,
                    help: if cfg!(feature = "text") { concat!($($help),+).trim_ascii() } else { "" },
                    #[cfg(feature = "text")]
                    kind: <$type as SettingType>::kind,
                    get: |settings| settings.$field.write(),
                    set: |settings, value| SettingType::read(value).map(|read| settings.$field = read),
                    accepts: <$type as SettingType>::accepts,
                    describe: <$type as SettingType>::describe,
                    inner_fault: <$type as SettingType>::inner_fault,
                    each_unknown: |settings, path, each| SettingType::each_unknown(&settings.$field, path, each),
                }),*]
            };
        }
    };
}
pub(crate) use declare_settings;

/// Declares an enum that files spell by name, in any letter case. The first name of a variant is the one written.
macro_rules! declare_choice {
    (
        $(#[$meta:meta])*
        pub enum $name:ident {$(
            $(#[doc = $help:literal])+
            $(#[default $($nothing:lifetime)?])?
            $variant:ident = $written:literal $(| $alias:literal)*,
        )+}
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub enum $name { $($(#[doc = $help])+ $(#[default $($nothing)?])? $variant,)+ }

        impl $name {
            /// Every choice.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// Its name in files.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $written,)+ }
            }

            /// The choice of this name, in any letter case.
            pub fn named(name: &str) -> Option<Self> {
                let is = |known: &str| known.eq_ignore_ascii_case(name.trim());
                $(if is($written) $(|| is($alias))* { return Some(Self::$variant); })+
                None
            }
        }

        impl $crate::settings::SettingType for $name {
            #[cfg(feature = "text")]
            fn kind() -> $crate::Kind {
                $crate::Kind::Choice(vec![$(($written.into(), concat!($($help),+).trim_ascii())),+])
            }

            fn read(value: &$crate::Value) -> Option<Self> {
                Self::named(value.as_text()?)
            }

            fn write(&self) -> $crate::Value {
                self.name().into()
            }

            fn describe(_: &std::ops::RangeInclusive<f64>) -> String {
                format!("one of {}", [$(concat!('"', $written, '"')),+].join(", "))
            }
        }
    };
}
pub(crate) use declare_choice;
