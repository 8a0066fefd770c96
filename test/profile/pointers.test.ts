import { beforeAll, expect, test } from 'vitest';
import { PointerResolver } from '../../src/profile/pointers/resolver.ts';
import { readSources } from '../../src/source/read-sources.ts';
import { writeExtension } from '../support/extension.ts';

const MAIN = `\
import { twin as other } from './other';
export function activate() { twin(); other(); }
function twin() {}
const arrow = async (ready: boolean) => ready;
class Shop {
  constructor(private stock: { items: string[] }) {}
  open() {
    const twin = () => this.stock?.items!.length;
    this.stock
      .items.push(String(new Date()));
    [1].forEach(() => arrow(true));
    arrow(false);
    this.stock.items = [];
  }
  close = () => {};
  get size() { return 1; }
  set size(value: number) {}
}
const api = { list() {}, add: () => {} };
function makeTool() {
  class Inner { run() {} }
  return { invoke() {} };
}
function overloaded(a: string): void;
function overloaded(a: unknown) {}
`;

let resolver: PointerResolver;

beforeAll(async () => {
  const files = { 'src/extension.ts': MAIN, 'src/other.ts': 'export function twin() {}\n' };
  resolver = new PointerResolver((await readSources([writeExtension({ files })])).extensions);
});

test.each([
  ['activate', [2]],
  ['arrow', [4]],
  ['Shop.constructor', [6]],
  ['Shop.open', [7]],
  ['Shop.close', [15]],
  ['api.list', [19]],
  ['api.add', [19]],
  ['overloaded', [25]],
  ['twin (extension.ts)', [3]],
  ['twin (acme.sample/src/other.ts)', [1]],
  ['Shop.open.twin', [8]],
  ['makeTool.invoke', [22]],
  ['makeTool.Inner.run', [21]],
  ['call push in Shop.open', [10]],
  ['call stock.items.push in Shop.open', [10]],
  ['call Date in Shop.open', [10]],
  ['1st call arrow in Shop.open', [11]],
  ['2nd call arrow in Shop.open', [12]],
  ['every call arrow in Shop.open', [11, 12]],
  ['read ready in arrow', [4]],
  ['read items.length in Shop.open', [8]],
  ['every read stock.items in Shop.open', [8, 9]],
])('%s is at line %j', (pointer, lines) => {
  const { targets, failure } = resolver.resolve(pointer);
  expect(failure ?? targets.map(({ at }) => at.line)).toEqual(lines);
});

test.each([
  ['gone', 'there is no function gone'],
  ['open', 'there is no function open'],
  ['arrow (other.ts)', 'there is no function arrow in other.ts'],
  ['twin (ther.ts)', 'there is no function twin in ther.ts'],
  [
    'twin',
    'twin is ambiguous: add its file in brackets, one of acme.sample/src/extension.ts, acme.sample/src/other.ts',
  ],
  [
    'Shop.size',
    'acme.sample/src/extension.ts has several functions named Shop.size: point at a call of the one that you mean',
  ],
  ['call ush in Shop.open', 'Shop.open has 0 calls of ush'],
  ['3rd call arrow in Shop.open', 'Shop.open has 2 calls of arrow'],
  [
    'call arrow in Shop.open',
    'it is ambiguous, as Shop.open has 2 calls of arrow: start it with every, or name an argument after with',
  ],
])('%s does not resolve', (pointer, failure) => {
  expect(resolver.resolve(pointer)).toEqual({ targets: [], failure });
});

test('classes are found at any depth, and nothing else passes for one', () => {
  expect(['Shop', 'Inner', 'api', 'Sho'].filter((name) => resolver.hasClass(name))).toEqual(['Shop', 'Inner']);
});
