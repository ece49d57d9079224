"""Draws turns per second as an SVG bar chart that reads on a light page or a dark one."""

ROW, LABELS, BARS = 34, 250, 380


def bars(rates: dict[str, float]) -> str:
    """The last entry is the one that the others are compared with."""
    peer = list(rates.values())[-1]
    height = ROW * len(rates) + 44
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="760" height="{height}" viewBox="0 0 760 {height}" role="img"'
        ' font-family="system-ui, sans-serif" font-size="14" fill="#7d8590">',
        '<text x="0" y="18" font-weight="600">Turns per second at 32 conversations, every turn on disk</text>',
    ]
    for index, (name, rate) in enumerate(rates.items()):
        y, width = 36 + index * ROW, max(2, round(BARS * rate / max(rates.values())))
        colour, ratio = ("#7d8590", "") if rate == peer else ("#6e6bf0", f" ({rate / peer:.0f}×)")
        lines += [
            f'<text x="0" y="{y + 17}">{name}</text>',
            f'<rect x="{LABELS}" y="{y}" width="{width}" height="24" rx="3" fill="{colour}"/>',
            f'<text x="{LABELS + width + 8}" y="{y + 17}">{rate:,.0f}{ratio}</text>',
        ]
    return "\n".join([*lines, "</svg>\n"])
