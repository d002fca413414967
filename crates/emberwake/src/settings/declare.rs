//! The one declaration of a setting, from which its default, validation, reading, writing and reference all follow.
//!
//! A setting is a row in a table, with no code of its own, which keeps the npm package's download small.

use std::ops::RangeInclusive;

use super::nested::OnUnknown;
use crate::{Error, Value};

/// The description of one field of the settings `S`, with access to it by its key.
#[derive(Debug)]
pub struct Setting<S: ?Sized> {
    /// Its name in effect files and in JavaScript.
    pub key: &'static str,
    /// The unit of its numbers, or nothing.
    pub unit: &'static str,
    /// The range of its numbers, if it has any.
    pub range: RangeInclusive<f64>,
    /// What it does. Without the feature `text`, it is empty.
    pub help: &'static str,
    pub(crate) rules: &'static Rules,
    /// Its row, by which `slot` and `slot_mut` find its field.
    pub(crate) index: usize,
    pub(crate) slot: fn(&S, usize) -> &dyn Slot,
    pub(crate) slot_mut: fn(&mut S, usize) -> &mut dyn Slot,
}

impl<S: ?Sized> Setting<S> {
    /// Its value in `settings`, as a file would hold it.
    pub fn get(&self, settings: &S) -> Value {
        (self.slot)(settings, self.index).get()
    }

    /// Gives it a value from a file.
    ///
    /// # Errors
    /// If the value is not what [`expected`](Self::expected) describes.
    pub fn set(&self, settings: &mut S, value: &Value) -> Result<(), Error> {
        self.check(value)?;
        (self.slot_mut)(settings, self.index).set(value).ok_or_else(|| self.refusal(value))
    }

    /// The values that it takes, in words.
    pub fn expected(&self) -> String {
        self.rules.expected(&self.range, self.unit)
    }

    pub(crate) fn each_unknown(&self, settings: &S, path: &str, each: &mut OnUnknown) {
        (self.slot)(settings, self.index).visit_unknown(path, each);
    }

    pub(crate) fn check_all(all: &[Self], settings: &S) -> Result<(), Error> {
        all.iter().try_for_each(|setting| setting.check(&setting.get(settings)))
    }

    /// Checks `number` as a value for the setting `key` among `all`, with no allocation unless it is refused.
    pub(crate) fn check_number(all: &[Self], key: &str, number: f64) -> Result<(), Error> {
        all.iter().filter(|setting| setting.key == key).try_for_each(|setting| setting.check(&Value::Number(number)))
    }

    pub(crate) fn check(&self, value: &Value) -> Result<(), Error> {
        if (self.rules.accepts)(value, &self.range) { Ok(()) } else { Err(self.refusal(value)) }
    }

    fn refusal(&self, value: &Value) -> Error {
        self.rules.refusal(value, &self.range, self.unit).within(self.key)
    }
}

/// What a [`SettingType`] says of a value, apart from the type.
#[derive(Debug)]
pub(crate) struct Rules {
    #[cfg(feature = "text")]
    pub kind: fn() -> crate::Kind,
    accepts: fn(&Value, &RangeInclusive<f64>) -> bool,
    describe: fn(&RangeInclusive<f64>) -> String,
    inner_fault: fn(&Value) -> Option<Error>,
}

impl Rules {
    fn expected(&self, range: &RangeInclusive<f64>, unit: &str) -> String {
        let values = (self.describe)(range);
        if unit.is_empty() { values } else { format!("{values} ({unit})") }
    }

    /// Its key starts after the setting's own.
    fn refusal(&self, value: &Value, range: &RangeInclusive<f64>, unit: &str) -> Error {
        if let Some(fault) = (self.inner_fault)(value) {
            return fault;
        }
        // In a long list, the message names the item at fault.
        let alone = |item: &Value| (self.accepts)(&Value::List(vec![item.clone()]), range);
        let items = value.as_list().filter(|items| items.iter().any(alone)).unwrap_or_default();
        let expected = self.expected(range, unit);
        match items.iter().position(|item| !alone(item)) {
            Some(index) => Error::invalid(format!("[{index}]"), &items[index], format!("an item of {expected}")),
            None => Error::invalid("", value, expected),
        }
    }
}

/// A field of any [`SettingType`].
pub(crate) trait Slot {
    fn get(&self) -> Value;

    fn set(&mut self, value: &Value) -> Option<()>;

    fn visit_unknown(&self, path: &str, each: &mut OnUnknown);
}

impl<T: SettingType> Slot for T {
    fn get(&self) -> Value {
        self.write()
    }

    fn set(&mut self, value: &Value) -> Option<()> {
        T::read(value).map(|read| *self = read)
    }

    fn visit_unknown(&self, path: &str, each: &mut OnUnknown) {
        self.each_unknown(path, each);
    }
}

/// A settings struct, whose fields are found by their rows in its table.
pub(crate) trait Declared {
    fn slot(&self, index: usize) -> &dyn Slot;

    fn slot_mut(&mut self, index: usize) -> &mut dyn Slot;
}

/// A type that a setting can have.
pub(crate) trait SettingType: Sized {
    const RULES: &Rules = &Rules {
        #[cfg(feature = "text")]
        kind: Self::kind,
        accepts: Self::accepts,
        describe: Self::describe,
        inner_fault: Self::inner_fault,
    };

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

        const _: () = {
            use $crate::settings::declare::{Declared, Setting, SettingType, Slot};

            #[expect(non_camel_case_types, reason = "it numbers the fields")]
            enum Row { $($field),* }

            impl Declared for $name {
                fn slot(&self, index: usize) -> &dyn Slot {
                    match index { $(_ if index == Row::$field as usize => &self.$field,)* _ => unreachable!() }
                }

                fn slot_mut(&mut self, index: usize) -> &mut dyn Slot {
                    match index { $(_ if index == Row::$field as usize => &mut self.$field,)* _ => unreachable!() }
                }
            }

            impl $name {
                /// Every setting that a file can hold, in the order of the manual.
                pub const ALL: &[Setting<Self>] = &Self::table();

                /// `S` is this struct, or a trait object that holds it.
                const fn table<S: Declared + ?Sized>() -> [Setting<S>; [$($key),*].len()] {
                    [$(Setting {
                        key: $key,
                        unit: concat!($($unit)?),
                        range: ($($range,)? 0.0..=0.0,).0,
                        help: if cfg!(feature = "text") { concat!($($help),+).trim_ascii() } else { "" },
                        rules: <$type as SettingType>::RULES,
                        index: Row::$field as usize,
                        slot: S::slot,
                        slot_mut: S::slot_mut,
                    }),*]
                }
            }
        };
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
                const MEANINGS: &[$name] = &[$($name::$variant, $(($name::$variant, $alias).0,)*)+];
                $crate::settings::declare::position_among(&[$($written, $($alias,)*)+], name).map(|at| MEANINGS[at])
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
                format!("one of {}", $crate::settings::declare::quoted(&[$($written),+]))
            }
        }
    };
}
pub(crate) use declare_choice;

/// Where `name` is among `names`, in any letter case.
#[inline(never)]
pub(crate) fn position_among(names: &[&str], name: &str) -> Option<usize> {
    let name = name.trim();
    names.iter().position(|known| known.eq_ignore_ascii_case(name))
}

pub(crate) fn quoted(names: &[&str]) -> String {
    format!("\"{}\"", names.join("\", \""))
}
