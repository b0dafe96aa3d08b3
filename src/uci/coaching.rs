//! The `Coach` option.

use std::time::Duration;

use clockmate_tables::Tablebase;
use shakmaty::{Move, Position};

use super::{go::Go, output::Output};
use crate::{
    analysis::words,
    board::Game,
    coach::{Coach, Men, Method},
};

/// With less on its clock, the engine cannot spare the time.
const LEAST_TIME: Duration = Duration::from_secs(2);

/// When the engine defends, the advice is for the position after its `best` move.
pub fn advise(tables: &Tablebase, game: &Game, go: &Go, best: Option<Move>, output: &Output) {
    let turn = game.position().turn();
    if go.limits(turn, Duration::ZERO).clock.is_some_and(|clock| clock.remaining < LEAST_TIME) {
        return;
    }
    let mut game = game.clone();
    if let Some(best) =
        best.filter(|_| Men::of(game.position()).is_some_and(|(_, side)| side != turn))
    {
        game.play(best);
    }
    match (Coach { tables, method: Method::USUAL }).advise(&game) {
        Ok(Some(advice)) => output.say(format!(
            "Coach, to {}: {}",
            words::side(advice.attacker),
            advice.in_full(game.position())
        )),
        Ok(None) => {}
        Err(error) => output.say(error),
    }
}
