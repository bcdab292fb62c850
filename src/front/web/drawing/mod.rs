//! Charts and graphs, as SVG.

mod arrange;
pub mod charts;
pub mod graph;
