// The job's graph: a row for each step, with the streams drawn in lanes beside the rows. However many steps there are,
// and however long their names, it only grows downwards.

import { byId, cells, headings, html, show, svg, tinted } from './dom.js';
import { bytes, count, instant, percent, rate, span } from './format.js';

const WIDEST_GUTTER = 120, LANE = 14;

const tally = (value, colour = '') => tinted(value ? colour : 'quiet', count(value));

const columns = now => [
  { title: 'Step', cell: step => html('td', { class: 'name', title: `${step.name}\n${step.description}` },
    html('b', {}, step.name), tinted('quiet wide', step.description)) },
  { title: 'In/s', cell: step => rate(step.inRate) },
  { title: 'Out/s', cell: step => (step.output ? '' : rate(step.outRate)) },
  { title: 'Rows in', wide: true, cell: step => tally(step.rowsIn) },
  { title: 'Late', cell: step => tally(step.late, 'warn') },
  { title: 'Bad', cell: step => tally(step.bad, 'bad') },
  { title: 'Skipped', wide: true, cell: step => tally(step.skipped) },
  { title: 'Watermark', wide: true, cell: step => (step.ended ? 'ended' : instant(step.watermark, now)) },
  { title: 'Lag', wide: true, cell: step => span(step.lag) },
  { title: 'Entries', wide: true, cell: step => tally(step.entries) },
  { title: 'State', wide: true, cell: step => tinted(step.bytes ? '' : 'quiet', bytes(step.bytes)) },
];

export const fillMeter = share => [html('meter', { value: share, high: 0.8, optimum: 0 }), percent(share)];

/** A step keeps its lane until its last reader, which may take the lane over. */
function lanes(steps) {
  const lastReader = new Map(steps.flatMap((step, i) => step.inputs.map(input => [input, i])));
  const laneOf = new Map(), busyUntil = [];
  steps.forEach((step, i) => {
    const freed = step.inputs.filter(input => lastReader.get(input) === i).map(input => laneOf.get(input));
    const free = busyUntil.findIndex(until => until < i);
    const lane = freed.length ? Math.min(...freed) : free < 0 ? busyUntil.length : free;
    busyUntil[lane] = lastReader.get(step.name) ?? i;
    laneOf.set(step.name, lane);
  });
  return { laneOf, lastReader, width: busyUntil.length };
}

function stageRow(stage, rings, width) {
  const fills = rings.filter(ring => ring.stage === stage).map(ring => ring.fill);
  return html('tr', { class: 'stage' }, html('td', { colspan: width }, stage,
    fills.length && [fillMeter(Math.max(...fills)), fills.length > 1 ? ' in its fullest ring' : ' of its ring']));
}

export function showGraph({ steps, rings, at }) {
  const { laneOf, lastReader, width } = lanes(steps);
  const pitch = Math.min(LANE, WIDEST_GUTTER / width), table = byId('steps'), shown = columns(at);
  table.style.setProperty('--gutter', `${16 + width * pitch}px`);
  show(table, headings(shown), steps.map((step, i) => [
    step.stage !== steps[i - 1]?.stage && stageRow(step.stage, rings, shown.length),
    html('tr', { class: 'step' }, cells(shown, step))]));

  const rows = table.querySelectorAll('.step');
  const nodes = new Map(steps.map((step, i) => [step.name, {
    x: 12 + laneOf.get(step.name) * pitch,
    y: rows[i].offsetTop + rows[i].offsetHeight / 2,
    colour: step.outRate || (step.output && step.inRate) ? 'first' : '',
  }]));
  show(byId('edges'),
    steps.map(step => step.inputs.map(input => {
      const from = nodes.get(input), to = nodes.get(step.name);
      return svg('path', { class: from.colour, d: `M${from.x} ${from.y}V${to.y - 14}Q${from.x} ${to.y} ${to.x} ${to.y}` });
    })),
    steps.map(step => {
      const { x, y, colour } = nodes.get(step.name), isEnd = !step.inputs.length || !lastReader.has(step.name);
      return svg('circle', { class: `${colour} ${isEnd ? 'end' : ''}`, cx: x, cy: y, r: 3.5 });
    }));
}
