//! Everything that the evaluation counts. Each feature has a row of weights, and belongs to a term.

macro_rules! features {
    ($($term:literal { $($(#[$about:meta])* $feature:ident [$length:expr],)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Feature { $($($(#[$about])* $feature,)*)* }

        impl Feature {
            pub const ALL: &[Feature] = &[$($(Feature::$feature,)*)*];
            const LENGTHS: &[usize] = &[$($($length,)*)*];

            pub fn term(self) -> &'static str {
                match self { $($(Feature::$feature)|* => $term,)* }
            }
        }
    };
}

// Ranks count from the owner's side, and files from the nearer edge. Roles run from pawn to king.
features! {
    "material" {
        Material[5],
    }
    "placement" {
        /// By role and square, mirrored so that the owner's king is on the queen's side.
        Placement[6 * 64],
    }
    "mobility" {
        /// By the number of squares reached that no enemy pawn guards.
        KnightMobility[9],
        BishopMobility[14],
        RookMobility[15],
        QueenMobility[28],
        /// Safe central squares at home, times the pieces that need them.
        Space[1],
    }
    "pieces" {
        BishopPair[1],
        /// Half open, and open.
        RookFile[2],
        /// Knight and bishop, each unguarded and guarded by a pawn.
        Outpost[4],
        MinorBehindPawn[2],
        MinorStepFromKing[2],
        /// Own pawns on a bishop's colour: all, and those that are blocked.
        BishopPawn[2],
        BishopSeesCentre[1],
        /// By piece, for each own pawn past four.
        PieceWithPawn[4],
        /// Own men that alone shield the king from a slider, or enemy men that do.
        Pin[2],
    }
    "pawn_structure" {
        /// By file.
        Doubled[4],
        /// By file, unopposed and opposed.
        Isolated[8],
        Backward[2],
        /// By rank.
        Abreast[8],
        Supported[8],
        Candidate[8],
    }
    "passed_pawns" {
        PasserFile[4],
        /// By rank.
        Passer[8],
        PasserBlocked[8],
        PasserMayStep[8],
        PasserMayRun[8],
        PasserEscorted[8],
        PasserStepFromOwnKing[8],
        PasserStepFromEnemyKing[8],
        /// Its own side's, and the enemy's.
        RookBehindPasser[2],
    }
    "rule_of_square" {
        Unstoppable[1],
        UnstoppableMoveToGo[1],
    }
    "threats" {
        /// By the attacker, from pawn to queen; by whether the victim is guarded; and by the victim.
        Threat[5 * 2 * 5],
        KingThreat[5],
        PushThreat[1],
        /// Safe moves that would attack the queen, by knight, bishop and rook.
        QueenHarassed[3],
        /// Squares that both sides attack and the enemy does not hold firmly.
        Contested[1],
    }
    "king_shelter" {
        /// The nearest own pawn on the king's file or one beside it: by file, then rank; 0 for none.
        ShieldBeside[4 * 8],
        ShieldAhead[4 * 8],
        /// The same for the nearest enemy pawn, and for one that the shield blocks.
        Storm[4 * 8],
        BlockedStorm[8],
        KingStepFromPawns[1],
        CastlingRight[1],
    }
    "king_attack" {
        AttackBase[1],
        AttackWithoutQueen[1],
        /// By piece.
        Attacker[4],
        AttackedNearKing[4],
        SafeCheck[4],
        UnsafeCheck[4],
        WeakNearKing[1],
        /// Squares that a queen in the king's place would reach.
        KingExposure[1],
        /// Squares of the king's wing, attacked and defended; then those attacked twice.
        KingWing[3],
        KingGuardedByMinor[2],
        KingFileWithoutShield[1],
    }
    "tempo" {
        Tempo[1],
    }
    "outcomes" {
        /// Not counted: the score that wins half the games, and how fast the share grows.
        WinMargin[1],
        WinSpread[1],
    }
}

const STARTS: [usize; Feature::ALL.len() + 1] = {
    let (mut starts, mut number) = ([0; Feature::ALL.len() + 1], 0);
    while number < Feature::ALL.len() {
        starts[number + 1] = starts[number] + Feature::LENGTHS[number];
        number += 1;
    }
    starts
};

/// How many weights there are.
pub const SLOTS: usize = STARTS[Feature::ALL.len()];

impl Feature {
    /// Where its weights are among all.
    #[inline(always)]
    pub fn slots(self) -> std::ops::Range<usize> {
        STARTS[self as usize]..STARTS[self as usize + 1]
    }

    /// These are summed for each side apart, since an attack is worth more than its parts.
    #[inline(always)]
    pub fn is_attack(self) -> bool {
        (Feature::AttackBase as u8..Feature::Tempo as u8).contains(&(self as u8))
    }
}
