import random
import sys
import tempfile
import threading
import unittest
from pathlib import Path

import chess
import chess.variant
import clockmate
from clockmate import Run, Value

LATE = "8/8/8/8/8/k7/2PK4/8 w - - 96 120"
FIVE_MEN = "7k/8/5K2/8/8/1r6/6R1/2Q5 b - - 0 1"


def random_boards(men, count):
    generator = random.Random(1)
    while count:
        board = chess.Board(None)
        for index, square in enumerate(generator.sample(chess.SQUARES, len(men))):
            board.set_piece_at(square, chess.Piece.from_symbol(men[index]))
        board.turn, board.halfmove_clock = generator.random() < 0.5, generator.randrange(100)
        if board.is_valid():
            count -= 1
            yield board


class Probing(unittest.TestCase):
    tables = clockmate.open_tablebase()

    def test_a_board_and_its_fen_give_the_value_at_their_clock(self):
        for board in [LATE, chess.Board(LATE), "\ufeff" + LATE.replace(" ", " \t") + "\r\n"]:
            self.assertEqual(self.tables.probe(board), Value("win", 22))
            self.assertEqual((self.tables.probe_wdl(board), self.tables.get_dtm(board)), (2, 43))
        self.assertEqual(
            self.tables.ladder(LATE)[:2], [Run(0, 91, ("win", 17)), Run(92, 93, ("win", 18))]
        )
        for fen, value, wdl, dtm in [
            ("R6k/8/6K1/8/8/8/8/8 b - - 0 1", ("loss", 0), -2, 0),
            ("7k/8/6K1/8/8/8/8/R7 b - - 98 1", ("loss", 1), -2, -2),
            ("7k/8/6K1/8/8/8/8/R7 b - - 99 1", ("draw", None), 0, 0),
        ]:
            found = self.tables.probe(fen), self.tables.get_wdl(fen), self.tables.probe_dtm(fen)
            self.assertEqual(found, (value, wdl, dtm))

    def test_en_passant_and_promotions_are_python_chess_moves(self):
        board = chess.Board("8/8/8/8/K1p5/8/3P3k/8 w - - 0 1")
        board.push_san("d4")
        self.assertEqual(self.tables.moves(board)[0], (board.parse_san("cxd3"), ("draw", None)))
        best = self.tables.moves("8/k1P5/2K5/8/8/8/8/8 w - - 0 1")[0]
        self.assertEqual((best.move.uci(), best.value.mate_in), ("c7c8r", 2))

    def test_lines_mate_in_time_and_moves_are_the_legal_ones(self):
        mates = 0
        for board in random_boards("KRkp", 60):
            moves = [ranked.move for ranked in self.tables.moves(board)]
            self.assertCountEqual(moves, board.legal_moves)
            line = self.tables.line(board)
            self.assertEqual(len(line), abs(self.tables.probe_dtm(board)))
            for move in line:
                self.assertTrue(board.is_legal(move) and board.halfmove_clock < 100)
                board.push(move)
            self.assertEqual(board.is_checkmate(), self.tables.probe_wdl(board) != 0)
            mates += board.is_checkmate()
        self.assertGreater(mates, 20)

    def test_a_batch_is_like_single_probes_and_lets_other_threads_run(self):
        boards = list(random_boards("KPkp", 2500))
        values = self.tables.probe_many(iter([*boards, FIVE_MEN]))
        self.assertEqual(values, [*map(self.tables.probe, boards), None])

        # With no switch by time, the other thread runs only if the batch lets go of the lock.
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(1000)
        go, seen = threading.Event(), []
        other = threading.Thread(target=lambda: go.wait() and seen.append(True))
        other.start()
        go.set()
        for _ in range(1000):
            if not seen:
                self.tables.probe_many(boards)
        self.assertTrue(seen)
        other.join()

    def test_each_fault_names_its_cause(self):
        backwards = chess.Board(LATE)
        backwards.halfmove_clock = -1
        for board, error, says in [
            (FIVE_MEN, clockmate.MissingTableError, "KQRvKR"),
            (chess.Board(), KeyError, "32 men"),
            (chess.Board("4k3/8/8/8/8/8/8/4K2R w K - 0 1"), KeyError, "castling"),
            ("8/8/8 w", ValueError, "board"),
            (chess.Board("8/8/8/8/8/8/8/K7 w - - 0 1"), ValueError, "missing king"),
            (backwards, ValueError, "clock"),
            (chess.variant.AtomicBoard(LATE), ValueError, "variant"),
            (LATE.replace("/8 w", "/8[Q] w"), ValueError, "variant"),
            (None, TypeError, "NoneType"),
        ]:
            for ask in [self.tables.probe, self.tables.ladder, self.tables.moves, self.tables.line]:
                self.assertRaisesRegex(error, says, ask, board)
        self.assertEqual(
            (self.tables.get_wdl(FIVE_MEN), self.tables.get_dtm(FIVE_MEN, 7)), (None, 7)
        )
        self.assertRaisesRegex(ValueError, "nonsense", self.tables.probe_many, [LATE, "nonsense"])
        self.assertRaises(TypeError, self.tables.probe_many, LATE)


class Folders(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="my tables é")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def test_bad_folders_and_files_are_named(self):
        self.assertRaisesRegex(FileNotFoundError, "absent", clockmate.open_tablebase, "absent")
        (self.folder / "KQRvKR.dtm50").write_text("not a table")
        with clockmate.open_tablebase(self.folder) as tables:
            self.assertRaisesRegex(clockmate.DamagedTableError, "KQRvKR", tables.get_wdl, FIVE_MEN)
        self.assertRaises(KeyError, tables.probe, LATE)

    def test_a_build_can_be_ended_and_taken_up_again(self):
        def interrupt(_):
            raise KeyboardInterrupt

        with self.assertRaises(KeyboardInterrupt):
            clockmate.build("KQQQvK", self.folder, progress=interrupt)
        shares = []
        self.assertEqual(
            clockmate.build("kqqqk", self.folder, progress=shares.append)[-1], "KQQQvK"
        )
        self.assertTrue(shares == sorted(shares) and 0 < shares[-1] <= 1)
        self.assertEqual(clockmate.build(["KQQQvK"], self.folder), [])
        with clockmate.Tablebase() as tables:
            self.assertEqual(tables.add_directory(str(self.folder)), 3)
            self.assertEqual(tables.probe("7k/8/6K1/8/8/8/8/1QQQ4 w"), ("win", 1))

    def test_a_bad_request_builds_nothing(self):
        self.assertRaisesRegex(ValueError, "KXvK", clockmate.build, "KXvK", self.folder)
        self.assertRaisesRegex(
            ValueError, "threads", clockmate.build, "KQvK", self.folder, threads=0
        )
        self.assertRaisesRegex(MemoryError, "KQvK", clockmate.build, "KQvK", self.folder, memory=1)
        self.assertEqual(list(self.folder.iterdir()), [])
