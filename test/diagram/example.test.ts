import { expect, test } from 'vitest';
import { align } from '../../src/diagram/align.ts';
import { buildDiagrams } from '../../src/diagram/build.ts';
import { messagesOf } from '../../src/diagram/sequence.ts';
import { toText } from '../../src/diagram/text.ts';
import { exampleMap } from '../support/example.ts';

const diagrams = buildDiagrams(await exampleMap());

test('a scenario shows the approval, the wait, and what the agent is told', () => {
  expect(toText(diagrams.scenarios.create.current[0].sequence)).toMatchInlineSnapshot(`
    "1. Agent to Chat host: Call prepare_database with name: "shop", seedFile: "seed.sql"
    2. Chat host to Databases: Run the tool, without asking
    3. Databases to Chat host: Call tool create_database
    4. Chat host to User: [CHAT APPROVAL] “Create a database?”
    5. Chat host to Databases: Run the tool
    6. Databases to Containers: Run command containers.createDatabase
    7. Containers to User: [WAITS ON EXTENSION UI] Ask for the server and its port (a wizard of up to 2 prompts)
    8. Containers to User: Progress “Starting the database”
    9. Containers to Processes: Start the container
    10. Containers to Processes: Load the seed file
    11. Databases: Connect the workspace to the database
    12. Databases to Chat host: Success “Created shop and connected to it.”
    13. Chat host to Databases: Success from create_database
    14. Chat host to Agent: Success
    The agent is told:
      Success “Created shop and connected to it.”
    What really happened:
      It waits on a person (2 possible prompts)
      Steps taken: Start the container; Load the seed file; Connect the workspace to the database"
  `);
});

test('a wizard is one step, with one diagram of its own for every route', () => {
  const wizards = [
    diagrams.scenarios.create.current,
    diagrams.overviews.prepare_database,
    diagrams.overviews.create_database,
  ].flatMap(([{ sequence }]) => messagesOf(sequence.items).flatMap(({ folded, waits }) => (waits && folded) || []));
  expect([wizards.length, new Set(wizards).size]).toEqual([3, 1]);
  expect(messagesOf(wizards[0].items).map(({ text }) => text)).toEqual([
    'Quick pick “Which database server?”',
    'Input box “Which port?”',
  ]);
});

test('states with the same flow share a diagram', () => {
  const statesOf = (tool: string) => diagrams.overviews[tool].map(({ states }) => states);
  expect(statesOf('describe_database')).toEqual([['containers', 'files']]);
  expect(statesOf('run_migration')).toEqual([['containers'], ['files']]);
});

test('alignment marks the wait that the ideal flow does without, and not the approval that both have', () => {
  const { current, ideal } = diagrams.scenarios.create;
  const { differenceOf } = align(current[0].sequence, ideal[0].sequence);
  const waits = messagesOf(current[0].sequence.items).filter((message) => message.waits);
  expect(waits.map((step) => [step.style, differenceOf.left([step])])).toEqual([
    ['approval', undefined],
    ['prompt', 'only'],
  ]);
});
