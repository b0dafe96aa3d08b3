//! Promotions into tables that are not installed.

use shakmaty::Move;

use super::Tablebase;
use crate::{Error, Material, Result, TablePosition, Value, material::Force};

impl Tablebase {
    /// Given why a move has no value: the best value of all the promotions that take nothing, if
    /// it is one of those and a file has that. Else the same error.
    pub(crate) fn best_promotion(
        &self,
        position: &impl TablePosition,
        mv: Move,
        error: Error,
    ) -> Result<Value> {
        if !matches!(error, Error::Missing(_)) || !mv.is_promotion() || mv.is_capture() {
            return Err(error);
        }
        self.stored_promotion(position)?.ok_or(error)
    }

    /// The mover must have a legal promotion that takes nothing.
    fn stored_promotion(&self, position: &impl TablePosition) -> Result<Option<Value>> {
        let (board, mover) = (position.placement(), position.mover());
        let [ours, theirs] =
            [mover, !mover].map(|color| Force::on(board, position.commoner_squares(), color));
        let (material, color) = Material::between(ours, theirs);
        let table = self.catalogue.holding(material, board)?.file.info.material;
        let file = self.catalogue.promotions(table, color)?;
        file.map(|file| Ok(self.stored_in(file, position)?.fresh)).transpose()
    }
}
