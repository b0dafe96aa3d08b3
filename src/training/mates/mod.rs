//! Teaches the mate search's policy from the search's own proofs.

mod fitting;

use std::sync::Arc;

use clockmate_tables::Tablebase;
use rayon::prelude::*;

use crate::search::{
    Library, Searcher,
    mate::{Example, Policy, Problem},
};

/// Each round solves what it can, and fits a new policy to the latest proof of every problem.
pub struct MateRun {
    pub policy: Policy,
    studies: Vec<Study>,
}

struct Study {
    problem: Problem,
    is_held_out: bool,
    examples: Vec<Example>,
}

/// How many problems a round solved.
pub struct Solved {
    pub solved: usize,
    pub solved_held_out: usize,
}

impl MateRun {
    pub const HELD_OUT_ONE_IN: usize = 8;

    pub fn new(problems: Vec<Problem>, policy: Policy) -> MateRun {
        let study = |(problem, number): (Problem, usize)| Study {
            problem,
            is_held_out: number.is_multiple_of(Self::HELD_OUT_ONE_IN),
            examples: Vec::new(),
        };
        MateRun { policy, studies: problems.into_iter().zip(1..).map(study).collect() }
    }

    /// With no tables, whose mates would teach nothing.
    pub fn solve(&mut self, nodes: u64) -> Solved {
        let library = Arc::new(Library::from(Tablebase::new()));
        let solve = |searcher: &mut Searcher, study: &mut Study| {
            study.examples = searcher.study(&study.problem, &self.policy, nodes)?;
            Some(study.is_held_out)
        };
        let searcher = || Searcher::new(library.clone());
        let solved: Vec<bool> =
            self.studies.par_iter_mut().map_init(searcher, solve).flatten().collect();
        let solved_held_out = solved.iter().filter(|&&is_held_out| is_held_out).count();
        Solved { solved: solved.len() - solved_held_out, solved_held_out }
    }

    /// Returns how many positions it learnt from.
    pub fn fit(&mut self) -> usize {
        let studied = self.studies.iter().filter(|study| !study.is_held_out);
        let examples: Vec<&Example> = studied.flat_map(|study| &study.examples).collect();
        if !examples.is_empty() {
            self.policy = fitting::fit(&examples);
        }
        examples.len()
    }
}
