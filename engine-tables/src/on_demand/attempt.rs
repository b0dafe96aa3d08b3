//! One try at a proof, and which exits it leaves open.
//!
//! Open exits count against the side that is proving, so whatever he still gets is proved. He may
//! be restricted at will. His opponent keeps every move, and only promotions of his stay open.

use shakmaty::{Bitboard, Color, Rank};

use crate::{
    index::{Side, Slice},
    material::Kind,
    solve::Open,
};

/// That `winner` mates, if the `prover` is the winner; else that he does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Claim {
    pub winner: Color,
    pub prover: Side,
    /// Whether the prover's safe extra queen gets him his way.
    pub assumes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Attempt {
    pub claim: Claim,
    pub reach: Reach,
}

/// What is solved beyond captures and the opponent's pushes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Reach {
    /// The largest slice that the prover may promote into.
    own: Size,
    /// The same for his opponent.
    theirs: Size,
    pushes: Pushes,
}

/// Each piece multiplies a slice's rows by 64, and without pawns symmetry saves five in six.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Size {
    NoPiece,
    OnePiece,
    TwoPieces,
    ThreeWithoutPawns,
    ThreePieces,
    Beyond,
}

/// Which of the prover's pawns may advance in a slice where he can do without.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Pushes {
    None,
    Foremost,
    All,
    /// And they may become other pieces than queens.
    AllWithUnderpromotions,
}

impl Size {
    /// Of a slice that takes as long as so many rows.
    pub fn of(work: u64) -> Size {
        match work {
            ..=1_000 => Size::NoPiece,
            1_001..=20_000 => Size::OnePiece,
            20_001..=500_000 => Size::TwoPieces,
            500_001..=3_000_000 => Size::ThreeWithoutPawns,
            3_000_001..=17_000_000 => Size::ThreePieces,
            _ => Size::Beyond,
        }
    }
}

impl Reach {
    /// Each comes after all that it holds.
    pub const ALL: [Reach; 12] = {
        use Size::{NoPiece, OnePiece, ThreePieces, ThreeWithoutPawns, TwoPieces};
        const fn reach(own: Size, theirs: Size, pushes: Pushes) -> Reach {
            Reach { own, theirs, pushes }
        }
        [
            reach(NoPiece, NoPiece, Pushes::None),
            reach(OnePiece, NoPiece, Pushes::None),
            reach(TwoPieces, NoPiece, Pushes::None),
            reach(TwoPieces, NoPiece, Pushes::Foremost),
            reach(TwoPieces, OnePiece, Pushes::Foremost),
            reach(TwoPieces, OnePiece, Pushes::All),
            reach(ThreeWithoutPawns, OnePiece, Pushes::Foremost),
            reach(TwoPieces, TwoPieces, Pushes::All),
            reach(ThreeWithoutPawns, TwoPieces, Pushes::All),
            reach(ThreePieces, OnePiece, Pushes::Foremost),
            reach(ThreeWithoutPawns, ThreeWithoutPawns, Pushes::AllWithUnderpromotions),
            reach(ThreePieces, ThreePieces, Pushes::AllWithUnderpromotions),
        ]
    };

    /// It leaves nothing open.
    pub const WHOLE: Reach =
        Reach { own: Size::Beyond, theirs: Size::Beyond, pushes: Pushes::AllWithUnderpromotions };

    pub fn has_a_push(self) -> bool {
        self.pushes > Pushes::None
    }

    pub fn has_every_push(self) -> bool {
        self.pushes >= Pushes::All
    }

    pub fn holds(self, other: Reach) -> bool {
        self.own >= other.own && self.theirs >= other.theirs && self.pushes >= other.pushes
    }
}

impl Attempt {
    /// `None` if the move of `mover` from one slice to the other is to be solved.
    pub fn open_exit(self, from: Slice, mover: Side, to: Slice, size: Size) -> Option<Open> {
        let Attempt { claim: Claim { prover, assumes, .. }, reach } = self;
        let (before, after) = (from.half.force(mover), to.half.force(mover));
        let promotion = Kind::PROMOTIONS.into_iter().find(|&k| after.count(k) > before.count(k));
        let is_open = match promotion {
            Some(_) if mover != prover => size > reach.theirs,
            Some(Kind::Queen) if assumes && has_extra_queen(to, prover) => {
                return Some(Open { favours: prover, is_assumed: true });
            }
            Some(Kind::Queen) => size > reach.own,
            Some(_) => size > reach.own || reach.pushes < Pushes::AllWithUnderpromotions,
            None => mover == prover && from.half == to.half && !self.may_push(from, to, size),
        };
        is_open.then_some(Open { favours: !prover, is_assumed: false })
    }

    fn may_push(self, from: Slice, to: Slice, size: Size) -> bool {
        let (prover, force) = (self.claim.prover, from.half.force(self.claim.prover));
        let has_major = force.count(Kind::Queen) + force.count(Kind::Rook) > 0;
        let can_wait = has_major || size > Size::OnePiece && force.without_pawns().men() > 0;
        // Either may be the other's mirror image, so only ranks are compared.
        let foremost = |slice: Slice| {
            let ranks = slice.pawns.of(prover).into_iter().map(|pawn| pawn.rank());
            ranks.map(|rank| prover.color().relative_rank(rank)).max()
        };
        match self.reach.pushes {
            Pushes::AllWithUnderpromotions => true,
            _ if size == Size::ThreePieces => false,
            _ if !can_wait => true,
            Pushes::All => true,
            Pushes::Foremost => foremost(to) > foremost(from),
            Pushes::None => false,
        }
    }
}

/// A lead of at least a queen against a bishop, with no pawn about to queen in reply.
fn has_extra_queen(slice: Slice, side: Side) -> bool {
    let points = |side: Side| slice.half.force(side).without_pawns().points();
    let seventh = Bitboard::from_rank((!side).color().relative_rank(Rank::Seventh));
    points(side) >= points(!side) + 6 && slice.pawns.of(!side).is_disjoint(seventh)
}
