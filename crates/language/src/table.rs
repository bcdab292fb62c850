//! Structs of constant data with an empty default.

/// The value of a field that a language leaves out.
pub trait Empty {
    const EMPTY: Self;
}

impl Empty for &str {
    const EMPTY: Self = "";
}

impl Empty for bool {
    const EMPTY: Self = false;
}

impl<T> Empty for &[T] {
    const EMPTY: Self = &[];
}

impl<T> Empty for Option<T> {
    const EMPTY: Self = None;
}

/// Declares a struct with public fields and a constant `EMPTY`, as `Default` cannot be used in a static.
macro_rules! table {
    ($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$doc])*
        pub struct $name { $($(#[$field_doc])* pub $field: $type,)* }

        impl $name {
            pub const EMPTY: Self = Self { $($field: $crate::table::Empty::EMPTY,)* };
        }

        impl $crate::table::Empty for $name {
            const EMPTY: Self = Self::EMPTY;
        }
    };
}

pub(crate) use table;
