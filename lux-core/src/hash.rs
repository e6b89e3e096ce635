use std::fmt;

use serde::ser::{self, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A 64-bit hash of what a value means, equal on every target.
///
/// It covers the value's serde form, so no padding, dead slot or address reaches it, and -0.0 hashes
/// as 0.0. It prints as 16 hex digits.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct StateHash(pub u64);

/// Why a value has no hash.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HashError {
    /// A NaN or an infinity has no meaning to hash.
    #[error("the state holds a number that is NaN or infinite")]
    NotFinite,
    /// The value's own `Serialize` failed. Keeping its message would make every field's result large.
    #[error("the state refused to be serialized")]
    Refused,
}

impl StateHash {
    /// Hashes a value without allocating.
    pub fn of<T: Serialize + ?Sized>(value: &T) -> Result<Self, HashError> {
        Self::of_within(value, f64::MAX)
    }

    /// [`Self::of`], which also takes a real number past this magnitude as not finite. That vets a
    /// loaded state, in which a huge number would overflow later.
    pub fn of_within<T: Serialize + ?Sized>(value: &T, limit: f64) -> Result<Self, HashError> {
        let hasher = Hasher::after(value, limit);
        hasher.fault.map_or(Ok(Self(hasher.chained)), Err)
    }

    /// [`Self::of`] for a caller that must have a hash. A NaN or an infinity counts as a value of its
    /// own, so two states that hold one still hash differently if they differ.
    pub fn of_any<T: Serialize + ?Sized>(value: &T) -> Self {
        Self(Hasher::after(value, f64::MAX).chained)
    }
}

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl Serialize for StateHash {
    fn serialize<S: ser::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl ser::Error for HashError {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self::Refused
    }
}

/// A typical battle fits in one block, so it costs one call of XXH3.
const BLOCK: usize = 1024;

/// Writes values as fixed-width little-endian bytes, and chains the hashes of full blocks.
struct Hasher {
    block: [u8; BLOCK],
    used: usize,
    chained: u64,
    limit: f64,
    fault: Option<HashError>,
}

type Done = Result<(), HashError>;

impl Hasher {
    fn after<T: Serialize + ?Sized>(value: &T, limit: f64) -> Self {
        let mut hasher = Self { block: [0; BLOCK], used: 0, chained: 0, limit, fault: None };
        if let Err(refusal) = value.serialize(&mut hasher) {
            hasher.fault = Some(refusal);
        }
        hasher.flush();
        hasher
    }

    #[inline(always)]
    fn put(&mut self, bytes: &[u8]) -> Done {
        let mut used = self.used;
        if used > BLOCK - bytes.len() {
            self.flush();
            used = 0;
        }
        self.block[used..used + bytes.len()].copy_from_slice(bytes);
        self.used = used + bytes.len();
        Ok(())
    }

    #[cold]
    fn flush(&mut self) {
        self.chained = xxh3_64_with_seed(&self.block[..self.used], self.chained);
        self.used = 0;
    }

    fn variant(&mut self, index: u32) -> Result<&mut Self, HashError> {
        self.put(&index.to_le_bytes())?;
        Ok(self)
    }
}

macro_rules! integers {
    ($($method:ident: $type:ty),*) => {$(
        #[inline]
        fn $method(self, value: $type) -> Done {
            self.put(&value.to_le_bytes())
        }
    )*};
}

macro_rules! floats {
    ($($method:ident: $type:ty),*) => {$(
        #[inline]
        fn $method(self, value: $type) -> Done {
            if f64::from(value).abs() <= self.limit {
                return self.put(&(value + 0.0).to_le_bytes());
            }
            self.fault = Some(HashError::NotFinite);
            // Targets differ in the bits that they give a NaN.
            self.put(&if value.is_nan() { [0xFF; size_of::<$type>()] } else { value.to_le_bytes() })
        }
    )*};
}

type Name = &'static str;

impl ser::Serializer for &mut Hasher {
    type Ok = ();
    type Error = HashError;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    integers!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64, serialize_i128: i128);
    integers!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64, serialize_u128: u128);
    floats!(serialize_f32: f32, serialize_f64: f64);

    fn serialize_bool(self, value: bool) -> Done {
        self.put(&[value.into()])
    }

    fn serialize_char(self, value: char) -> Done {
        self.serialize_u32(value.into())
    }

    fn serialize_str(self, value: &str) -> Done {
        self.serialize_bytes(value.as_bytes())
    }

    fn serialize_bytes(self, value: &[u8]) -> Done {
        self.serialize_u64(xxh3_64_with_seed(value, 0))
    }

    fn serialize_none(self) -> Done {
        self.put(&[0])
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        self.put(&[1])?;
        value.serialize(self)
    }

    fn serialize_unit(self) -> Done {
        Ok(())
    }

    fn serialize_unit_struct(self, _: Name) -> Done {
        Ok(())
    }

    fn serialize_unit_variant(self, _: Name, index: u32, _: Name) -> Done {
        self.serialize_u32(index)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> Done {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Name,
        index: u32,
        _: Name,
        value: &T,
    ) -> Done {
        value.serialize(self.variant(index)?)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Self, HashError> {
        Ok(self)
    }

    fn serialize_tuple(self, _: usize) -> Result<Self, HashError> {
        Ok(self)
    }

    fn serialize_tuple_struct(self, _: Name, _: usize) -> Result<Self, HashError> {
        Ok(self)
    }

    fn serialize_tuple_variant(self, _: Name, index: u32, _: Name, _: usize) -> Result<Self, HashError> {
        self.variant(index)
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Self, HashError> {
        Ok(self)
    }

    fn serialize_struct(self, _: Name, _: usize) -> Result<Self, HashError> {
        Ok(self)
    }

    fn serialize_struct_variant(self, _: Name, index: u32, _: Name, _: usize) -> Result<Self, HashError> {
        self.variant(index)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

/// Implements one of serde's compound traits. Where the length varies, each item starts with `$more`
/// and the whole ends with `$end`, so that no two values share an encoding.
macro_rules! compound {
    ($trait:ident, $more:expr, $end:expr, $($method:ident($($key:ty)?)),+) => {
        impl ser::$trait for &mut Hasher {
            type Ok = ();
            type Error = HashError;

            $(
                #[inline]
                fn $method<T: Serialize + ?Sized>(&mut self, $(_: $key,)? value: &T) -> Done {
                    if let Some(more) = $more {
                        self.put(&[more])?;
                    }
                    value.serialize(&mut **self)
                }
            )+

            fn end(self) -> Done {
                $end.map_or(Ok(()), |end| self.put(&[end]))
            }
        }
    };
}

compound!(SerializeSeq, Some(1), Some(0), serialize_element());
compound!(SerializeMap, Some(1), Some(0), serialize_key(), serialize_value());
compound!(SerializeTuple, None, None, serialize_element());
compound!(SerializeTupleStruct, None, None, serialize_field());
compound!(SerializeTupleVariant, None, None, serialize_field());
compound!(SerializeStruct, None, None, serialize_field(Name));
compound!(SerializeStructVariant, None, None, serialize_field(Name));
