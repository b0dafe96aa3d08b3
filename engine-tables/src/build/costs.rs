//! What a half costs for each of its rows, judged by its men alone. The numbers are fitted to the
//! tables of five and six men on a Zen 3.

use crate::{
    Material,
    index::{Half, Layout, Side},
    material::{Force, Kind},
};

/// How often the half's winner mates. The work and the bytes lie in the mates' ladders.
#[derive(Clone, Copy)]
pub(super) enum Prospect {
    /// Next to never.
    Hopeless,
    /// By tactics, or in a part of the positions.
    Contested,
    /// Mostly, and the sooner the greater this surplus is.
    Won(i32),
}

impl Prospect {
    pub fn of(half: Half) -> Prospect {
        /// What each kind is worth in attack and in defence. A defender's pawn shields nothing.
        const WORTH: [[i32; Kind::COUNT]; 2] = [[16, 6, 4, 3, 4, 3], [11, 5, 3, 2, 3, 0]];
        const WINNING_LEAD: i32 = 6;

        let [winner, loser] = Side::BOTH.map(|side| half.force(side));
        let worth = |side: Side| {
            half.force(side).each_man().map(|kind| WORTH[side][kind as usize]).sum::<i32>()
        };
        let cannot_force_mate = has_only_minors(winner)
            && (winner.men() == 1 || winner.men() == 2 && winner.count(Kind::Knight) == 2);
        match worth(Side::Winner) - worth(Side::Loser) - WINNING_LEAD {
            _ if cannot_force_mate && loser.count(Kind::Pawn) == 0 => Prospect::Hopeless,
            ..0 => Prospect::Contested,
            surplus => Prospect::Won(surplus),
        }
    }
}

fn has_only_minors(force: Force) -> bool {
    force.kinds().all(|kind| matches!(kind, Kind::Bishop | Kind::Knight))
}

/// One cost of a row, by the prospect.
struct Rates {
    hopeless: f64,
    contested: f64,
    won: f64,
    /// The rest are factors.
    contested_with_pawns: f64,
    won_with_pawns: f64,
    won_by_minors: f64,
    each_point_of_surplus: f64,
    each_man_past_five: f64,
}

const NANOSECONDS: Rates = Rates {
    hopeless: 73.0,
    contested: 520.0,
    won: 4_400.0,
    contested_with_pawns: 1.65,
    won_with_pawns: 0.82,
    won_by_minors: 1.9,
    each_point_of_surplus: 0.987,
    each_man_past_five: 1.7,
};

const BYTES: Rates = Rates {
    hopeless: 0.12,
    contested: 1.55,
    won: 24.0,
    contested_with_pawns: 2.5,
    won_with_pawns: 0.78,
    won_by_minors: 1.65,
    each_point_of_surplus: 0.945,
    each_man_past_five: 1.0,
};

impl Rates {
    fn of(&self, half: Half) -> f64 {
        let table = half.table();
        let given = |holds: bool, factor: f64| if holds { factor } else { 1.0 };
        let by_men = self.each_man_past_five.powi(table.men().saturating_sub(5) as i32);
        rows(half)
            * match Prospect::of(half) {
                Prospect::Hopeless => self.hopeless,
                Prospect::Contested => {
                    self.contested * by_men * given(table.pawns() > 0, self.contested_with_pawns)
                }
                Prospect::Won(surplus) => {
                    self.won
                        * by_men
                        * given(table.pawns() > 0, self.won_with_pawns)
                        * given(has_only_minors(half.force(Side::Winner)), self.won_by_minors)
                        * self.each_point_of_surplus.powi(surplus)
                }
            }
    }
}

/// To within a few percent. Listing the slices of several pawns would take long.
fn rows(half: Half) -> f64 {
    Layout::new(half).rows() as f64 * half.about_slices()
}

/// On one core, with reading the tables that its promotions lead to.
pub(super) fn seconds(half: Half) -> f64 {
    const NANOSECONDS_A_ROW_READ: f64 = 40.0;
    let table = half.table();
    let reading = rows_read(table) / Half::to_solve(table).count() as f64;
    (NANOSECONDS.of(half) + NANOSECONDS_A_ROW_READ * reading) / 1e9
}

pub(super) fn bytes(half: Half) -> f64 {
    BYTES.of(half)
}

/// A table that is reached in two ways is read twice.
fn rows_read(table: Material) -> f64 {
    let promoted = table.dependencies().into_iter().filter(|child| child.men() == table.men());
    promoted.map(|child| Half::to_solve(child).map(rows).sum::<f64>() + rows_read(child)).sum()
}
