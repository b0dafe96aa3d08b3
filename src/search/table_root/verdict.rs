//! What the tables say about a root.

use clockmate_tables::Outcome;
use shakmaty::Move;

use crate::search::Pv;

pub enum Verdict {
    /// The best variations; there is nothing to search for.
    Decided(Vec<Pv>),
    Open(Shortlist),
}

/// What is left to the search.
pub struct Shortlist {
    pub moves: Vec<Move>,
    /// What they all lead to, if the tables know.
    pub outcome: Option<Outcome>,
    /// The moves that the tables rule out, best first, as far as they are to be reported.
    pub others: Vec<Pv>,
}
