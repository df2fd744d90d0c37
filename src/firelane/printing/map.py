"""A map on paper, or as a picture. `render` makes the drawing, and this puts it in a PDF, an SVG or a PNG."""

from collections.abc import Callable, Collection, Iterable
from functools import partial

from reportlab.lib.colors import HexColor
from reportlab.pdfgen.canvas import Canvas

from firelane.battle.scenes import Scene
from firelane.kit.map.rules import map_of
from firelane.printing.lettering import BOLD, REGULAR, Lettering, width_of
from firelane.printing.pages import Area, Form, Job, Page
from firelane.printing.png import png_of
from firelane.render import svg
from firelane.render.map_frame import Drawing, drawing_svg
from firelane.render.map_marks import HALO, Disc, Ink, Inset, Lines, Mark, Words
from firelane.render.map_scene import SceneDrawer
from firelane.render.svg import WidthOf

_ANCHORS = {"start": 0, "middle": 0.5, "end": 1}
# Pixels across a PNG: about 200 to the inch of the paper.
_PNG_WIDTH = 2_200


def map_form(job: Job, scene: Scene, title: str, *, hidden: bool) -> Form:
    """The paper lies the same way as the table."""
    field = map_of(scene.game).field
    sight = f" Nothing is seen past {field.visibility:g} {field.unit}." if field.visibility is not None else ""
    note = f"The game ends after turn {field.turns}.{sight}"
    return Form(job, title, "Referee's map" if hidden else "Map", field.size[0] > field.size[1], note=note)


def with_only(scene: Scene, names: Collection[str]) -> Scene:
    """The scene with only these units. Its key then names no others either."""
    units = {name: unit for name, unit in scene.game.units.items() if name in names}
    return scene._replace(game=scene.game.model_copy(update={"units": units}))


def map_page(form: Form, scene: Scene, *, hidden: bool) -> Page:
    return Page(form, [map_in(form.body, form.job.letter, scene, hidden=hidden)])


def map_in(area: Area, letter: Lettering, scene: Scene, *, hidden: bool) -> Callable[[Canvas], None]:
    """The map with its key, as large as will fit in part of a page."""
    drawing = _drawn(area, scene, _measure(letter), hidden)

    def draw(canvas: Canvas) -> None:
        canvas.translate(area.left, area.top)
        canvas.scale(1, -1)
        canvas.setLineJoin(1)
        _paint(canvas, _lettered(drawing.marks, letter))

    return draw


def map_svg(form: Form, scene: Scene, *, hidden: bool) -> bytes:
    """The reader's own font draws the names, so they may be in any script."""
    return drawing_svg(_drawn(form.body, scene, svg.width_of, hidden), _heading(form), svg.width_of).encode()


def map_png(form: Form, scene: Scene, *, hidden: bool) -> bytes:
    """It is lettered only in our own font, so that it is the same on any computer."""
    letter, measure = form.job.letter, _measure(form.job.letter)
    drawing = _drawn(form.body, scene, measure, hidden)
    picture = drawing_svg(drawing._replace(marks=_lettered(drawing.marks, letter)), letter(_heading(form)), measure)
    return png_of(picture, _PNG_WIDTH, other_fonts=False)


def _heading(form: Form) -> str:
    return form.title if form.kind == "Map" else f"{form.title} \N{MIDDLE DOT} {form.kind}"


def _drawn(area: Area, scene: Scene, measure: WidthOf, hidden: bool) -> Drawing:
    drawer = SceneDrawer((area.width, area.height), measure, hidden=hidden)
    key = drawer.key([scene])
    return drawer.draw(scene, key.size[1]).above(key)


def _measure(letter: Lettering) -> WidthOf:
    return lambda text, size: width_of(letter(text), size, BOLD)


def _lettered(marks: Iterable[Mark], letter: Lettering) -> list[Mark]:
    """The same marks, with only those characters that the font has."""

    def lettered(mark: Mark) -> Mark:
        if isinstance(mark, Inset):
            return mark._replace(marks=_lettered(mark.marks, letter))
        return mark._replace(text=letter(mark.text)) if isinstance(mark, Words) else mark

    return list(map(lettered, marks))


def _paint(canvas: Canvas, marks: Iterable[Mark]) -> None:
    for mark in marks:
        canvas.saveState()
        if isinstance(mark, Inset):
            _inset(canvas, mark)
        elif isinstance(mark, Words):
            _words(canvas, mark)
        else:
            _shape(canvas, mark)
        canvas.restoreState()


def _inset(canvas: Canvas, inset: Inset) -> None:
    canvas.translate(*inset.at)
    canvas.scale(inset.scale, inset.scale)
    edge = canvas.beginPath()
    edge.rect(0, 0, *inset.size)
    canvas.clipPath(edge, stroke=0)
    canvas.translate(-inset.origin[0], -inset.origin[1])
    _paint(canvas, inset.marks)


def _words(canvas: Canvas, words: Words) -> None:
    font = BOLD if words.bold else REGULAR
    canvas.translate(*words.at)
    canvas.scale(1, -1)
    canvas.setFont(font, words.size)
    write = partial(canvas.drawString, -_ANCHORS[words.anchor] * width_of(words.text, words.size, font), 0, words.text)
    if words.halo:
        canvas.saveState()
        _use(canvas, Ink(stroke=words.halo, width=words.size * HALO))
        write(mode=1)
        canvas.restoreState()
    canvas.setFillColor(HexColor(words.colour))
    write()


def _shape(canvas: Canvas, mark: Lines | Disc) -> None:
    path = canvas.beginPath()
    if isinstance(mark, Disc):
        path.circle(*mark.centre, mark.radius)
    elif not any(mark.lines):
        return
    else:
        for first, *rest in filter(None, mark.lines):
            path.moveTo(*first)
            # Some viewers leave out a line that has no length at all.
            for point in rest or [(first[0] + 0.01, first[1])]:
                path.lineTo(*point)
            if mark.closed:
                path.close()
    _use(canvas, mark.ink)
    canvas.drawPath(path, stroke=bool(mark.ink.stroke), fill=bool(mark.ink.fill))


def _use(canvas: Canvas, ink: Ink) -> None:
    opacity = ink.opacity if ink.opacity < 1 else None
    if ink.fill:
        canvas.setFillColor(HexColor(ink.fill), opacity)
    if ink.stroke:
        canvas.setStrokeColor(HexColor(ink.stroke), opacity)
        canvas.setLineWidth(ink.width)
        canvas.setLineCap(0 if ink.square else 1)
        canvas.setDash(list(ink.dash))
