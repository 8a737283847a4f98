//! Noticing, before it is saved, a key that could never be loaded.
//!
//! The encoding has no names, so a reader must know which field comes next. Two of serde's
//! attributes take that away, and show in the calls that they make.

use std::any::type_name;

use serde::ser::{self, Serialize, Serializer};

use super::error::StreamError;

pub(crate) fn check_readable<K: Serialize + Clone>(key: &K) -> Result<(), StreamError> {
    let survey = |key: &K| {
        let mut survey = Survey::default();
        // The encoder reports an error of the key's own.
        _ = key.serialize(&mut survey);
        survey
    };
    let Survey { skipped, text } = survey(key);
    if let Some(field) = skipped {
        let reason = format!("`skip_serializing_if` left out `{field}`, so it could not be loaded");
        return Err(StreamError::unencodable(reason));
    }
    // A tag is constant text, where text that the key owns is elsewhere in a clone.
    if let Some(Text { field, .. }) = text
        && survey(&key.clone()).text == text
    {
        let reason = format!("with `#[serde(tag = \"{field}\")]` it could not be loaded");
        return Err(StreamError::unencodable(reason));
    }
    Ok(())
}

/// A bare `str` as a field, which serde's derive gives only for a tag.
#[derive(Clone, Copy, PartialEq)]
struct Text {
    field: &'static str,
    address: usize,
}

#[derive(Default)]
struct Survey {
    skipped: Option<&'static str>,
    text: Option<Text>,
}

type Done = Result<(), std::fmt::Error>;
type Name = &'static str;

macro_rules! methods {
    (ignore $($method:ident($($type:ty),*))*) => {$(
        fn $method(self, $(_: $type),*) -> Done {
            Ok(())
        }
    )*};
    (unwrap $($method:ident($($type:ty),*))*) => {$(
        fn $method<T: Serialize + ?Sized>(self, $(_: $type,)* value: &T) -> Done {
            value.serialize(self)
        }
    )*};
    (enter $($method:ident($($type:ty),*) -> $part:ident)*) => {$(
        type $part = Self;

        fn $method(self, $(_: $type),*) -> Result<Self, std::fmt::Error> {
            Ok(self)
        }
    )*};
}

impl Serializer for &mut Survey {
    type Ok = ();
    type Error = std::fmt::Error;

    methods! { ignore
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64) serialize_i128(i128)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64) serialize_u128(u128)
        serialize_f32(f32) serialize_f64(f64) serialize_bool(bool) serialize_char(char)
        serialize_str(&str) serialize_bytes(&[u8]) serialize_none() serialize_unit()
        serialize_unit_struct(Name) serialize_unit_variant(Name, u32, Name)
    }
    methods! { unwrap
        serialize_some() serialize_newtype_struct(Name) serialize_newtype_variant(Name, u32, Name)
    }
    methods! { enter
        serialize_seq(Option<usize>) -> SerializeSeq
        serialize_tuple(usize) -> SerializeTuple
        serialize_tuple_struct(Name, usize) -> SerializeTupleStruct
        serialize_tuple_variant(Name, u32, Name, usize) -> SerializeTupleVariant
        serialize_map(Option<usize>) -> SerializeMap
        serialize_struct(Name, usize) -> SerializeStruct
        serialize_struct_variant(Name, u32, Name, usize) -> SerializeStructVariant
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

macro_rules! parts {
    ($($part:ident: $($method:ident)* $([$named:ident])?;)*) => {$(
        impl ser::$part for &mut Survey {
            type Ok = ();
            type Error = std::fmt::Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
                value.serialize(&mut **self)
            })*

            $(fn $named<T: Serialize + ?Sized>(&mut self, field: Name, value: &T) -> Done {
                if type_name::<T>() == type_name::<str>() {
                    let address = std::ptr::from_ref(value).addr();
                    self.text = self.text.or((size_of_val(value) > 0).then_some(Text { field, address }));
                }
                value.serialize(&mut **self)
            }

            fn skip_field(&mut self, field: Name) -> Done {
                self.skipped = Some(field);
                Ok(())
            })?

            methods!(ignore end());
        }
    )*};
}

parts! {
    SerializeSeq: serialize_element;
    SerializeTuple: serialize_element;
    SerializeTupleStruct: serialize_field;
    SerializeTupleVariant: serialize_field;
    SerializeMap: serialize_key serialize_value;
    SerializeStruct: [serialize_field];
    SerializeStructVariant: [serialize_field];
}
