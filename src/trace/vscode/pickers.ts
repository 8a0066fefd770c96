import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { bare, isAssignment, isCallNode, outermostFunction, walk } from '../../index/syntax.ts';
import { awaitedSince, followsSurely } from '../async/await-history.ts';
import { schedule } from '../async/tasks.ts';
import { listenerOf } from '../builtins/events.ts';
import { noteClosing } from '../builtins/processes.ts';
import { handlers } from '../builtins/table.ts';
import { collection, contentsOf, elementOf } from '../machine/collections.ts';
import type { Trigger } from '../machine/frame.ts';
import { allocate, changed, isLongLived, record } from '../machine/heap.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { act, waitFor } from '../machine/steps.ts';
import { truthOf } from '../values/logic.ts';
import { atomsOf, DATA, LOST, only, SOME_DATA, TRUTHY_DATA, UNDEFINED } from '../values/make.ts';
import type { Obj, Value } from '../values/value.ts';
import { listen } from './listeners.ts';
import { option } from './options.ts';
import { answer, labelIn } from './prompts.ts';

const elementsOf = (m: Machine, holder: Value, name: string, node: ts.Node): Value =>
  answer(elementOf(contentsOf(m, option(m, holder, name, node), node)));

function selection(m: Machine, picker: Obj, node: ts.Node): Value {
  const item = elementsOf(m, only(picker), 'items', node);
  const open = truthOf(picker.fields.get('canSelectMany') ?? UNDEFINED) !== false;
  return collection(m, node, { entries: [{ value: item.atoms.length > 0 ? item : answer(LOST), sure: false }], open });
}

/** The properties that the person changes. */
export function readPicker(m: Machine, picker: Obj, name: string, node: ts.Node): Value | undefined {
  if (name === 'selectedItems' || name === 'activeItems') return selection(m, picker, node);
  return name === 'value' ? answer(SOME_DATA) : undefined;
}

/** What the function that shows a picker puts into it. */
const contentsAround = cached((shown: ts.Node): ts.Node[] => {
  const access = isCallNode(shown) ? bare(shown.expression) : shown;
  const receiver = ts.isPropertyAccessExpression(access) ? access.expression : access;
  const found: ts.Node[] = [];
  walk(outermostFunction(shown) ?? shown, (node) => {
    const isSet =
      isAssignment(node) &&
      ts.isPropertyAccessExpression(node.left) &&
      /^(items|placeholder|title|prompt)$/.test(node.left.name.text);
    if (isSet) found.push(node.right);
    return true;
  });
  return found.length > 0 ? found : [receiver];
});

function show(m: Machine, call: Call, picker: Obj | undefined): void {
  const isInput = picker?.tag === 'InputBox';
  const [target, widget] = isInput ? ['window.createInputBox', 'input box'] : ['window.createQuickPick', 'quick pick'];
  const label = picker && labelIn(m, only(picker), call.node);
  const action = act(m, call.node, {
    effect: { effect: 'ui', target, widget, label },
    subjects: contentsAround(call.node),
  });
  if (!picker) return;
  picker.actions = [...(isLongLived(m, picker) ? [] : (picker.actions ?? [])), action];
  changed(m, picker, '[shown]');
}

function eventArgument(m: Machine, picker: Obj, { name, node }: Call): Value {
  const known = (value: Value): Value => (value.atoms.length > 0 ? value : answer(DATA));
  if (name === 'onDidChangeSelection' || name === 'onDidChangeActive') return selection(m, picker, node);
  if (name === 'onDidTriggerButton') return elementsOf(m, only(picker), 'buttons', node);
  if (name !== 'onDidTriggerItemButton') return name === 'onDidChangeValue' ? answer(SOME_DATA) : UNDEFINED;
  const item = known(elementsOf(m, only(picker), 'items', node));
  return answer(record(m, node, { item, button: known(elementsOf(m, item, 'buttons', node)) }));
}

function listenToPicker(m: Machine, call: Call): Value {
  const { name, node } = call;
  const pickers = atomsOf(call.self, 'object');
  if (pickers.length === 0 || m.run.phase !== 'call')
    return listen(m, call, 'window.createQuickPick', { widget: 'quick pick' });
  for (const picker of pickers) {
    const trigger = (): Trigger | undefined => {
      const hasCause = name !== 'onDidTriggerButton' || elementsOf(m, only(picker), 'buttons', node).atoms.length > 0;
      return picker.actions && hasCause
        ? {
            name,
            waits: picker.actions.flatMap(waitFor),
            pace: 'work',
            onClose: name === 'onDidHide' ? picker : undefined,
          }
        : undefined;
    };
    schedule(
      m,
      node,
      listenerOf(m, call),
      () => [eventArgument(m, picker, call)],
      trigger,
      () => !picker.actions,
    );
  }
  return TRUTHY_DATA;
}

function close(m: Machine, call: Call): Value {
  for (const picker of atomsOf(call.self, 'object')) {
    noteClosing(m, picker);
    const history = awaitedSince(m, picker.id);
    if (
      history.some(({ pace }) => pace === 'timer') &&
      history.every(({ pace }) => pace === 'timer' || pace === 'ready') &&
      followsSurely(m, picker.id)
    )
      picker.expires = true;
  }
  return UNDEFINED;
}

export const PICKER_METHODS = handlers({
  show(m, call) {
    const pickers = atomsOf(call.self, 'object');
    for (const picker of pickers.length > 0 ? pickers : [undefined]) show(m, call, picker);
    return UNDEFINED;
  },
  'hide dispose': close,
  'onDidAccept onDidHide onDidChangeValue onDidChangeSelection onDidChangeActive onDidTriggerButton onDidTriggerItemButton':
    listenToPicker,
});

const create =
  (tag: string) =>
  (m: Machine, { node }: Call): Value =>
    only(allocate(m, node, { tag, live: true }));

export const PICKER_FUNCTIONS = new Map([
  ...handlers({ createQuickPick: create('QuickPick'), createInputBox: create('InputBox') }, 'vscode.window.'),
  // These serve pickers that are known only by their type.
  ...['QuickPick', 'InputBox', 'QuickInput'].flatMap((type) =>
    [...PICKER_METHODS].map(([name, handler]) => [`vscode.${type}.${name}`, handler] as const),
  ),
]);
