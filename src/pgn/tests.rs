use super::{Fault, Passage, PgnGame, Reader};
use crate::files::{
    lines::Lines,
    mangling::{mangled, rounds},
};

fn games(text: &str) -> Vec<Result<PgnGame, Fault>> {
    let game = |entry: std::io::Result<Passage>| match entry.unwrap() {
        Passage::Game(found) => Some(found.game),
        Passage::Stray { .. } => None,
    };
    Reader::new(Lines::new(text.as_bytes())).filter_map(game).collect()
}

/// Each game's moves as they are written again, on one line, or its fault.
fn movetexts(text: &str) -> Vec<String> {
    let moves =
        |game: PgnGame| game.to_string().split_once("\n\n").unwrap().1.trim().replace('\n', " ");
    games(text).into_iter().map(|game| game.map_or_else(|fault| fault.to_string(), moves)).collect()
}

#[test]
fn every_notation_reads_as_san() {
    let clean = "1. e4 Nf6 2. e5 d5 3. exd6 e6 4. dxc7 Be7 5. cxb8=Q O-O 1/2-1/2";
    for text in [
        clean,
        "e2e4 g8f6 e4e5 d7d5 e5d6 e7e6 d6c7 f8e7 c7b8q e8g8 1/2",
        "1.e2-e4 Ng8-f6 2.e5 2...d5 3.exd6 e.p. e6\n\n4.d6:c7 ♝e7 5 cxb8Q 5… 0–0 ½-½",
        "My games, 1990 (part 2)\n% escaped\n[Result \"1/2-1/2\"]1.e4 Nf6 2.e5 d5 3.ed6 e6 4.dxc7 Be7 5.cxb8=Q+ o-o\x1a",
    ] {
        assert_eq!(movetexts(text), [clean], "{text}");
    }
}

#[test]
fn comments_signs_and_variations_are_kept() {
    let text = "{Before} 1.e4!? ; to the {end}\n(1.d4 d5 (1...f5$2) += {both\n\nlines}) {after} 1...Z0 2.Nf3 (2.Ke3 {slip} e5) () 1-0 {last}";
    let expected = "{Before} 1. e4 $5 {to the (end)} (1. d4 d5 $14 (1... f5 $2) {both lines}) {after} 1... -- 2. Nf3 {2.Ke3 slip e5} {last} 1-0";
    assert_eq!(movetexts(text), [expected]);
}

#[test]
fn a_broken_game_is_named_and_the_next_is_whole() {
    let deep = format!("1. e4 {}{}", "(1. e4 ".repeat(200), ")".repeat(200));
    let long = format!("1. e4 {}", format!("{{{}}}\n", "x".repeat(900_000)).repeat(5));
    let foreign = |mv| {
        format!(
            "line 2: {mv} seems to be in another language; the pieces need their English letters K, Q, R, B and N"
        )
    };
    for (broken, fault) in [
        ("1. e4 e5\n2. Ke3", "line 3: 2.Ke3 is illegal"),
        ("1. e4 nf6 2. d4", "line 2: 1...nf6 is not a move"),
        ("1. e4 Sf6 2. d4", &foreign("1...Sf6")),
        ("1. e4 e5 2. Re2", &foreign("2.Re2")),
        ("1. e4 e5 2. Крe2", &foreign("2.Крe2")),
        ("[FEN \"8/P7/8/8/8/8/8/K6k w\"] 1. a8=D+", &foreign("1.a8=D+")),
        ("1. Nf3 a6 2. d4 a5 3. Nd2", "line 2: 3.Nd2 is ambiguous"),
        ("1. e4 d5 2. d5", "line 2: 2.d5 is illegal"),
        ("1. e4 {open\n\ne5", "line 2: a comment is never closed"),
        ("1. e4 (1. d4 1-0", "line 2: a variation is never closed"),
        ("1. e4 )", "line 2: a ) closes no variation"),
        ("[White \"Open\n1. e4", "line 2: the tag White is never closed"),
        ("[Variant \"Atomic\"]\n1. e4", "line 2: the variant Atomic is not supported"),
        ("[FEN \"8/8/8/8/8/8/8/K7 w\"]", "line 2: impossible position: a king is missing"),
        (&deep, "line 2: variations are nested more than 100 deep"),
        (&long, "line 1: the game is longer than 4194304 bytes"),
    ] {
        let text = format!("[Event \"1\"]\n{broken}\n[Event \"2\"]\n1. d4 *");
        assert_eq!(movetexts(&text), [fault, "1. d4 *"]);
    }
}

#[test]
fn results_signs_and_marks_are_read_however_they_are_joined_or_spaced() {
    for (text, clean) in [
        ("1. e4 e5*", "1. e4 e5 *"),
        ("1. e4 Nf61-0", "1. e4 Nf6 1-0"),
        ("1. f3 e5 2. g4 Qh4#0-1", "1. f3 e5 2. g4 Qh4# 0-1"),
        ("1. Nf3 e6 2. Ng1!1/2-1/2", "1. Nf3 e6 2. Ng1 $1 1/2-1/2"),
        ("1. e4 1 - 0", "1. e4 1-0"),
        ("1. e4½ – ½", "1. e4 1/2-1/2"),
        ("[Result \"0 : 1\"] 1. e4", "1. e4 0-1"),
        ("1. e4!±→ e5?!N ∞↑ 2. d4⊥=", "1. e4 $1 $16 $40 e5 $6 $146 $13 $36 2. d4 $10 {⊥} *"),
        ("1. e4 <> 2. d4", "1. e4 -- 2. d4 *"),
        ("1. e4 (=) e5(=) (= 1... c5)", "1. e4 {(=)} 1... e5 {(=)} ({=} 1... c5) *"),
        ("[FEN \"8/2k5/8/3pP3/8/8/8/4K3 w - d6\"] 1. exd6 e.p.+ Kxd6", "1. exd6+ Kxd6 *"),
        ("[FEN \"8/2k5/8/3pP3/8/8/8/4K3 w - d6\"] 1. exd6e.p.+! Kxd6", "1. exd6+ $1 Kxd6 *"),
        ("[FEN \"8/P7/8/8/8/8/8/K6k w\"] 1. a8N", "1. a8=N *"),
    ] {
        assert_eq!(movetexts(text), [clean], "{text}");
    }
}

#[test]
fn a_game_of_tags_alone_keeps_them_to_itself() {
    for text in [
        "[White \"A\"]\n[Result \"1-0\"]\n\n[White \"B\"]\n[Site \"x\"]\n1. e4 *",
        "[White \"A\"]\n[Result \"1-0\"]\n\n[Site \"x\"]\n[White \"B\"]\n1. e4 *",
        "[White \"A\"]\n[Result \"1-0\"]\n[White \"B\"]\n[Site \"x\"]\n1. e4 *",
    ] {
        let [Ok(first), Ok(second)] = &games(text)[..] else { panic!("{text}") };
        assert_eq!((first.tag("White"), first.tag("Site"), first.result), (Some("A"), None, "1-0"));
        assert_eq!(
            (second.tag("White"), second.tag("Site"), second.result),
            (Some("B"), Some("x"), "*")
        );
    }
    assert_eq!(
        movetexts("[Site \"x\"]\n[White \"A\"]\n[Site \"x\"]\n\n[Black \"B\"]\n1. e4"),
        ["1. e4 *"]
    );
}

#[test]
fn a_game_cut_off_inside_a_comment_is_kept_as_text_and_spares_the_next() {
    for (next, tag) in [
        ("[Event \"B\"]\n[Annotator \"x\"]\n", "Event"),
        ("[Event \"B\"]\n\n", "Event"),
        ("\n[White \"B\"]\n", "White"),
        ("\n\n[Annotator \"B\"]\n", "Annotator"),
    ] {
        let text = format!("[Event \"A\"]\n1. e4 {{cut{next}1. d4 {{whole}} *");
        let entries: Vec<_> = Reader::new(Lines::new(text.as_bytes())).flatten().collect();
        let [Passage::Game(cut), Passage::Game(whole)] = &entries[..] else { panic!("{text}") };
        assert!(cut.game.is_err());
        assert_eq!(cut.text.as_deref(), Some("[Event \"A\"]\n1. e4 {cut}\n"));
        assert_eq!(whole.game.as_ref().unwrap().tag(tag), Some("B"));
    }
}

#[test]
fn only_chess960_castles_from_other_squares() {
    let game = "[FEN \"k7/8/8/8/8/8/8/3K3R w K\"] 1. O-O";
    assert_eq!(movetexts(game), ["line 1: 1.O-O is illegal"]);
    assert_eq!(
        movetexts(&format!("{} ", game.replace("] ", "][Variant \"Chess960\"]"))),
        ["1. O-O *"]
    );
}

#[test]
fn a_tag_needs_no_quotes() {
    let text = "[White \"A\"]\n[WhiteElo 2400]\n[Black \"B\"]\n1. e4 *";
    let [Ok(game)] = &games(text)[..] else { panic!() };
    assert_eq!(
        ["White", "WhiteElo", "Black"].map(|tag| game.tag(tag).unwrap()),
        ["A", "2400", "B"]
    );
}

#[test]
fn games_need_no_tags_between_them() {
    assert_eq!(movetexts("Title\n1. e4 1-0 1. d4 0-1\nthe end"), ["1. e4 1-0", "1. d4 0-1"]);
}

#[test]
fn users_text_stays_text() {
    let text = format!(
        "[White \"A \"B\" \\\"] C\"] [Site \"C:\\x\\\"]\n1. e4 ;{}}} 1-0",
        "% [Event \"x\"] ".repeat(30)
    );
    let game = games(&text).remove(0).unwrap();
    let written = game.to_string();
    assert!(written.lines().skip(8).all(|line| !line.starts_with(['%', '['])), "{written}");
    let [Ok(again)] = &games(&written)[..] else { panic!("{written}") };
    assert_eq!((again.tag("White"), again.tag("Site")), (Some("A \"B\" \"] C"), Some("C:\\x\\")));
    assert_eq!(again.result, "*");
}

#[test]
fn a_mangled_game_is_refused_or_reads_back() {
    const SEEDS: [&str; 3] = [
        "[Event \"a \\\"b\\\"\"]\n\n{x} 1. e4! e5 (1... c5 $1 {é} (1... --)) ; y\n2. Nf3 +- 1-0\n",
        "[FEN \"1r2k2r/8/8/8/8/8/8/1R2K1R1 w GBhb - 99 7\"]\n7. O-O-O 0-0 ½-½\n[Event \"\"]*",
        "% z\ne2e4 d7-d5 2…♘f3?? *",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    let mut accepted = 0;
    for _ in 0..rounds(20_000) {
        let text = mangled(&SEEDS, &mut random);
        for written in games(&text).iter().flatten().map(PgnGame::to_string) {
            let again: Vec<_> = games(&written).iter().flatten().map(PgnGame::to_string).collect();
            assert_eq!(again, [written], "{text}");
            accepted += 1;
        }
    }
    assert!(accepted > 1000, "{accepted}");
}
