"""Drives a program in tmux and turns its screen into a picture. Needs Pillow and DejaVu fonts."""

import re
import subprocess
import time
import unicodedata

from PIL import Image, ImageDraw, ImageFont

CELL_WIDTH, CELL_HEIGHT, MARGIN = 9, 18, 10
# Background, text, then the palette's red, green, yellow, blue, magenta and cyan.
DARK = ["#1b1d23", "#d8dae0", "#ee6d76", "#98c379", "#e5c07b", "#61afef", "#cf86e6", "#56b6c2"]
LIGHT = ["#fafafa", "#2a2c33", "#c9302c", "#2f7d32", "#986801", "#3565d6", "#9c27a0", "#04799f"]


class Terminal:
    def __init__(self, command, folder, size, name="shots"):
        self.tmux = ["tmux", "-u", "-f", "/dev/null", "-L", f"shieldwall-{name}"]
        self.size = size
        self.run("new-session", "-d", "-x", str(size[0]), "-y", str(size[1]), "-c", folder, command)

    def run(self, *words):
        return subprocess.run([*self.tmux, *words], check=True, capture_output=True, text=True).stdout

    def press(self, *keys):
        for key in keys:
            self.run("send-keys", key)
            time.sleep(0.06)

    def settle(self, seconds=0.8):
        """Waits until the screen has been still for a while."""
        before = None
        while before != (before := self.run("capture-pane", "-p")):
            time.sleep(seconds)

    def close(self):
        self.run("kill-server")
        time.sleep(0.2)

    def picture(self, theme=DARK):
        columns, rows = self.size
        image = Image.new("RGB", (columns * CELL_WIDTH + 2 * MARGIN, rows * CELL_HEIGHT + 2 * MARGIN), theme[0])
        draw = ImageDraw.Draw(image)
        fonts = [ImageFont.truetype(name, 15) for name in ("DejaVuSansMono.ttf", "DejaVuSansMono-Bold.ttf")]
        for column, row, char, color, modes in cells(self.run("capture-pane", "-e", "-p", "-N")):
            x, y = MARGIN + column * CELL_WIDTH, MARGIN + row * CELL_HEIGHT
            ink = theme[color + 1 if 1 <= color <= 6 else 1]
            if 2 in modes:
                ink = Image.blend(*(Image.new("RGB", (1, 1), c) for c in (ink, theme[0])), 0.42).getpixel((0, 0))
            if 7 in modes:
                draw.rectangle([x, y, x + CELL_WIDTH - 1, y + CELL_HEIGHT - 1], fill=ink)
                ink = theme[0]
            glyph(draw, x, y, char, ink, fonts[1 in modes])
        return image


def cells(screen):
    """Each character with its place, its palette colour and its SGR modes."""
    color, modes = 0, set()
    for row, line in enumerate(screen.split("\n")):
        column = 0
        for sequence, char in re.findall(r"\x1b\[([\d;]*)m|(.)", line):
            if char:
                yield column, row, char, color, modes
                column += 2 if unicodedata.east_asian_width(char) in "WF" else 1
                continue
            for code in map(int, re.sub(r"38;5;(\d)\b", r"3\1", sequence or "0").split(";")):
                color = code - 30 if 30 <= code <= 37 else 0 if code in (0, 39) else color
                modes = set() if code == 0 else (modes - {22: {1, 2}, 27: {7}}.get(code, set())) | {code}


def glyph(draw, x, y, char, ink, font):
    """Blocks and braille are drawn as terminals draw them, to fill the cell."""
    if "▁" <= char <= "█":
        top = CELL_HEIGHT - (ord(char) - 0x2580) * CELL_HEIGHT // 8
        draw.rectangle([x, y + top, x + CELL_WIDTH - 1, y + CELL_HEIGHT - 1], fill=ink)
    elif "\u2800" <= char <= "\u28ff":
        for bit, (across, down) in enumerate([(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]):
            if ord(char) >> bit & 1:
                left, top = x + 1 + across * 4, y + 1 + down * 4.4
                draw.rectangle([left, top, left + 1, top + 1], fill=ink)
    else:
        draw.text((x, y), char, font=font, fill=ink)
