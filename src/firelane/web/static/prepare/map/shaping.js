// Moving, turning and reshaping a figure, and finding which one is under a finger. Each gives a changed copy.
import { bearing, clamp, distance, towards } from "../../map/geometry.js";

/**
 * @import { Point } from "../../map/types.js"
 * @import { Figure } from "./figures.js"
 * @typedef {{ at: Point, does: "corner" | "new corner" | "radius" | "turn" | "facing", corner?: number }} Handle
 */

// How near a finger must come, and how far a handle stands off from its figure.
export const REACH_PX = 18;
const STAND_OFF_PX = 34;
const SHORTEST_SPLIT_PX = 64;
const FACING_STEP = 15;

/** @type {(points: Point[]) => [low: Point, high: Point]} */
export function boxOf(points) {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  return [
    [Math.min(...xs), Math.min(...ys)],
    [Math.max(...xs), Math.max(...ys)],
  ];
}

/** @type {(one: Point, other: Point) => Point} */
const halfway = (one, other) => [(one[0] + other[0]) / 2, (one[1] + other[1]) / 2];

/** @type {(points: Point[]) => Point} */
export function middleOf(points) {
  const mean = (/** @type {number} */ axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return [mean(0), mean(1)];
}

/** @type {(point: Point, size: Point) => Point} */
export const onTable = ([x, y], size) => [clamp(x, 0, size[0]), clamp(y, 0, size[1])];

/** @type {(point: Point, start: Point, end: Point) => number} */
export function distanceToSide([x, y], start, end) {
  const [across, up] = [end[0] - start[0], end[1] - start[1]];
  const share = clamp(((x - start[0]) * across + (y - start[1]) * up) / (across ** 2 + up ** 2 || 1), 0, 1);
  return distance([x, y], [start[0] + share * across, start[1] + share * up]);
}

/** @type {(figure: Figure) => [Point, Point][]} */
const sidesOf = ({ points, shape }) =>
  points.slice(0, shape === "polygon" ? undefined : -1).map((point, at) => [point, points[(at + 1) % points.length]]);

/** @type {(figure: Figure, at: Point, pixel: number) => boolean} */
export function covers(figure, at, pixel) {
  const { shape, points, radius = 0, width = 0, beside = [] } = figure;
  const reach = REACH_PX * pixel;
  if (!points.length) return false;
  if (shape === "circle") return distance(points[0], at) <= Math.max(radius, reach);
  if (shape === "point") {
    return [[0, 0], ...beside].some(([x, y]) => distance([points[0][0] + x, points[0][1] + y], at) <= reach);
  }
  const sides = sidesOf(figure);
  const near = shape === "line" ? Math.max(width / 2, reach * 0.6) : reach * 0.3;
  const crossed = sides.filter(
    ([[x1, y1], [x2, y2]]) => y1 > at[1] !== y2 > at[1] && at[0] < x1 + ((at[1] - y1) / (y2 - y1)) * (x2 - x1),
  );
  return (shape === "polygon" && crossed.length % 2 === 1) || sides.some((side) => distanceToSide(at, ...side) <= near);
}

/** @type {(figures: Figure[], at: Point, pixel: number) => Figure[]} The likeliest to be meant comes first. */
export function figuresAt(figures, at, pixel) {
  /** @param {Figure} figure */
  function rank({ role, points }) {
    const away = distance(points[0], at) / pixel;
    if (role === "unit") return Math.min(away, REACH_PX);
    if (role === "objective") return away < REACH_PX ? REACH_PX + 1 : REACH_PX + 3;
    return REACH_PX + (role === "feature" ? 2 : 4);
  }
  const under = figures.filter((figure) => covers(figure, at, pixel)).reverse();
  return under.sort((one, other) => rank(one) - rank(other));
}

/** @type {(figure: Figure, by: Point, size: Point) => Figure} Terrain may overhang the table, and nothing else may. */
export function moved(figure, by, size) {
  const [low, high] = boxOf(figure.role === "feature" ? [middleOf(figure.points)] : figure.points);
  const [right, up] = by.map((length, axis) => clamp(length, -low[axis], size[axis] - high[axis]));
  return { ...figure, points: figure.points.map(([x, y]) => [x + right, y + up]) };
}

/** @type {(figure: Figure, degrees: number, factor: number, size: Point) => Figure} Clockwise, about its middle. */
export function turnedAndScaled(figure, degrees, factor, size) {
  const { shape, points, radius = 0, facing = 0, role } = figure;
  if (shape === "point") return { ...figure, facing: (facing + degrees + 360) % 360 };
  if (shape === "circle") return { ...figure, radius: Math.max(radius * factor, size[0] / 200) };
  const [middle, [low, high]] = [middleOf(points), boxOf(points)];
  const times = Math.max(factor, Math.min(1, size[0] / 60 / distance(low, high)));
  const turned = points.map((point) => towards(middle, bearing(middle, point) + degrees, distance(middle, point) * times));
  return { ...figure, points: role === "area" ? turned.map((point) => onTable(point, size)) : turned };
}

/** @type {(figure: Figure, corner: number, to: Point, size: Point) => Figure} */
export const withCornerAt = (figure, corner, to, size) => ({ ...figure, points: figure.points.with(corner, onTable(to, size)) });

/** @type {(figure: Figure, corner: number) => Figure} The new corner takes the place after this one. */
export function withCornerAfter(figure, corner) {
  const { points, shape } = figure;
  const isEnd = shape === "line" && corner === points.length - 1;
  const [before, here] = [points.at(corner - 1) ?? points[0], points[corner]];
  const added = isEnd
    ? towards(here, bearing(before, here), distance(before, here) / 2)
    : halfway(here, points[(corner + 1) % points.length]);
  return { ...figure, points: points.toSpliced(corner + 1, 0, added) };
}

/** @param {Figure} figure */
export const hasCorners = ({ shape }) => shape === "polygon" || shape === "line";

/** @param {Figure} figure */
export const canLoseACorner = ({ shape, points }) => points.length > (shape === "line" ? 2 : 3);

/** @type {(figure: Figure, pixel: number, size: Point) => Handle[]} */
export function handlesOf(figure, pixel, size) {
  const { shape, points, radius = 0, facing = 0, role } = figure;
  const standOff = STAND_OFF_PX * pixel;
  if (!points.length) return [];
  if (shape === "point") return [{ at: towards(points[0], facing, standOff * 1.2), does: "facing" }];
  const middle = middleOf(points);
  if (shape === "circle") {
    return [{ at: towards(middle, middle[0] > size[0] / 2 ? 270 : 90, Math.max(radius, standOff * 0.8)), does: "radius" }];
  }
  const [low, high] = boxOf(points);
  /** @type {Handle[]} */
  const corners = points.map((at, corner) => ({ at, does: "corner", corner }));
  /** @type {Handle[]} */
  const splits = sidesOf(figure).flatMap((side, corner) =>
    distance(...side) > SHORTEST_SPLIT_PX * pixel ? [{ at: halfway(...side), does: "new corner", corner }] : [],
  );
  const level = high[1] + standOff < size[1] ? high[1] + standOff : low[1] - standOff;
  /** @type {Handle[]} */
  const turn = role === "area" || level < 0 ? [] : [{ at: [middle[0], level], does: "turn" }];
  return [...corners, ...splits, ...turn];
}

/** @type {(figure: Figure, at: Point, pixel: number, size: Point) => Handle | undefined} A small figure's middle still moves it. */
export function handleAt(figure, at, pixel, size) {
  if (!figure.points.length) return undefined;
  const fromMiddle = figure.shape === "line" ? Infinity : distance(middleOf(figure.points), at) * 1.5;
  const near = handlesOf(figure, pixel, size).filter((one) => distance(one.at, at) <= Math.min(REACH_PX * pixel, fromMiddle));
  return near.sort((one, other) => distance(one.at, at) - distance(other.at, at))[0];
}

/** @type {(figure: Figure, handle: Handle, to: Point, size: Point) => Figure} */
export function pulled(figure, { at, does, corner = 0 }, to, size) {
  const middle = middleOf(figure.points);
  if (does === "corner") return withCornerAt(figure, corner, to, size);
  if (does === "new corner") return withCornerAt(withCornerAfter(figure, corner), corner + 1, to, size);
  if (does === "facing") return { ...figure, facing: Math.round(bearing(middle, to) / FACING_STEP) * FACING_STEP };
  return turnedAndScaled(figure, bearing(middle, to) - bearing(middle, at), distance(middle, to) / distance(middle, at), size);
}
