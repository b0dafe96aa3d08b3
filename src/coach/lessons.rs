//! The textbook. Its sample lines are played by the coach.

use super::{Coach, Example, Reason, Result};
use crate::fen;

pub const INTRODUCTION: &str = "Bishop and knight can force mate only in a corner of the bishop's \
    colour: the right corner. The defender knows it, and runs for one of the other two. The mate \
    takes up to 33 moves, so the fifty-move rule forgives a few slips and no more. At each move, \
    take the lowest-numbered rule that suits the position and whose goal you can force. The rules \
    are those of Guid, Možina, Sadikov and Bratko; the choice among the moves that serve a goal is \
    our own. They come here in about the order you will need them.";

pub struct Chapter {
    pub title: &'static str,
    pub idea: &'static str,
    pub lessons: &'static [Lesson],
}

pub struct Lesson {
    pub rule: u8,
    pub title: &'static str,
    pub idea: &'static str,
    pub fen: &'static str,
}

pub const CHAPTERS: [Chapter; 3] = [
    Chapter {
        title: "To the edge",
        idea: "No piece can push a king back alone. Gather all three, and let your king lead.",
        lessons: &[
            Lesson {
                rule: 11,
                title: "Stay close",
                idea: "When nothing better offers, keep your king as near to his as you can, \
                    as here. He must move too, and often has to give way.",
                fen: "2k1B3/8/2N5/2K5/8/8/8/8 w",
            },
            Lesson {
                rule: 10,
                title: "Bring the knight",
                idea: "The bishop works from afar, but the knight only from nearby. If it is more \
                    than two steps from his king, call it in.",
                fen: "8/8/1k6/8/1K6/5N2/8/1B6 w",
            },
            Lesson {
                rule: 9,
                title: "Close in with the king",
                idea: "Kings that face each other on one line take the most squares from each \
                    other. Walk towards that, without letting him nearer the centre.",
                fen: "8/2B5/4K3/1k6/8/8/8/N7 w",
            },
            Lesson {
                rule: 8,
                title: "Push to the edge",
                idea: "Once the kings are close, take away his central squares and he must step \
                    back. Keep your pieces where your king can reach them first.",
                fen: "8/8/2k5/1N3B2/2K5/8/8/8 w",
            },
        ],
    },
    Chapter {
        title: "Along the edge",
        idea: "He will reach the wrong corner. Turn him out of it, and walk him along the edge to \
            the right one. The knight guards the squares that the bishop cannot.",
        lessons: &[
            Lesson {
                rule: 7,
                title: "Drive to the right corner",
                idea: "With your king close by, take the square behind him, so that each of his \
                    steps is one towards the bishop's corner.",
                fen: "4k3/2BN4/5K2/8/8/8/8/8 w",
            },
            Lesson {
                rule: 6,
                title: "Bar the wrong corner",
                idea: "On the edge he will try to turn back. Shut the way behind him, and gain a \
                    square of it when you can. A knight on the edge guards too little for that.",
                fen: "4k3/3N4/3K4/3B4/8/8/8/8 w",
            },
            Lesson {
                rule: 5,
                title: "Approach from the centre",
                idea: "Your king's best post is two squares from his, on the side of the centre. \
                    From there it bars the way back. If it is two steps away or more, head for it \
                    whenever that frees no square.",
                fen: "8/4B3/8/1K2N2k/8/8/8/8 w",
            },
            Lesson {
                rule: 4,
                title: "Build a barrier",
                idea: "While he has much room and your knight is near, put it on the bishop's \
                    colour: the two then guard squares of both colours, and make a wall. He may \
                    leave the edge, so long as the wall holds.",
                fen: "3k4/7B/5K2/4N3/8/8/8/8 w",
            },
        ],
    },
    Chapter {
        title: "The mate",
        idea: "Shut him in, fetch the knight at leisure, and give two checks. Before each quiet \
            move, see that he has a square left: the danger now is stalemate.",
        lessons: &[
            Lesson {
                rule: 3,
                title: "Shut the cage",
                idea: "King and bishop, side by side, can hold him on the corner and one square \
                    next to it. That sets the knight free.",
                fen: "k7/8/2K1N3/8/2B5/8/8/8 w",
            },
            Lesson {
                rule: 2,
                title: "Ready the knight",
                idea: "While he steps to and fro, bring the knight to where one more jump attacks \
                    the square next to the corner.",
                fen: "6k1/8/6KB/8/8/8/8/1N6 w",
            },
            Lesson {
                rule: 1,
                title: "Give mate",
                idea: "Check with the knight when he stands next to the corner, and mate with the \
                    bishop. If he stands in the corner, as here, first bring the knight to where \
                    it can give that check. If it is there already, wait a move.",
                fen: "k7/5N2/BK6/8/8/8/8/8 w",
            },
        ],
    },
];

pub fn title(rule: u8) -> &'static str {
    let mut lessons = CHAPTERS.iter().flat_map(|phase| phase.lessons);
    lessons.find(|lesson| lesson.rule == rule).map_or("", |lesson| lesson.title)
}

impl Lesson {
    /// For as long as its rule is the advice, up to a few moves.
    pub fn sample(&self, coach: &Coach) -> Result<Example> {
        const MOST_PLIES: usize = 8;
        let start = fen::parse(self.fen)?;
        coach.example_while(&start, |plies, reason| {
            plies < MOST_PLIES && reason == Reason::Rule(self.rule)
        })
    }
}
