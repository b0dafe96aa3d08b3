//! Proves a table's records, and the ladders along their mates.

use shakmaty::fen::Fen;

use super::positions::Placeable;
use crate::{
    Clock, Error, Ladder, Material, Record, Result, TablePosition, Tablebase, Value,
    probe::{OpenTable, Window},
};

/// What each of a side's four records measures, given its clock.
const MEASURES: [fn(&Ladder, Clock) -> Option<u16>; 4] = [
    |ladder, _| ladder.fresh().mate_in(),
    |ladder, clock| ladder.at(clock).mate_in(),
    |ladder, _| u16::try_from(ladder.runs().len()).ok(),
    |ladder, _| {
        let longest = ladder.runs().iter().filter_map(|run| run.value.mate_in()).max();
        Some(longest? - ladder.fresh().mate_in()?)
    },
];

impl Tablebase {
    /// Returns how many ladders it checked.
    pub(super) fn check_records<P: Placeable>(
        &self,
        table: OpenTable,
        progress: &dyn Fn(u64, u64) -> Result<()>,
    ) -> Result<u64> {
        let winners = table.file.records.winners.iter().flatten();
        let records = winners.flat_map(|side| {
            [&side.longest_fresh, &side.longest, &side.most_outcomes, &side.highest_cost]
                .into_iter()
                .zip(MEASURES)
        });
        let (records, mut checked) = (Vec::from_iter(records), 0);
        for (number, &(record, measure)) in (0..).zip(&records) {
            progress(number, records.len() as u64)?;
            let (position, clock) =
                place::<P>(record).ok_or_else(|| table.file.malformed("a record"))?;
            let ladder = self.ladder(&position)?;
            if measure(&ladder, clock) != Some(record.value) {
                return Err(Error::inconsistent(&position, clock, ladder.at(clock)));
            }
            for mv in position.moves() {
                checked += self.check_if_stored(&position.after(mv))?;
            }
            let slowest = ladder.runs().iter().rfind(|run| run.value != Value::Draw);
            for clock in
                [clock].into_iter().chain(slowest.map(|run| run.from).filter(|&from| from != clock))
            {
                checked += self.check_line(position.clone(), clock)?;
            }
        }
        Ok(checked)
    }

    /// Plays the mate out, through whatever tables it passes.
    fn check_line(&self, mut position: impl TablePosition, clock: Clock) -> Result<u64> {
        let (rule, mut checked) = (self.rule(), 0);
        let (mut budget, mut value) = (rule.budget(clock), self.probe_at(&position, clock)?);
        while value != Value::CHECKMATED && budget > 0 {
            checked += self.check_if_stored(&position)?;
            let mut best = None;
            for mv in position.moves() {
                if self.move_value(&position, mv, budget, Window::between(value, value))? == value {
                    best = Some(mv);
                    break;
                }
            }
            let Some(mv) = best.filter(|_| value != Value::Draw) else { break };
            budget = if mv.is_zeroing() { rule.fresh_budget() } else { rule.spend(budget) };
            (position, value) = (position.after(mv), value.after_best_move());
        }
        match value == Value::CHECKMATED && position.is_in_check() && position.moves().is_empty() {
            true => Ok(checked),
            false => Err(Error::inconsistent(
                &position,
                Clock::new((rule.fresh_budget() - budget).into()),
                value,
            )),
        }
    }

    fn check_if_stored(&self, position: &impl TablePosition) -> Result<u64> {
        let material = Material::with_commoners(position.placement(), position.commoner_squares());
        match (material.filter(|material| material.men() > 2), self.stored(position)?) {
            (Some(material), Some(_)) => {
                self.check_ladder(self.holding(material, position)?, position)
            }
            _ => Ok(0),
        }
    }
}

fn place<P: Placeable>(record: &Record) -> Option<(P, Clock)> {
    // The commoners are what changes with the piece that stands in for them.
    let with =
        |white, black| record.fen.replace('M', white).replace('m', black).parse::<Fen>().ok();
    let (setup, other) = (with("N", "n")?.into_setup(), with("Q", "q")?.into_setup());
    let commoners = setup.board.knights() ^ other.board.knights();
    Some((P::place(setup.board, commoners, setup.turn)?, Clock::new(setup.halfmoves)))
}
