// Each corner's load against its rating through the weather, with its failures numbered.
import type { Result } from '../../protocol/messages';
import { el } from '../../ui/dom';
import { legend, plot, plotArea, plotLabel, plotLine } from '../../ui/plot';
import type { PlotPoint } from '../../ui/plot';
import { cornerBadge } from '../../ui/widgets';
import { clockTime, cornerLetter, counted, kilonewtons } from '../../ui/words';

const HEAD_ROOM = 1.2;

function cornerChart({ chart, failures }: Result, corner: number, seconds: number): HTMLElement {
  const loads = chart.loads[corner];
  const ratings = chart.ratings[corner];
  const own = failures.filter((failure) => failure.corner === corner);
  const peak = Math.max(0, ...loads, ...own.map(({ load }) => load));
  const top = Math.max(1, peak, ...ratings) * HEAD_ROOM;
  const series = (values: number[]): PlotPoint[] => values.map((value, i) => [(i * chart.step) / seconds, value / top]);
  const drawing = plot(
    `Corner ${cornerLetter(corner)} peaked at ${kilonewtons(peak)} kN, with ${counted(own.length, 'failure')}.`,
    [plotArea('load', series(loads)), plotLine('load', series(loads)), plotLine('rating', series(ratings))],
    own.map((failure) =>
      plotLabel(
        'failure-mark',
        [Math.min(1, failure.time / seconds), failure.load / top],
        String(failures.indexOf(failure) + 1),
      ),
    ),
  );
  return el(
    'div',
    'corner-chart',
    cornerBadge(corner),
    drawing,
    el('small', '', 'peak', el('b', '', `${kilonewtons(peak)} kN`)),
  );
}

export function loadChart(result: Result): HTMLElement | null {
  const { loads, step } = result.chart;
  const seconds = ((loads.at(0)?.length ?? 0) - 1) * step;
  if (seconds <= 0) {
    return null;
  }
  return el(
    'div',
    'load-chart',
    legend({ load: 'Load', rating: 'Rating', failure: 'Failure' }),
    ...loads.map((_, corner) => cornerChart(result, corner, seconds)),
    el(
      'p',
      { class: 'time-axis', 'aria-hidden': 'true' },
      ...[0, 0.5, 1].map((share) => el('span', '', clockTime(share * seconds))),
    ),
  );
}
