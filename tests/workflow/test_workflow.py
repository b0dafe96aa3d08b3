"""Runs the workflow on this machine. CLOCKMATE names the executable."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SNAKEFILE = Path(__file__).parents[2] / "workflow" / "Snakefile"

# Stands in for the executable, and kills the first job for KPvK once it has a checkpoint.
KILLER = """#!/bin/sh
if [ "$2 $3" != "build KPvK" ] || [ -e killed ]; then exec "$CLOCKMATE" "$@"; fi
"$CLOCKMATE" "$@" --checkpoint 0 &
cd "my tables"
until [ -e .building/KPvK.dtm50.checkpoint ] || [ -e KPvK.dtm50 ]; do :; done
kill -9 $! && touch ../killed
wait $!
"""


class Workflow(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def snakemake(self, *settings):
        command = [sys.executable, "-m", "snakemake", "--snakefile", SNAKEFILE, "--cores", "2"]
        command += ["--config", *settings]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True)

    def test_a_killed_job_goes_on_and_the_tables_are_the_usual_ones(self):
        killer = self.folder / "killer"
        killer.write_text(KILLER)
        killer.chmod(0o755)
        run = self.snakemake("tables=my tables", "men=3", "threads=1", f"clockmate={killer}")
        self.assertEqual(run.returncode, 0, run.stderr)
        self.assertTrue((self.folder / "killed").exists())

        usual = self.folder / "usual"
        build = [os.environ["CLOCKMATE"], "tables", "build", "--men", "3", "--tables", usual]
        subprocess.run(build, check=True, capture_output=True)
        built, expected = (
            {path.name: path.read_bytes() for path in folder.glob("*.dtm50")}
            for folder in (self.folder / "my tables", usual)
        )
        self.assertEqual(len(built), 5)
        self.assertEqual(built, expected)

    def test_bad_settings_name_their_cause(self):
        clockmate = f"clockmate={os.environ['CLOCKMATE']}"
        for settings, cause in [
            (["men=3"], "tables=FOLDER"),
            (["tables=t", "materials=KXvK", clockmate], "'X' is not a man"),
        ]:
            run = self.snakemake(*settings)
            self.assertNotEqual(run.returncode, 0)
            self.assertIn(cause, run.stdout + run.stderr)
