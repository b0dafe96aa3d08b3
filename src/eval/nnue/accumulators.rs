//! The hidden layer along the search's path. It is lazy: a move is only noted, and applied when a
//! position behind it is evaluated.

use fearless_simd::{Level, Simd, dispatch};
use prefetch_index::prefetch_index;
use shakmaty::Color;

use super::{
    buckets::Buckets,
    inputs::View,
    kernels, motif_sums,
    motifs::{self, MotifList},
    network::{Lanes, Network},
    pawn_hash::PawnHash,
};
use crate::{
    board::{Change, Position},
    eval::Centipawns,
};

#[derive(Clone, Copy)]
struct CacheEntry {
    /// What led here from the ply before.
    change: Change,
    /// These and the next are by colour.
    views: [View; 2],
    is_computed: [bool; 2],
}

impl CacheEntry {
    #[inline(always)]
    fn new(pos: &Position, change: Change) -> CacheEntry {
        let views = [View::of(pos, Color::Black), View::of(pos, Color::White)];
        CacheEntry { change, views, is_computed: [false; 2] }
    }
}

pub struct Accumulators {
    entries: Vec<CacheEntry>,
    /// By colour, and then a row a ply.
    values: [Vec<Lanes>; 2],
    pawn_hash: PawnHash,
    motifs: MotifList,
    level: Level,
}

impl Default for Accumulators {
    fn default() -> Accumulators {
        Accumulators {
            entries: Vec::new(),
            values: Default::default(),
            pawn_hash: PawnHash::default(),
            motifs: MotifList::default(),
            level: Level::new(),
        }
    }
}

impl Accumulators {
    /// Starts a path of fewer than `plies` moves. All calls until the next take the same network.
    pub fn begin(&mut self, network: &Network, root: &Position, plies: usize) {
        let entry = CacheEntry::new(root, Change::Pass);
        self.entries.resize(plies, entry);
        self.entries[0] = entry;
        for values in &mut self.values {
            values.resize(plies * network.width().lines(), Lanes::default());
        }
    }

    /// The path's position at `ply` is now `pos`.
    #[inline(always)]
    pub fn push(&mut self, ply: usize, pos: &Position, change: Change) {
        self.entries[ply] = CacheEntry::new(pos, change);
    }

    /// `pos` is the path's position at `ply`. The value is for the side to move.
    pub fn evaluate(&mut self, network: &Network, ply: usize, pos: &Position) -> Centipawns {
        dispatch!(self.level, simd => self.evaluate_with(simd, network, ply, pos))
    }

    #[inline(always)]
    fn evaluate_with<S: Simd>(
        &mut self,
        simd: S,
        network: &Network,
        ply: usize,
        pos: &Position,
    ) -> Centipawns {
        let buckets = Buckets::of(pos);
        // Its entry, and each motif's row, come from memory while other work is done.
        self.pawn_hash.prefetch(network, pos, buckets.stage);
        let rows = network.motif_rows(buckets.stage);
        motifs::find_the_rest(simd, pos, &mut self.motifs, |at| {
            prefetch_index(rows.as_slice(), at)
        });
        for side in 0..2 {
            match self.last_computed(side, ply) {
                Some(base) => {
                    for next in base + 1..ply + 1 {
                        self.update(simd, network, side, next);
                    }
                }
                None => self.refresh(simd, network, side, ply, pos),
            }
        }
        let lines = network.width().lines();
        let of = |color: Color| &self.values[color as usize][ply * lines..][..lines];
        let structure = self.pawn_hash.sums(simd, network, pos, buckets.stage);
        let both = [of(pos.turn), of(!pos.turn)];
        let motifs = motif_sums::of_all(simd, rows, structure, &self.motifs, pos.turn);
        let sum = kernels::output(simd, both, motifs, network.output_rows(buckets));
        network.centipawns(buckets, sum)
    }

    /// `None` if the king has changed wings since, which changes every input.
    #[inline(always)]
    fn last_computed(&self, side: usize, ply: usize) -> Option<usize> {
        let view = self.entries[ply].views[side];
        let stop = |entry: &CacheEntry| entry.is_computed[side] || entry.views[side] != view;
        let found = self.entries[..=ply].iter().rposition(stop)?;
        (self.entries[found].views[side] == view).then_some(found)
    }

    #[inline(always)]
    fn update<S: Simd>(&mut self, simd: S, network: &Network, side: usize, ply: usize) {
        let (lines, entry) = (network.width().lines(), &mut self.entries[ply]);
        let (before, after) =
            self.values[side][(ply - 1) * lines..][..2 * lines].split_at_mut(lines);
        let view = entry.views[side];
        let row = |man| network.row(view.input(man));
        match entry.change {
            Change::Pass => after.copy_from_slice(before),
            Change::Quiet { from, to } => {
                kernels::update(simd, after, before, [row(to)], [row(from)]);
            }
            Change::Capture { from, to, victim } => {
                kernels::update(simd, after, before, [row(to)], [row(from), row(victim)]);
            }
            Change::Castling { from, to } => {
                kernels::update(simd, after, before, to.map(row), from.map(row));
            }
        }
        entry.is_computed[side] = true;
    }

    #[inline(always)]
    fn refresh<S: Simd>(
        &mut self,
        simd: S,
        network: &Network,
        side: usize,
        ply: usize,
        pos: &Position,
    ) {
        let (lines, entry) = (network.width().lines(), &mut self.entries[ply]);
        let sums = &mut self.values[side][ply * lines..][..lines];
        sums.copy_from_slice(network.biases());
        for man in pos.all_men() {
            kernels::add(simd, sums, network.row(entry.views[side].input(man)));
        }
        entry.is_computed[side] = true;
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::{Board, CastlingMode, Chess, Setup};

    use super::*;
    use crate::{
        eval::nnue::{
            Layers, MAX_INPUT_WEIGHT, MAX_OUTPUT_WEIGHT, Width, buckets::SIZES,
            network::MOTIF_WEIGHTS,
        },
        fen,
    };

    /// Every instruction set that this processor has.
    fn levels() -> Vec<Level> {
        let best = Level::new();
        #[cfg(target_arch = "x86_64")]
        let lesser = [
            best.as_sse2().map(Level::Sse2),
            best.as_sse4_2().map(Level::Sse4_2),
            best.as_avx2().map(Level::Avx2),
        ];
        #[cfg(not(target_arch = "x86_64"))]
        let lesser = [None];
        lesser.into_iter().flatten().chain([best]).collect()
    }

    fn network(
        width: usize,
        mut input: impl FnMut() -> i16,
        output: impl FnMut() -> i16,
    ) -> Option<Network> {
        let width = Width::new(width).unwrap();
        let [inputs, outputs] = width.weights();
        let layers = Layers {
            width,
            input: (0..inputs).map(|_| input()).collect(),
            output: std::iter::repeat_with(output).take(outputs).collect(),
            motifs: (0..MOTIF_WEIGHTS).map(|_| input() as i8).collect(),
            output_biases: [0; SIZES],
        };
        Network::new(&layers, Network::built_in().outcomes).ok()
    }

    #[test]
    fn lazy_updates_equal_the_scalar_twin_on_every_instruction_set() {
        let [mut random, mut other] = [1, 2].map(fastrand::Rng::with_seed);
        let noise = &network(96, || random.i16(-60..=70), || other.i16(-127..=127)).unwrap();
        let (mut castlings, mut en_passants, mut promotions) = (0, 0, 0);
        let mut accumulators = Accumulators::default();
        for (game, level) in (0..60).zip(levels().into_iter().cycle()) {
            let network = if game % 3 == 0 { Network::built_in() } else { noise };
            let board = if game < 20 { Board::new() } else { Board::chess960(random.u32(..960)) };
            let setup = Setup { castling_rights: board.rooks(), board, ..Setup::initial() };
            let mut path =
                vec![Position::of(&setup.position::<Chess>(CastlingMode::Chess960).unwrap())];
            accumulators.level = level;
            accumulators.begin(network, &path[0], 400);
            for _ in 1..400 {
                // Like a search, it takes moves back, passes, and evaluates only some positions.
                if random.u8(..10) == 0 {
                    path.truncate(path.len().saturating_sub(random.usize(1..4)).max(1));
                }
                let mut pos = path[path.len() - 1].clone();
                let moves = pos.legal_moves();
                let rare = moves.iter().find(|mv| !mv.is_plain()).filter(|_| random.bool());
                let Some(&mv) = rare.or_else(|| random.choice(&moves)) else { break };
                let change = if !pos.is_check() && random.u8(..20) == 0 {
                    pos.pass();
                    Change::Pass
                } else {
                    castlings += u32::from(mv.is_castling());
                    en_passants += u32::from(mv.is_en_passant());
                    promotions += u32::from(mv.promotion().is_some());
                    pos.make(mv)
                };
                accumulators.push(path.len(), &pos, change);
                if random.u8(..3) == 0 {
                    let value = accumulators.evaluate(network, path.len(), &pos);
                    assert_eq!(value, network.evaluate(&pos), "{level:?}, game {game}");
                }
                path.push(pos);
            }
        }
        assert!(
            castlings.min(en_passants).min(promotions) > 10,
            "{castlings}, {en_passants}, {promotions}"
        );
    }

    #[test]
    fn the_greatest_weights_do_not_overflow_and_greater_ones_are_refused() {
        let pos =
            &Position::of(&fen::parse("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w").unwrap());
        // 256 neurons, all fully active, each with 127/64 logits of 170 centipawns.
        for (input, output, value) in [(1, 1, 86_360), (1, -1, -86_360), (-1, 1, 0)] {
            let network =
                &network(128, || input * MAX_INPUT_WEIGHT, || output * MAX_OUTPUT_WEIGHT).unwrap();
            for level in levels() {
                let mut accumulators = Accumulators { level, ..Accumulators::default() };
                accumulators.begin(network, pos, 1);
                assert_eq!(accumulators.evaluate(network, 0, pos), value);
            }
        }
        assert!(network(160, || 0, || MAX_OUTPUT_WEIGHT).is_none());
        assert!(network(32, || 0, || MAX_OUTPUT_WEIGHT + 1).is_none());
        assert!(network(32, || -MAX_INPUT_WEIGHT - 1, || 0).is_none());
    }
}
