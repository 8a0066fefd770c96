import { clip } from '../../diagram/words.ts';
import { EXIT_CODE, type NoteStep } from '../../model/flow.ts';
import type { Defect, Rule, TracedRoute } from '../rule.ts';
import { awaitedNotes, isNearTool, type Reached, whereabouts } from '../support/awaited.ts';
import { changesUnder } from '../support/changes.ts';
import { droppedCall, isSettledList } from '../support/dropped.ts';
import { canSucceed } from '../support/replies.ts';

export const droppedOutcome: Rule = {
  name: 'dropped-outcome',
  summary: 'A value that can say "failed" is dropped, and the tool reports success.',
  advice: 'Test the value, and throw an Error that says what failed.',
  inRoute: (traced) =>
    (canSucceed(traced) ? awaitedNotes(traced, 'drops-failure') : [])
      .filter((note) => !isSettledList(note.step) && note.handling.length === 0 && tellsOfFailure(traced, note))
      .map(describe),
};

/** A boolean of the extension's own tells of a failure only where it answers for a change that could not be made. */
function tellsOfFailure({ flows }: TracedRoute, note: Reached<NoteStep>): boolean {
  if (note.step.value) return note.step.value !== EXIT_CODE;
  const call = droppedCall(note);
  // Where the change fails into a handler, the fault is `swallowed-error`.
  return call !== undefined && isNearTool(note.visit) && changesUnder(flows, call).some(({ canFail }) => canFail);
}

function describe({ step: { name, value, at }, visit }: Reached<NoteStep>): Defect {
  return {
    severity: !isNearTool(visit) ? 'low' : value ? 'high' : 'medium',
    title: (place) => `${place} goes on as if ${clip(name, 50)} had worked`,
    experience:
      `${clip(name, 80)} does not throw when it fails, but gives ${value ?? 'false'}. ` +
      'Nothing looks at that, so the agent is told the same as if it had worked.',
    ...whereabouts(visit, at),
    locations: [at],
  };
}
