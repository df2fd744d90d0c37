// What each drawing tool makes from a tap or a stroke.
import { bearing, distance, towards } from "../../map/geometry.js";
import { rounderFor } from "./figures.js";
import { boxOf, distanceToSide, middleOf, onTable } from "./shaping.js";

/**
 * @import { Point } from "../../map/types.js"
 * @import { Cells, Outline, Path } from "../types.js"
 * @import { Ground } from "./figures.js"
 * @typedef {{ polygon?: Point[], line?: Point[], circle?: [number, number, number] }} Shape
 */

export const [SELECT, OBJECTIVE, UNITS] = ["select", "objective", "units"];
export const areaTool = (/** @type {number} */ side) => `area ${side}`;
/** @type {(tool: string) => number} The side whose deployment area it draws, or -1. */
export const sideOf = (tool) => [0, 1].findIndex((side) => tool === areaTool(side));

export const drawsLines = (/** @type {string} */ tool) => ["hedge", "wall", "road", "river"].includes(tool);
const drawsBoxes = (/** @type {string} */ tool) => ["building", "field"].includes(tool) || sideOf(tool) >= 0;
const drawsCircles = (/** @type {string} */ tool) => tool === "bunker" || tool === OBJECTIVE;

/** @param {string} tool */
export function hintFor(tool) {
  if (drawsLines(tool)) return "Drag along it, or tap one point after another.";
  if (drawsBoxes(tool)) return "Tap to put one down, or drag a box.";
  return drawsCircles(tool) ? "Tap to put one down, or drag out its size." : "Tap to put one down, or draw round it.";
}

// Sizes are in paces, so that they suit any table. A table is about 55 paces across.
const paceOn = (/** @type {Ground} */ { size }) => Math.sqrt(size[0] * size[1]) / 55;

/** @type {(one: Point, other: Point) => Point[]} */
function box(one, other) {
  const [[left, bottom], [right, top]] = boxOf([one, other]);
  return [
    [left, bottom],
    [right, bottom],
    [right, top],
    [left, top],
  ];
}

/** @type {(middle: Point, across: number, up: number) => Point[]} Uneven, as real ground is. */
const oval = ([x, y], across, up) =>
  Array.from({ length: 8 }, (_, corner) => {
    const [right, above] = towards([0, 0], corner * 45 + 10, 0.85 + Math.random() * 0.2);
    return [x + right * across, y + above * up];
  });

/** @type {(points: Point[], error: number) => Point[]} The fewest points that stay within `error` of the line. */
function simplified(points, error) {
  const [first, last] = [points[0], points[points.length - 1]];
  const strays = points.map((point) => distanceToSide(point, first, last));
  const worst = strays.indexOf(Math.max(...strays));
  if (strays[worst] <= error) return [first, last];
  return [...simplified(points.slice(0, worst + 1), error), ...simplified(points.slice(worst), error).slice(1)];
}

/** @type {(tool: string, at: Point, ground: Ground) => Shape} For any tool but one that draws lines. */
export function shapeOfTap(tool, [x, y], ground) {
  const [pace, [width, depth]] = [paceOn(ground), ground.size];
  if (sideOf(tool) >= 0) {
    const deep = Math.min(width, depth) / 6;
    const edges = [y / depth, 1 - y / depth, x / width, 1 - x / width];
    const strips = [box([0, 0], [width, deep]), box([0, depth - deep], ground.size), box([0, 0], [deep, depth]), box([width - deep, 0], ground.size)];
    return { polygon: strips[edges.indexOf(Math.min(...edges))] };
  }
  if (drawsCircles(tool)) return { circle: [x, y, tool === OBJECTIVE ? Math.max(3.5 * pace, 2 * ground.edge) : 1.2 * pace] };
  const half = (tool === "building" ? 1.7 : 4.5) * pace;
  return { polygon: drawsBoxes(tool) ? box([x - half, y - half * 0.7], [x + half, y + half * 0.7]) : oval([x, y], half, half * 0.8) };
}

/** @type {(tool: string, stroke: Point[], ground: Ground, pixel: number) => Shape} */
export function shapeOfStroke(tool, stroke, ground, pixel) {
  const points = stroke.map((point) => onTable(point, ground.size));
  const [first, last, [low, high]] = [points[0], points[points.length - 1], boxOf(points)];
  const least = paceOn(ground) / 2;
  if (drawsLines(tool)) return { line: simplified(points, 4 * pixel) };
  if (drawsCircles(tool)) return { circle: [...first, Math.max(distance(first, last), least)] };
  const [x, y] = middleOf([low, high]);
  const [across, up] = [0, 1].map((axis) => Math.max((high[axis] - low[axis]) / 2, least));
  if (drawsBoxes(tool)) return { polygon: box(onTable([x - across, y - up], ground.size), onTable([x + across, y + up], ground.size)) };
  const corners = simplified(points, 3 * pixel);
  const isLoop = corners.length > 4 && distance(first, last) < distance(low, high) * 0.6;
  if (!isLoop) return { polygon: oval([x, y], across, up) };
  // In order round their middle, the corners make an outline that cannot cross itself, however the stroke ended.
  const middle = middleOf(corners);
  return { polygon: corners.sort((one, other) => bearing(middle, one) - bearing(middle, other)) };
}

// New ground goes under what would stand on it. Where features overlap, the later one is the ground.
const LAYERS = ["field", "hill", "rough", "swamp", "wood", "river", "hedge", "wall", "road", "building", "bunker"];

/** @type {(outline: Outline, tool: string, shape: Shape, ground: Ground) => Path} Adds it, and gives its path. */
export function addShape(outline, tool, { polygon, line, circle }, ground) {
  const round = rounderFor(ground.size);
  const rounded = (/** @type {Point[]} */ points) => points.map((point) => point.map(round));
  if (polygon && sideOf(tool) >= 0) {
    const corners = /** @type {Point[]} */ (rounded(polygon));
    outline.side[sideOf(tool)].deploy = corners.map((corner) => onTable(corner, ground.size));
    return ["side", sideOf(tool), "deploy"];
  }
  if (circle && tool === OBJECTIVE) {
    outline.map.objectives ??= [];
    /** @type {Cells[]} */
    const objectives = outline.map.objectives;
    let number = objectives.length + 1;
    while (objectives.some(({ name }) => name === `Objective ${number}`)) number++;
    const [x, y, radius] = circle.map(round);
    return ["map", "objectives", objectives.push({ name: `Objective ${number}`, at: [x, y], radius }) - 1];
  }
  outline.map.features ??= [];
  /** @type {Cells[]} */
  const features = outline.map.features;
  const width = ["road", "river"].includes(tool) && { width: round(2 * paceOn(ground)) };
  const drawn = line ? { line: rounded(line), ...width } : polygon ? { polygon: rounded(polygon) } : { circle: circle?.map(round) };
  const place = features.findLastIndex(({ kind }) => LAYERS.indexOf(kind) <= LAYERS.indexOf(tool)) + 1;
  features.splice(place, 0, { kind: tool, ...drawn });
  return ["map", "features", place];
}
