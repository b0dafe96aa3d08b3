"""Exact DTM50 tablebases: the distance to mate, with the fifty-move rule applied.

Every answer is for the side to move, at the board's own halfmove clock. The tables to four men
are built in.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache
from os import PathLike
from typing import Literal, NamedTuple

import chess

from . import _native
from ._native import DamagedTableError, MissingTableError

__all__ = [
    "DamagedTableError",
    "MissingTableError",
    "RankedMove",
    "Run",
    "Tablebase",
    "Value",
    "build",
    "open_tablebase",
]


class Value(NamedTuple):
    outcome: Literal["win", "draw", "loss"]
    mate_in: int | None
    """Full moves to the mate, whoever gives it: 0 when checkmated, and None in a draw."""


class Run(NamedTuple):
    """The value at the clocks from `first` to `last`, both included."""

    first: int
    last: int
    value: Value


class RankedMove(NamedTuple):
    move: chess.Move
    value: Value
    """The mover's, counting this move."""


@cache
def _value(worth: tuple[int, int]) -> Value:
    sign, plies = worth
    if sign == 0:
        return Value("draw", None)
    return Value("win" if sign > 0 else "loss", (plies + 1) // 2)


class Tablebase:
    """A set of tables, which threads may share.

    A probe raises `MissingTableError`, a `KeyError`, for a position that is in no table;
    `ValueError` for an illegal one; and `OSError` for a file that is unreadable or damaged.
    """

    def __init__(self, *, cache_bytes: int | None = None) -> None:
        """`cache_bytes` bounds the unpacked blocks that are kept, to 64 MiB by default."""
        self._tables = _native.Tables(cache_bytes)

    def add_directory(self, directory: str | PathLike[str]) -> int:
        """Adds a folder's tables, each opened on first use, and returns how many there are."""
        return self._tables.add_directory(directory)

    def probe(self, board: chess.Board | str) -> Value:
        """The value of a board or a FEN. Repetitions are not considered."""
        return _value(self._tables.probe(board))

    def probe_wdl(self, board: chess.Board | str) -> int:
        """2 for a win, 0 for a draw and -2 for a loss. A win that the clock spoils is a draw."""
        return 2 * self._tables.probe(board)[0]

    def probe_dtm(self, board: chess.Board | str) -> int:
        """Plies to the mate, negative for the loser. 0 is a draw, or checkmate on the board."""
        sign, plies = self._tables.probe(board)
        return sign * plies

    def get_wdl(self, board: chess.Board | str, default: int | None = None) -> int | None:
        """Like `probe_wdl`, but gives `default` for a position that is in no table."""
        try:
            return self.probe_wdl(board)
        except MissingTableError:
            return default

    def get_dtm(self, board: chess.Board | str, default: int | None = None) -> int | None:
        """Like `probe_dtm`, but gives `default` for a position that is in no table."""
        try:
            return self.probe_dtm(board)
        except MissingTableError:
            return default

    def probe_many(self, boards: Iterable[chess.Board | str]) -> list[Value | None]:
        """Each one's value, or None if it is in no table. Other threads run meanwhile."""
        if isinstance(boards, str):
            raise TypeError("expected many boards or FENs, not one string")
        return [worth and _value(worth) for worth in self._tables.probe_many(boards)]

    def ladder(self, board: chess.Board | str) -> list[Run]:
        """The value at every clock from 0 to 99, as runs of equal value."""
        return [
            Run(first, last, _value(worth)) for first, last, worth in self._tables.ladder(board)
        ]

    def moves(self, board: chess.Board | str) -> list[RankedMove]:
        """Every legal move, best first."""
        ranked = self._tables.moves(board)
        return [RankedMove(chess.Move(*move), _value(worth)) for move, worth in ranked]

    def line(self, board: chess.Board | str) -> list[chess.Move]:
        """The fastest mate against the longest defence. A draw has none."""
        return [chess.Move(*move) for move in self._tables.line(board)]

    def close(self) -> None:
        """Lets go of every table, the built-in ones too."""
        self._tables.close()

    def __enter__(self) -> Tablebase:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def open_tablebase(
    directory: str | PathLike[str] | None = None, *, cache_bytes: int | None = None
) -> Tablebase:
    """The built-in tables, and those in `directory`."""
    tablebase = Tablebase(cache_bytes=cache_bytes)
    if directory is not None:
        tablebase.add_directory(directory)
    return tablebase


def build(
    materials: str | Iterable[str],
    directory: str | PathLike[str],
    *,
    threads: int | None = None,
    memory: int | None = None,
    progress: Callable[[float], object] | None = None,
) -> list[str]:
    """Builds tables such as "KRBvKR", and all they depend on. Returns those that were lacking.

    It uses every core unless `threads` says otherwise, and puts on disk what does not fit in
    `memory` bytes. `progress` hears the share that is done, ten times a second. Ctrl-C or an
    exception in `progress` ends it, and a later call goes on from there.
    """
    names = [materials] if isinstance(materials, str) else list(materials)
    for name, number in [("threads", threads), ("memory", memory)]:
        if number is not None and number < 1:
            raise ValueError(f"{name} must be at least 1, not {number}")
    return _native.build(names, directory, threads, memory, progress or (lambda _: None))
