//! The numbers that shape the search, as `name = default, range, step`.
//!
//! A margin is in centipawns for each ply of depth; a square margin for each ply squared; a base is
//! added once.

use super::{score::Ply, tunable::tunables};

/// In plies. At 0 and below only captures are searched.
pub type Depth = i32;

// Sizes, units and promises, which games cannot tune.
pub const MAX_DEPTH: Depth = 100;
pub const MAX_PLY: Ply = 128;
/// LMR terms are in these parts of a ply.
pub const LMR_SCALE: i32 = 100;
pub const MAX_HISTORY: i32 = 1 << 14;
pub const MAX_CORRECTION: i32 = 1 << 10;
/// So many of the moves that fail before a cutoff get a malus.
pub const MAX_MALUS_MOVES: usize = 40;
/// From this clock on, a TT score counts only at the very clock it was found at.
pub const CLOCK_SENSITIVE: u32 = 80;
/// With no time limit, the most positions searched for a way round a repetition in a table.
pub const REPETITION_SEARCH_POSITIONS: u64 = 100_000;

tunables! {
    aspiration_min_depth = 4, 2..=8, 1;
    aspiration_base = 7, 5..=50, 2;
    /// The window is wider by the score over this.
    aspiration_score_divisor = 16, 4..=128, 4;
    aspiration_growth_percent = 50, 20..=150, 8;
    /// Each time the root fails high it is searched one ply less deeply, up to so many.
    aspiration_max_reduction = 3, 0..=5, 1;

    // Reverse futility pruning.
    rfp_max_depth = 12, 3..=14, 1;
    rfp_margin = 35, 25..=150, 6;
    rfp_square_margin = 5, 0..=12, 1;
    rfp_min_margin = 24, 0..=80, 5;
    /// Of the correction's size.
    rfp_correction_percent = 43, 0..=120, 8;
    /// Where the enemy threatens to win material, and where he does not.
    rfp_threat_base = 12, -30..=80, 6;
    rfp_calm_base = -12, -60..=30, 5;

    razoring_max_depth = 2, 0..=5, 1;
    razoring_base = 110, 50..=400, 18;
    razoring_margin = 115, 50..=400, 18;

    // Null move pruning.
    nmp_min_depth = 3, 1..=6, 1;
    nmp_reduction = 5, 2..=7, 1;
    nmp_depth_divisor = 3, 2..=8, 1;
    /// One more ply for each so many centipawns above beta, up to the next number.
    nmp_eval_divisor = 160, 50..=400, 18;
    nmp_max_eval_reduction = 3, 0..=6, 1;
    /// With the king pressed, whatever the lead.
    nmp_pressed_reduction = 3, 1..=6, 1;
    nmp_pressed_depth_divisor = 6, 2..=12, 1;
    /// From this depth a cutoff is verified, and from the next with so few pieces.
    nmp_verification_min_depth = 12, 4..=20, 1;
    nmp_zugzwang_min_depth = 6, 2..=12, 1;
    nmp_zugzwang_pieces = 2, 1..=4, 1;
    /// So much of a verification's depth is searched with no null move.
    nmp_verification_percent = 75, 25..=100, 5;

    probcut_min_depth = 5, 3..=9, 1;
    probcut_base = 138, 80..=350, 14;
    probcut_reduction = 4, 2..=6, 1;
    tt_probcut_base = 250, 120..=500, 20;

    /// Internal iterative reduction.
    iir_min_depth = 3, 2..=9, 1;
    iir_tt_depth_slack = 4, 2..=10, 1;
    /// Between these depths, a move that raises alpha takes a ply from the rest.
    alpha_raise_min_depth = 3, 2..=8, 1;
    alpha_raise_max_depth = 13, 6..=20, 1;

    /// Late move pruning allows so many moves, and the depth's square times the percentage.
    lmp_base = 6, 1..=10, 1;
    lmp_depth_percent = 100, 40..=200, 8;
    /// And so much of that where the static eval is not improving.
    lmp_worsening_percent = 60, 25..=100, 4;
    futility_max_depth = 7, 2..=14, 1;
    futility_base = 92, 20..=300, 14;
    futility_margin = 57, 30..=200, 8;
    capture_futility_max_depth = 6, 0..=12, 1;
    capture_futility_base = 105, 30..=400, 18;
    capture_futility_margin = 80, 40..=300, 13;
    /// So much capture history adds a centipawn to a capture's margins.
    capture_history_divisor = 100, 30..=300, 14;
    /// Pruned quiet moves are worth at least the static eval less this.
    pruned_base = 50, -50..=200, 12;
    history_pruning_max_depth = 4, 0..=8, 1;
    history_pruning_margin = 3_225, 1_000..=10_000, 450;
    see_pruning_max_depth = 9, 3..=16, 1;
    see_quiet_square_margin = 18, 4..=50, 2;
    see_noisy_margin = 125, 30..=200, 8;
    quiescence_futility_base = 96, 40..=350, 15;
    /// A capture may lose so much, unless its side is far behind.
    quiescence_see_base = 45, 0..=150, 10;
    /// After so many captures, only recaptures and checks are tried.
    quiescence_max_moves = 2, 1..=8, 1;

    /// Nothing is extended past so much of the root's depth.
    extension_max_ply_percent = 200, 100..=300, 10;
    /// Deeper checks are left to the singular extension.
    check_extension_max_depth = 6, 0..=12, 1;
    singular_min_depth = 5, 4..=10, 1;
    /// The TT entry may be so much shallower than the node.
    singular_tt_depth_slack = 3, 1..=5, 1;
    singular_margin_percent = 70, 40..=400, 18;
    singular_depth_percent = 50, 30..=70, 3;
    shallow_singular_base = 30, 0..=150, 8;
    double_extension_base = 13, 5..=60, 3;
    /// For a quiet move.
    triple_extension_base = 60, 30..=250, 11;
    /// For a TT move that is not singular, if its score holds beta, or else at a cut node.
    negative_extension = 3, 0..=4, 1;
    negative_extension_cut_node = 2, 0..=3, 1;

    // Late move reductions.
    lmr_min_depth = 2, 2..=5, 1;
    lmr_quiet_base = 128, 0..=180, 9;
    /// Times the natural logarithms of the depth and of the move's number.
    lmr_quiet_slope = 42, 15..=70, 3;
    lmr_noisy_base = 20, -100..=100, 10;
    lmr_noisy_slope = 32, 10..=60, 3;
    /// So much history score is worth a ply.
    lmr_history_divisor = 8_500, 4_000..=24_000, 1_000;
    lmr_tt_pv = -99, -250..=0, 12;
    lmr_root = -87, -250..=0, 12;
    lmr_check = -58, -250..=0, 12;
    lmr_killer = -78, -200..=0, 10;
    lmr_cut_node = 145, 0..=280, 14;
    /// And again where the TT has no move.
    lmr_cut_node_without_move = 60, 0..=180, 9;
    lmr_not_improving = 40, 0..=180, 9;
    lmr_noisy_tt_move = 75, 0..=180, 9;
    /// After more than the next number of cutoffs at the next ply.
    lmr_many_cutoffs = 75, 0..=180, 9;
    lmr_cutoff_count = 3, 1..=8, 1;
    /// Where the TT entry is as deep as the node, and where its score is no more than alpha.
    lmr_deep_tt_entry = -45, -180..=0, 9;
    lmr_low_tt_score = 56, 0..=180, 9;
    /// So many centipawns of correction are worth a ply.
    lmr_correction_divisor = 137, 40..=400, 18;
    /// A reduced move that beats the best score by this much is searched again a ply deeper than
    /// usual, and one that beats it by less than the last number a ply less deeply.
    lmr_deeper_base = 27, 10..=150, 7;
    lmr_deeper_margin = 2, 0..=8, 1;
    lmr_shallower_base = 4, 0..=30, 2;

    /// A move reduced by so many plies gets one back if it raised the static eval.
    hindsight_extension_min_reduction = 3, 1..=6, 1;
    /// And one reduced by so many loses another if it lowered the static eval by the base.
    hindsight_reduction_min_reduction = 2, 1..=5, 1;
    hindsight_reduction_base = 108, 20..=250, 12;

    history_bonus_base = -97, -300..=200, 25;
    history_bonus_per_ply = 245, 80..=500, 20;
    history_bonus_max = 2_000, 800..=4_000, 160;
    history_malus_base = -60, -300..=200, 25;
    history_malus_per_ply = 310, 80..=500, 20;
    history_malus_max = 1_600, 800..=4_000, 160;
    /// A cutoff by so much earns the bonus of a ply more.
    ample_cutoff_base = 60, 10..=200, 10;
    /// Of a bonus, for a quiet TT move whose entry cuts the node off.
    tt_cutoff_bonus_percent = 70, 0..=150, 8;
    /// Against the quiet move before such a cutoff, if it was among the first so many.
    refuted_malus_percent = 80, 0..=200, 10;
    refuted_max_number = 2, 1..=8, 1;
    /// For a reduced quiet move that beat alpha, if it does so again in a deeper search, and if not.
    held_bonus_percent = 105, 0..=200, 10;
    unheld_bonus_percent = 50, -100..=100, 10;
    pattern_bonus_percent = 55, 5..=150, 6;
    /// A quiet move's bonus for each centipawn that it adds to the static eval, past the usual.
    eval_bonus_per_centipawn = 9, 0..=16, 1;
    eval_bonus_usual_gain = -30, -100..=40, 7;
    eval_bonus_max = 620, 100..=2_000, 90;
    /// When a node fails low, the move before earns so much of a bonus for each of three reasons:
    /// that was not expected, the score fell by the base, and the node is so deep.
    fail_low_bonus_percent = 46, 10..=120, 6;
    fail_low_fall_base = 70, 20..=250, 12;
    fail_low_min_depth = 6, 2..=12, 1;
    /// The weight of the continuation history from four plies back.
    far_continuation_percent = 50, 0..=120, 6;
    /// Of the continuation histories' sum, which stands in for each one's score in gravity.
    continuation_gravity_percent = 50, 20..=100, 4;
    /// The weight of the pattern history in pruning and reductions.
    pattern_history_percent = 65, 0..=200, 10;
    /// So much of the butterfly history is forgotten before each search.
    butterfly_fade_percent = 32, 0..=49, 3;

    // Move ordering.
    /// For a centipawn taken.
    order_victim = 18, 5..=50, 2;
    order_capture_history_percent = 53, 10..=150, 7;
    order_pawn_history_percent = 125, 0..=200, 10;
    order_pattern_history_percent = 135, 0..=300, 15;
    /// For a piece moved out of, or into, a cheaper man's attack.
    order_threat = 8_000, 0..=24_000, 1_200;
    /// For a check that loses nothing.
    order_check = 9_000, 0..=24_000, 1_200;
    /// So much capture history lets a capture lose a centipawn and still count as good.
    order_see_history_divisor = 64, 16..=160, 7;

    // Correction history.
    /// The static eval's error, times the depth, over this, is the bonus.
    correction_bonus_divisor = 6, 2..=24, 1;
    correction_bonus_max = 238, 64..=512, 22;
    /// The weighted sum of these is over the divisor.
    correction_pawns = 5, 0..=12, 1;
    correction_pieces = 4, 0..=12, 1;
    correction_continuation = 3, 0..=12, 1;
    correction_minors = 3, 0..=12, 1;
    correction_far_continuation = 3, 0..=12, 1;
    correction_divisor = 76, 32..=160, 6;

    /// In choosing the TT entry to replace, each search since it was stored costs so many plies.
    tt_age_penalty = 4, 1..=10, 1;
    /// A bound from a search so much shallower does not replace its own position's entry.
    tt_replace_depth_slack = 5, 2..=9, 1;

    /// Probes that look at every move wait for this depth; the quick ones do not.
    full_probe_min_depth = 3, 1..=8, 1;
    /// A probe's value enters the TT as so much deeper than its node.
    probe_depth_bonus = 3, 1..=8, 1;
    /// How deep to look past a draw that the opponent may fail to claim.
    unclaimed_draw_max_depth = 4, 1..=8, 1;
    /// Such a draw is worth what follows over this, and at most the next number.
    unclaimed_draw_divisor = 64, 16..=128, 6;
    unclaimed_draw_max = 30, 5..=60, 3;
    /// Without DTZ files, a win that resets the clock is preferred from this clock on.
    wdl_pressing_clock = 30, 0..=60, 3;

    /// A thread's vote is its depth, times this and its lead over the lowest score.
    vote_base = 20, 2..=80, 4;

    /// The remaining time is shared among so many moves, or those to the next control if fewer.
    time_moves_to_go = 21, 10..=45, 2;
    /// So much of the overhead is kept for each of those moves, but no more of the time than this.
    time_lag_percent = 50, 0..=100, 5;
    time_max_reserve_percent = 90, 25..=95, 4;
    time_increment_percent = 75, 30..=100, 4;
    /// Of a move's share: no iteration begins after the first, and all stops at the second.
    time_soft_percent = 70, 30..=120, 4;
    time_hard_percent = 480, 150..=700, 28;
    /// No move takes more of the remaining time.
    time_max_percent = 60, 25..=85, 3;
    /// The soft limit, by how many iterations the best move has stood.
    time_stability_0_percent = 180, 100..=280, 9;
    time_stability_1_percent = 130, 80..=200, 6;
    time_stability_2_percent = 110, 70..=160, 5;
    time_stability_3_percent = 100, 60..=140, 4;
    time_stability_4_percent = 90, 50..=130, 4;
    time_stability_5_percent = 82, 40..=120, 4;
    /// And again, from the first if the best move took no nodes to the second if it took all.
    time_no_effort_percent = 220, 120..=300, 9;
    time_all_effort_percent = 47, 25..=100, 4;
    /// And again, from the first if the score holds to the second if it has fallen by the base.
    time_no_fall_percent = 85, 50..=120, 4;
    time_full_fall_percent = 185, 120..=280, 8;
    time_fall_base = 40, 10..=100, 4;
    /// And again, by the lead: none, the edge between a draw and a win, and three times that.
    time_level_percent = 60, 30..=150, 6;
    time_edge_percent = 115, 80..=250, 8;
    time_decided_percent = 60, 30..=150, 6;
    time_edge_score = 150, 60..=300, 12;
    /// And again, from 100 with all the pieces to this with none.
    time_ending_percent = 240, 60..=350, 15;
    /// Those two count in full with an increment of the remaining time over this, and not at all with none.
    time_ample_increment_divisor = 100, 40..=300, 13;
}
