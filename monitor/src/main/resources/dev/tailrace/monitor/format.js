// Figures as text. Null is a figure that is not known.

const NONE = '–';

const digits = value => value.toLocaleString('en-US', { maximumSignificantDigits: 3 });

function scaled(value, units) {
  if (value == null) return NONE;
  const [size, unit] = units.findLast(([least]) => Math.abs(value) >= least * 0.9995) ?? units[0];
  return digits(value / size) + unit;
}

export const count = value => (value == null ? NONE : value.toLocaleString('en-US'));

export const rate = value => scaled(value && Math.round(value * 10) / 10, [[1, ''], [1e3, 'k'], [1e6, 'M'], [1e9, 'G']]);

export const bytes = value => scaled(value, [[1, ' B'], [1e3, ' kB'], [1e6, ' MB'], [1e9, ' GB']]);

export const span = seconds => seconds === 0 ? '0' : scaled(seconds, [
  [1e-9, ' ns'], [1e-6, ' µs'], [1e-3, ' ms'], [1, ' s'], [60, ' min'], [3600, ' h'], [86400, ' d'], [31557600, ' y']]);

export const percent = share => (share == null ? NONE : `${Math.round(share * 100)}%`);

export const clock = millis => (millis == null ? NONE : new Date(millis).toISOString().slice(11, 19));

/** The time of day, with the date if that is not the date of `now`. */
export function instant(millis, now) {
  if (millis == null) return NONE;
  const [date, time] = new Date(millis).toISOString().slice(0, -1).split('T');
  return new Date(now).toISOString().startsWith(date) ? time : `${date} ${time}`;
}
