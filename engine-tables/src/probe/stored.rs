//! Finds a position's cell in its table.

use shakmaty::{Chess, Position};

use super::{
    Tablebase,
    cache::{Address, BlockCache},
};
use crate::{
    Error, Material, Result, Value,
    format::{FRESH_ROWS, LEAST_BUDGET},
    index::{Half, Men, Side},
    material::Force,
    row::NO_MATE,
    steps::{self, Step},
};

/// What a table holds for a position.
pub(crate) struct Stored<'a> {
    /// The value at clock 0.
    pub fresh: Value,
    /// A budget from which on the value is surely the fresh one.
    pub settled: u8,
    /// Where the ladder is. A draw has none.
    cell: Option<(&'a BlockCache, Address<'a>, usize)>,
}

impl Stored<'_> {
    const DRAW: Stored<'static> = Stored { fresh: Value::Draw, settled: 0, cell: None };

    /// The value with so many plies left, if the ladder need not be read for it.
    pub fn value_if_settled(&self, budget: u8) -> Option<Value> {
        (budget >= self.settled).then_some(self.fresh)
    }

    /// Reads the ladder. The budget is at least [`LEAST_BUDGET`].
    pub fn value(&self, budget: u8) -> Result<Value> {
        let value = self.read_ladder(|turn, steps| turn.value(steps::cell_at(steps, budget)))?;
        Ok(value.unwrap_or(Value::Draw))
    }

    /// Shows `read` the side to move and the steps from the top down. A draw has no ladder.
    pub fn read_ladder<T>(&self, read: impl FnOnce(Side, &[Step]) -> T) -> Result<Option<T>> {
        let Some((cache, address, lane)) = self.cell else {
            return Ok(None);
        };
        let block = cache.ladders(address)?;
        Ok(Some(read(address.part.turn, address.table.file.steps(&block, address.row, lane)?)))
    }
}

impl Tablebase {
    /// `None` if the table leaves this position to its moves: it stores the other side to move,
    /// or there is a capture en passant.
    pub(crate) fn stored(&self, position: &Chess) -> Result<Option<Stored<'_>>> {
        let (board, mover) = (position.board(), position.turn());
        if board.occupied() == board.kings() {
            return Ok(Some(Stored::DRAW));
        }
        let (material, color) =
            Material::between(Force::on(board, mover), Force::on(board, !mover));
        let table = self.catalogue.open(material)?;
        if !table.file.stores(Half::new(material, color), Side::Winner)
            || position.legal_ep_square().is_some()
        {
            return Ok(None);
        }

        for (turn, winner) in [(Side::Winner, mover), (Side::Loser, !mover)] {
            let Some((part, (men, losing_king))) =
                table.file.part(turn).zip(Men::on(board, winner))
            else {
                continue;
            };
            let (pawns, mirror) = men.pawns().folded();
            let slice = part.find(pawns).ok_or(Error::Missing(material))?;
            let (row, symmetry) = part.layout.row_of(&men, mirror);
            let lane = symmetry.square(losing_king) as usize;
            let address = Address { table, part, slice, row };
            let Some(block) = self.cache.fresh(address)? else {
                continue;
            };
            let cell = block.rows[row % FRESH_ROWS].0[lane];
            if cell != NO_MATE {
                let fresh = turn.value(cell);
                // A mate that fits in the budget cannot be hindered by the clock.
                let plies = fresh
                    .plies()
                    .map_or(0, |plies| plies.min(block.settled.max(LEAST_BUDGET).into()));
                return Ok(Some(Stored {
                    fresh,
                    settled: plies as u8,
                    cell: Some((&self.cache, address, lane)),
                }));
            }
        }
        Ok(Some(Stored::DRAW))
    }
}
