//! What the policy sees of a position and of an attacking move.

use shakmaty::{Bitboard, ByRole, Color, Role, Square, attacks};

use super::{Moves, forcing, reach::Reach};
use crate::board::{Checks, Move, Position, attacks_of};

/// Rows of the policy's weights: one from each of a run of groups.
#[derive(Clone, Copy)]
pub struct Features {
    rows: [u16; 16],
    groups: usize,
    /// Where the next group begins.
    pub(super) end: usize,
}

impl Features {
    // Where each kind begins.
    pub(super) const OF_SCENE: usize = 1;
    pub(super) const OF_MOVE: usize = 134;
    pub(super) const OF_OUTCOME: usize = 412;
    pub(super) const ALL: usize = 547;

    /// Stands for a move where no move mates.
    pub fn of_no_move() -> Features {
        *Features::from(0).with([(0, 1)])
    }

    #[inline(always)]
    pub fn rows(&self) -> &[u16] {
        &self.rows[..self.groups]
    }

    #[inline(always)]
    fn from(row: usize) -> Features {
        Features { rows: [0; _], groups: 0, end: row }
    }

    /// A group with a row for each mix of these counts. Each count is kept below its limit.
    #[inline(always)]
    fn with<const N: usize>(&mut self, counts: [(usize, usize); N]) -> &mut Features {
        let (mut row, mut size) = (0, 1);
        for (count, limit) in counts {
            (row, size) = (row * limit + count.min(limit - 1), size * limit);
        }
        self.rows[self.groups] = (self.end + row) as u16;
        self.groups += 1;
        self.end += size;
        self
    }
}

fn flag(holds: bool) -> (usize, usize) {
    (holds.into(), 2)
}

fn count(squares: Bitboard, limit: usize) -> (usize, usize) {
    (squares.count(), limit)
}

/// 0, 1, 2, 3, 4 to 5, 6 to 7, 8 to 11, and so on.
fn scale(number: usize, limit: usize) -> (usize, usize) {
    let halvings = (number | 2).ilog2() as usize - 1;
    (2 * halvings + (number >> halvings), limit)
}

fn role_or_none(role: Option<Role>) -> (usize, usize) {
    (role.map_or(0, usize::from), 6)
}

/// A position with the attacker to move.
pub struct Scene<'a> {
    pos: &'a Position,
    moves: Moves,
    /// The defender's.
    king: Square,
    ring: Bitboard,
    flights: Bitboard,
    ours: Reach,
    theirs: Reach,
    checks: Checks,
    checking_squares: ByRole<Bitboard>,
    /// What all its moves share.
    pub features: Features,
}

impl<'a> Scene<'a> {
    pub fn new(pos: &'a Position, moves: Moves) -> Scene<'a> {
        let (us, king) = (pos.turn, pos.king(!pos.turn));
        let (ring, ours) = (attacks::king_attacks(king), Reach::of(pos, us));
        let mut scene = Scene {
            pos,
            moves,
            king,
            ring,
            flights: ring & !ours.all & !pos.by_color(!us),
            ours,
            theirs: Reach::of(pos, !us),
            checks: Checks::of(pos),
            checking_squares: pos.checking_squares(us),
            features: Features::from(0),
        };
        scene.features = scene.of_position();
        scene
    }

    fn of_position(&self) -> Features {
        let Scene { pos, king, ours, theirs, .. } = self;
        let (us, them) = (pos.turn, !pos.turn);
        let men = |color, role, limit| count(pos.men(color, role), limit);
        let minors = |color, limit| count(pos.pieces(color) & !pos.straight_sliders(), limit);
        let from_edge = |line: usize| (line.min(7 - line), 3);
        let pawn_steps = |color: Color| {
            let pawns = pos.men(color, Role::Pawn);
            let foremost = color.fold_wb(pawns.last(), pawns.first());
            (foremost.map_or(5, |pawn| 6 - color.relative_rank(pawn.rank()) as usize), 5)
        };
        *Features::from(Features::OF_SCENE)
            .with([scale(self.moves as usize - 2, 10)])
            .with([flag(pos.is_check()), count(self.flights, 6)])
            .with([from_edge(king.file() as usize), from_edge(king.rank() as usize)])
            .with([men(us, Role::Queen, 3), men(us, Role::Rook, 3), minors(us, 4)])
            .with([men(them, Role::Queen, 2), men(them, Role::Rook, 3), minors(them, 3)])
            .with([scale(theirs.mobility, 11)])
            .with([(king.distance(pos.king(us)) as usize - 2, 5)])
            .with([count(self.ring & ours.all, 7)])
            .with([count(self.ring & ours.all & !theirs.without_king(), 6)])
            .with([pawn_steps(us)])
            .with([pawn_steps(them)])
            .with([count(ours.checks(pos, us), 5)])
            .with([count(theirs.checks(pos, them), 4)])
    }

    /// What can be seen without making the move.
    #[inline(always)]
    pub fn of_move(&self, mv: Move) -> Features {
        let Scene { pos, king, ring, ours, theirs, .. } = self;
        let (from, to, mover) = (mv.from(), mv.to(), pos.mover(mv));
        let arriving = mv.promotion().unwrap_or(mover);
        let (role, man) = ((arriving as usize - 1, 6), arriving.of(pos.turn));
        let occupied = pos.occupied().without(*king).without(from);
        let (before, after) =
            (attacks_of(from, mover.of(pos.turn), occupied), attacks_of(to, man, occupied));
        let (is_direct, is_check) = (after.contains(*king), self.checks.include(pos, mv));
        let check = flag(is_direct || is_check);
        let peril = |square: Square| {
            let by = [theirs.all, theirs.without_king(), theirs.by_role.pawn];
            (by.into_iter().filter(|squares| squares.contains(square)).count(), 4)
        };
        let is_guarded = if before.contains(to) { ours.twice } else { ours.all }.contains(to);
        let (files, ranks) =
            (to.file().distance(king.file()) as usize, to.rank().distance(king.rank()) as usize);
        let approach = (from.distance(*king) as i32 - to.distance(*king) as i32).signum() + 1;
        let freed = before & *ring & !ours.twice & !after & !pos.by_color(!pos.turn);
        let next_checks = after & self.checking_squares[arriving] & !pos.by_color(pos.turn);
        let screens = match attacks_of(to, man, Bitboard::EMPTY).contains(*king) {
            true => (attacks::between(to, *king) & occupied).count().min(2),
            false => 3,
        };
        *Features::from(Features::OF_MOVE)
            .with([role, (usize::from(is_direct) + 2 * usize::from(is_check && !is_direct), 3)])
            .with([role, (files.max(ranks).saturating_sub(1), 5), (files.min(ranks), 4)])
            .with([role, (approach as usize, 3)])
            .with([role_or_none(pos.victim(mv)), check])
            .with([role_or_none(mv.promotion()), flag(pos.is_check())])
            .with([peril(to), flag(is_guarded), check])
            .with([role, peril(to)])
            .with([role, peril(from)])
            .with([count(self.flights & !after | freed, 5), check])
            .with([count(after & *ring, 4), count(before & *ring, 3)])
            .with([count(next_checks & !theirs.without_king(), 3), (screens, 4)])
    }

    /// What can be seen once it is made.
    #[inline(always)]
    pub fn of_outcome(&self, mv: Move) -> Features {
        let (us, child) = (self.pos.turn, &self.pos.after(mv));
        let (ours, theirs) = (Reach::of(child, us), Reach::of(child, !us));
        let (replies, checks) = (child.legal_moves(), Checks::of(child));
        let (mut flights, mut counterchecks, mut safe_counterchecks) = (0, 0, 0);
        let (mut booty, mut takers, mut promotes) = (None, 0, false);
        for &reply in &replies {
            let is_check = checks.include(child, reply);
            flights += usize::from(reply.from() == self.king);
            counterchecks += usize::from(is_check);
            safe_counterchecks += usize::from(is_check && !ours.all.contains(reply.to()));
            takers += usize::from(reply.to() == mv.to());
            booty = booty.max(child.victim(reply));
            promotes |= reply.promotion().is_some();
        }
        let (check, next_checks) = (flag(child.is_check()), ours.checks(child, us));
        *Features::from(Features::OF_OUTCOME)
            .with([scale(replies.len(), 11), check])
            .with([(flights, 5), check])
            .with([scale(replies.len() - flights, 6), check])
            .with([role_or_none(booty), (takers, 3)])
            .with([(counterchecks, 4), (safe_counterchecks, 3)])
            .with([flag(promotes), count(child.checkers, 3)])
            .with([(threat(child), 3), (self.moves as usize - 2, 4)])
            .with([count(next_checks, 5), count(next_checks & !theirs.without_king(), 3)])
            .with([count(self.ring & ours.all, 7)])
            .with([count(self.ring & ours.twice & !theirs.without_king(), 4)])
            .with([(flights + 2).saturating_sub(self.flights.count())].map(|gain| (gain, 5)))
            .with([(theirs.mobility + 6).saturating_sub(self.theirs.mobility) / 2].map(|n| (n, 6)))
            .with([(ours.mobility + 9).saturating_sub(self.ours.mobility) / 3].map(|n| (n, 6)))
    }
}

/// In how many moves the attacker would mate if the defender passed, or 0.
fn threat(child: &Position) -> usize {
    if child.is_check() {
        return 0;
    }
    let mut passed = child.clone();
    passed.pass();
    match forcing::mate_in_one(&passed) {
        Some(_) => 1,
        None => 2 * usize::from(forcing::seems_to_mate_in_two(&passed)),
    }
}
