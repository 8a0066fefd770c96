import fc from 'fast-check';

const PIECES = [
  ...'#;%<>&$:`\\|*_~[]()!{}"\'-+=. \n\t',
  ...['</script>', '<br/>', '<img src=x>', '&amp;', '#59;', '%%{init: {}}%%', '$$x$$', '```', '[a](b)', '![a](b)'],
  ...[
    'end',
    'wrap:',
    'title',
    'style',
    'classDef',
    '->>',
    '1.',
    '{{name}}',
    '[^1]',
    'ﬂ°°',
    '¶ß',
    'é',
    '漢',
    '😀',
    '\u202e',
    'word',
  ],
];

/** Text made of what means something in Markdown, Mermaid, HTML or Handlebars. */
export const hostileText = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 12 })
  .map((pieces) => pieces.join(''));
