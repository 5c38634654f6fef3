// A line chart of the samples that the server keeps.

import { html, show, svg } from './dom.js';
import { clock } from './format.js';

const LEFT = 52, TOP = 8, BOTTOM = 112, COLOURS = ['first', 'second', 'third'];

/** How far along the time axis the pointer is, from 0 to 1, or null if it is over no chart. */
let pointer = null;

/** Its ticks are round numbers in the largest of `units` that suits the values. */
function linear(values, units = [1]) {
  const least = Math.min(0, ...values), most = Math.max(0, ...values);
  const rough = (most - least || 2) / 3, unit = units.findLast(size => size <= 2 * rough) ?? 1;
  const power = unit * 10 ** Math.floor(Math.log10(rough / unit));
  const step = power * [1, 2, 5, 10].find(factor => factor * power >= rough);
  const first = Math.floor(least / step), steps = Math.max(Math.ceil(most / step) - first, 1);
  return {
    ticks: Array.from({ length: steps + 1 }, (_, i) => (first + i) * step),
    share: value => (value / step - first) / steps,
  };
}

function logarithmic(values) {
  const power = value => Math.log10(Math.max(value, 1e-9));
  const first = Math.floor(power(Math.min(...values)));
  const steps = Math.max(Math.ceil(power(Math.max(...values))) - first, 1);
  return {
    ticks: Array.from({ length: steps + 1 }, (_, i) => 10 ** (first + i)),
    share: value => (power(value) - first) / steps,
  };
}

/** A sample with no value breaks the line, and one between two breaks is a dot. */
function line(history, key, x, y) {
  return history.map((sample, i) => {
    if (sample[key] == null) return '';
    const point = `${x(sample.at).toFixed(1)} ${y(sample[key]).toFixed(1)}`;
    return history[i - 1]?.[key] == null ? `M${point}h0` : `L${point}`;
  }).join('');
}

function timeAxis(history) {
  const end = history.at(-1).at;
  return [Math.min(history[0].at, end - 30_000), end];
}

function pointedAt(history) {
  if (pointer == null || !history.length) return null;
  const [start, end] = timeAxis(history), distance = sample => Math.abs(sample.at - start - pointer * (end - start));
  return history.reduce((best, sample) => (distance(sample) < distance(best) ? sample : best));
}

function plot(history, pointed, width, { series, format, log, units, empty }) {
  const values = history.flatMap(sample => series.map(([key]) => sample[key])).filter(value => value != null);
  if (!values.length) return svg('text', { x: '50%', y: '50%', 'text-anchor': 'middle' }, empty);
  const scale = (log ? logarithmic : linear)(values, units);
  const [start, end] = timeAxis(history);
  const x = at => LEFT + (width - LEFT - 2) * (at - start) / (end - start);
  const y = value => BOTTOM - (BOTTOM - TOP) * scale.share(value);
  return [
    scale.ticks.map(tick => [
      svg('line', { x1: LEFT, x2: width, y1: y(tick), y2: y(tick) }),
      svg('text', { x: LEFT - 6, y: y(tick) + 3.5, 'text-anchor': 'end' }, format(tick))]),
    [[start, 'start'], [(start + end) / 2, 'middle'], [end, 'end']].map(([at, anchor]) =>
      svg('text', { x: x(at), y: BOTTOM + 16, 'text-anchor': anchor }, clock(at))),
    series.map(([key], i) => svg('path', { class: COLOURS[i], d: line(history, key, x, y) })),
    pointed && svg('line', { class: 'pointer', x1: x(pointed.at), x2: x(pointed.at), y1: TOP, y2: BOTTOM }),
  ];
}

/** `chart.series` holds a [key in a sample, label] for each line. */
export function showChart(section, history, chart) {
  const pointed = pointedAt(history), sample = pointed ?? history.at(-1);
  show(section,
    html('h2', {}, chart.title, html('span', { class: 'quiet' }, pointed ? `at ${clock(pointed.at)}` : chart.note)),
    html('p', { class: 'legend' }, chart.series.map(([key, label], i) =>
      html('span', { class: COLOURS[i] }, label, html('b', {}, chart.format(sample?.[key]))))),
    svg('svg', { class: 'chart', role: 'img', 'aria-label': chart.title },
      plot(history, pointed, section.clientWidth - 24, chart)));
}

/** Pointing at one chart shows that moment in all of them, so that a spike in one can be matched with the others. */
export function followPointer(charts, redraw) {
  charts.addEventListener('pointermove', event => {
    const box = event.target.closest('.chart')?.getBoundingClientRect();
    pointer = box ? (event.clientX - box.left - LEFT) / (box.width - LEFT) : null;
    redraw();
  });
  charts.addEventListener('pointerleave', () => {
    pointer = null;
    redraw();
  });
}
