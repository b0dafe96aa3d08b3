//! Finds a position's cell in its table.

use super::{
    OpenTable, Tablebase,
    cache::{Address, BlockCache},
};
use crate::{
    Error, Material, Result, TablePosition, Value,
    format::LEAST_BUDGET,
    index::{Men, Side},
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
    pub(crate) fn stored(&self, position: &impl TablePosition) -> Result<Option<Stored<'_>>> {
        let (board, mover) = (position.placement(), position.mover());
        if board.occupied() == board.kings() {
            return Ok(Some(Stored::DRAW));
        }
        let [ours, theirs] =
            [mover, !mover].map(|color| Force::on(board, position.commoner_squares(), color));
        let table = self.catalogue.holding(Material::between(ours, theirs).0, board)?;
        if table.file.info.half(Side::Winner).force(Side::Winner) != ours
            || position.can_take_en_passant()
        {
            return Ok(None);
        }
        self.stored_in(table, position).map(Some)
    }

    /// The table holds the position, with the mover's men as its stored colour's.
    pub(crate) fn stored_in<'a>(
        &'a self,
        table: OpenTable<'a>,
        position: &impl TablePosition,
    ) -> Result<Stored<'a>> {
        let (board, mover) = (position.placement(), position.mover());
        for (turn, winner) in [(Side::Winner, mover), (Side::Loser, !mover)] {
            let Some((part, (men, losing_king))) =
                table.file.part(turn).zip(Men::on(board, position.commoner_squares(), winner))
            else {
                continue;
            };
            let (pawns, mirror) = men.pawns().folded();
            let slice = part.find(pawns).ok_or(Error::Missing(table.file.info.material))?;
            let (row, symmetry) = part.layout.row_of(&men, mirror);
            let lane = symmetry.square(losing_king) as usize;
            let address = Address { table, part, slice, row };
            let Some(block) = self.cache.fresh(address)? else {
                continue;
            };
            let cell = block.cell(row, lane);
            if cell != NO_MATE {
                let fresh = turn.value(cell);
                // A mate that fits in the budget cannot be hindered by the clock.
                let plies = fresh
                    .plies()
                    .map_or(0, |plies| plies.min(block.settled.max(LEAST_BUDGET).into()));
                return Ok(Stored {
                    fresh,
                    settled: plies as u8,
                    cell: Some((&self.cache, address, lane)),
                });
            }
        }
        Ok(Stored::DRAW)
    }
}
