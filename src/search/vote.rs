//! Which thread's move is played.

use super::{
    params::{Depth, vote_base},
    root::RootMove,
    score::Score,
};

/// What one thread has found.
pub struct Ballot {
    /// Of its last whole iteration.
    pub depth: Depth,
    pub best: RootMove,
}

/// A helper's ballot, if it beats the leader's. A proven win decides. Otherwise each thread votes
/// for its move, with a weight that grows with its depth and its score.
pub fn overruling<'a>(leader: &Ballot, helpers: &'a [Ballot]) -> Option<&'a Ballot> {
    let all = || helpers.iter().chain([leader]);
    let least = all().map(|ballot| ballot.best.score).min()?;
    let highest = helpers.iter().max_by_key(|ballot| ballot.best.score)?;
    if leader.best.score.max(highest.best.score).is_won() {
        return Some(highest).filter(|highest| highest.best.score > leader.best.score);
    }
    // The threads that have not seen the loss would outvote the one that has.
    if least.is_lost() {
        return None;
    }
    let lead =
        |score: Score| i64::from(score.to_centipawns() - least.to_centipawns() + vote_base());
    let votes = |candidate: &Ballot| {
        let voters = all().filter(|ballot| ballot.best.pv[0] == candidate.best.pv[0]);
        voters.map(|ballot| lead(ballot.best.score) * i64::from(ballot.depth)).sum::<i64>()
    };
    let winner = helpers.iter().max_by_key(|ballot| (votes(ballot), ballot.depth));
    winner.filter(|winner| votes(winner) > votes(leader))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{board::Move, search::Bound};

    #[test]
    fn depth_score_and_numbers_count_and_a_proof_decides() {
        let (cp, mate) = (Score::centipawns, Score::mate_in);
        // The leader's ballot is first.
        for (ballots, played) in [
            (&[(1, 10, cp(5)), (2, 10, cp(5))][..], 1),
            (&[(1, 10, cp(5)), (2, 11, cp(5))], 2),
            (&[(1, 11, cp(5)), (2, 10, cp(40))], 2),
            (&[(1, 12, cp(5)), (2, 10, cp(5)), (2, 10, cp(5))], 2),
            (&[(1, 20, cp(900)), (1, 20, cp(900)), (2, 6, mate(9))], 2),
            (&[(1, 6, mate(9)), (2, 20, mate(11)), (2, 20, cp(900))], 1),
            (&[(1, 20, -mate(8)), (2, 6, cp(0))], 1),
        ] {
            let ballot = |&(mv, depth, score)| Ballot {
                depth,
                best: RootMove { score, bound: Bound::Exact, pv: [Move(mv)][..].into(), nodes: 0 },
            };
            let all: Vec<Ballot> = ballots.iter().map(ballot).collect();
            let winner = overruling(&all[0], &all[1..]).unwrap_or(&all[0]);
            assert_eq!(winner.best.pv[0], Move(played), "{ballots:?}");
        }
    }
}
