// Puts into words a cron expression that the server has accepted.

const months = "January February March April May June July August September October November December".split(" ");
const weekdays = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ");

/** @type {Record<string, string>} */
const shorthands = {
  "@hourly": "0 * * * *", "@daily": "0 0 * * *", "@midnight": "0 0 * * *", "@weekly": "0 0 * * 0",
  "@monthly": "0 0 1 * *", "@yearly": "0 0 1 1 *", "@annually": "0 0 1 1 *",
};

/** More times of day than this are given as minutes and hours. */
const fewTimes = 4;

/** @param {string[]} items */
const listed = (items) => new Intl.ListFormat("en-GB").format(items);

/**
 * @param {string | undefined} text One of the five fields.
 * @param {number} least
 * @param {number} most
 * @param {string[]} names
 */
function field(text = "*", least, most, names = []) {
  /** @param {string} word */
  const valueOf = (word) => (/^[a-z]/i.test(word) ? least + names.findIndex((name) => name.toLowerCase().startsWith(word.toLowerCase())) : Number(word));
  /** @type {Set<number>} */
  const matched = new Set();
  let starred = false;
  for (const term of text.split(",").filter(Boolean)) {
    const [range = "", step] = term.split("/");
    const star = /^[*?]/.test(range);
    const [from = least, to = step ? most : from] = star ? [least, most] : range.split("-").map(valueOf);
    for (let value = from; value <= to; value += Number(step ?? 1)) matched.add(value);
    starred ||= star && Number(step ?? 1) === 1;
  }
  const values = [...matched].sort((a, b) => a - b);
  return { values, starred, all: values.length > most - least, words: spans(values, (value) => names[value - least] ?? String(value)) };
}

/**
 * Lists values, with three or more in a row as a range.
 * @param {number[]} values
 * @param {(value: number) => string} nameOf
 */
function spans(values, nameOf) {
  const runs = Map.groupBy(values, (value, i) => value - i).values();
  return listed([...runs].flatMap((run) => (run.length < 3 ? run.map(nameOf) : `${nameOf(Math.min(...run))} to ${nameOf(Math.max(...run))}`)));
}

/** @typedef {ReturnType<typeof field>} Field */

/** @type {(noun: string, field: Field) => string} */
const numbered = (noun, { values, words }) => `${noun}${values.length > 1 ? "s" : ""} ${words}`;

/** @type {(minute: Field, hour: Field) => string} */
function timesOfDay(minute, hour) {
  if (minute.values.length * hour.values.length <= fewTimes) {
    return `At ${listed(hour.values.flatMap((h) => minute.values.map((m) => [h, m].map((n) => String(n).padStart(2, "0")).join(":"))))}`;
  }
  return `${minute.all ? "Every minute" : `At ${numbered("minute", minute)}`} of ${hour.all ? "every hour" : numbered("hour", hour)}`;
}

/**
 * Where neither field is a star, a day that matches either one will do.
 * @type {(day: Field, weekday: Field) => string}
 */
function days(day, weekday) {
  const given = [!day.starred && { ...day, words: `${numbered("day", day)} of the month` }, !weekday.starred && weekday].filter((each) => each !== false);
  return !given.length || given.some(({ all }) => all) ? "every day" : given.map(({ words }) => `on ${words}`).join(" and ");
}

/** @param {string} expression */
export function cronInWords(expression) {
  const [minute, hour, day, month, weekday] = (shorthands[expression.trim()] ?? expression).trim().split(/\s+/);
  const inMonths = field(month, 1, 12, months);
  return [
    timesOfDay(field(minute, 0, 59), field(hour, 0, 23)),
    days(field(day, 1, 31), field(weekday, 0, 6, weekdays)),
    !inMonths.all && `in ${inMonths.words}`,
  ].filter(Boolean).join(", ");
}
