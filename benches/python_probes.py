"""python_probes.py SYZYGY_FOLDER: probes a second, beside chess.syzygy."""

import random
import sys
import time
from collections.abc import Callable

import chess
import chess.syzygy
import clockmate

POSITIONS = 20_000


def random_boards(men: str, generator: random.Random) -> list[chess.Board]:
    boards: list[chess.Board] = []
    while len(boards) < POSITIONS:
        board = chess.Board(None)
        for square, man in zip(generator.sample(chess.SQUARES, len(men)), men, strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(man))
        board.turn = generator.random() < 0.5
        if board.is_valid():
            boards.append(board)
    return boards


def timed(
    probe: Callable[[chess.Board], int], boards: list[chess.Board]
) -> tuple[float, list[int]]:
    started = time.perf_counter()
    answers = [probe(board) for board in boards]
    return len(boards) / (time.perf_counter() - started), answers


def main() -> None:
    generator = random.Random(1)
    print(f"{'':6}{'Clockmate':>12}{'chess.syzygy':>14}{'ratio':>8}")
    for men in ["KPk", "KBNk", "KQkr", "KRkp", "KPkp"]:
        boards = random_boards(men, generator)
        with clockmate.open_tablebase() as ours, chess.syzygy.open_tablebase(sys.argv[1]) as peer:
            rate, answers = timed(ours.probe_wdl, boards)
            peers_rate, expected = timed(peer.probe_wdl, boards)
        if answers != expected:
            sys.exit(f"the two differ in {men}")
        print(f"{men:6}{rate:12,.0f}{peers_rate:14,.0f}{rate / peers_rate:8.1f}")


if __name__ == "__main__":
    main()
