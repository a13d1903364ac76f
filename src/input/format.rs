//! What the types of a JSON format have in common. They are the source of its JSON Schema and its TypeScript types.

/// Structs and plain enums, whose keys are in camel case. An unknown key is an error.
macro_rules! format_types {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, serde::Deserialize)]
        #[serde(rename_all = "camelCase", deny_unknown_fields)]
        #[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[cfg_attr(not(feature = "wasm"), allow(dead_code, reason = "some keys are only for the page"))]
        $item
    )*};
}
pub(crate) use format_types;

/// What a question returns. It may gain keys.
macro_rules! result_types {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize)]
        #[serde(rename_all = "camelCase")]
        #[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
        #[non_exhaustive]
        $item
    )*};
}
pub(crate) use result_types;

/// An enum whose variant is named by one key of an object, and whose fields are further keys of it.
///
/// Serde's own reading of such an enum buffers it, and so loses the path of an error. [`Keys`](super::Keys) reads a
/// twin instead, whose variants serde names one at a time.
macro_rules! tagged {
    (#[tag = $tag:literal] $(#[$attribute:meta])* pub enum $name:ident $variants:tt) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, serde::Deserialize)]
        #[serde(tag = $tag, rename_all = "camelCase", rename_all_fields = "camelCase")]
        #[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
        pub enum $name $variants

        impl $crate::input::Tagged for $name {
            fn take(keys: &mut $crate::input::Keys) -> $crate::Result<Self> {
                type Original = $name;
                #[derive(serde::Deserialize)]
                #[serde(remote = "Original", rename = $tag, rename_all = "camelCase", rename_all_fields = "camelCase")]
                enum Twin $variants
                Twin::deserialize(keys)
            }
        }
    };
}
pub(crate) use tagged;

/// Reads a type that can be written in several shapes with a function from a [`Value`](super::Value), so that an error
/// keeps its path. Serde's `untagged` would only say that no shape fits.
macro_rules! read_by_shape {
    ($name:ty, $read:expr) => {
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(
                deserializer: D,
            ) -> std::result::Result<Self, D::Error> {
                let read: fn(&$crate::input::Value) -> $crate::Result<Self> = $read;
                read(&serde::Deserialize::deserialize(deserializer)?).map_err($crate::Error::for_serde)
            }
        }
    };
}
pub(crate) use read_by_shape;
