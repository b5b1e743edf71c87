// A whole player, over the JSON subprotocol. It joins any crew that has room, keeps a spare in
// hand, and runs it straight at whichever corner blows.
//     npm install ws && node player.mjs http://127.0.0.1:8080
import WebSocket from 'ws';

const server = (process.argv[2] ?? 'http://127.0.0.1:8080').replace(/\/$/, '');
const { id, code } = await (await fetch(`${server}/v1/quick-play`, { method: 'POST' })).json();
const socket = new WebSocket(`${server.replace(/^http/, 'ws')}/v1/sessions/${id}/stream`);
const send = (type, fields) => socket.send(JSON.stringify({ type, ...fields }));
let welcome;

function play({ players, corners, nodes, water }) {
  const me = players.find((player) => player.seat === welcome.seat);
  const job = me.carrying === 'spare' ? 'repair' : 'take_spare';
  if (me.offer === job) {
    return send('hold', { action: job });
  }
  const side = Math.sqrt(water.length);
  const node = [0, side - 1, side * side - 1, side * side - side][corners.findIndex((corner) => corner.broken)];
  const flying = node === undefined ? [me.x, me.z] : [nodes[3 * node], nodes[3 * node + 2]];
  const [x, z] = job === 'repair' ? flying : welcome.yard.spares_at;
  const distance = Math.max(1, Math.hypot(x - me.x, z - me.z));
  send('move', { x: (x - me.x) / distance, z: (z - me.z) / distance, run: true });
}

socket.on('open', () => send('hello', { role: 'player', name: 'Example', code }));
socket.on('message', (text) => {
  const message = JSON.parse(text);
  welcome = message.type === 'welcome' ? message : welcome;
  if (message.type === 'frame') {
    if (message.phase === 'weather' && message.tick % 6 < 2) {
      play(message);
    }
  } else if (message.phase === 'lobby' || message.phase === 'prep') {
    if (message.phase === 'prep' && !message.rig?.corners.length) {
      send('default_rig');
    }
    send('ready');
  } else if (message.type === 'error') {
    console.error(message.message);
  } else if (message.result) {
    console.log(JSON.stringify(message.result));
    socket.close();
  }
});
