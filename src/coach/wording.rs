//! Advice in words, with the squares and pieces of the position.

use shakmaty::{Chess, Move, Role};

use super::{Advice, Reason, areas, attributes, lessons};
use crate::pgn;

/// `Rule 7, drive to the right corner`
fn heading_of(rule: u8) -> String {
    format!("Rule {rule}, {}", lessons::title(rule).to_lowercase())
}

/// Those that a rule's goal speaks of moving. Its first move may be another's.
fn named_pieces(rule: u8) -> &'static [Role] {
    match rule {
        2 | 6 | 10 => &[Role::Knight],
        3 => &[Role::King, Role::Bishop],
        4 => &[Role::Bishop, Role::Knight],
        5 | 9 | 11 => &[Role::King],
        _ => &[],
    }
}

impl Advice {
    /// How a student's move stands to the rules.
    pub fn purpose_of(&self, mv: Move) -> String {
        let goal = |rule| heading_of(rule).to_lowercase();
        match self.reason {
            Reason::NoRule => "No rule's goal could be forced.".to_owned(),
            Reason::Rule(rule) | Reason::Clock(rule) | Reason::Repetition(rule)
                if self.serving.contains(&mv) =>
            {
                format!("It serves the goal ({}).", goal(rule))
            }
            Reason::Rule(rule) => format!("It does not serve the goal ({}).", goal(rule)),
            Reason::Clock(rule) => format!("The clock left no time for the move of rule {rule}."),
            Reason::Repetition(rule) => format!("The move of rule {rule} risked a repetition."),
        }
    }

    fn heading(&self) -> String {
        match self.reason {
            Reason::Rule(number) => heading_of(number),
            Reason::Clock(_) => "The clock demands it".to_owned(),
            Reason::Repetition(_) => "Repetition threatens".to_owned(),
            Reason::NoRule => "No rule applies".to_owned(),
        }
    }

    pub fn goal(&self) -> String {
        let aim = match self.reason {
            Reason::Rule(number) => self.aim_of(number),
            Reason::Clock(number) => {
                format!(
                    "the move of rule {number} would lose the win, so take the table's fastest way"
                )
            }
            Reason::Repetition(number) => format!(
                "the move of rule {number} could lead to a draw that way, so take the table's fastest way"
            ),
            Reason::NoRule => {
                "no goal can be forced from here, so take the table's fastest way".to_owned()
            }
        };
        format!("{}: {aim}.", self.heading())
    }

    /// The goal, the piece and the move.
    pub fn hints(&self, position: &Chess) -> [String; 3] {
        let (piece, from) = match self.mv.role() {
            Role::Bishop => ("bishop", self.men.bishop),
            Role::Knight => ("knight", self.men.knight),
            _ => ("king", self.men.king),
        };
        let mv = pgn::san(position, self.mv);
        let goal = match self.reason.rule().map(named_pieces) {
            Some(named) if !named.is_empty() && !named.contains(&self.mv.role()) => {
                format!("{} Here the way to that is a move of the {piece}.", self.goal())
            }
            _ => self.goal(),
        };
        [goal, format!("Move the {piece} on {from}."), format!("Play {mv}.")]
    }

    /// The goal and the move.
    pub fn in_full(&self, position: &Chess) -> String {
        let [goal, _, mv] = self.hints(position);
        format!("{goal} {mv}")
    }

    fn aim_of(&self, rule: u8) -> String {
        let men = self.men;
        let (king, bishop, knight) = (men.king, men.bishop, men.knight);
        let (corner, wrong) = (men.right_corner(), men.wrong_corner());
        let [ours, theirs] =
            [self.attacker, !self.attacker].map(|side| side.fold_wb("white", "black"));
        let lone = format!("the {theirs} king on {}", men.lone);
        let beside = areas::cage(men).without(corner).first().unwrap_or(corner);
        match rule {
            1 => format!("{lone} can be mated within three moves"),
            2 => format!(
                "the king on {king} and the bishop on {bishop} leave only {corner} and {beside}. \
                 Bring the knight from {knight} to where one more jump attacks {beside}"
            ),
            3 => format!(
                "set king and bishop side by side, so that {lone} is left only {corner} and one square next to it"
            ),
            4 => format!(
                "{lone} can roam over {} squares. Use the bishop on {bishop} and the knight on {knight} \
                 to cut off those furthest from a mating corner",
                areas::area(men).count()
            ),
            5 => format!(
                "bring the {ours} king from {king} towards {}, to face {lone} from the centre, and give it no more room",
                attributes::central_post(men)
            ),
            6 if men.lone == wrong => format!(
                "turn {lone} out of that corner, where no mate can be forced, and keep it on the edge"
            ),
            6 => format!(
                "keep {lone} on the edge, and bar its way to {wrong}, where no mate can be forced. \
                 The knight belongs off the edge"
            ),
            7 => format!(
                "drive {lone} towards {corner}, the bishop's corner, and no further from the edge"
            ),
            8 => format!(
                "push {lone} towards the edge, and keep bishop and knight near their own king, now on {king}"
            ),
            9 => format!(
                "bring the {ours} king from {king} closer to {lone}, and keep that one from the centre"
            ),
            10 => format!(
                "the knight on {knight} is {} steps from {lone}. Bring it nearer",
                attributes::ndist(men)
            ),
            _ => format!("keep the {ours} king, now on {king}, no further from {lone}"),
        }
    }
}
