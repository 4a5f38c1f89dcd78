"""Draws docs/benchmarks.svg from the table in docs/benchmarks.md."""

import math
import re
from pathlib import Path

DOCS = Path(__file__).resolve().parent.parent / "docs"
ROW = re.compile(r"^\| `(\w+)` \|[^|]*\| ([\d,.]+) or (more|less)[^|]*\| ([\d,.]+) \|", re.M)
LEFT, DECADE, TOP, PITCH = 420, 110, 58, 24  # In pixels.
MET, MISSED, INK = "#3b78b5", "#d1603d", "#222"


def place_of(ratio: str) -> float:
    return round(LEFT + DECADE * math.log10(float(ratio.replace(",", ""))), 1)


def text(x: float, y: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{INK}">{words}</text>'


def bar(y: int, name: str, target: str, direction: str, measured: str) -> list[str]:
    end, mark = place_of(measured), place_of(target)
    is_met = end >= mark if direction == "more" else end <= mark
    note = " (less is better)" if direction == "less" else ""
    return [
        text(LEFT - 2 * DECADE - 20, y + 4, name, "end"),
        f'<path d="M{LEFT} {y}H{end}" stroke="{MET if is_met else MISSED}" stroke-width="14"/>',
        f'<path d="M{mark} {y - 10}v20" stroke="{INK}" stroke-width="2"/>',
        text(max(end, mark, LEFT) + 7, y + 4, measured + note),
    ]


def main() -> None:
    rows = ROW.findall((DOCS / "benchmarks.md").read_text())
    width, bottom = LEFT + 4 * DECADE, TOP + PITCH * len(rows)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{bottom + 20}" font-family="sans-serif" font-size="13">',
        f'<rect width="{width}" height="{bottom + 20}" fill="white"/>',
        text(width / 2, 24, "Each measured ratio, on a logarithmic scale. The black mark is its target, and a miss is orange.", "middle"),
    ]
    for step in ("0.01", "0.1", "1", "10", "100", "1,000"):
        parts.append(f'<path d="M{place_of(step)} {TOP - 16}V{bottom - 8}" stroke="#ccc"/>')
        parts.append(text(place_of(step), bottom + 8, step, "middle"))
    for number, row in enumerate(rows):
        parts += bar(TOP + PITCH * number, *row)
    (DOCS / "benchmarks.svg").write_text("\n".join([*parts, "</svg>\n"]))


if __name__ == "__main__":
    main()
