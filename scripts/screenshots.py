#!/usr/bin/env python3
"""Makes the pictures in screenshots/ again, from the real program and fixed seeds. Needs tmux.

It builds a release, unless it is given the path of a binary.
"""

import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from terminal import Terminal

ROOT = Path(__file__).resolve().parent.parent
BINARY = Path(sys.argv[1]).resolve() if sys.argv[1:] else ROOT / "target/release/shieldwall"
BARROW = shlex.quote(str(ROOT / "tests/packs/barrow.yaml"))
# The name, the command, and the keys to press.
SHOTS = [
    ("fight", (120, 32), "play undead crypt --seed 6", "Space"),
    ("campaign", (180, 42), f"play {BARROW} barrow --seed 1", "Space " * 4),
    ("inspector", (120, 36), "play pirates gun-deck --seed 1 --at collapse", ""),
    ("timeline", (120, 36), "replay summit.jsonl", "] ] w"),
    ("lab", (120, 36), "play my.yaml --seed 7", "E 2"),
]
PREPARE = """
shieldwall new my.yaml
shieldwall run samurai summit --seed 4 --format jsonl > summit.jsonl
"""
EDITOR = "sed -i.old 's/maxHp: 32/maxHp: 26/'"

if not sys.argv[1:]:
    subprocess.run(["cargo", "build", "--release"], cwd=ROOT, check=True)
for name, size, command, keys in SHOTS:
    with tempfile.TemporaryDirectory() as folder:
        script = PREPARE.replace("shieldwall", shlex.quote(str(BINARY)))
        subprocess.run(["sh", "-ec", script], cwd=folder, check=True, capture_output=True)
        launch = ["env", "-u", "NO_COLOR", f"SHIELDWALL_STATE={folder}", f"VISUAL={EDITOR}", str(BINARY)]
        terminal = Terminal(f"{shlex.join(launch)} {command}", folder, size)
        terminal.settle()
        for key in keys.split():
            terminal.press(key)
            terminal.settle(0.1)
        terminal.settle(2)
        terminal.picture().save(ROOT / f"screenshots/{name}.png", optimize=True)
        terminal.close()
