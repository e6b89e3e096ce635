//! Plain data as one run of bytes, which is quick to hash and to save. Any bytes of the right
//! length load, so whoever reads such data must be safe with any value in any field.

macro_rules! stored_as_bytes {
    ($type:ty) => {
        const _: () = assert!(cfg!(target_endian = "little"), "saved states are little-endian");

        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_bytes(bytemuck::bytes_of(self))
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let bytes: [u8; size_of::<$type>()] = serde_bytes::deserialize(deserializer)?;
                Ok(bytemuck::pod_read_unaligned(&bytes))
            }
        }

        impl PartialEq for $type {
            fn eq(&self, other: &Self) -> bool {
                bytemuck::bytes_of(self) == bytemuck::bytes_of(other)
            }
        }

        impl Eq for $type {}
    };
}

pub(crate) use stored_as_bytes;
