//! What the tables say about positions and games, as data for the front ends.

mod annotation;
mod beyond;
mod choice;
mod cost;
mod ending;
pub mod forecast;
mod json;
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
    choice::best_move,
    cost::{Cost, plies_to_spare},
    ending::Ending,
    json::uci,
    position::{PositionReport, Run},
    practice::Practice,
    review::{GameReview, Judgement},
    unanswered::{explain, how_to_build, is_out_of_reach},
};
