//! The lessons' words and positions.

use clockmate_tables::Outcome::{Draw, Loss, Win};

use super::{
    Example, Topic,
    squares::{key_squares, none, queening_square, square_of_the_pawn},
};

pub const TOPICS: [Topic; 8] = [
    Topic {
        name: "square",
        title: "The rule of the square",
        idea: "Can a king catch a pawn that runs alone? Count the ranks from the pawn to its \
            queening square, and as many files to each side: that is its square, shaded here. A \
            king that cannot get into it before the pawn's next step is too late, unless the \
            pawn's own king stands in its way.",
        examples: &[
            Example {
                title: "One step is enough",
                text: "Black is to move, and steps into the square. It shrinks with each push, and \
                    he stays inside.",
                fen: "8/8/8/8/1P4k1/8/8/7K b",
                outcome: Draw,
                line: "Kf5 b5 Ke6 b6 Kd7 b7 Kc7 b8=Q+ Kxb8",
                shading: square_of_the_pawn,
            },
            Example {
                title: "The tempo",
                text: "The same position with White to move. The square shrinks first, and the \
                    king stays one step outside to the end.",
                fen: "8/8/8/8/1P4k1/8/8/7K w",
                outcome: Win,
                line: "b5! Kf5 b6! Ke6 b7! Kd7 b8=Q",
                shading: square_of_the_pawn,
            },
            Example {
                title: "The double step",
                text: "A pawn at home goes two ranks at once, so its square is that of a pawn on \
                    the third rank. Counted from the second, this king would be inside.",
                fen: "8/8/8/8/8/6k1/P7/K7 w",
                outcome: Win,
                line: "a4! Kf4 a5! Ke5 a6! Kd6 a7! Kc7 a8=Q",
                shading: square_of_the_pawn,
            },
        ],
    },
    Topic {
        name: "opposition",
        title: "Opposition and key squares",
        idea: "With king and pawn against king, lead with the king. If it stands on a key square, \
            shaded here, and the pawn cannot be taken, the pawn wins whoever is to move. The one \
            exception is a stalemate in the corner, beside a knight's pawn. The kings fight for \
            those squares by the opposition: when they face each other with one square between, \
            the one that must move gives way.",
        examples: &[
            Example {
                title: "Black must give way",
                text: "Up to the fourth rank, the key squares are two ranks ahead of the pawn. \
                    Whichever side Black takes, the white king goes to the other.",
                fen: "8/8/4k3/8/4K3/4P3/8/8 b",
                outcome: Loss,
                line: "Kd6 Kf5 Ke7 Ke5! Kd7 Kf6",
                shading: key_squares,
            },
            Example {
                title: "White must give way",
                text: "The same position with White to move. Black faces the king at every step, \
                    and it never reaches a key square.",
                fen: "8/8/4k3/8/4K3/4P3/8/8 w",
                outcome: Draw,
                line: "Kd4 Kd6! e4 Ke6! e5 Ke7 Kd5 Kd7! e6+ Ke7 Ke5 Ke8! Kd6 Kd8! e7+ Ke8! Ke6",
                shading: key_squares,
            },
            Example {
                title: "Past the middle",
                text: "On the fifth and sixth ranks, the three squares just ahead of the pawn are \
                    key squares too. White wins without the opposition.",
                fen: "4k3/8/4K3/4P3/8/8/8/8 w",
                outcome: Win,
                line: "Kd6 Kd8 e6 Ke8 e7! Kf7 Kd7!",
                shading: key_squares,
            },
            Example {
                title: "The rook's pawn",
                text: "It has only two key squares, on the next file, and they count only if the \
                    pawn cannot be run down. Black keeps the king from them, and shuts it in.",
                fen: "8/3k4/K7/P7/8/8/8/8 b",
                outcome: Draw,
                line: "Kc7 Ka7 Kc8 a6 Kc7! Ka8 Kc8 a7 Kc7!",
                shading: key_squares,
            },
        ],
    },
    Topic {
        name: "mates",
        title: "The basic mates",
        idea: "Against a lone king, a queen needs at most 10 moves, a rook 16, two bishops 19, and \
            bishop and knight 33. Two knights cannot force it. Each mate needs your king's help, \
            and the only dangers are stalemate and a piece left to be taken.",
        examples: &[
            Example {
                title: "The queen",
                text: "Shut him on the edge, leave him two squares, and walk the king up.",
                fen: "7k/8/8/8/4K3/8/8/4Q3 w",
                outcome: Win,
                line: "Qa5 Kg8 Qa7 Kh8 Kf5 Kg8 Kg6 Kh8 Qh7#",
                shading: none,
            },
            Example {
                title: "The rook",
                text: "Check when the kings face each other. If it is your move and they stand a \
                    knight's jump apart, wait with the rook: he must face you, or go on to the corner.",
                fen: "5k2/R7/4K3/8/8/8/8/8 w",
                outcome: Win,
                line: "Rb7 Kg8 Kf6 Kh8 Kg6 Kg8 Rb8#",
                shading: none,
            },
            Example {
                title: "Two bishops",
                text: "Side by side they make a wall. With your king a knight's jump from the \
                    corner, they check one after the other.",
                fen: "5k2/8/6K1/6B1/6B1/8/8/8 w",
                outcome: Win,
                line: "Bd7 Kg8 Be7 Kh8 Bd6 Kg8 Be6+ Kh8 Be5#",
                shading: none,
            },
        ],
    },
    Topic {
        name: "wrong-bishop",
        title: "The wrong bishop",
        idea: "If the bishop does not move on the colour of a rook's pawn's queening square, a king \
            that stands in that corner draws. It can be stalemated, but not turned out.",
        examples: &[
            Example {
                title: "The fortress",
                text: "The king steps out of the corner and back.",
                fen: "7k/8/6KP/8/8/3B4/8/8 w",
                outcome: Draw,
                line: "Bb5 Kg8 Bc4+ Kh8 h7",
                shading: queening_square,
            },
            Example {
                title: "The right bishop",
                text: "This one attacks the corner, so the king must leave it.",
                fen: "7k/8/6KP/8/8/4B3/8/8 w",
                outcome: Win,
                line: "Bd4+ Kg8 h7+ Kf8 h8=Q+",
                shading: queening_square,
            },
            Example {
                title: "Keep him out",
                text: "The wrong bishop still wins if the king never gets there.",
                fen: "5k2/8/7P/5K2/8/3B4/8/8 w",
                outcome: Win,
                line: "Bc4! Ke7 h7",
                shading: queening_square,
            },
        ],
    },
    Topic {
        name: "lucena",
        title: "Lucena's position",
        idea: "With rook and pawn against rook, your king is on the queening square and the other \
            is cut off. The king can come out only into checks, so the rook builds it a bridge.",
        examples: &[Example {
            title: "Building the bridge",
            text: "Drive his king one file further off, put the rook on the fourth rank, and walk \
                towards it until it can block the check.",
            fen: "1K6/1P1k4/8/8/8/8/r7/2R5 w",
            outcome: Win,
            line: "Rd1+ Ke7 Rd4 Ra1 Kc7 Rc1+ Kb6 Rb1+ Kc6 Rc1+ Kb5 Rb1+ Rb4",
            shading: none,
        }],
    },
    Topic {
        name: "philidor",
        title: "Philidor's position",
        idea: "With a rook against rook and pawn, put your king in the pawn's way, and keep the \
            other king off your third rank with the rook.",
        examples: &[Example {
            title: "The third rank, and then from behind",
            text: "Wait on that rank until the pawn steps on it. Now the king has no shelter, so go \
                to the far end and check.",
            fen: "4k3/7R/r7/3KP3/8/8/8/8 b",
            outcome: Draw,
            line: "Rb6 e6 Rb1 Kd6 Rd1+ Ke5 Re1+ Kf6 Rf1+",
            shading: none,
        }],
    },
    Topic {
        name: "queen-rook",
        title: "Queen against rook",
        idea: "The queen nearly always wins, in at most 35 moves. The rook is safe only beside its \
            king. Push both to the edge, hand over the move, and win the rook with a fork once it \
            has to leave.",
        examples: &[
            Example {
                title: "The rook must leave",
                text: "Black has no move that keeps king and rook together, except into a pin or \
                    a mate. Checks then pick the rook up.",
                fen: "1k6/1r6/2K5/Q7/8/8/8/8 b",
                outcome: Loss,
                line: "Rb1 Qd8+ Ka7 Qd4+ Ka8 Qh8+ Ka7 Qh7+ Ka8 Qxb1",
                shading: none,
            },
            Example {
                title: "Handing over the move",
                text: "With White to move, the queen goes round a triangle, and the same position \
                    is back with Black to move.",
                fen: "1k6/1r6/2K5/Q7/8/8/8/8 w",
                outcome: Win,
                line: "Qe5+ Ka8 Qa1+ Kb8 Qa5",
                shading: none,
            },
        ],
    },
    Topic {
        name: "clock",
        title: "What the clock does to a win",
        idea: "After fifty moves by each side with no capture and no pawn move, the game is drawn. \
            The clock counts those plies up to 100. As it runs, a win first gets longer, because \
            you must move a pawn or take something before you would like to. Then it is gone.",
        examples: &[
            Example {
                title: "With time in hand",
                text: "At clock 0 the king leads, and White mates in 17.",
                fen: "8/8/8/8/8/k7/2PK4/8 w - - 0 1",
                outcome: Win,
                line: "Kc3 Ka4 Kc4",
                shading: none,
            },
            Example {
                title: "The pawn must move",
                text: "At clock 96 the king has no time to lead. Only the pawn's single step wins, \
                    and White mates in 22.",
                fen: "8/8/8/8/8/k7/2PK4/8 w - - 96 120",
                outcome: Win,
                line: "c3! Ka4 Kd3",
                shading: none,
            },
            Example {
                title: "Nothing to reset it",
                text: "At clock 0 White mates in 3, which is five plies. At clock 96 there are only \
                    four, and no pawn to move.",
                fen: "k7/5N2/BK6/8/8/8/8/8 w - - 96 120",
                outcome: Draw,
                line: "Ne5 Kb8 Nd7+ Ka8",
                shading: none,
            },
        ],
    },
];
