//! A slice as it was solved with certain exits, and what that proves.

use std::sync::Arc;

use once_cell::sync::OnceCell;
use shakmaty::{Bitboard, Chess, Color, Position, Square};

use crate::{
    Result,
    index::{Half, Men, Side, Slice, Symmetry},
    material::Force,
    row::NO_MATE,
    solve::{Exits, Known, Log, Open, Outcomes, Solution},
};

/// How far an outcome can be trusted, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Trust {
    Proved,
    Assumed,
    None,
}

/// How a node's outcomes are got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Source {
    Solved,
    /// From a table, for this side to move alone.
    Read(Side),
}

/// Where an exit leads.
#[derive(Clone)]
pub(super) enum Link {
    /// A bare king never mates.
    Hopeless,
    Open(Open),
    Node(Arc<Node>),
}

/// Its outcomes follow from its slice, its source and its links, so it serves wherever those recur.
pub(super) struct Node {
    pub slice: Slice,
    pub source: Source,
    /// In the order in which `Exits` asks for them.
    pub links: Vec<Link>,
    /// By the side to move.
    pub outcomes: [Option<Arc<Outcomes>>; 2],
    /// By the side that gets his way: the winner's mates, and the loser's escapes.
    pub trust: [Trust; 2],
    /// With so many plies left, the outcomes are those at clock 0.
    pub settled: u8,
    /// No mate takes more moves.
    pub longest: u16,
    /// Tells each mate's distance to the next capture or pawn move. Few nodes need that.
    pub logs: OnceCell<Solution>,
}

/// A position, as the slices of one winner see it.
pub(super) struct Spot {
    pub slice: Slice,
    pub turn: Side,
    /// Turned and folded as the slice is.
    men: Men,
    losing_king: Square,
    winner: Color,
    mirror: Symmetry,
}

impl Spot {
    pub fn new(position: &Chess, winner: Color) -> Option<Spot> {
        let (mut board, no_commoners) = (position.board().clone(), Bitboard::EMPTY);
        let (pawns, mirror) = Men::on(&board, no_commoners, winner)?.0.pawns().folded();
        if mirror != Symmetry::IDENTITY {
            board.flip_horizontal();
        }
        let (men, losing_king) = Men::on(&board, no_commoners, winner)?;
        let half =
            Half::whole([winner, !winner].map(|color| Force::on(&board, no_commoners, color)));
        let turn = if position.turn() == winner { Side::Winner } else { Side::Loser };
        Some(Spot { slice: Slice { half, pawns }, turn, men, losing_king, winner, mirror })
    }

    /// For each winner.
    pub fn both(position: &Chess) -> impl Iterator<Item = Spot> {
        Color::ALL.into_iter().filter_map(|winner| Spot::new(position, winner))
    }

    fn turned(&self, square: Square) -> Square {
        self.mirror.square(self.winner.fold_wb(square, square.flip_vertical()))
    }
}

/// The exits of these sides, from the links that a plan has found for them.
pub(super) fn exits(slice: Slice, movers: &[Side], links: &[Link]) -> Result<Vec<Exits>> {
    let mut links = links.iter();
    let exits = movers.iter().map(|&mover| {
        Exits::new(slice, mover, &mut |slice, turn| {
            let link = links.next().expect("the plan has asked for the same exits");
            assert!(!matches!(link, Link::Node(node) if node.slice != slice));
            Ok(link.known(turn))
        })
    });
    exits.collect()
}

impl Link {
    pub fn known(&self, turn: Side) -> Known {
        match self {
            Link::Hopeless => Known::Nothing(Open { favours: Side::Loser, is_assumed: false }),
            Link::Open(open) => Known::Nothing(*open),
            Link::Node(node) => Known::Outcomes(
                node.outcomes[turn].clone().expect("a link is planned for its side to move"),
            ),
        }
    }

    /// An open exit can only flatter the side that it favours. An assumed one can flatter either,
    /// since a queen that is not safe may win all the same.
    pub fn trust(&self, side: Side) -> Trust {
        match self {
            Link::Hopeless => Trust::Proved,
            Link::Open(open) => match (open.favours == side, open.is_assumed) {
                (false, false) => Trust::Proved,
                (true, true) => Trust::Assumed,
                _ => Trust::None,
            },
            Link::Node(node) => node.trust[side],
        }
    }
}

impl PartialEq for Link {
    fn eq(&self, other: &Link) -> bool {
        match (self, other) {
            (Link::Hopeless, Link::Hopeless) => true,
            (Link::Open(one), Link::Open(other)) => one == other,
            (Link::Node(one), Link::Node(other)) => Arc::ptr_eq(one, other),
            _ => false,
        }
    }
}

impl Node {
    /// `None` if it does not hold that side to move.
    pub fn mates_at_clock_0(&self, spot: &Spot) -> Option<bool> {
        let no_mate = self.outcomes[spot.turn].as_ref()?.no_mate(&spot.men, Symmetry::IDENTITY);
        Some(!no_mate.contains(spot.losing_king))
    }

    /// After a pawn's move to a queen, as it was counted here, even if that is an open exit.
    pub fn mates_after_queening(&self, spot: &Spot, from: Square, to: Square) -> Option<bool> {
        let exits = exits(self.slice, &Side::BOTH, &self.links).ok()?;
        let after =
            exits[spot.turn as usize].queening(&spot.men, spot.turned(from), spot.turned(to))?;
        Some(after.0[spot.losing_king as usize] != NO_MATE)
    }

    /// With so many plies left; `None` if that needs logs which it lacks.
    pub fn mates(&self, spot: &Spot, budget: u8) -> Option<bool> {
        match self.mates_at_clock_0(spot)? {
            true if budget < self.settled => Some(self.distance(spot)? <= budget),
            mates => Some(mates),
        }
    }

    /// The least budget with which the winner mates.
    pub fn distance(&self, spot: &Spot) -> Option<u8> {
        let outcomes = self.outcomes[spot.turn].as_ref()?;
        let (row, lane) = outcomes.cell(&spot.men, spot.losing_king);
        self.logs.get()?.logs[spot.turn][row / Log::ROWS].first_fall(row % Log::ROWS, lane)
    }
}
