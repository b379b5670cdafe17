"""Draw a scene as SVG, with no script, style sheet, id or outside reference."""

import html
import re

from plurisnake.drawing.scene import BASELINE, Box, Label, Mark, Placement, Scene, Stroke, placed

FONTS = "Inter, Helvetica, Arial, sans-serif"
_NOT_IN_XML = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def to_svg(scene: Scene, width: int) -> str:
    """The scene as a document that is `width` pixels wide unless its page says otherwise."""
    size = _attributes(width=width, height=round(scene.height * width / scene.width))
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} '
        f'viewBox="0 0 {scene.width:g} {scene.height:g}" role="img" font-family="{FONTS}">',
        f"<title>{_text(scene.description)}</title>",
        f'<rect width="100%" height="100%" fill="{scene.background}"/>',
    ]
    for mark, placement in placed(scene.shapes, Placement((0, 0), 1)):
        lines.append(_clipped(_element(mark, placement), placement))
    return "\n".join([*lines, "</svg>\n"])


def _clipped(element: str, placement: Placement) -> str:
    """A nested <svg> clips without an id, which two pictures in one notebook would share."""
    if placement.clip is None:
        return element
    left, top, right, bottom = placement.clip
    width, height = right - left, bottom - top
    view = " ".join(map(_number, (left, top, width, height)))
    window = _attributes(x=left, y=top, width=width, height=height, viewBox=view)
    return f"<svg {window}>{element}</svg>"


def _element(mark: Mark, placement: Placement) -> str:
    opacity = f" {_attributes(opacity=mark.opacity)}" if mark.opacity < 1 else ""
    if isinstance(mark, Box):
        return f"<rect {_box(mark, placement)}{opacity}/>"
    if isinstance(mark, Stroke):
        return f"<polyline {_stroke(mark, placement)}{opacity}/>"
    return f"<text {_label(mark, placement)}{opacity}>{_text(mark.text)}</text>"


def _box(box: Box, placement: Placement) -> str:
    # SVG centres a stroke on the outline, and a rim lies inside it.
    x, y = placement.point(box.centre)
    width, height, radius = (
        max(0, length * placement.scale)
        for length in (box.width - box.rim, box.height - box.rim, box.radius - box.rim / 2)
    )
    outline = _attributes(x=x - width / 2, y=y - height / 2, width=width, height=height, rx=radius)
    if box.rim:
        paint = _attributes(fill="none", stroke=box.colour, stroke_width=box.rim * placement.scale)
    else:
        paint = _attributes(fill=box.colour)
    return f"{outline} {paint}"


def _stroke(stroke: Stroke, placement: Placement) -> str:
    points = map(placement.point, stroke.points)
    return _attributes(
        points=" ".join(f"{_number(x)},{_number(y)}" for x, y in points),
        fill="none",
        stroke=stroke.colour,
        stroke_width=stroke.width * placement.scale,
        stroke_linecap="round",
        stroke_linejoin="round",
    )


def _label(label: Label, placement: Placement) -> str:
    x, y = placement.point(label.at)
    size = label.size * placement.scale
    return _attributes(
        x=x,
        y=y + BASELINE * size,
        font_size=size,
        font_weight="bold" if label.bold else "normal",
        text_anchor=label.align,
        fill=label.colour,
    )


def _text(text: str) -> str:
    return html.escape(_NOT_IN_XML.sub("?", text))


def _attributes(**values: str | float) -> str:
    return " ".join(
        f'{name.replace("_", "-")}="{value if isinstance(value, str) else _number(value)}"'
        for name, value in values.items()
    )


def _number(value: float) -> str:
    return f"{round(value, 2):g}"
