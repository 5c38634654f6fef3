// Asks for the job's status once a second, and shows it.

import { followPointer, showChart } from './chart.js';
import { byId, html, show, table, tinted } from './dom.js';
import { bytes, clock, count, percent, rate, span } from './format.js';
import { fillMeter, showGraph } from './graph.js';

const PERIOD = 1000, PATIENCE = 4000, POLLS_UNTIL_STALE = 5;

const CHARTS = {
  rates: {
    title: 'Rows a second', note: 'all inputs and outputs', series: [['in', 'in'], ['out', 'out']],
    format: rate, empty: 'No rate yet',
  },
  latency: {
    title: 'Latency', note: 'publish to sink', series: [['p50', 'p50'], ['p99', 'p99'], ['max', 'max']],
    format: span, log: true, empty: 'No row has been timed yet',
  },
  lag: {
    title: 'Watermark lag', note: 'behind the clock', series: [['lag', 'slowest input']],
    format: span, units: [1, 60, 3600, 86400, 31557600], empty: 'No input has a watermark',
  },
};

const RINGS = [
  { title: 'Ring', cell: ring => html('td', { class: 'name', title: ring.name }, ring.name) },
  { title: 'Slots', wide: true, cell: ring => count(ring.slots) },
  { title: 'Fill', cell: ring => fillMeter(ring.fill) },
  { title: 'Writer blocked', cell: ring => tinted(ring.blocked >= 0.005 ? 'warn' : 'quiet', percent(ring.blocked)) },
  { title: 'Refused', wide: true, cell: ring => tinted(ring.refused ? 'warn' : 'quiet', count(ring.refused)) },
];

const CHECKPOINTS = [
  { title: 'Id', cell: each => (each.failed ? tinted('bad', `${each.id} failed`) : String(each.id)) },
  { title: 'Time', cell: each => clock(each.at) },
  { title: 'Size', cell: each => bytes(each.bytes) },
  { title: 'Pause', cell: each => span(each.pause) },
  { title: 'Alignment', wide: true, cell: each => span(each.alignment) },
  { title: 'Duration', cell: each => span(each.duration) },
];

let status = null;
let answering = true;
let repeats = 0;

function showCheckpoints({ completed, failed, age, history }) {
  const summary = `${count(completed)} taken, ${count(failed)} failed` + (age == null ? '' : `, newest ${span(age)} old`);
  show(byId('checkpoints'),
    html('h2', {}, 'Checkpoints', history.length && tinted(failed ? 'quiet bad' : 'quiet', summary)),
    history.length ? html('div', { class: 'scrolls' }, table(CHECKPOINTS, [...history].reverse())) : tinted('quiet', 'None taken.'));
}

function showDiagnosis({ diagnosis }) {
  const list = byId('diagnosis');
  show(list, diagnosis.map(each =>
    html('li', { class: each.problem ? 'problem' : '' }, html('b', {}, each.topic), html('span', {}, each.text))));
  // It grows and does not shrink, so that the page stays still while sentences come and go.
  list.style.minHeight = `${list.offsetHeight}px`;
}

function showCharts({ history, oneIn }) {
  const sampling = oneIn ? { note: `publish to sink, 1 row in ${count(oneIn)}` }
    : { empty: 'Off. Turn it on with sampleLatency.' };
  for (const [id, chart] of Object.entries(CHARTS)) {
    showChart(byId(id), history, id === 'latency' ? { ...chart, ...sampling } : chart);
  }
}

function currentState() {
  if (status?.state === 'ended' || status?.state === 'failed') return status.state;
  if (!answering) return 'gone';
  return repeats >= POLLS_UNTIL_STALE ? 'stale' : status.state;
}

function notice(state) {
  if (!status) return 'The job has gone: its monitor does not answer. Trying again.';
  const at = `${clock(status.at)} UTC`;
  return {
    gone: `The job has gone: it has ended, or cannot be reached. These figures are from ${at}. Trying again.`,
    stale: `The monitor answers, but has not read the job since ${at}.`,
    ended: `The job ended at ${at}. These are its last figures.`,
    failed: `The job failed at ${at}. The program that runs it has the cause. These are its last figures.`,
  }[state] ?? '';
}

function showState() {
  const state = currentState(), text = notice(state);
  const found = text ? 0 : status.diagnosis.filter(each => each.problem).length;
  const problems = found ? `${found} problem${found > 1 ? 's' : ''}` : '';
  // The title is all that a tab in the background shows.
  const alert = problems || (state === 'running' ? '' : state);
  document.title = `${alert && `(${alert}) `}${status ? `${status.name} · ` : ''}Tailrace`;
  byId('state').className = state;
  show(byId('state'), state);
  show(byId('problems'), problems);
  byId('notice').hidden = !text;
  byId('notice').className = `notice ${state}`;
  show(byId('notice'), text);
  document.querySelector('main').classList.toggle('stale', state === 'gone' || state === 'stale');
}

function render() {
  showState();
  if (!status) return;
  show(byId('name'), status.name);
  show(byId('clock'), `${clock(status.at)} UTC`);
  showCharts(status);
  showDiagnosis(status);
  showGraph(status);
  show(byId('rings'), status.rings.length ? table(RINGS, status.rings)
    : tinted('quiet', status.inline ? 'None: the job runs inline.' : 'None in use.'));
  showCheckpoints(status.checkpoints);
}

async function poll() {
  try {
    const response = await fetch('status', { signal: AbortSignal.timeout(PATIENCE) });
    const fresh = await response.json();
    repeats = fresh.at === status?.at ? repeats + 1 : 0;
    status = fresh;
    answering = true;
  } catch {
    answering = false;
  }
  setTimeout(poll, PERIOD);
  render();
}

addEventListener('resize', () => {
  byId('diagnosis').style.minHeight = '';
  if (status) render();
});
followPointer(byId('charts'), () => status && showCharts(status));
poll();
