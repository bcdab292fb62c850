//! Who is who: the people, places and things of one scope, and what names them.

pub mod directory;
pub mod following;
pub mod introducing;
pub mod linking;
