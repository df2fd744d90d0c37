// What is picked on the map and which tool is in hand, and what a tap, a drag or a key then does.
import { distance } from "../../map/geometry.js";
import { useState } from "../../ui.js";
import { tableAt } from "../fields.js";
import { addShape, drawsLines, SELECT, shapeOfStroke, shapeOfTap, UNITS } from "./drawing.js";
import { eraseFigure, figuresOf, writeFigure } from "./figures.js";
import * as shaping from "./shaping.js";

/**
 * @import { Drag } from "../../map/gestures.js"
 * @import { Point } from "../../map/types.js"
 * @import { Editor, Path } from "../types.js"
 * @import { Shape } from "./drawing.js"
 * @import { Figure, Ground } from "./figures.js"
 *
 * @typedef {object} Holding
 * @property {string} tool
 * @property {string} [path] That of the picked figure.
 * @property {number} [corner] The picked corner of it.
 * @property {Point} [start] The first point of a line that is being tapped out.
 * @property {boolean} [extending] Whether a tap adds a point to the picked line.
 * @typedef {ReturnType<typeof useWorking>} Working
 */

/**
 * @param {Editor} editor
 * @param {Ground} ground
 */
export function useWorking(editor, ground) {
  const [holding, hold] = useState(/** @type {Holding} */ ({ tool: SELECT }));
  // While a finger is down: the figure as it would be left, or the new shape that would be drawn.
  const [preview, setPreview] = useState(/** @type {{ figure?: Figure, shape?: Shape }} */ ({}));
  const [{ tool, start, extending }, { size }] = [holding, ground];
  const figures = figuresOf(editor, ground);
  const picked = figures.find(({ path }) => String(path) === holding.path);
  const corner = picked && shaping.hasCorners(picked) && picked.points[holding.corner ?? -1] ? holding.corner : undefined;
  const unplaced = figures.filter(({ role, implied }) => role === "unit" && implied);

  /** @type {(path?: Path, more?: Partial<Holding>) => void} */
  const pick = (path, more) => hold({ tool, path: path && String(path), ...more });
  /** @param {string} next */
  const takeUp = (next) => hold({ tool: next, path: next === UNITS ? String(unplaced[0]?.path) : undefined });
  /** @type {(before: Figure, after: Figure, run?: string) => void} */
  const commit = (before, after, run) => editor.change((to) => writeFigure(to, before, after, size), run);

  /** @type {(shape: Shape, more?: Partial<Holding>) => void} */
  const draw = (shape, more) => editor.change((to) => pick(addShape(to, tool, shape, ground), more));

  /** @param {Point} at */
  function tapOutALine(at) {
    if (picked && extending) {
      if (distance(at, picked.points[picked.points.length - 1])) commit(picked, { ...picked, points: [...picked.points, at] });
    } else if (start && distance(start, at) > ground.edge / 4) draw({ line: [start, at] }, { extending: true });
    else pick(undefined, { start: at });
  }

  /** @type {(tapped: Point, pixel: number) => void} */
  function tap(tapped, pixel) {
    const at = shaping.onTable(tapped, size);
    if (picked?.role === "unit" && (tool === UNITS || !picked.points.length)) {
      commit(picked, { ...picked, points: [at] });
      if (tool === UNITS) pick(unplaced.find((unit) => unit !== picked)?.path);
    } else if (tool === SELECT || tool === UNITS) {
      const handle = picked && shaping.handleAt(picked, tapped, pixel, size);
      // Tapping the same place again picks what lies under the picked figure.
      const under = shaping.figuresAt(figures, tapped, pixel);
      const next = picked && under.includes(picked) && picked.role !== "area" ? under.indexOf(picked) + 1 : 0;
      if (handle?.does === "corner" && handle.corner !== corner) pick(picked?.path, { corner: handle.corner });
      else pick(under[next % under.length]?.path);
    } else if (drawsLines(tool)) tapOutALine(at);
    else draw(shapeOfTap(tool, at, ground));
  }

  /** @type {(figure: Figure, after: (to: Point) => Figure) => Drag} */
  const reshaping = (figure, after) => ({
    move: (to) => setPreview({ figure: after(to) }),
    cancel: () => setPreview({}),
    end(to) {
      setPreview({});
      commit(figure, after(to));
    },
  });

  /** @type {(from: Point, pixel: number) => Drag | null} With null, the table pans. */
  function grab(from, pixel) {
    const isDrawing = tool !== SELECT && tool !== UNITS;
    // A line often starts where the last one ended, so with a line tool every drag draws.
    const held = drawsLines(tool) || (isDrawing && picked?.role === "area") ? undefined : picked;
    const handle = held && shaping.handleAt(held, from, pixel, size);
    if (handle) return reshaping(held, (to) => shaping.pulled(held, handle, to, size));
    const under = shaping.figuresAt(figures, from, pixel);
    const unit = !isDrawing && under[0]?.role === "unit" ? under[0] : undefined;
    const figure = held && under.includes(held) && !(unit && held.role === "area") ? held : unit;
    if (figure) {
      if (figure !== picked) pick(figure.path);
      return reshaping(figure, (to) => shaping.moved(figure, [to[0] - from[0], to[1] - from[1]], size));
    }
    if (!isDrawing) return null;
    const stroke = [from];
    return {
      move(to) {
        stroke.push(to);
        setPreview({ shape: shapeOfStroke(tool, stroke, ground, pixel) });
      },
      cancel: () => setPreview({}),
      end(to) {
        setPreview({});
        draw(shapeOfStroke(tool, [...stroke, to], ground, pixel));
      },
    };
  }

  /** @type {(change: (figure: Figure) => Figure, run?: string) => void} */
  function alter(change, run) {
    if (picked?.points.length) commit(picked, change(picked), run && `${run} ${picked.path} ${corner}`);
  }
  const actions = {
    /** @param {Point} by */
    nudge: (by) =>
      alter((figure) => {
        if (corner === undefined) return shaping.moved(figure, by, size);
        const [x, y] = figure.points[corner];
        return shaping.withCornerAt(figure, corner, [x + by[0], y + by[1]], size);
      }, "nudge"),
    turn: (/** @type {number} */ degrees) => alter((figure) => shaping.turnedAndScaled(figure, degrees, 1, size), "turn"),
    scale: (/** @type {number} */ factor) => alter((figure) => shaping.turnedAndScaled(figure, 0, factor, size), "scale"),
    nextCorner() {
      if (picked && shaping.hasCorners(picked)) pick(picked.path, { corner: (corner ?? -1) + 1 });
    },
    addCorner() {
      if (!picked || corner === undefined) return;
      commit(picked, shaping.withCornerAfter(picked, corner));
      pick(picked.path, { corner: corner + 1 });
    },
    /** It removes the picked corner, if there is one. */
    erase() {
      if (!picked || (picked.implied && picked.role !== "unit")) return;
      if (corner === undefined) editor.remove((to) => eraseFigure(to, picked));
      else if (shaping.canLoseACorner(picked)) commit(picked, { ...picked, points: picked.points.toSpliced(corner, 1) });
      pick(corner === undefined ? undefined : picked.path);
    },
    copy() {
      if (picked?.role !== "feature" || !picked.points.length) return;
      editor.change((to) => {
        const { name: _, ...copy } = structuredClone(tableAt(to, picked.path));
        const place = Number(picked.path[2]) + 1;
        const [path, step] = [["map", "features", place], Math.min(...size) / 16];
        to.map.features.splice(place, 0, copy);
        writeFigure(to, picked, { ...shaping.moved(picked, [step, -step], size), path }, size);
        pick(path);
      });
    },
    swapAreas() {
      const areas = figures.filter(({ role, points }) => role === "area" && points.length);
      if (areas.length < 2) return;
      editor.change((to) => {
        for (const [side, area] of areas.toReversed().entries()) to.side[side].deploy = area.points;
      });
    },
    bringToTop() {
      if (picked?.role !== "feature") return;
      editor.change(({ map: { features } }) => pick(["map", "features", features.push(...features.splice(picked.path[2], 1)) - 1]));
    },
  };
  return { tool, start, extending, figures, picked, corner, unplaced, preview, pick, takeUp, tap, grab, ...actions };
}
