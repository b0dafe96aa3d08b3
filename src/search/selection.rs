//! Which of a node's moves are skipped, and which are searched less deeply.

use std::sync::LazyLock;

use super::{
    alpha_beta::{Outlook, Query},
    params::*,
    worker::Frame,
};
use crate::{
    board::{Play, State},
    eval::Centipawns,
};

/// A move as it comes up.
#[derive(Clone, Copy)]
pub struct Trial {
    pub play: Play,
    /// From 1.
    pub number: i32,
    pub is_noisy: bool,
    pub is_check: bool,
    /// Its history.
    pub merit: i32,
}

pub enum Skip {
    Nothing,
    ThisMove,
    /// And all later ones that neither take nor check.
    AllQuiets,
}

/// Natural logarithms, in hundredths.
static LOGARITHMS: LazyLock<[i32; 64]> =
    LazyLock::new(|| std::array::from_fn(|n| (100.0 * (n.max(1) as f64).ln()).round() as i32));

impl Trial {
    /// Only for a node where some move has already avoided a loss.
    #[inline(always)]
    pub fn skip(&self, state: &State, query: &Query, outlook: &Outlook) -> Skip {
        let depth = query.depth;
        let loses = |most: i32| {
            depth <= EXCHANGE_PRUNING_MAX_DEPTH && !state.gains_at_least(self.play, -most)
        };
        if self.is_check {
            // Mating attacks are made of checks that give up a man and leave the king no square.
            let is_waste =
                loses(NOISY_EXCHANGE_MARGIN * depth) && !state.leaves_no_flight(self.play);
            return if is_waste { Skip::ThisMove } else { Skip::Nothing };
        }
        if self.is_noisy {
            let is_waste = self.takes_too_little(state, query, outlook)
                || loses(NOISY_EXCHANGE_MARGIN * depth);
            return if is_waste { Skip::ThisMove } else { Skip::Nothing };
        }
        let reduced = (depth - self.usual_reduction(depth) / PLY_PARTS).max(0);
        if is_late(self.number, depth, outlook) || is_futile(reduced, query, outlook) {
            Skip::AllQuiets
        } else if self.has_failed_often(depth) || loses(QUIET_EXCHANGE_MARGIN * reduced) {
            Skip::ThisMove
        } else {
            Skip::Nothing
        }
    }

    fn takes_too_little(&self, state: &State, query: &Query, outlook: &Outlook) -> bool {
        let margin = CAPTURE_FUTILITY_BASE + CAPTURE_FUTILITY_MARGIN * query.depth;
        query.depth <= CAPTURE_FUTILITY_MAX_DEPTH
            && falls_short(margin + state.gain(self.play), query, outlook)
    }

    fn has_failed_often(&self, depth: Depth) -> bool {
        depth <= HISTORY_PRUNING_MAX_DEPTH && self.merit < -HISTORY_PRUNING_MARGIN * depth
    }

    /// The later a move comes, the less likely it is to be best. In [`PLY_PARTS`].
    pub fn usual_reduction(&self, depth: Depth) -> i32 {
        let (base, slope) = match self.is_noisy {
            true => (NOISY_REDUCTION_BASE, NOISY_REDUCTION_SLOPE),
            false => (QUIET_REDUCTION_BASE, QUIET_REDUCTION_SLOPE),
        };
        let logarithm = |number: i32| LOGARITHMS[number.clamp(0, 63) as usize];
        base + slope * logarithm(depth) * logarithm(self.number) / (100 * 100)
            - self.merit * PLY_PARTS / HISTORY_PER_PLY
    }

    /// In plies. `path` begins at this node.
    #[inline(always)]
    pub fn reduction(
        &self,
        state: &State,
        query: &Query,
        outlook: &Outlook,
        path: &[Frame],
    ) -> Depth {
        if query.depth < REDUCTION_MIN_DEPTH || self.number <= 1 + i32::from(query.is_principal()) {
            return 0;
        }
        let has_noisy_rival = outlook.hashed != Play::NONE && state.is_noisy(outlook.hashed);
        let reasons = [
            (outlook.was_principal, -PRINCIPAL_RELIEF),
            (self.is_check, -CHECK_RELIEF),
            (path[1].cutoffs > REFUTATIONS, REFUTED_REDUCTION),
            (self.play == path[0].killer, -KILLER_RELIEF),
            (query.expects_cut, CUT_NODE_REDUCTION),
            (!outlook.is_improving, WORSENING_REDUCTION),
            (has_noisy_rival && !self.is_noisy, NOISY_HASHED_MOVE_REDUCTION),
        ];
        let changes: i32 = reasons.into_iter().map(|(holds, by)| i32::from(holds) * by).sum();
        (self.usual_reduction(query.depth) + changes) / PLY_PARTS
    }
}

/// What to add to the depth of a reduced move, once its `gain` in evaluation is known.
pub fn hindsight(reduction: Depth, gain: Centipawns) -> Depth {
    let was_harsh = reduction >= HINDSIGHT_EXTENSION_MIN_REDUCTION && gain > 0;
    let was_mild =
        reduction >= HINDSIGHT_REDUCTION_MIN_REDUCTION && gain < -HINDSIGHT_REDUCTION_BASE;
    Depth::from(was_harsh) - Depth::from(was_mild)
}

/// Whether every quiet move after this many would be skipped, so that none need be ranked.
pub fn is_past_quiets(tried: i32, query: &Query, outlook: &Outlook) -> bool {
    is_late(tried + 1, query.depth, outlook) || is_futile(query.depth, query, outlook)
}

fn is_late(number: i32, depth: Depth, outlook: &Outlook) -> bool {
    number > (LATE_MOVE_BASE + depth * depth) >> u32::from(!outlook.is_improving)
}

/// So far below `alpha` that no quiet move will make it up.
fn is_futile(depth: Depth, query: &Query, outlook: &Outlook) -> bool {
    depth <= FUTILITY_MAX_DEPTH
        && falls_short(FUTILITY_BASE + FUTILITY_MARGIN * depth, query, outlook)
}

fn falls_short(hope: Centipawns, query: &Query, outlook: &Outlook) -> bool {
    !query.alpha.is_decided()
        && outlook.standing.is_some_and(|standing| standing + hope <= query.alpha)
}
