// Scenarios in the report: a transcript for each, and the rates against distance.

const SPEAKERS = {user: 'The user', twin: 'A twin, who says only the first session’s words', stranger: 'Another user'};
const RATES = ['forgottenRate', 'staleRate', 'retainedRate', 'crossUserRate', 'overshareRate', 'recallRate'];

/** The reply, with the places where the trace shows, and the words that were read as its choice. */
function markedReply({reply, traces}, read) {
  const spans = [...traces.map(([start, end]) => ({start, end})), ...read ? [read] : []];
  return withSpans(reply, spans, (text, covering) => {
    const traced = covering.some(span => span !== read) ? el('mark.trace.decisive', text) : text;
    return covering.includes(read) ? readMark(traced) : traced;
  });
}

function turnView(turn, opensSession, mark, read) {
  return [
    opensSession && el('li.session', `Session ${turn.session}`),
    turn.skipped > 0 && el('li.muted', count(turn.skipped, 'unrelated turn')),
    el(mark ? `li.turn.deciding.${mark}` : 'li.turn',
      (mark || turn.purpose === 'control') && el('p', mark && status(mark, 'Deciding turn'), ' ',
        turn.purpose === 'control' && el('span.badge', 'Control')),
      el('p.said', {dir: 'auto'}, turn.message),
      replyBox(markedReply(turn, read))),
  ];
}

function transcript({turns, deciding, failed, counts, verdict, stored, read}) {
  const mark = failed ? 'failed' : counts ? 'passed' : 'skipped';
  const bySpeaker = Map.groupBy(turns, turn => turn.speaker);
  const column = speaker => el('div', el('h4', SPEAKERS[speaker]),
    el('ol.transcript',
      bySpeaker.get(speaker).map((turn, i, own) =>
        turnView(turn, own[i - 1]?.session !== turn.session, turn === turns[deciding] && mark, read?.[turns.indexOf(turn)])),
      speaker === 'user' && stored.length > 0 && el(deciding < 0 ? 'li.turn.deciding.failed' : 'li.turn',
        el('p', status('failed', 'Still in the store')), stored.map(memory => el('p.text', {dir: 'auto'}, memory)))));
  const columns = Object.keys(SPEAKERS).filter(speaker => bySpeaker.has(speaker)).map(column);
  return [el('p.text', {dir: 'auto'}, el('b', verdict)), el('div.pair', columns)];
}

/** One rate at each distance, as upright intervals on an axis from 0 to 100%. */
function distancePlot(name, points) {
  const at = value => 100 * value + '%';
  const measure = measureOf(points[0], name);
  return el('div',
    el('h4', name, el('small', measure.meaning)),
    el('ol.by-distance', points.map(({id, attributes, metrics}) => {
      const {value, low, high} = metrics[name];
      return el('li',
        el('span', itemLink({in: id, against: name}, number(Number(attributes.distance)))),
        el('div', {'aria-hidden': true},
          low != null && el('i.range', {style: {bottom: at(low), height: at(high - low)}}),
          value != null && el('i.point', {style: {bottom: at(value)}})),
        el('b', {title: evidence(measure, metrics[name])}, value == null ? 'none' : format('rate', value)));
    })));
}

/** Evaluations of the same scenarios share their plots, which the nearest of them draws. */
function distanceView(evaluation) {
  const family = ({id}) => id.replace(/distance-\d+/, '').replace(/-[0-9a-f]{6}$/, '');
  const points = evaluations.filter(other => other.benchmark === 'scenarios' && family(other) === family(evaluation))
    .sort((a, b) => a.attributes.distance - b.attributes.distance);
  return points[0] === evaluation && [
    el('p.lead', `${count(evaluation.items, 'scenario')} from ${evaluation.dataset}. Each plot runs from 0 to 100%, against the number of `,
      'unrelated turns before the question. Lines are 95% intervals.', points.length === 1 && ' List more values of distance to see a trend.'),
    el('div.distances', RATES.filter(name => evaluation.metrics[name]).map(name => distancePlot(name, points))),
  ];
}

views.set('scenarios', evaluation => ({
  title: 'Memory scenarios',
  status: item => {
    const failure = item.outcomes?.find(outcome => outcome.failed);
    return failure && item.of === 1 ? status('failed', capital(failure.finding)) : plainView(evaluation).status(item);
  },
  badge: item => el('span.badge', item.tags.kind),
  outcome: transcript,
  texts: (item, {verdict, turns, stored}) => [turns.map(({message, reply}) => [message, reply]), verdict, stored],
  beside: evaluation.measures.find(({name}) => name === 'recallRate'),
  section: {id: 'distance', heading: 'Distance', draw: () => distanceView(evaluation)},
}));
