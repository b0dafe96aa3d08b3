//! The generator against the reference solver, the verifier and published figures.

use std::{collections::BTreeMap, sync::Mutex, thread};

use clockmate_tables::{Builder, Clock, Coverage, Estimate, Material};
use shakmaty::{Board, Chess, EnPassantMode, Position, Role};

use crate::{
    TABLES, material, position, random_position,
    reference::{Reference, Sample, legal},
};

/// The same position seen another way: colours swapped, mirrored, or without pawns turned.
fn disguised(position: &Chess, random: &mut fastrand::Rng) -> Chess {
    let mut setup = position.to_setup(EnPassantMode::Legal);
    if random.bool() {
        setup.mirror();
    }
    let flips: [fn(&mut Board); 3] =
        [Board::flip_horizontal, Board::flip_vertical, Board::flip_diagonal];
    let allowed = if setup.board.pawns().any() { 1 } else { 3 };
    flips.iter().take(allowed).filter(|_| random.bool()).for_each(|flip| flip(&mut setup.board));
    legal(setup).unwrap()
}

#[test]
fn whole_three_man_tables_and_samples_of_the_four_man_ones_match_the_reference() {
    let compared = Mutex::new(BTreeMap::<Material, usize>::new());
    let reference = Reference::new(1000, |(position, values): Sample| {
        let seen =
            disguised(&position, &mut fastrand::Rng::with_seed(position.board().occupied().0));
        let ladder = TABLES.ladder(&seen).unwrap();
        let found: Vec<_> = (0..100).map(|clock| ladder.at(Clock::new(clock))).collect();
        assert_eq!(found, values, "{} {}", seen.board(), seen.turn());
        *compared.lock().unwrap().entry(Material::of(seen.board()).unwrap()).or_default() += 1;
    });

    let queue = Mutex::new(Material::up_to(4).into_iter().zip(0..));
    let work = || {
        while let Some((material, seed)) = { queue.lock().unwrap().next() } {
            let mut random = fastrand::Rng::with_seed(seed);
            for position in (0..2000).map(|_| random_position(material, &mut random)) {
                assert_eq!(TABLES.probe(&position).unwrap(), reference.fresh_value(&position));
            }
        }
    };
    // Each thread holds a graph of some hundred megabytes.
    thread::scope(|scope| drop([scope.spawn(work), scope.spawn(work)]));

    let mut random = fastrand::Rng::with_seed(1);
    let positions = std::iter::repeat_with(|| random_position(material("KPvKP"), &mut random));
    let pushed = positions.filter_map(|position| {
        let moves = position.legal_moves().into_iter();
        let mut children =
            moves.filter(|m| m.role() == Role::Pawn).map(|m| position.clone().play(m).unwrap());
        children.find(|child| child.legal_ep_square().is_some())
    });
    for position in pushed.take(2000) {
        assert_eq!(
            TABLES.probe(&position).unwrap(),
            reference.fresh_value(&position),
            "{}",
            position.board()
        );
    }

    let compared = compared.lock().unwrap();
    for material in Material::up_to(4) {
        let least = if material.men() == 3 { 50_000 } else { 1_000 };
        assert!(compared[&material] > least, "{material}: {}", compared[&material]);
    }
    // The well-known count of legal positions, mirror images once.
    assert_eq!(compared[&material("KPvK")], (163_328 + 168_024) / 2);
}

#[test]
fn the_verifier_accepts_every_table() {
    for material in Material::up_to(4) {
        let checked = match material.men() {
            3 => TABLES.verify(material, Coverage::Full),
            _ => TABLES.verify(material, Coverage::Sample { positions: 3000, seed: 1 }),
        };
        assert!(checked.unwrap() >= 3000, "{material}");
    }
}

#[test]
fn the_verifier_tells_its_progress_and_can_be_cancelled() {
    use std::{ops::ControlFlow, sync::Mutex};
    let (material, most) = ("KRvK".parse().unwrap(), Mutex::new((0, 0)));
    let whole = TABLES.verify_with(material, Coverage::Full, |done, all| {
        let mut most = most.lock().unwrap();
        *most = (done, all).max(*most);
        ControlFlow::Continue(())
    });
    // The stored pairs of kings, each with the rook on any square.
    assert!(whole.is_ok() && *most.lock().unwrap() == (736 * 64, 736 * 64));
    let until_half =
        |done, all| if 2 * done < all { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
    let cancelled = TABLES.verify_with(material, Coverage::Full, until_half);
    assert!(matches!(cancelled, Err(clockmate_tables::Error::Cancelled)));
}

#[test]
fn the_longest_mates_are_the_published_ones() {
    for (name, moves) in [
        ("KQvK", 10),
        ("KRvK", 16),
        ("KPvK", 28),
        ("KBBvK", 19),
        ("KBNvK", 33),
        ("KQvKR", 35),
        ("KRvKN", 40),
        ("KRvKP", 43),
    ] {
        let records = TABLES.records(material(name)).unwrap();
        // In KRvKP the longest mate is the pawn's.
        let longest = records.winners.iter().flatten().map(|wins| wins.longest_fresh.value).max();
        assert_eq!(longest, Some(moves), "{name}");
    }
}

#[test]
fn king_and_pawn_has_the_published_shares_and_outcomes() {
    let records = TABLES.records(material("KPvK")).unwrap();
    let (white, black) = (records.shares.white, records.shares.black);
    assert_eq!((white.wins, white.draws, white.losses), (124_960, 38_368, 0));
    assert_eq!((black.wins, black.draws, black.losses), (0, 70_420, 97_604));
    assert_eq!(records.winners.black, None);
}

#[test]
fn each_record_holds_in_its_position() {
    for material in Material::up_to(4) {
        for wins in TABLES.records(material).unwrap().winners.iter().flatten() {
            for record in [&wins.longest_fresh, &wins.longest] {
                assert_eq!(
                    TABLES.probe(&position(&record.fen)).unwrap().mate_in(),
                    Some(record.value)
                );
            }
            let ladder = TABLES.ladder(&position(&wins.most_outcomes.fen)).unwrap();
            assert_eq!(ladder.runs().len(), wins.most_outcomes.value.into());
            let ladder = TABLES.ladder(&position(&wins.highest_cost.fen)).unwrap();
            let longest = ladder.runs().iter().filter_map(|run| run.value.mate_in()).max().unwrap();
            assert_eq!(longest - ladder.fresh().mate_in().unwrap(), wins.highest_cost.value);
        }
    }
}

/// Only from five men on can the loser have two pieces, as every larger table needs.
#[test]
fn five_men_within_a_tight_bound_have_the_published_records() {
    let (folder, bishops) = (crate::copy_of("KBBvK"), material("KBBvKN-opposite"));
    let bound = Estimate::of(bishops).least_memory(2) + (40 << 20);
    let builder = Builder::new(&folder).threads(2.try_into().unwrap()).memory(bound);
    builder.build(&[bishops], |_| {}).unwrap();

    let tables = crate::open(folder.path());
    let wins = tables.records(bishops).unwrap().winners.white.as_ref().unwrap();
    let records = [&wins.longest_fresh, &wins.longest, &wins.most_outcomes, &wins.highest_cost];
    assert_eq!(records.map(|record| record.value), [66, 66, 9, 17]);
    tables.verify(bishops, Coverage::Sample { positions: 5000, seed: 1 }).unwrap();
}

#[test]
fn every_record_to_four_men_is_proved_along_its_line() {
    for table in TABLES.tables().into_iter().map(|table| table.material) {
        let has_records = TABLES.records(table).unwrap().winners.iter().any(Option::is_some);
        assert_eq!(TABLES.verify(table, Coverage::Records).unwrap() > 0, has_records, "{table}");
    }
}
