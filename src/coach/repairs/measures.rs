//! The plain measures by which we guess how far the mate is.

use shakmaty::Square;

use crate::coach::{
    areas,
    attributes::*,
    men::{Men, manhattan},
};

pub const MEASURES: usize = 24;
/// Anything greater counts as the last.
pub const VALUES: usize = 10;

pub fn measure(men: Men) -> [usize; MEASURES] {
    let Men { king, bishop, knight, lone } = men;
    let (corner, wrong, post) = (men.right_corner(), men.wrong_corner(), central_post(men));
    let (area, flights) = (areas::area(men), men.flights());
    let to_corner = |square| manhattan(square, corner);
    let is_retreat = |&square: &Square| to_corner(square) > to_corner(lone);
    let is_knights_task = |square: &Square| square.is_dark() != bishop.is_dark();
    let retreats = || flights.into_iter().filter(is_retreat);
    [
        // Where the lone king stands, and what room it has.
        to_corner(lone),
        edist(men),
        rcdist(men),
        area.count() as u32,
        areas::cage(men).count() as u32,
        (areas::extent(area, corner) / 8).saturating_sub(3),
        wrong_corner_way(men) / 8,
        retreats().count() as u32,
        retreats().filter(is_knights_task).count() as u32,
        flights.into_iter().filter(|&square| from_edge(square) > edist(men)).count() as u32,
        // The king.
        mkdist(men),
        to_corner(king),
        manhattan(king, post),
        (to_corner(king) + 4).saturating_sub(to_corner(lone)),
        king.distance(wrong).saturating_sub(lone.distance(wrong)),
        if to_corner(lone) <= 3 { cpdist(men) } else { 0 },
        // The knight, and the bishop.
        manhattan(knight, lone),
        manhattan(knight, post),
        to_corner(knight).saturating_sub(1),
        if area.count() <= 6 { ndist(men) } else { 0 },
        (to_corner(knight) + 4).saturating_sub(to_corner(lone)),
        u32::from(is_knights_task(&knight))
            + 2 * u32::from(is_knights_task(&lone))
            + 4 * u32::from(edist(men) == 0),
        bishop.distance(lone),
        to_corner(bishop) / 2,
    ]
    .map(|value| (value as usize).min(VALUES - 1))
}
