//! Materials as text.

use std::{fmt, str::FromStr};

use super::{Force, Kind, Material, Scope};

const OPPOSITE: &str = "-opposite";
const FACING: &str = "-facing";

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [white, black] =
            self.forces.map(|force| force.each_man().map(Kind::letter).collect::<String>());
        let opposite = if self.scope.opposite { OPPOSITE } else { "" };
        let facing = if self.scope.facing { FACING } else { "" };
        f.pad(&format!("K{white}vK{black}{opposite}{facing}"))
    }
}

impl fmt::Debug for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Why a text names no material.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ParseMaterialError(#[from] Cause);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error("each side begins with its one king, as in KRBvKR")]
    Kings,
    #[error("{0:?} is not a man; the men are K, Q, R, B, N, P and M, the commoner")]
    Letter(char),
    #[error("a table has 3 to {} men", Material::MAX_MEN)]
    Men,
    #[error(
        "a name may end in {OPPOSITE}, for bishops of opposite colours, or {FACING}, for facing pawns"
    )]
    Ending,
    #[error("{OPPOSITE} needs a side with just two bishops")]
    NoPair,
    #[error("{FACING} needs just one pawn on each side")]
    NoFacing,
    #[error("a table with a commoner has no pawns")]
    CommonerAndPawn,
}

impl FromStr for Material {
    type Err = ParseMaterialError;

    fn from_str(text: &str) -> Result<Material, ParseMaterialError> {
        let text = text.trim().to_ascii_uppercase();
        let ["", one, other] = text.splitn(4, 'K').collect::<Vec<_>>()[..] else {
            return Err(Cause::Kings.into());
        };
        let one = one.strip_suffix(['V', '-']).unwrap_or(one);
        let (other, endings) = other.split_at(other.find('-').unwrap_or(other.len()));
        if !(3..=Material::MAX_MEN).contains(&(2 + one.chars().count() + other.chars().count())) {
            return Err(Cause::Men.into());
        }
        let whole = Material::between(force(one)?, force(other)?).0;
        if whole.has_commoner() && whole.pawns() > 0 {
            return Err(Cause::CommonerAndPawn.into());
        }
        Ok(whole.within(scope(endings, whole.forces)?))
    }
}

fn force(letters: &str) -> Result<Force, Cause> {
    letters.chars().try_fold(Force::default(), |force, letter| {
        let kind = Kind::ALL.into_iter().find(|kind| kind.letter() == letter);
        Ok(force.with(kind.ok_or(Cause::Letter(letter))?))
    })
}

fn scope(endings: &str, forces: [Force; 2]) -> Result<Scope, Cause> {
    let mut scope = Scope::WHOLE;
    for word in endings.split('-').skip(1) {
        match format!("-{}", word.to_ascii_lowercase()).as_str() {
            OPPOSITE if forces.iter().any(|force| force.has_bishop_pair()) => scope.opposite = true,
            OPPOSITE => return Err(Cause::NoPair),
            FACING if Scope::can_face(forces) => scope.facing = true,
            FACING => return Err(Cause::NoFacing),
            _ => return Err(Cause::Ending),
        }
    }
    Ok(scope)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_agree() {
        let name = |text: &str| text.parse::<Material>().unwrap().to_string();
        for text in ["KRBvKR", "krbkr", "KRB-KR", "KRvKBR", " KrKrb\n"] {
            assert_eq!(name(text), "KRBvKR");
        }
        assert_eq!(name("KRPvKQ"), "KQvKRP");
        assert_eq!(name("km-kr"), "KRvKM");
        assert_eq!(name("kp-kbbp-FACING-opposite"), "KBBPvKP-opposite-facing");
    }

    #[test]
    fn bad_names_give_their_cause() {
        for (text, cause) in [
            ("", Cause::Kings),
            ("QvK", Cause::Kings),
            ("KQKKR", Cause::Kings),
            ("KXvK", Cause::Letter('X')),
            ("KévK", Cause::Letter('é')),
            ("KvK", Cause::Men),
            ("KQQQvKQQQ", Cause::Men),
            ("KBBvK-same", Cause::Ending),
            ("KBBvK-", Cause::Ending),
            ("KBvKB-opposite", Cause::NoPair),
            ("KPPvKP-facing", Cause::NoFacing),
            ("KMvKP", Cause::CommonerAndPawn),
        ] {
            assert_eq!(text.parse::<Material>(), Err(cause.into()), "{text}");
        }
    }
}
