//! What the tables say about positions and games, as data for the front ends.

mod annotation;
mod beyond;
mod bout;
mod choice;
mod cost;
pub mod diagram;
pub mod digest;
pub mod drill;
mod ending;
pub mod forecast;
mod insight;
mod json;
pub mod lessons;
mod map;
mod position;
mod practice;
pub mod records;
mod review;
mod unanswered;
pub mod verdict;
pub mod words;

pub use self::{
    annotation::{annotate, line_as_game},
    beyond::Appraisal,
    bout::{Bout, Tutor},
    choice::best_move,
    cost::{Cost, plies_to_spare},
    ending::Ending,
    json::uci,
    map::Map,
    position::{PositionReport, Run},
    practice::Practice,
    review::{Advice, GameReview, Judgement},
    unanswered::{cost_of_building, explain, how_to_build},
};
