"""The workflow's settings, and the jobs that `clockmate tables plan` gives for them."""

import json
import math
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self

# As Snakemake counts it.
MEGABYTE = 1_000_000
# An estimate is a mean, and a scheduler ends a job that runs over.
TIME_MARGIN = 3
LEAST_MINUTES = 5


@dataclass(frozen=True)
class Settings:
    clockmate: str
    tables: Path
    wanted: list[str]
    rule: str
    threads: int
    most_memory_mb: float

    @classmethod
    def from_config(cls, config: Mapping[str, object]) -> Self:
        def text(key: str, default: str = "") -> str:
            return str(config.get(key, default))

        wanted = text("materials").replace(",", " ").split()
        if "men" in config:
            wanted += ["--men", text("men")]
        if not wanted or "tables" not in config:
            raise SystemExit("give --config tables=FOLDER, and men=N or materials=NAME,NAME")
        return cls(
            clockmate=text("clockmate", "clockmate"),
            tables=Path(text("tables")).expanduser().absolute(),
            wanted=wanted,
            rule=text("rule", "50"),
            threads=int(text("threads", "2")),
            most_memory_mb=float(text("most_memory_mb", "inf")),
        )


@dataclass(frozen=True)
class Job:
    file: str
    needs: list[str]
    minutes: int
    memory_mb: int
    disk_mb: int


def read_plan(settings: Settings) -> dict[str, Job]:
    """By material. Working files may take as much disk as the job would like memory."""
    command = [settings.clockmate, "tables", "plan", "--json", *settings.wanted]
    command += ["--tables", str(settings.tables), "--rule", settings.rule]
    command += ["--threads", str(settings.threads)]
    try:
        planned = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        raise SystemExit(f"no plan: {error}") from error

    jobs = {}
    for table in map(json.loads, planned.stdout.splitlines()):
        wished = table["memory"] / MEGABYTE
        memory = max(table["least_memory"] / MEGABYTE, min(wished, settings.most_memory_mb))
        jobs[table["material"]] = Job(
            file=table["file"],
            needs=table["needs"],
            minutes=LEAST_MINUTES + math.ceil(TIME_MARGIN * table["seconds"] / 60),
            memory_mb=math.ceil(memory),
            disk_mb=math.ceil(table["disk"] / MEGABYTE + wished),
        )
    return jobs
