import { JSDOM } from 'jsdom';

// Mermaid's parser sanitises text with DOMPurify, which needs a window when it is loaded.
Object.assign(globalThis, { window: new JSDOM('').window });
const { default: mermaid } = await import('mermaid');

/** Mermaid keeps an entity in this form until it draws. */
const decode = (text: string) =>
  text
    .replaceAll('<br/>', '\n')
    .replaceAll('<br>', '\n')
    .replace(/ﬂ°°(\d+)¶ß/g, (_, code) => String.fromCharCode(Number(code)));

/** Puts a diagram through Mermaid's own parser, which throws on a mistake, and returns the texts that it would draw. */
export async function parseMermaid(source: string) {
  await mermaid.parse(source);
  const { db } = await mermaid.mermaidAPI.getDiagramFromText(source.replace(/^%%.*\n/, ''));
  const entries = db.getMessages().filter(({ message }) => typeof message === 'string');
  return {
    participants: [...db.getActors().values()].map(({ description }) => decode(description)),
    arrows: entries
      .filter(({ from, placement }) => from && placement === undefined)
      .map(({ message }) => decode(message)),
    texts: entries.map(({ message }) => decode(message)),
  };
}
