// The report: did it pass, why not, what changed, and which items.

function callsSection() {
  const roles = [['Subject', run.subject], ['Judge', run.judge]].filter(([, usage]) => usage);
  const counts = ['sent', 'replayed', 'secondTries', 'inputTokens', 'cachedInputTokens', 'outputTokens'];
  const priced = roles.some(([, usage]) => usage.cost != null);
  const total = Object.fromEntries([...counts, 'cost'].map(key => [key, roles.reduce((sum, [, usage]) => sum + (usage[key] ?? 0), 0)]));
  const row = (label, usage) => [label, ...counts.map(key => number(usage[key])),
    priced && usage.cost != null ? decimals(2, 4)(usage.cost) : el('span.muted', 'no prices')];
  const leftOut = usage => usage.notInKey ? `. Left out of recordings’ keys: ${usage.notInKey.join(', ')}` : '';
  return section('calls', 'Calls', 'Tokens and cost are those of the calls that were sent, at the suite’s prices. Replays are free.',
    table('numbers', ['Role', 'Sent', 'Replayed', 'Second tries', 'Input tokens', 'Of them cached', 'Output tokens', 'Cost'], [
      ...roles.map(([role, usage]) => row([role, el('small', usage.name + leftOut(usage))], usage)),
      ...roles.length > 1 ? [row('Total', total)] : [],
    ]));
}

const items = allItems.length > 0 && itemsSection();
const sections = [
  blameSection(),
  run.changes && changesSection(),
  gatesSection(),
  ...items ? [!run.changes && changesSection(), items, sideBySideSection(), metricsSection(), ...ownSections()] : [],
  evaluations.length > 0 && callsSection(),
].filter(Boolean);

show(sections.map(part => [part.id, part.firstChild.textContent]), verdictHeader(), sections);
startFollowingAddress();
