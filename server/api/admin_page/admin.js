/* global document, confirm, URLSearchParams */
// The token lives only in this page's memory, and travels only in a header.
const REFRESH_MS = 2000;

const byId = (id) => document.getElementById(id);
let token = '';
let after = '';
let next = null;
let lastHealth;
let lastSessions;
let unreachable = false;

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const row = (...cells) => element('tr', {}, ...cells.map((cell) => element('td', {}, ...[cell].flat())));

function say(text, failed = false) {
  Object.assign(byId('notice'), { textContent: text, className: failed ? 'failed' : '' });
}

function showPanels(shown) {
  byId('panels').hidden = !shown;
  byId('sign-in').style.display = shown ? 'none' : '';
}

async function call(method, path, body) {
  const response = await fetch(`v1/${path}`, { method, body, headers: { authorization: `Bearer ${token}` } });
  if (response.status === 401) {
    showPanels(false);
    throw new Error('That is not the admin token.');
  }
  const answer = await response.json();
  if (!response.ok) {
    throw new Error(answer.error.message);
  }
  return answer;
}

/** An event handler that shows what `work` returns, or why it failed. */
const reporting = (work) => (event) => {
  event.preventDefault();
  work().then(
    (text) => say(text ?? ''),
    (error) => say(error.message, true),
  );
};

function removeButton(label, question, path, refresh) {
  const remove = async () => {
    if (confirm(question)) {
      await call('DELETE', `admin/${path}`);
      await refresh();
    }
  };
  return element('button', { onclick: reporting(remove) }, label);
}

async function showHealth() {
  const health = await call('GET', 'admin/health');
  const before = lastHealth?.started === health.started ? lastHealth : { ticks: 0, late_ticks: 0, busy_seconds: 0 };
  const ticks = Math.max(1, health.ticks - before.ticks);
  const { lobby, prep, weather } = health.sessions;
  const facts = {
    State: health.stops_in === null ? `Serving ${health.version}` : `Stops in ${Math.ceil(health.stops_in)} s`,
    'Live sessions': `${lobby + prep + weather} of ${health.max_sessions}`,
    Players: health.players,
    Spectators: health.spectators,
    Connections: health.connections,
    'Mean tick': `${((1000 * (health.busy_seconds - before.busy_seconds)) / ticks).toFixed(2)} ms of 16.7`,
    'Late ticks': `${((100 * (health.late_ticks - before.late_ticks)) / ticks).toFixed(1)}%`,
    Store: health.store.problem ?? `${(health.store.bytes / 1e6).toFixed(1)} MB`,
    'Store lag': `${health.store.lag.toFixed(2)} s`,
  };
  lastHealth = health;
  byId('health').replaceChildren(
    ...Object.entries(facts).map(([name, value]) => element('div', {}, element('dt', {}, name), element('dd', {}, value))),
  );
}

function sessionRow({ id, visibility, storm, phase, viewers, crew }) {
  const link = element('a', { href: `./#watch=${id}`, target: '_blank' }, id.slice(0, 8));
  const people = crew
    .filter(({ bot }) => !bot)
    .map(({ seat, name }) => removeButton(`Remove ${name}`, `Remove ${name}?`, `sessions/${id}/seats/${seat}`, showSessions));
  const end = phase === 'results' ? '' : removeButton('End', 'End this match for everyone?', `sessions/${id}`, showSessions);
  return row([link, ` ${visibility}`], storm, phase, viewers, crew.length - people.length, people, end);
}

async function showSessions() {
  const page = await call('GET', `admin/sessions?after=${after}`);
  next = page.next;
  byId('first-page').hidden = !after;
  byId('next-page').hidden = !next;
  // Rebuilding rows that have not changed would take the keyboard's focus away.
  const shown = JSON.stringify(page.sessions, ['id', 'phase', 'viewers', 'crew', 'seat', 'name']);
  if (shown !== lastSessions) {
    lastSessions = shown;
    byId('sessions').replaceChildren(...page.sessions.map(sessionRow));
  }
}

async function showBoard() {
  const filters = Object.entries({ storm: byId('board-storm').value, day: byId('board-day').value, limit: 100 });
  const { entries } = await call('GET', `leaderboard?${new URLSearchParams(filters.filter(([, value]) => value))}`);
  byId('entries').replaceChildren(
    ...entries.map(({ id, crew, storm, score, finished }) =>
      row(crew.join(', '), storm, score, finished, removeButton('Remove', 'Remove this entry?', `leaderboard/${id}`, showBoard)),
    ),
  );
}

async function showStorms({ skipped } = { skipped: [] }) {
  const { storms } = await call('GET', 'storms');
  byId('board-storm').replaceChildren(
    element('option', { value: '' }, 'Any'),
    ...storms.map(({ name }) => element('option', {}, name)),
  );
  return [`There are ${storms.length} storms.`, ...skipped.map((reason) => `Left out: ${reason}`)].join('\n');
}

async function turnPage(start) {
  after = start;
  await showSessions();
}

async function refresh() {
  try {
    if (!byId('panels').hidden) {
      await Promise.all([showHealth(), showSessions()]);
      if (unreachable) {
        say('');
      }
      unreachable = false;
    }
  } catch (error) {
    unreachable = true;
    say(`Cannot read the server: ${error.message}`, true);
  }
  setTimeout(refresh, REFRESH_MS);
}

byId('sign-in').onsubmit = reporting(async () => {
  token = byId('token').value.trim();
  byId('token').value = '';
  byId('names').value = (await call('GET', 'admin/blocked-names')).names.join('\n');
  await Promise.all([showHealth(), showSessions(), showBoard(), showStorms()]);
  showPanels(true);
});
byId('drain').onsubmit = reporting(async () => {
  if (confirm('Refuse new sessions, and stop the server once the live ones are over?')) {
    await call('POST', `admin/drain?seconds=${byId('drain-seconds').valueAsNumber}`);
    await showHealth();
  }
});
byId('block').onsubmit = reporting(async () => {
  const names = byId('names').value.split('\n').map((name) => name.trim()).filter(Boolean);
  await call('PUT', 'admin/blocked-names', JSON.stringify({ names }));
  return `Blocked names saved: ${names.length}.`;
});
byId('upload').onchange = reporting(async () => {
  const [file] = byId('upload').files;
  byId('upload').value = '';
  return showStorms(await call('POST', 'admin/storms', file));
});
byId('reload').onclick = reporting(async () => showStorms(await call('POST', 'admin/reload')));
byId('board').onsubmit = reporting(showBoard);
byId('first-page').onclick = reporting(() => turnPage(''));
byId('next-page').onclick = reporting(() => turnPage(next));
refresh();
